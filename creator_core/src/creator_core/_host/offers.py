"""Offers between people. One needs everyone's consent, and lapses when play moves on."""

from typing import TypedDict

from creator_core._errors import CreatorError, OutOfTurnError
from creator_core._host.declarations import REMATCH
from creator_core._host.game import AnyMatch
from creator_core._host.notes import Offer, Offers

_REMATCH = "You offered a rematch.", "offers a rematch."
# Offered in return, these are accepted. Of two who ask for a takeback, each means their own move.
_MUTUAL = ("draw", REMATCH)
# Each one makes the opponent's next request stale, so a stream of them could run a clock down.
_MOST_A_TURN = 3


class OfferJson(TypedDict):
    """An open offer, and the seat that it is `by`. It `asks_you` until you have agreed."""

    kind: str
    by: str
    yours: bool
    asks_you: bool
    text: str


def kinds_open_to(match: AnyMatch, player: str | None) -> list[str]:
    """What a player may offer now."""
    if not (player and (held := match.seats_of(player))):
        return []
    kinds = [REMATCH] if match.outcome else match.game.offers
    return [kind for kind in kinds if not _refusal(match, player, held[0], kind)]


def offer(match: AnyMatch, player: str, kind: object) -> tuple[str, str] | None:
    """Make an offer, in place of any other. If all have now agreed, gives its kind and its seat."""
    kinds = [*match.game.offers, REMATCH]
    if not isinstance(kind, str) or kind not in kinds:
        raise CreatorError(f'An offer\'s "kind" is one of: {", ".join(kinds)}.')
    standing = _open(match)
    if standing and standing.kind == kind and kind in _MUTUAL and _is_asked(match, player):
        return accept(match, player)
    seats = match.seats_of(player)
    if refusal := _refusal(match, player, seats[0], kind):
        raise OutOfTurnError(refusal)
    made = [*_made(match), f"{seats[0]} {kind}"]
    match.notes.offers = Offers(made, Offer(kind, seats[0], seats))
    return _settled(match)


def accept(match: AnyMatch, player: str) -> tuple[str, str] | None:
    """Consent. If all now have, gives the offer's kind and its seat."""
    standing = _require_open(match)
    if not _is_asked(match, player):
        raise OutOfTurnError("the offer waits for somebody else's answer")
    agreed = [*standing.agreed, *match.seats_of(player)]
    match.notes.offers = Offers(_made(match), standing._replace(agreed=agreed))
    return _settled(match)


def decline(match: AnyMatch, player: str) -> None:
    """Turn the offer down, or withdraw one's own."""
    standing = _require_open(match)
    declined = None if standing.by in match.seats_of(player) else standing.by
    match.notes.offers = Offers(_made(match), declined=declined)


def lapse(match: AnyMatch) -> None:
    """Forget every offer so far."""
    match.notes.offers = None


def offer_json(match: AnyMatch, player: str | None) -> OfferJson | None:
    """The open offer, as it is put to a player."""
    if not (standing := _open(match)):
        return None
    kind, seat = standing.kind, standing.by
    is_own, (own, theirs) = seat in match.seats_of(player), match.game.offers.get(kind, _REMATCH)
    text = own if is_own else f"{match.names.get(seat) or seat.title()} {theirs}"
    asks = _is_asked(match, player)
    return {"kind": kind, "by": seat, "yours": is_own, "asks_you": asks, "text": text}


def was_declined(match: AnyMatch, player: str | None) -> bool:
    """Whether this player's last offer was turned down, with no turn played since."""
    return (offers := match.notes.offers) is not None and offers.declined in match.seats_of(player)


def _refusal(match: AnyMatch, player: str, seat: str, kind: str) -> str:
    standing = _open(match)
    if standing and (standing.kind, standing.by) == (kind, seat):
        return "your offer waits for an answer"
    if _made(match).count(f"{seat} {kind}") >= _MOST_A_TURN:
        return "you have offered that often enough for now"
    if kind == REMATCH:
        if not match.game.has_rematches:
            return "this game has no rematch"
        if match.sequel:
            return "this match has its rematch already"
        is_over = match.may_rematch(player)
        return "" if is_over else "a rematch follows a match that was played to its end"
    if match.outcome:
        return f"the match is over: {match.outcome}"
    if match.open_seats or match.mode == "computer":
        return "there is no person to offer that to"
    return match.game.offer_refusal(match, kind, seat)


def _settled(match: AnyMatch) -> tuple[str, str] | None:
    standing = _require_open(match)
    if set(match.owners) - set(standing.agreed):
        return None
    lapse(match)
    return standing.kind, standing.by


def _is_asked(match: AnyMatch, player: str | None) -> bool:
    return bool(set(match.seats_of(player)) - set(_require_open(match).agreed))


def _open(match: AnyMatch) -> Offer | None:
    return match.notes.offers.open if match.notes.offers else None


def _require_open(match: AnyMatch) -> Offer:
    if not (standing := _open(match)):
        raise OutOfTurnError("there is no offer; one lapses when play moves on")
    return standing


def _made(match: AnyMatch) -> list[str]:
    return list(match.notes.offers.made) if match.notes.offers else []
