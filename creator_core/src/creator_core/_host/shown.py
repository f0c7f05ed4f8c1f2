"""A match as one player is shown it: the keys that all matches share, and the game's view."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, TypedDict

from creator_core._host import offers
from creator_core._host.bots import MOST_TURNS, label
from creator_core._host.game import AnyMatch
from creator_core._message import tr, trn


class SeatJson(TypedDict):
    """A seat. `agent` is null for a person: only such a seat is `yours`, or `open`.

    It `owes` a choice while the match waits for it, and is `playing` until it is put out.
    """

    name: str
    agent: str | None
    yours: bool
    open: bool
    owes: bool
    playing: bool


class ClockJson(TypedDict):
    """The terms, each seat's seconds `left` as of this reply, and whose clocks are `running`.

    The match is aborted unless a first move that it waits for is made `within` so many seconds.
    """

    initial: NotRequired[int]
    increment: NotRequired[int]
    days: NotRequired[int]
    name: str
    left: Mapping[str, float]
    running: Sequence[str]
    within: NotRequired[float]


class SharedKeys(TypedDict):
    """What every match has. A game may say more in `outcome`, and in each of `seats`.

    `waiting` says that a seat is open, and `auto` that the computers play unasked; else
    `can_advance` says when to ask. `failure` is why one has not moved, or empty. `rematch` is the
    id of the next match, and `tournament` that of one which paired this. `names` are by seat, and
    `labels` are those to show, which mark a bot. `declined` is about your last offer. `invitee`
    labels the one player who may take the open seat. `remark` says whose answer or first move is
    awaited, or why it was aborted. With `one_screen`, one player acts for all.
    """

    id: str
    game: str
    revision: int
    mode: Literal["computer", "local", "link"]
    title: str
    seats: Sequence[SeatJson]
    waiting: bool
    outcome: str | None
    turn_count: int
    auto: bool
    failure: str
    rematch: str | None
    tournament: str | None
    one_screen: bool
    invitee: str | None
    remark: str
    can_join: bool
    can_resign: bool
    can_advance: bool
    names: Mapping[str, str]
    labels: Mapping[str, str]
    public: bool
    rated: bool
    clock: ClockJson | None
    aborted: bool
    can_abort: bool
    offer: offers.OfferJson | None
    declined: bool
    can_offer: Sequence[str]


def match_json(match: AnyMatch, player: str | None, at: int | None = None) -> dict[str, Any]:
    """`SharedKeys`, with the game's view on top: now, or as it was after `at` turns."""
    view = match.game.view(match, player) if at is None else match.game.view_at(match, player, at)
    shown = shared_keys(match, player)
    shown.update(view if isinstance(view, Mapping) else {"view": view})
    return shown


def shared_keys(match: AnyMatch, player: str | None) -> dict[str, Any]:
    """The host's part of `match_json`."""
    for_all, awaits_asking = match.once(_for_all)
    held = match.seats_of(player)
    seats = [{**s, "yours": s["name"] in held and not s["agent"]} for s in for_all["seats"]]
    own = [seat for seat in seats if seat["yours"]]
    return {
        **for_all,
        **company_json(match, player),
        "seats": seats,
        "can_join": for_all["waiting"] and match.may_join(player),
        "can_resign": not for_all["outcome"] and any(seat["playing"] for seat in own),
        "can_advance": awaits_asking and match.involves(player),
    }


def company_json(match: AnyMatch, player: str | None) -> dict[str, Any]:
    """The names, terms, clocks and offers: those of `SharedKeys` from `names` on."""
    return {
        "names": match.names,
        "labels": match.labels,
        "public": match.public,
        "rated": match.rated,
        "clock": _clock_json(match, player),
        "aborted": match.aborted,
        "can_abort": match.by_link and match.may_abort and bool(match.seats_of(player)),
        "offer": offers.offer_json(match, player),
        "declined": offers.was_declined(match, player),
        "can_offer": offers.kinds_open_to(match, player),
    }


def _for_all(match: AnyMatch) -> tuple[dict[str, Any], bool]:
    """The keys that are the same for everybody, and whether the computers wait to be asked."""
    open_seats, thinkers = match.open_seats, match.thinkers
    refusal = match.refusal_to_ask(thinkers) if thinkers else ""
    seats = [
        {"name": name, "agent": agent, "open": name in open_seats, "owes": owes, "playing": playing}
        for name, agent, owes, playing in match.seats
    ]
    invitee = _invitee(match)
    keys = {
        "id": match.id,
        "game": match.game_id,
        "revision": match.revision,
        "mode": match.mode,
        "title": match.game.summary(match, "")["title"],
        "seats": seats,
        "waiting": bool(open_seats),
        "outcome": match.outcome,
        "turn_count": match.turn_count,
        "auto": match.auto,
        "failure": match.notes.failure or refusal,
        "rematch": match.sequel,
        "tournament": match.notes.tournament or None,
        "one_screen": bool(match.notes.screen),
        "invitee": invitee,
        "remark": _remark(match, invitee),
    }
    return keys, bool(thinkers) and match.due is None and not refusal


def _invitee(match: AnyMatch) -> str | None:
    if not ((player := match.notes.invitee) and match.unowned_seats):
        return None
    return label(player, match.venue.names_of([player]).get(player, tr("A former player")))


def _remark(match: AnyMatch, invitee: str | None) -> str:
    if match.notes.cause == "declined":
        return tr("{name} declined the challenge.", name=invitee)
    if match.notes.cause == "unbegun":
        return tr("The match was aborted, because a first move was not made within a minute.")
    if match.notes.cause == "endless":
        return trn(
            "A match with no person in it is stopped after {count:,} turn.",
            "A match with no person in it is stopped after {count:,} turns.",
            MOST_TURNS,
        )
    if match.notes.begin_by:
        return tr("Each player has a minute for their first move, or the match is aborted.")
    if invitee and match.open_seats:
        return tr("{name} has been challenged, and has yet to answer.", name=invitee)
    return ""


def _clock_json(match: AnyMatch, player: str | None) -> dict[str, Any] | None:
    if (clock := match.clock) is None:
        return None
    control, running = clock.control, clock.running
    if clock.attended and not match.seats_of(player):
        now, runs = match.venue.glimpse(match.id)
        left: Mapping[str, float] = clock.left_at(now)
        running = running if runs else []
    else:
        left = match.seconds_left
    shown = {**control.fields, "name": control.name, "left": left, "running": running}
    if match.notes.begin_by:
        shown["within"] = round(max(0.0, match.notes.begin_by - match.now()), 3)
    return shown
