"""Why a move is worth playing, in facts that can be checked on the board.

Each fact is a sentence. It is written about the sides, and again for the player whom it names.
"""

from collections.abc import Iterator
from typing import NamedTuple

from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import Square, squares_of
from creator_core._match.played_turn import PlayedTurn
from creator_core._message import as_sentence, joined, tr, trn
from creator_core._rules.variant import Variant
from creator_core._table.analysis import Hint
from creator_core._table.prospects import Prospects

# As many as fit beside the board on a small phone.
_MOST_FACTS = 2


class Fact(NamedTuple):
    """A sentence, with what the board shows of it."""

    text: str
    squares: tuple[Square, ...] = ()
    rival: Move | None = None


def advice_for(variant: Variant, before: Position, move: Move) -> Hint:
    """A legal move with its weightiest facts, of which one at most has a move of the rival's."""
    facts = _Facts(variant, before, move)
    if outcome := variant.outcome(facts.after):
        if outcome.winner is before.to_move:
            return Hint(move, tr("It wins the game."), squares=[move.destination])
        return Hint(move, joined([tr("It ends the game."), as_sentence(outcome)]))
    price = facts.price()
    gains: list[Fact] = []
    rival = price.rival if price else None
    for fact in facts.gains():
        if not (fact.rival and rival):
            gains.append(fact)
            rival = rival or fact.rival
        if len(gains) + bool(price) == _MOST_FACTS and gains:
            break
    told = [*(gains or [facts.quiet()]), *([price] if price else [])]
    squares = [square for fact in told for square in fact.squares]
    return Hint(move, joined(fact.text for fact in told), squares=squares, rival=rival)


def drawback_of(variant: Variant, turn: PlayedTurn, better: Move) -> Hint | None:
    """The win that a turn allows, or the square that it gives up, where `better` does not."""
    instead, side, rival = variant.apply(turn.before, better), turn.team, turn.team.opponent
    if not (move := turn.move) or variant.outcome(turn.after) or variant.outcome(instead):
        return None
    allowed, otherwise = (Prospects(variant, each, rival).wins for each in (turn.after, instead))
    if len(allowed) > len(otherwise):
        reply = allowed[min(allowed.keys() - otherwise.keys())]
        text = tr("After it, {side} could win at once.", side=rival)
        text = text.or_to(rival, tr("After it, you could win at once."))
        return Hint(move, text, squares=[reply.destination], rival=reply)
    if turn.after.score(side) < turn.before.score(side) <= instead.score(side):
        text = tr("It gave up a square of {side}'s target.", side=side)
        text = text.or_to(side, tr("It gave up a square of your target."))
        return Hint(move, text, squares=[move.origin])
    return None


def punishments(variant: Variant, turn: PlayedTurn, better: Move, pawns: int) -> Iterator[Hint]:
    """Each capture in the mask `pawns`, then each fill, that a turn allows but not `better`."""
    instead, side, rival = variant.apply(turn.before, better), turn.team, turn.team.opponent
    is_over = variant.outcome(turn.after) or variant.outcome(instead)
    if not turn.move or is_over or turn.after.to_move is side:
        return
    allowed, otherwise = (Prospects(variant, each, rival) for each in (turn.after, instead))
    captures = allowed.reach() & pawns & ~(otherwise.reach() & instead.occupancy(side))
    fills = allowed.reach() & allowed.missing & ~otherwise.reach() & ~captures
    for square in *squares_of(captures), *squares_of(fills):
        if square.mask & captures:
            text = tr(
                "After it, {side} could capture the pawn on {square}.", side=rival, square=square
            )
            yours = tr("After it, you could capture the pawn on {square}.", square=square)
        else:
            text = tr("After it, {side} could fill {square}.", side=rival, square=square)
            yours = tr("After it, you could fill {square}.", square=square)
        reply = allowed.move_to(square)
        yield Hint(turn.move, text.or_to(rival, yours), squares=[square], rival=reply)


class _Facts:
    def __init__(self, variant: Variant, before: Position, move: Move) -> None:
        self.variant, self.before, self.move = variant, before, move
        self.after = after = variant.apply(before, move)
        self.side, self.rival = side, rival = before.to_move, before.to_move.opponent
        self.had, self.has = (Prospects(variant, each, side) for each in (before, after))
        self.rival_had, self.rival_has = (Prospects(variant, at, rival) for at in (before, after))
        self.is_placed = bool(after.held_mask(side) & move.destination.mask)

    def gains(self) -> Iterator[Fact]:
        """The weightiest first. Each is worked out only if there is still room for it."""
        finders = (
            *(self._block, self._capture, self._fill, self._threat, self._rescue),
            *(self._lead, self._obstacle, self._cover, self._approach, self._shift),
        )
        return filter(None, (find() for find in finders))

    def price(self) -> Fact | None:
        """What the player should know before choosing it."""
        side, rival, wins = self.side, self.rival, self.rival_has.wins
        if wins and len(wins) >= len(self.rival_had.wins):
            text = tr("But {side} could win next turn.", side=rival)
            reply = wins[min(wins)]
            return Fact(text.or_to(rival, tr("But you could win next turn.")), (), reply)
        if self.after.score(side) >= self.before.score(side):
            return None
        text = tr("But it gives up a square of {side}'s target.", side=side)
        yours = tr("But it gives up a square of your target.")
        return Fact(text.or_to(side, yours), (self.move.origin,))

    def quiet(self) -> Fact:
        """For a move with no gain to name."""
        side, missing = self.side, squares_of(self.had.missing)

        def gap(square: Square) -> int:
            return min((Move(square, goal).distance for goal in missing), default=0)

        if gap(self.move.destination) >= gap(self.move.origin):
            return Fact(tr("It fills no square and captures no pawn."))
        text = tr("It brings a pawn nearer to {side}'s target.", side=side)
        return Fact(text.or_to(side, tr("It brings a pawn nearer to your target.")))

    def _block(self) -> Fact | None:
        rival, threats, left = self.rival, self.rival_had.wins, self.rival_has.wins
        if len(left) >= len(threats):
            return None
        if left:
            text = tr("It leaves {side} fewer rolls that win.", side=rival)
            yours = tr("It leaves you fewer rolls that win.")
        else:
            text = tr("It stops {side} from winning next turn.", side=rival)
            yours = tr("It stops you from winning next turn.")
        return Fact(text.or_to(rival, yours), (), threats[min(threats.keys() - left.keys())])

    def _capture(self) -> Fact | None:
        rival, square = self.rival, self.move.destination
        if self.before.team_at(square) is not rival:
            return None
        if self.before.held_mask(rival) & square.mask:
            text = tr("It knocks a pawn out of {side}'s target.", side=rival)
            yours = tr("It knocks a pawn out of your target.")
        else:
            text = tr("It captures one of {side}'s pawns.", side=rival)
            yours = tr("It captures one of your pawns.")
        return Fact(text.or_to(rival, yours), (square,))

    def _fill(self) -> Fact | None:
        side = self.side
        if not self.is_placed or self.after.score(side) <= self.before.score(side):
            return None
        text = tr("It fills a square of {side}'s target.", side=side)
        yours = tr("It fills a square of your target.")
        return Fact(text.or_to(side, yours), (self.move.destination,))

    def _threat(self) -> Fact | None:
        side, wins = self.side, self.has.wins
        if len(wins) <= len(self.had.wins):
            return None
        text = tr("Then {side} could win next turn.", side=side)
        squares = tuple(move.destination for move in wins.values())
        return Fact(text.or_to(side, tr("Then you could win next turn.")), squares)

    def _rescue(self) -> Fact | None:
        side, rival = self.side, self.rival
        kept = self.before.held_mask(side) & self.after.held_mask(side)
        if not (saved := kept & self.rival_had.reach() & ~self.rival_has.reach()):
            return None
        square = squares_of(saved)[0]
        text = tr("It stops {side} from capturing the pawn on {square}.", side=rival, square=square)
        yours = tr("It stops you from capturing the pawn on {square}.", square=square)
        return Fact(text.or_to(rival, yours), (square,), self.rival_had.move_to(square))

    def _lead(self) -> Fact | None:
        side, rival, before, after = self.side, self.rival, self.before, self.after
        if before.score(side) > before.score(rival) or after.score(side) <= after.score(rival):
            return None
        text = tr("It puts {side} in the lead.", side=side)
        return Fact(text.or_to(side, tr("It puts you in the lead.")))

    def _obstacle(self) -> Fact | None:
        rival, square = self.rival, self.move.destination
        if not square.mask & self.rival_had.missing:
            return None
        text = tr("It takes a square that {side} needs.", side=rival)
        return Fact(text.or_to(rival, tr("It takes a square that you need.")), (square,))

    def _cover(self) -> Fact | None:
        side, rival, move = self.side, self.rival, self.move
        if self.is_placed:
            return None
        for square in squares_of(self.rival_has.reach() & self.after.held_mask(side)):
            attack = self.rival_has.move_to(square)
            if self._retakes(self.rival_has, attack, move.destination) and not self._retakes(
                self.rival_had, attack, move.origin
            ):
                text = tr(
                    "If {rival} captures on {square}, {side} could capture back.",
                    rival=rival,
                    square=square,
                    side=side,
                )
                yours = tr(
                    "If {rival} captures on {square}, you could capture back.",
                    rival=rival,
                    square=square,
                )
                rivals = tr(
                    "If you capture on {square}, {side} could capture back.",
                    square=square,
                    side=side,
                )
                return Fact(text.or_to(side, yours).or_to(rival, rivals), (square,), attack)
        return None

    def _retakes(self, rival: Prospects, attack: Move, pawn: Square) -> bool:
        """Whether `pawn` could strike back after the rival's capture."""
        if not rival.reach(attack.origin) & attack.destination.mask:
            return False
        if self.variant.outcome(lost := rival.after(attack)):
            return False
        return bool(Prospects(self.variant, lost, self.side).reach(pawn) & attack.destination.mask)

    def _approach(self) -> Fact | None:
        side, move = self.side, self.move
        within = self.has.reach(move.destination) & self.has.missing
        if self.is_placed or not within & self.had.missing & ~self.had.reach(move.origin):
            return None
        squares = tuple(squares_of(within))
        text = trn(
            "From there, the pawn can reach {count} square that {side} needs.",
            "From there, the pawn can reach {count} squares that {side} needs.",
            len(squares),
            side=side,
        )
        yours = trn(
            "From there, your pawn can reach {count} square that you need.",
            "From there, your pawn can reach {count} squares that you need.",
            len(squares),
        )
        return Fact(text.or_to(side, yours), squares)

    def _shift(self) -> Fact | None:
        side = self.side
        if not (self.is_placed and self.before.held_mask(side) & self.move.origin.mask):
            return None
        text = tr("The pawn stays inside {side}'s target.", side=side)
        return Fact(text.or_to(side, tr("The pawn stays inside your target.")))
