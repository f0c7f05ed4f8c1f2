"""Offers between people. One needs everyone's consent, and lapses when others play on."""

from collections.abc import Collection
from typing import TypedDict

from creator_core._errors import CreatorError, OutOfTurnError
from creator_core._host.declarations import REMATCH
from creator_core._host.game import AnyMatch
from creator_core._host.notes import Offer, Offers
from creator_core._message import Message, joined, tr

_DRAW = "draw"
_REMATCH = tr("You offered a rematch."), tr("{name} offers a rematch.")
# Offered in return, these are accepted. Of two who ask for a takeback, each means their own move.
_MUTUAL = (_DRAW, REMATCH)
# Each one makes the opponent's next request stale, so a stream of them could run a clock down.
_MOST_A_TURN = 3
# Made once, since each turn's reply asks what may be offered.
_WAITS = tr("Your offer waits for an answer.")
_OFTEN_ENOUGH = tr("You have offered that often enough for now.")
_NOBODY_TO_ASK = tr("There is no person to offer that to.")


class OfferJson(TypedDict):
    """An open offer, and the seat that it is `by`. It `asks_you` until you have agreed."""

    kind: str
    by: str
    yours: bool
    asks_you: bool
    text: str


def kinds_open_to(match: AnyMatch, player: str | None) -> list[str]:
    """What a player may offer now."""
    if not (player and match.seats_of(player)):
        return []
    kinds = [REMATCH] if match.outcome else match.game.offers
    return [kind for kind in kinds if not _refusal(match, player, kind)]


def offer(match: AnyMatch, player: str, kind: object) -> tuple[str, str] | None:
    """Make an offer, in place of any other. If all have now agreed, gives its kind and its seat."""
    kinds = [*match.game.offers, REMATCH]
    if not isinstance(kind, str) or kind not in kinds:
        raise CreatorError(f'An offer\'s "kind" is one of: {", ".join(kinds)}.')
    standing, seats = _open(match), _makers(match, player, kind)
    is_returned = standing and standing.kind == kind and standing.by not in seats
    if is_returned and kind in _MUTUAL and _is_asked(match, player):
        return accept(match, player)
    if refusal := _refusal(match, player, kind):
        raise OutOfTurnError(refusal)
    made = [*_made(match), f"{seats[0]} {kind}"]
    match.notes.offers = Offers(made, Offer(kind, seats[0], seats))
    return _settled(match)


def accept(match: AnyMatch, player: str) -> tuple[str, str] | None:
    """Consent. If all now have, gives the offer's kind and its seat."""
    standing = _require_open(match)
    if not _is_asked(match, player):
        raise OutOfTurnError(tr("The offer waits for somebody else's answer."))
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


def play_on(match: AnyMatch, moved: Collection[str]) -> None:
    """As `lapse`, after these seats' turn. A draw stands until another than its maker moves."""
    standing = _open(match)
    stands = standing and standing.kind == _DRAW and standing.by in moved and not match.outcome
    match.notes.offers = Offers(open=standing) if stands else None


def offer_json(match: AnyMatch, player: str | None) -> OfferJson | None:
    """The open offer, as it is put to a player."""
    if not (standing := _open(match)):
        return None
    kind, seat = standing.kind, standing.by
    asks, (own, theirs) = _is_asked(match, player), match.game.offers.get(kind, _REMATCH)
    is_own = seat in match.seats_of(player) and not asks
    text = own if is_own else _made_by(match.labels.get(seat) or match.seat_label(seat), theirs)
    return {"kind": kind, "by": seat, "yours": is_own, "asks_you": asks, "text": text}


def was_declined(match: AnyMatch, player: str | None) -> bool:
    """Whether this player's last offer was turned down, with no turn played since."""
    return (offers := match.notes.offers) is not None and offers.declined in match.seats_of(player)


def _made_by(name: str, words: str) -> str:
    if isinstance(words, Message) and "{name}" in words.source:
        return words.with_values({**words.values, "name": name})
    return joined([name, words])


def _makers(match: AnyMatch, player: str, kind: str) -> list[str]:
    """The seats that offer. Of a pair at one screen it is one, so that the other is still asked."""
    held = match.seats_of(player)
    if player != match.notes.screen:
        return held
    # It is whoever is to move, but a takeback is wanted by whoever just has.
    return [max(held, key=lambda seat: (seat in match.owing) != (kind == "takeback"))]


def _refusal(match: AnyMatch, player: str, kind: str) -> str:
    standing, seat = _open(match), _makers(match, player, kind)[0]
    if standing and (standing.kind, standing.by) == (kind, seat):
        return _WAITS
    if _made(match).count(f"{seat} {kind}") >= _MOST_A_TURN:
        return _OFTEN_ENOUGH
    if kind == REMATCH:
        if not match.game.has_rematches:
            return tr("This game has no rematch.")
        if match.sequel:
            return tr("This match has its rematch already.")
        if match.may_rematch(player):
            return ""
        if match.notes.tournament:
            return tr("A tournament's match has no rematch.")
        if match.is_deserted:
            return tr("Your opponent has left, so there can be no rematch.")
        return tr("A rematch follows a match that was played to its end.")
    if match.outcome:
        return tr("The match is over.")
    is_alone = match.mode == "computer" or (match.by_link and len(match.owners) < 2)
    if match.open_seats or is_alone:
        return _NOBODY_TO_ASK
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
    standing = match.notes.offers.open if match.notes.offers else None
    return None if standing and match.is_deserted else standing


def _require_open(match: AnyMatch) -> Offer:
    if not (standing := _open(match)):
        raise OutOfTurnError(tr("There is no offer; one lapses when play moves on."))
    return standing


def _made(match: AnyMatch) -> list[str]:
    return list(match.notes.offers.made) if match.notes.offers else []
