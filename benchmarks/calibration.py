"""The coach's winning chances beside what happened, in each tenth of the range."""

import argparse
import random
import statistics
from collections.abc import Iterator, Sequence

import creator_core as cc
from creator_ai_advanced.analysis import winning_chance
from creator_ai_advanced.evaluation import Evaluator
from creator_ai_advanced.network import shipped_networks
from creator_ai_advanced.training.selfplay import Game, advance
from creator_ai_advanced.tree import nodes_for

Played = tuple[Sequence[cc.Position], cc.Outcome | None]

EVERY_NTH_TURN = 7
MOST_TURNS = 400


def self_play(registry: cc.Registry, rounds: int, seed: int) -> Iterator[Played]:
    """A game on each formation in each round, by the network without a search."""
    momentum, rng = registry.variants["momentum"], random.Random(seed)
    evaluator = Evaluator(momentum, shipped_networks())
    for _ in range(rounds):
        starts = nodes_for(list(map(momentum.start, registry.formations.values())), evaluator)
        games = [Game(start, dict.fromkeys(cc.Team, lambda *_: None)) for start in starts]
        for _ in range(MOST_TURNS):
            advance([game for game in games if not game.node.finished], evaluator, rng)
        for game in games:
            yield [step.position for step in game.steps], momentum.outcome(game.node.position)


def main() -> None:
    """Print one row for each tenth."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    parser.add_argument("--seed", type=int, default=2027)
    args = parser.parse_args()
    registry = cc.discover()
    tenths: list[list[tuple[float, bool]]] = [[] for _ in range(10)]
    finished = unfinished = 0
    for positions, outcome in self_play(registry, args.rounds, args.seed):
        if outcome is None:
            unfinished += 1
            continue
        finished += 1
        for position in positions[::EVERY_NTH_TURN]:
            chance = winning_chance(registry.variants["momentum"], position)
            tenths[min(int(chance * 10), 9)].append((chance, outcome.winner is position.to_move))
    print(f"{finished} games; {unfinished} unfinished ones left out")
    for tenth in filter(None, tenths):
        said, won = map(statistics.fmean, zip(*tenth, strict=True))
        print(
            f"said {said:6.1%}  won {won:6.1%}  off by {100 * (won - said):+5.1f}  of {len(tenth)}"
        )


if __name__ == "__main__":
    main()
