"""The visitor's name and devices."""

import time
from typing import NotRequired, TypedDict, cast

import sqlalchemy as sa

from creator_core import tr, trc
from creator_frontend_web.people.browsers import Browser, Done, Ticket
from creator_frontend_web.people.leaving import delete_player
from creator_frontend_web.people.player_change import Repeatable, change_player
from creator_frontend_web.people.reserved import allowed_name
from creator_frontend_web.serving.errors import (
    ClosedError,
    ForbiddenError,
    InvalidError,
    LastDeviceError,
    OtherPlayerError,
)
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit
from creator_store import accounts, club, codes, devices, handover, owner, sign_in
from creator_store.errors import RefusedError
from creator_store.handover import Holdings
from creator_store.names import key_of

_ALL_OF_A_NAMELESS_OWNER = trc("typed to confirm", "everything")
_NEEDS_A_NAME = tr("That needs a name. Choose one, or sign in.")

routes = Routes()


class Naming(Repeatable, total=False):
    """With `"merge": false`, what the browser had is left waiting."""

    name: str
    merge: bool


class Code(TypedDict):
    """A recovery code, or a link's."""

    code: str


class SigningIn(Repeatable, total=False):
    """With `merge`, what this nameless browser has becomes that player's.

    `unless_last` refuses if that signs another player's last device out.
    """

    code: str
    merge: bool
    unless_last: bool


class SigningOut(Repeatable, total=False):
    """`others` signs the other devices out instead. `unless_last` refuses the last device."""

    others: bool
    unless_last: bool


class Leaving(Repeatable, total=False):
    """Your name, typed to confirm. A nameless owner types `everything`."""

    name: str


class Profile(TypedDict):
    """A nameless visitor has only `"name": null`. A `recovery_code` is given once.

    `owner` is there, and true, for the player at this computer, with or without a name. Only
    the owner can change a name that is `locked`.
    """

    name: str | None
    owner: NotRequired[bool]
    locked: NotRequired[bool]
    rating: NotRequired[int]
    games: NotRequired[int]
    provisional: NotRequired[bool]
    devices: NotRequired[int]
    recovery_code: NotRequired[str]


class LinkCode(Code):
    """It works once, for so many `seconds`."""

    seconds: int


class CodePreview(TypedDict):
    """The code's player, your `current` name, and the counts of what could be merged."""

    name: str | None
    owner: NotRequired[bool]
    current: str | None
    mergeable: Holdings | None


class Work(TypedDict):
    """The counts of your `own`, and of what a nameless player left `waiting` in this browser."""

    own: Holdings | None
    waiting: Holdings | None


@routes.get("/profile")
def show(visit: Visit) -> Profile:
    """Your standing, and how many devices you are signed in on."""
    return _profile(visit, visit.client().player)


@routes.post("/profile")
def choose_name(visit: Visit, body: Naming) -> Profile:
    """Takes a name. Without a `key`, it renames a player who has one."""
    store = visit.site.store

    def decide(browser: Browser, ticket: Ticket) -> str:
        if browser.is_named(browser.player):
            raise OtherPlayerError
        if browser.is_owner(browser.player) and not body.get("merge", True):
            raise InvalidError(
                tr("A name taken here is the owner's. To be somebody else, sign out.")
            )
        player = browser.player if browser.player and body.get("merge", True) else ticket.newcomer
        name = allowed_name(visit.site.host, body.get("name", ""))
        visit.site.note_address(player, visit.address)
        accounts.create(browser.connection, player, name, ticket.recovery_code, store.room)
        return player

    def undo(connection: sa.Connection, done: Done) -> None:
        # An owner who has been succeeded meanwhile could be reached by nothing but the name.
        if owner.is_owner(connection, done.player) or not owner.began_as_one(done.player):
            accounts.drop_name(connection, done.player)

    if "key" not in body and (account := accounts.of(store.database, visit.client().player)):
        if (name := body.get("name", "")) != account.name:
            accounts.rename_self(store.database, account.id, allowed_name(visit.site.host, name))
        return _profile(visit, account.id)
    return _profile(visit, *change_player(visit, body, decide, undo))


@routes.post("/profile/link")
def make_link(visit: Visit) -> LinkCode:
    """Makes a code that signs another device in."""
    store, player = visit.site.store, visit.client().player
    if player == store.owner() and not accounts.of(store.database, player):
        code = sign_in.new_owners_link(store.database, time.time())
    else:
        code = sign_in.new_link(store.database, _signed_in(visit).id, time.time())
    return {"code": code, "seconds": codes.LINK_SECONDS}


@routes.post("/profile/discard")
def discard(visit: Visit, body: Code) -> Profile:
    """Ends a code from `creator web` or `creator players owner`, unused. You stay who you are."""
    sign_in.discard_owners_link(visit.site.store.database, body["code"])
    return _profile(visit, visit.client().player)


@routes.post("/profile/recovery")
def make_recovery_code(visit: Visit) -> Profile:
    """Makes a new recovery code, in place of the one before."""
    player = _signed_in(visit).id
    return _profile(visit, player, sign_in.new_recovery_code(visit.site.store.database, player))


@routes.post("/profile/preview")
def preview(visit: Visit, body: Code) -> CodePreview:
    """Says whose a code is. It signs nobody in."""
    database, player = visit.site.store.database, visit.client().player
    current = accounts.of(database, player)
    with database.reading() as connection:
        browser = Browser(connection, visit.cookie)
        opened = whose_code(visit, connection, body["code"])
        is_owner = browser.is_owner(opened)
        is_visitor = player and not browser.needs_code(player)
        held = handover.holdings(connection, browser.player) if is_visitor else None
    account = accounts.of(database, opened)
    seen: CodePreview = {
        "name": account.name if account else None,
        "current": current.name if current else None,
        "mergeable": held if held and any(held.values()) else None,
    }
    return {**seen, "owner": True} if is_owner else seen


@routes.post("/profile/sign-in")
def sign_in_with_code(visit: Visit, body: SigningIn) -> Profile:
    """Makes this browser the player whose `code` it is."""
    code = body.get("code", "")

    def decide(browser: Browser, ticket: Ticket) -> str:
        connection = browser.connection
        player = whose_code(visit, connection, code)
        sign_in.spend(connection, code, ticket.digest)
        if browser.player in ("", player):
            return player
        if body.get("merge"):
            _require_mergeable(browser, player)
            handover.merge(connection, browser.player, player)
        elif body.get("unless_last") and browser.needs_code(browser.player):
            _require_another_device(browser)
        return player

    def undo(connection: sa.Connection, done: Done) -> None:
        sign_in.unspend(connection, done.player, done.ticket.digest)

    return _profile(visit, *change_player(visit, body, decide, undo))


@routes.post("/profile/sign-out")
def sign_out(visit: Visit, body: SigningOut) -> Profile:
    """Makes this browser somebody new."""

    def decide(browser: Browser, ticket: Ticket) -> str:
        connection, player = browser.connection, browser.player
        if not browser.needs_code(player):
            raise ForbiddenError(_NEEDS_A_NAME)
        sign_in.cancel_links(connection, player)
        if body.get("others"):
            devices.sign_out(connection, player)
            return player
        if body.get("unless_last"):
            _require_another_device(browser)
        return ticket.newcomer

    return _profile(visit, *change_player(visit, body, decide))


@routes.get("/profile/work")
def show_work(visit: Visit) -> Work:
    """Counts the matches, formations and progress that this browser holds."""
    visit.client()
    with visit.site.store.database.reading() as connection:
        browser = Browser(connection, visit.cookie)
        own, waiting = (
            handover.holdings(connection, player) if player else None
            for player in (browser.player, browser.waiting())
        )
    return {"own": own, "waiting": waiting}


@routes.post("/profile/return")
def return_to_waiting(visit: Visit, body: Repeatable) -> Profile:
    """Becomes the nameless player who waits in this browser."""

    def decide(browser: Browser, _: Ticket) -> str:
        if browser.needs_code(browser.player):
            raise RefusedError(tr("Sign out first."))
        if player := browser.waiting():
            return player
        raise RefusedError(tr("Nothing waits in this browser."))

    return _profile(visit, *change_player(visit, body, decide, undo=lambda *_: None))


@routes.post("/profile/delete")
def delete(visit: Visit, body: Leaving) -> Profile:
    """Deletes all that is only yours, and gives up your unfinished matches.

    The owner's takes the desktop's data with it, and the player at this computer starts afresh.
    """
    site, cookie = visit.site, visit.cookie
    database = site.store.database
    player = devices.player_of(database, cookie.device) if cookie else None
    account, is_owner = accounts.of(database, player), player == site.store.owner()
    is_signed_in = bool(account) or is_owner
    if player and is_signed_in and "lost" not in body:
        visit.require_expected(player)
        word = account.name if account else _ALL_OF_A_NAMELESS_OWNER
        if key_of(body.get("name", "")) not in (key_of(word), key_of(visit.language.word(word))):
            raise InvalidError(_how_to_confirm(is_named=bool(account), is_owner=is_owner))
        delete_player(site.host, site.store, player)

    def decide(_: Browser, ticket: Ticket) -> str:
        if not is_signed_in:
            raise ForbiddenError(_NEEDS_A_NAME)
        return ticket.newcomer

    return _profile(visit, *change_player(visit, body, decide, checked=is_signed_in))


def _profile(visit: Visit, player: str | None, recovery_code: str = "") -> Profile:
    database = visit.site.store.database
    account, is_owner = accounts.of(database, player), player == visit.site.store.owner()
    profile = cast(Profile, account.standing if account else {"name": None})
    if player and (account or is_owner):
        with database.reading() as connection:
            profile["devices"] = devices.signed_in(connection, player)
            if accounts.is_locked(connection, player):
                profile["locked"] = True
    if is_owner:
        profile["owner"] = True
    if recovery_code:
        profile["recovery_code"] = recovery_code
    return profile


def _how_to_confirm(*, is_named: bool, is_owner: bool) -> str:
    if not is_owner:
        return tr("To delete everything, type your name.")
    if is_named:
        return tr("To delete everything, the desktop's data too, type your name.")
    word = _ALL_OF_A_NAMELESS_OWNER
    return tr("To delete everything, the desktop's data too, type '{word}'.", word=word)


def _signed_in(visit: Visit) -> accounts.Account:
    if account := accounts.of(visit.site.store.database, visit.client().player):
        return account
    raise ForbiddenError(_NEEDS_A_NAME)


def _require_mergeable(browser: Browser, taker: str) -> None:
    if browser.is_named(browser.player) and browser.is_named(taker):
        raise InvalidError(tr("Two players who have names are never merged."))
    if browser.needs_code(browser.player):
        command = "creator players owner NAME"
        raise InvalidError(
            tr("Only `{command}` makes one of a named player and the owner.", command=command)
        )


def _require_another_device(browser: Browser) -> None:
    if not devices.has_another(browser.connection, browser.player, browser.device):
        raise LastDeviceError(tr("This is the last device on which you are signed in."))


def whose_code(visit: Visit, connection: sa.Connection, code: str) -> str:
    """The player whom a code signs in. A wrong one counts against the guesser."""
    if not code:
        raise InvalidError('A "code" is needed.')
    guesser = visit.address, visit.headers.get("cookie", "")
    visit.site.wrong_codes.check(*guesser, counting=False)
    if player := sign_in.opened_by(connection, code, time.time()):
        if club.shuts_out(connection, player):
            raise ClosedError(
                tr(
                    "That code is right, but this server is closed to all but its club. "
                    "Ask its owner to put you on the roster."
                )
            )
        return player
    visit.site.wrong_codes.check(*guesser)
    if sign_in.has_lapsed(connection, code):
        raise ForbiddenError(tr("That code has been used, or is too old. You need a new one."))
    raise ForbiddenError(tr("That code is wrong. Check it, or get a new one."))
