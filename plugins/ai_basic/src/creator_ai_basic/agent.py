"""A one-move evaluator."""

import functools

import creator_core as cc

_FILL = 100.0
_KNOCK_OFF = 60.0
_CAPTURE = 12.0
_APPROACH = 4.0
_NEARNESS = 0.6
_NOISE = 1.0


class BasicAgent:
    """Takes a win; else fills a target square, captures, or brings a pawn closer."""

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The move that looks best at a glance."""
        return _winning_move(turn) or _best_looking(turn)


def _winning_move(turn: cc.Turn) -> cc.Move | None:
    # Every move is tried, since a variant may be won by any of them.
    variant, position = turn.variant, turn.position
    for move in turn.moves:
        outcome = variant.outcome(variant.apply(position, move))
        if outcome and outcome.winner is turn.team:
            return move
    return None


def _best_looking(turn: cc.Turn) -> cc.Move:
    position, team = turn.position, turn.team
    target, held = turn.formation.target_mask(team), position.held_mask(team)
    enemies, enemy_held = position.occupancy(team.opponent), position.held_mask(team.opponent)
    missing = cc.squares_of(target & ~held)

    @functools.cache
    def remoteness(square: cc.Square) -> int:
        return min((_effort(square, goal) for goal in missing), default=0)

    def worth(move: cc.Move) -> float:
        landing = move.destination.mask
        value = turn.rng.random() * _NOISE
        value += _FILL * bool(landing & target)
        value += _CAPTURE * bool(landing & enemies) + _KNOCK_OFF * bool(landing & enemy_held)
        value -= _NEARNESS * remoteness(move.destination)
        return value + _APPROACH * (remoteness(move.origin) - remoteness(move.destination))

    # A pawn that has arrived stays, unless no other can move.
    moves = cc.MoveSet.of(turn.moves)
    return max(moves.restricted(origins=~held) or moves, key=worth)


def _effort(start: cc.Square, goal: cc.Square) -> int:
    """Squares to travel, and a surcharge if that takes a change of direction."""
    rows, cols = abs(start.row - goal.row), abs(start.col - goal.col)
    straight = rows == 0 or cols == 0 or rows == cols
    return max(rows, cols) + (0 if straight else 3)
