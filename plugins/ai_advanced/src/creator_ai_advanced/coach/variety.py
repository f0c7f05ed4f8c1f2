"""Which moves are different ideas, and not the same one played a little differently."""

from collections.abc import Iterable

import creator_core as cc


def unalike(position: cc.Position, moves: Iterable[cc.Move], most: int) -> list[cc.Move]:
    """The first `most` moves of which none is like an earlier one."""
    team = position.to_move
    forcing = position.formation.target_mask(team) | position.occupancy(team.opponent)

    def alike(one: cc.Move, other: cc.Move) -> bool:
        apart = cc.Move(one.destination, other.destination).distance
        if (one.destination.mask | other.destination.mask) & forcing:
            return apart == 0
        return apart <= 1 or one.origin == other.origin

    kept: list[cc.Move] = []
    for move in moves:
        if not any(alike(move, other) for other in kept):
            kept.append(move)
        if len(kept) == most:
            break
    return kept
