"""What the host does in every game: seats, offers, aborting, resigning and fallen flags."""

import contextlib
from collections.abc import Callable, Mapping
from typing import Any, TypedDict

import attrs

from creator_core._errors import CreatorError, NoSeatError, OutOfTurnError, UnavailableError
from creator_core._host import offers
from creator_core._host.bots import are_rated_together, is_bot
from creator_core._host.declarations import REMATCH
from creator_core._host.game import AnyMatch, Seat
from creator_core._host.terms import Terms, publish, rating_refusal
from creator_core._message import tr

Seating = Callable[[Any], AnyMatch]
"""Gives a new match of the same game, from its state."""


class _Offer(TypedDict):
    kind: str


def details_type(match: AnyMatch, action: str) -> type:
    """What an action's details are checked against."""
    return _Offer if action == "offer" else match.game.actions.get(action, dict)


def take(
    match: AnyMatch, player: str, action: str, details: Mapping[str, Any], seat: Seating
) -> AnyMatch | None:
    """Take one of `HOST_ACTIONS`. Gives the rematch, if one has been started."""
    agreed = None
    match action:
        case "join":
            _join(match, player)
        case "offer":
            agreed = offers.offer(match, player, details.get("kind"))
        case "accept":
            agreed = offers.accept(match, player)
        case "decline" if match.is_challenging(player):
            match.notes.aborted, match.notes.cause = True, "declined"
        case "decline":
            offers.decline(match, player)
        case "abort":
            abort(match)
        case "publish":
            publish(match)
    if agreed and agreed[0] == REMATCH:
        return _rematch(match, seat)
    if agreed:
        match.game.grant(match, *agreed)
    return None


def play(match: AnyMatch, player: str, action: str, details: Any) -> None:
    """Take one of the game's own actions."""
    match.require_playing()
    if not (empty := set(match.open_seats)):
        match.game.act(match, player, action, details)
        return
    owing = match.owing
    if match.game.simultaneous:
        match.game.act(match, player, action, details)
    # A first choice that waits for the friend's own plays no turn.
    if not empty <= match.owing < owing:
        raise OutOfTurnError(tr("Your friend has not taken their seat yet."))


def abort(match: AnyMatch) -> None:
    """End a match with no result."""
    match.require_playing()
    if match.notes.tournament:
        raise OutOfTurnError(tr("A tournament's match is played or resigned. Ask its organiser."))
    if not match.may_abort:
        raise OutOfTurnError(tr("A match can be aborted only before its second turn."))
    match.notes.aborted = True


def resign(match: AnyMatch, player: str) -> None:
    """Resign in a game that has no way of its own. Of several seats, it is the one to move."""
    match.require_playing()
    if own := [seat for seat in _in_play(match, player) if not seat.agent]:
        match.concede(max(own, key=lambda seat: seat.owes).name)
    else:
        match.notes.aborted = True  # Whoever watches computers cannot lose for one of them.


def leave(match: AnyMatch, player: str) -> None:
    """Give up all of a player's seats, but none that only plays at their screen."""
    if match.notes.screen == player:
        match.notes.screen = ""
    seats = _in_play(match, player)
    if match.may_abort:
        abort(match)
        return
    details = match.game.actions.get("resign")
    if details and not getattr(details, "__required_keys__", ()):
        try:
            for _ in seats:
                if not match.outcome:
                    match.game.act(match, player, "resign", {})
        except UnavailableError:
            raise
        except CreatorError:
            pass  # The game refuses, so the host resigns for it.
    with contextlib.suppress(OutOfTurnError):  # The game has seen to it.
        resign(match, player)


def deal(match: AnyMatch) -> AnyMatch:
    """A new match, once its game has drawn what it begins with."""
    with match.changing():
        match.game.deal(match)
    return match


def stop_clocks(match: AnyMatch) -> None:
    """Charge nobody for the time since the last change. Storing this one starts them again."""
    if clock := match.clock:
        match.notes.clock = attrs.evolve(clock, running=())


def drop_flag(match: AnyMatch) -> None:
    """Put out whoever's time has run out first; or abort a match that has not begun in time."""
    if match.notes.begin_by:
        match.notes.aborted, match.notes.cause = True, "unbegun"
        return
    assert match.clock
    fallen = match.clock.first_to_fall
    # Where all choose at once, all may run out together, and then nobody has outlasted anybody.
    if {seat.name for seat in match.seats if seat.playing} <= set(fallen):
        match.notes.aborted = True
        return
    before = match.turn_count, match.owing
    for seat in fallen:
        if not match.outcome:
            match.game.time_out(match, seat)
    # A game that left things as they were would have the same flag fall for ever.
    if not match.outcome and (match.turn_count, match.owing) == before:
        match.notes.aborted = True


def _in_play(match: AnyMatch, player: str) -> list[Seat]:
    held = [] if match.outcome else match.seats_of(player)
    if not (seats := [seat for seat in match.seats if seat.playing and seat.name in held]):
        raise OutOfTurnError(tr("You have no seat in play."))
    return seats


def too_late(match: AnyMatch, player: str, action: str) -> str:
    """What has become of the seat or the offer that an outdated action was about; else nothing."""
    if action in ("accept", "decline") and not offers.offer_json(match, player):
        return tr("That offer no longer stands.")
    if action != "join" or match.may_join(player):
        return ""
    if match.seats_of(player):
        return tr("You have taken your seat already.")
    if match.notes.cause == "declined":
        return tr("This challenge has been declined.")
    if match.aborted and match.unowned_seats:
        return tr("This invitation has been taken back.")
    return "" if match.open_seats else tr("Somebody else accepted first. You can watch the match.")


def _join(match: AnyMatch, player: str) -> None:
    if match.seats_of(player):
        raise OutOfTurnError(tr("You already have a seat; an open one is for a friend."))
    if match.notes.cause == "declined":
        raise OutOfTurnError(tr("This challenge has been declined."))
    if match.aborted and match.unowned_seats:
        raise OutOfTurnError(tr("This invitation has been taken back."))
    if not match.open_seats:
        raise OutOfTurnError(tr("Every seat is taken, but you can watch."))
    if not match.may_join(player):
        raise NoSeatError(tr("This challenge is for another player."))
    if match.rated and not match.venue.names_of([player]):
        raise NoSeatError(tr("This match is rated, so choose a name before you accept it."))
    if match.rated and not are_rated_together(player, match.starter):
        raise OutOfTurnError(tr("This match is rated, and people and bots are rated apart."))
    if is_bot(player) and match.public and not (is_bot(match.starter) or match.notes.invitee):
        raise OutOfTurnError(tr("A person's challenge in the lobby is for people."))
    match.owners[match.open_seats[0]] = player


def _rematch(match: AnyMatch, seat: Seating) -> AnyMatch:
    terms, has_names = Terms.of(match), set(match.owners) == set(match.names)
    state, moves_to = match.game.rematch(match.state)
    sequel = seat(state)
    sequel.owners = {moves_to[name]: owner for name, owner in match.owners.items()}
    sequel.notes.link, match.notes.rematch = match.by_link, sequel.id
    deal(sequel)
    rated = terms.rated and has_names and not rating_refusal(sequel)
    attrs.evolve(terms, rated=rated).bind(sequel)
    return sequel
