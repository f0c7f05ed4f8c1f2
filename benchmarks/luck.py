"""An arena run's score with the dice's luck taken out, which needs fewer games to tell.

A roll's luck is the chance after its best move, less the mean of that over the six rolls. With a
fair die that averages 0, however poor the estimates are: taking it off narrows the interval and
does not shift the score. The run needs `--out`, and two different agents.
"""

import argparse
import itertools
import statistics
from collections.abc import Sequence
from pathlib import Path

import creator_core as cc
from creator_ai_advanced.evaluation import Evaluator, sign
from creator_ai_advanced.network import shipped_networks
from creator_ai_advanced.tree import expand, nodes_for


def blue_luck(turns: Sequence[cc.PlayedTurn], variant: cc.Variant) -> float:
    """The winning chance that these turns' rolls gave to BLUE."""
    evaluator = Evaluator(variant, shipped_networks())
    nodes = nodes_for([turn.before for turn in turns], evaluator)
    expand(nodes, evaluator)
    return sum(
        (node.replies[turn.roll - 1][0].result - node.expected_result()) / 2
        for node, turn in zip(nodes, turns, strict=True)
    )


def score_and_luck(record: cc.Record, team: cc.Team) -> tuple[float, float] | None:
    """A side's score and luck in one game; None if it is unfinished."""
    match = record.match
    if match.outcome is None:
        return None
    score = (1 + sign(team) * sign(match.outcome.winner)) / 2
    return score, sign(team) * blue_luck(list(match.history), match.variant)


def main() -> None:
    """Print the first agent's score, as played and without luck."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = sorted(parser.parse_args().folder.glob("games/*.json"))
    variants = cc.discover().variants
    # The first agent is BLUE in the first game of each pair.
    games = [
        score_and_luck(cc.Record.load(file, variants), team)
        for file, team in zip(files, itertools.cycle(cc.Team))
    ]
    pairs = [(a, b) for a, b in zip(games[::2], games[1::2], strict=False) if a and b]
    print(f"{len(pairs)} pairs of finished games, of {len(games)} games")
    for label, weight in ("as played", 0), ("without luck", 1):
        scores = [statistics.fmean(score - weight * luck for score, luck in pair) for pair in pairs]
        mean, margin = statistics.fmean(scores), 1.96 * statistics.stdev(scores) / len(pairs) ** 0.5
        print(f"{label}: {mean:.1%} ({100 * (mean - margin):.1f} to {100 * (mean + margin):.1f})")


if __name__ == "__main__":
    main()
