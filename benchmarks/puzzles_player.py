"""The strength of the player whose play-outs confirm the puzzles, under momentum."""

import argparse
import random

import numpy as np

import creator_core as cc
from creator_core.arrays import Kernel, Moves
from creator_exercises_builtin.mining import player
from creator_exercises_builtin.mining.playouts import LONGEST


def wins_and_losses(registry: cc.Registry, opponent: str, laps: int, seed: int) -> tuple[int, int]:
    """Of the play-out player, in `laps` games with each colour on each formation."""
    variant, agent = registry.variants["momentum"], registry.opponent(opponent).create()
    kernel, generator, rng = Kernel(variant), np.random.default_rng(seed), random.Random(seed)
    starts = [variant.start(formation) for formation in registry.formations.values()] * laps
    wins = losses = 0
    for side, sign in enumerate((1, -1)):
        positions, tastes = kernel.pack(starts), player.tastes(generator, len(starts))
        for count in range(LONGEST):
            rolls = generator.choice(cc.ROLLS, len(positions))
            if count % 2 == side:
                moves = player.choose(kernel, positions, rolls, tastes)
            else:
                pairs = zip(positions, rolls.tolist(), strict=True)
                turns = (cc.Turn(position, variant, roll, rng=rng) for position, roll in pairs)
                moves = Moves.of(agent.choose(turn) if turn.moves else None for turn in turns)
                moves = moves._replace(at=np.arange(len(positions)))
            positions = kernel.apply(positions, moves)
            over, winners = kernel.outcomes(positions)
            wins += int((winners == sign).sum())
            losses += int((winners == -sign).sum())
            if over.all():
                break
            positions, tastes = positions.take((~over).nonzero()[0]), tastes[~over]
    return wins, losses


def main() -> None:
    """Print its score against each opponent."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opponents", nargs="*", default=["basic", "published-basic"])
    parser.add_argument("--laps", type=int, default=10)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    registry = cc.discover(disable=["user_formations"])
    games = 2 * args.laps * len(registry.formations)
    for opponent in args.opponents:
        wins, losses = wins_and_losses(registry, opponent, args.laps, args.seed)
        finished = wins + losses
        score = wins / finished
        margin = 1.96 * (score * (1 - score) / finished) ** 0.5
        print(f"{opponent}: {score:.1%} ± {margin:.1%}; {finished} of {games} games finished")


if __name__ == "__main__":
    main()
