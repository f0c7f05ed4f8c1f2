"""A one-move evaluator."""

import functools

import creator_core as cc

_FILL = 100.0
_KNOCK_OFF = 60.0
_CAPTURE = 12.0
_APPROACH = 4.0
_NEARNESS = 0.6
_NOISE = 1.0
_TURNING = 3


class BasicAgent:
    """Takes a win; else fills a target square, captures, or brings a pawn closer."""

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The move that looks best at a glance."""
        wins = turn.variant.winning_moves(turn.position, turn.roll)
        return wins[0] if wins else _best_looking(turn)


def _best_looking(turn: cc.Turn) -> cc.Move:
    position, team = turn.position, turn.team
    target, held = turn.formation.target_mask(team), position.held_mask(team)
    enemies, enemy_held = position.occupancy(team.opponent), position.held_mask(team.opponent)
    remoteness = _remoteness(target & ~held)

    def worth(pair: tuple[int, int]) -> float:
        origin, destination = pair
        landing = 1 << destination
        value = turn.rng.random() * _NOISE
        value += _FILL * bool(landing & target)
        value += _CAPTURE * bool(landing & enemies) + _KNOCK_OFF * bool(landing & enemy_held)
        value -= _NEARNESS * remoteness[destination]
        return value + _APPROACH * (remoteness[origin] - remoteness[destination])

    # A pawn that has arrived stays, unless no other can move.
    moves = cc.MoveSet.of(turn.variant.safe_moves(position, turn.roll))
    origin, destination = max((moves.restricted(origins=~held) or moves).index_pairs(), key=worth)
    return cc.Move(cc.SQUARES[origin], cc.SQUARES[destination])


def _remoteness(goals: int) -> list[int]:
    """For each square, the effort of getting to the nearest square of the mask `goals`."""
    efforts = [_efforts(goal) for goal in cc.squares_of(goals)] or [[0] * len(cc.SQUARES)]
    return list(map(min, zip(*efforts, strict=True)))


@functools.cache
def _efforts(goal: cc.Square) -> list[int]:
    """From each square: the squares to travel, and a surcharge if that takes a turning."""
    routes = (cc.Move(start, goal) for start in cc.SQUARES)
    return [route.distance + (0 if route.is_straight else _TURNING) for route in routes]
