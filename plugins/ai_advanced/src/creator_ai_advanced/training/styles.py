"""Ways to stray from the network's play, so that it meets what other players get into."""

import random
from collections.abc import Callable, Sequence

import creator_core as cc

Style = Callable[[cc.Position, cc.MoveSet, random.Random], cc.Move | None]
"""Picks one of the legal moves, or None to play the network's."""


def careful(position: cc.Position, legal: cc.MoveSet, rng: random.Random) -> cc.Move | None:
    """Strays now and then: the search values every legal move, however bad."""
    return rng.choice(legal) if rng.random() < 0.02 else None


def careless(position: cc.Position, legal: cc.MoveSet, rng: random.Random) -> cc.Move | None:
    """Wastes one turn in four."""
    return rng.choice(legal) if rng.random() < 0.25 else None


def aimless(position: cc.Position, legal: cc.MoveSet, rng: random.Random) -> cc.Move | None:
    """Wastes most turns."""
    return rng.choice(legal) if rng.random() < 0.8 else None


def filler(position: cc.Position, legal: cc.MoveSet, rng: random.Random) -> cc.Move | None:
    """Fills a square whenever it can."""
    target = position.formation.target_mask(position.to_move)
    return _onto(target, position, legal, rng)


def raider(position: cc.Position, legal: cc.MoveSet, rng: random.Random) -> cc.Move | None:
    """Captures a placed pawn whenever it can."""
    return _onto(position.held_mask(position.to_move.opponent), position, legal, rng)


def _onto(
    squares: int, position: cc.Position, legal: cc.MoveSet, rng: random.Random
) -> cc.Move | None:
    free = position.occupancy(position.to_move) & ~position.held_mask(position.to_move)
    moves = legal.restricted(origins=free, destinations=squares)
    return rng.choice(moves) if moves else None


PAIRINGS: Sequence[tuple[int, tuple[Style, Style]]] = (
    (66, (careful, careful)),
    (12, (careful, filler)),
    (6, (careful, raider)),
    (4, (careful, careless)),
    (4, (careless, careless)),
    (3, (filler, filler)),
    (3, (careless, aimless)),
    (2, (aimless, aimless)),
)
"""The percentage of training games between each two styles."""
