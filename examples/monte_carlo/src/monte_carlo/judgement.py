"""Rules of thumb: which moves deserve playouts, how to play one, and how it ended."""

import functools
import heapq
import random

import creator_core as cc

_WIN = 10.0
_READINESS = 0.5
_GLANCES = 4


def shortlist(turn: cc.Turn, count: int) -> list[cc.Move]:
    """The best-looking moves, best first, each to a different square."""
    position, team = turn.position, turn.team
    target, held = turn.formation.target_mask(team), position.held_mask(team)
    enemy_held = position.held_mask(team.opponent)
    effort = _efforts(target & ~held)

    def promise(move: cc.Move) -> float:
        landing = move.destination.mask
        gain = bool(landing & target) - bool(move.origin.mask & held) + bool(landing & enemy_held)
        approach = effort[move.origin.index] - 2 * effort[move.destination.index]
        return 100 * gain + approach + turn.rng.random()

    # Later entries replace earlier ones, which leaves the best way to each square.
    rated = sorted((promise(move), move) for move in turn.moves)
    best = {move.destination: (rating, move) for rating, move in rated}
    return [move for _, move in heapq.nlargest(count, best.values())]


def quick_move(position: cc.Position, moves: cc.MoveSet, rng: random.Random) -> cc.Move:
    """Fill a target square, else knock an enemy off one, else bring a pawn nearer."""
    team = position.to_move
    held = position.held_mask(team)
    missing = position.formation.target_mask(team) & ~held
    enemy_held = position.held_mask(team.opponent)
    free = moves.restricted(origins=~held) or moves
    reach = free.reach()
    for wanted in missing & enemy_held, missing, enemy_held:
        if wanted & reach:
            return rng.choice(free.restricted(destinations=wanted))
    effort = _efforts(missing)
    return min(rng.choices(free, k=_GLANCES), key=lambda move: effort[move.destination.index])


def worth(variant: cc.Variant, position: cc.Position, team: cc.Team) -> float:
    """How good a position is for `team`, in target squares."""
    outcome = variant.outcome(position)
    if outcome is None:
        return _progress(position, team) - _progress(position, team.opponent)
    if outcome.winner is None:
        return 0.0
    win = _WIN + position.formation.cell_count
    return win if outcome.winner is team else -win


def _progress(position: cc.Position, team: cc.Team) -> float:
    """The score, and a fraction for each spare pawn that is close to a missing square."""
    held = position.held_mask(team)
    missing = position.formation.target_mask(team) & ~held
    effort = _efforts(missing)
    spare = sorted(effort[pawn.index] for pawn in cc.squares_of(position.occupancy(team) & ~held))
    needed = spare[: missing.bit_count()]
    return held.bit_count() + _READINESS * sum(1 / (1 + steps / 4) for steps in needed)


@functools.lru_cache(maxsize=1024)
def _efforts(goals: int) -> tuple[int, ...]:
    """For each square, the effort of reaching the nearest square of the mask `goals`."""
    tables = [_efforts_to(goal) for goal in cc.squares_of(goals)] or [(0,) * len(cc.SQUARES)]
    return tuple(map(min, zip(*tables, strict=True)))


@functools.cache
def _efforts_to(goal: cc.Square) -> tuple[int, ...]:
    # A crooked route takes a second move, which is worth about an average roll.
    return tuple(
        way.distance + 4 * (not way.is_straight) for way in (cc.Move(s, goal) for s in cc.SQUARES)
    )
