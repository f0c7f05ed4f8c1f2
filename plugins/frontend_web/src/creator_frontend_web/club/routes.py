"""The roster, and what the owner may do to a player. Nobody else reaches any of it."""

import time
from typing import Annotated, NotRequired, TypedDict

import msgspec

import creator_core as cc
from creator_core import tr
from creator_core.frontend import ListedMatch
from creator_core.store import label
from creator_frontend_web.club.cards import Cards, cards, code_for
from creator_frontend_web.club.class_list import LineError, names_in
from creator_frontend_web.matches.screens import screen_of
from creator_frontend_web.people.leaving import delete_player
from creator_frontend_web.people.reserved import allowed_name
from creator_frontend_web.serving.bodies import LARGEST_FILE, PageNumber, Typed
from creator_frontend_web.serving.errors import AttachedError, InvalidError, NoPlayerError
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit
from creator_store import accounts, club, handover, lobby, sign_in
from creator_store.errors import RefusedError
from creator_store.handover import Holdings
from creator_store.names import checked_name, key_of, place_of

_MATCHES_ON_A_PAGE, _MOST_CHALLENGES = 20, 1000
_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

routes = Routes()


class ClassList(TypedDict):
    """A name a line, or a spreadsheet's columns, with or without a heading."""

    names: str


class Enrolling(ClassList):
    """With the same random `key`, the same browser gets the same codes again after a lost reply."""

    key: NotRequired[Annotated[str, msgspec.Meta(pattern=r"^[!-~]{16,100}$")]]


class Enrolled(Cards):
    """Those who were on the roster `already` keep their codes, and have no card here."""

    already: list[str]


class Recoding(TypedDict):
    """`players` by id. A `short` code works once, for a quarter of an hour, beside the card's.

    Any other replaces the card's. `sign_out` signs their devices out too.
    """

    players: list[Typed]
    short: NotRequired[bool]
    sign_out: NotRequired[bool]


class Amending(TypedDict, total=False):
    """A `locked` player cannot rename themselves, and nobody can take a name that they lose.

    Putting them on the roster locks their name too.
    """

    name: Typed
    locked: bool
    on_roster: bool


class Expelling(TypedDict, total=False):
    """With `bar_name`, nobody can take their name."""

    bar_name: bool


class Closing(TypedDict):
    """To all but the owner and the roster."""

    closed: bool


class ClubPlayer(TypedDict):
    """`seen` is their last visit, to five minutes, in seconds since the epoch.

    A bot has the id of its `maker`.
    """

    id: str
    name: str
    owner: bool
    maker: str | None
    on_roster: bool
    locked: bool
    seen: float | None
    lessons: int
    matches: int


class ClubChallenge(TypedDict):
    """The `name` of its maker, if they have one."""

    id: str
    name: str | None
    title: str


class Club(Closing):
    """All named `players`, how many `lessons` there are, and the lobby's `challenges`."""

    players: list[ClubPlayer]
    lessons: int
    challenges: list[ClubChallenge]


class ClubMatch(TypedDict):
    """Only a finished match has a `url`: that of its review, where its game has one."""

    title: str
    opponent: str
    status: str
    updated: float
    url: str | None


class ClubRecord(TypedDict):
    """The `lessons` solved, a page of `matches`, and what a removal would take."""

    lessons: list[str]
    matches: list[ClubMatch]
    more: bool
    holdings: Holdings
    unfinished: int


class _Page(TypedDict, total=False):
    page: PageNumber


@routes.get("/club")
def overview(visit: Visit) -> Club:
    """The owner's view of the server."""
    owner, site = visit.owner(), visit.site
    site.last_visits.store()
    site.door.look()
    lessons = {lesson.id for lesson in site.registry.lessons()}
    players: list[ClubPlayer] = [
        {
            "id": each.id,
            "name": each.name,
            "owner": each.id == owner,
            "maker": each.maker,
            "on_roster": each.on_roster,
            "locked": each.locked,
            "seen": each.seen,
            "lessons": len(lessons.intersection(each.solved)),
            "matches": each.matches,
        }
        for each in club.members(site.store.database)
    ]
    return {
        "closed": site.door.is_closed,
        "players": players,
        "lessons": len(lessons),
        "challenges": _challenges(visit, {it["id"]: label(it["id"], it["name"]) for it in players}),
    }


@routes.post("/club/access")
def close(visit: Visit, body: Closing) -> Club:
    """Closes the server, or opens it. Its other processes follow within a second."""
    visit.owner()
    club.set_closed(visit.site.store.database, closed=body["closed"])
    return overview(visit)


@routes.post("/club/roster/file")
def read_file(visit: Visit, body: bytes) -> ClassList:
    """Gives the text of a class list's file, in whichever encoding. It adds nobody."""
    visit.owner()
    try:
        if not body.startswith(_WORKBOOKS):
            return {"names": cc.decode_text(body) if body else ""}
    except ValueError:
        pass
    raise InvalidError(
        tr("That file is not text. Save it as CSV, or copy the names and paste them.")
    )


@routes.post("/club/roster", largest=LARGEST_FILE)
def enrol(visit: Visit, body: Enrolling) -> Enrolled:
    """Makes a player of each name that is new to the roster. A line in doubt makes nobody."""
    visit.owner()
    try:
        return _enrolled(visit, body)
    except LineError as error:
        raise AttachedError(error, line=error.line) from error


def _enrolled(visit: Visit, body: Enrolling) -> Enrolled:
    lines: dict[str, int] = {}
    coded = {}
    for line, typed in names_in(body["names"]).items():
        try:
            # A list is given again with its newcomers, and a name may have been reserved since.
            is_held = accounts.named(visit.site.store.database, typed)
            name = checked_name(typed) if is_held else allowed_name(visit.site.host, typed)
        except cc.CreatorError as error:
            unusable = tr('"{name}" cannot be used.', name=typed[:60])
            raise LineError(line, cc.joined([unusable, str(error)])) from error
        if (first := lines.setdefault(key_of(name), line)) != line:
            raise LineError(
                line,
                tr(
                    "{name} is on line {line} too. Add an initial to one of them.",
                    name=name,
                    line=first,
                ),
            )
        coded[name] = code_for(visit, body.get("key"), name)
    try:
        made = set(club.enrol(visit.site.store.database, coded, time.time()))
    except club.OffRosterError as error:
        cause = tr(
            "A player called {name} is here already. If that is the same person, put them on "
            "the roster under Players. If not, add an initial.",
            name=error,
        )
        raise LineError(lines[key_of(str(error))], cause) from None
    new = cards(visit, (card for card in coded.items() if card[0] in made))
    return {**new, "already": [name for name in coded if name not in made]}


@routes.post("/club/codes", largest=LARGEST_FILE)
def give_codes(visit: Visit, body: Recoding) -> Cards:
    """Makes a new code for each of some players."""
    database, chosen = visit.site.store.database, _others(visit, *body["players"])
    ids = [each.id for each in chosen]
    if body.get("short"):
        given = sign_in.new_short_codes(database, ids, time.time())
    else:
        given = sign_in.new_recovery_codes(database, ids, sign_out=body.get("sign_out", False))
        visit.site.notice_sign_outs()
    return cards(visit, ((each.name, given[each.id]) for each in chosen))


@routes.get("/club/players/{id}")
def record(visit: Visit, id: Typed, query: _Page) -> ClubRecord:
    """A player's lessons and matches."""
    site, [account] = visit.site, _named(visit, id)
    player = cc.PlayerStore(site.host, account.id)
    page = player.matches(query.get("page", 1), _MATCHES_ON_A_PAGE)
    with site.store.database.reading() as connection:
        holdings = handover.holdings(connection, account.id)
    return {
        "lessons": [lesson.name for lesson, is_solved in player.lessons().items() if is_solved],
        "matches": [
            {
                "title": each.title or each.game_name,
                "opponent": each.opponent,
                "status": _result_of(site.host, each) if each.finished else tr("Not finished"),
                "updated": each.updated,
                "url": _review_of(visit, each.game, each.id) if each.finished else None,
            }
            for each in page.matches
        ],
        "more": page.more,
        "holdings": holdings,
        "unfinished": len(handover.unfinished_matches(site.store.database, account.id)),
    }


@routes.post("/club/players/{id}")
def amend(visit: Visit, id: Typed, body: Amending) -> Club:
    """Renames a player, locks their name, or puts them on the roster or off it."""
    site, [account] = visit.site, _named(visit, id)
    if (name := body.get("name", account.name)) != account.name:
        name = allowed_name(site.host, name)
    if "on_roster" in body:
        accounts.require_people(site.store.database, [account.id])
    if "name" in body or "locked" in body:
        accounts.rename(site.store.database, account.id, name, locked=body.get("locked"))
    if "on_roster" in body:
        club.set_on_roster(site.store.database, account.id, on_roster=body["on_roster"])
    return overview(visit)


@routes.post("/club/players/{id}/remove")
def remove(visit: Visit, id: Typed, body: Expelling) -> Club:
    """Deletes a player and all that is only theirs, and gives up their unfinished matches."""
    site, [account] = visit.site, _others(visit, id)
    if body.get("bar_name"):
        with site.store.database.writing(alone=True) as connection:
            accounts.bar(connection, key_of(account.name))
    delete_player(site.host, site.store, account.id)
    site.notice_sign_outs()
    return overview(visit)


@routes.post("/club/challenges/{match_id}/remove")
def take_down(visit: Visit, match_id: str) -> Club:
    """Aborts a challenge in the lobby, whoever made it."""
    visit.owner()
    match = visit.site.host.open(match_id)
    if not match.outcome:
        if not (match.public and match.open_seats):
            raise RefusedError(tr("That is no longer a challenge: somebody has accepted it."))
        visit.site.host.act(match.id, match.starter, "abort", revision=match.revision)
    return overview(visit)


def _named(visit: Visit, *ids: str) -> list[accounts.Account]:
    visit.owner()
    wanted = set(ids)
    found = accounts.among(visit.site.store.database, [id for id in wanted if id.isprintable()])
    if len(found) < len(wanted):
        raise NoPlayerError(tr("That player has been removed."))
    return sorted(found, key=lambda each: place_of(each.name))


def _others(visit: Visit, *ids: str) -> list[accounts.Account]:
    if visit.owner() in ids:
        raise RefusedError(tr("You are that player. Do that on your own profile."))
    return _named(visit, *ids)


def _result_of(host: cc.Host, listed: ListedMatch) -> str:
    """As an onlooker is told it. The player's own list says "You won"."""
    try:
        match = host.open(listed.id)
    except (cc.MissingPluginError, cc.NoMatchError):
        return listed.status
    return str(match.game.summary(match, "")["status"])


def _review_of(visit: Visit, game_id: str, match_id: str) -> str:
    screens = visit.site.screens.get(game_id)
    has_review = screens and "review" in screens.of_a_match
    return screen_of(visit, game_id, match_id) + ("/review" if has_review else "")


def _challenges(visit: Visit, names: dict[str, str]) -> list[ClubChallenge]:
    site, found = visit.site, list[ClubChallenge]()
    listed = lobby.latest(site.store.database, "open", _MOST_CHALLENGES)
    for read in site.store.each_of([row.id for row in listed]):
        try:
            match = site.host.resume(read())
        except (cc.DamagedError, cc.MissingPluginError):
            continue  # The lobby does not show it either.
        title = match.game.summary(match, "")["title"]
        found.append({"id": match.id, "name": names.get(match.starter), "title": title})
    return found
