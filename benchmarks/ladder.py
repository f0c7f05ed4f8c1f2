"""Measures the ladder with the arena, and prints its table. A stopped run resumes."""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

ANCHOR, ANCHOR_RATING = "basic", 1000
LEVELS = {**{n: f"advanced:level={n}" for n in range(1, 8)}, 8: "advanced"}
PAIRS = [(LEVELS[n], LEVELS[n - 1]) for n in range(2, 9)]
# Basic and Learning are placed by their neighbours.
PAIRS += [("basic", LEVELS[1]), ("basic", LEVELS[4]), ("basic", LEVELS[5])]
PAIRS += [("learning", "basic"), (LEVELS[6], "learning"), (LEVELS[7], "learning")]

Summary = dict[str, Any]


def play(agents: Sequence[str], out: Path, jobs: int) -> Summary:
    """The arena's summary. The timeout is long, so that a busy machine causes no forfeit."""
    folder = out / "-".join(agents).replace("advanced:level=", "")
    options = f"--games 424 --seed 2027 --move-timeout 60 --jobs {jobs} --json".split()
    command = [sys.executable, "-m", "creator_core", "arena", *agents, *options, f"--out={folder}"]
    summary: Summary = json.loads(subprocess.check_output(command))
    if summary["faults"]:
        raise SystemExit(f"{folder} has faults: {summary['faults']}")
    return summary


def ratings(summaries: Sequence[Summary]) -> dict[str, float]:
    """The Elo ratings under which the results are likeliest, by Zermelo's iteration."""
    agents = list(dict.fromkeys(agent for each in summaries for agent in each["agents"]))
    wins = np.zeros((len(agents), len(agents)))
    for each in summaries:
        first, second = map(agents.index, each["agents"])
        wins[first, second], wins[second, first] = each["wins"]
    strengths = np.ones(len(agents))
    for _ in range(10_000):
        strengths = wins.sum(1) / ((wins + wins.T) / np.add.outer(strengths, strengths)).sum(1)
    elos = ANCHOR_RATING + 400 * np.log10(strengths / strengths[agents.index(ANCHOR)])
    return dict(zip(agents, elos.tolist(), strict=True))


def row(*cells: object) -> None:
    """Print a row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def main() -> None:
    """Play what is missing. Print each pair's result, and the ratings that fit them all."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("runs/ladder"))
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    summaries = [play(pair, args.out, args.jobs) for pair in PAIRS]
    for each in summaries:
        (won, lost), (low, high) = each["wins"], each["score_interval"]
        score = f"{each['score']:.1%} ({100 * low:.1f} to {100 * high:.1f})"
        row(*each["agents"], f"{won} to {lost}", each["unfinished"], each["median_turns"], score)
    for agent, rating in sorted(ratings(summaries).items(), key=lambda pair: pair[1]):
        row(agent, f"{round(rating, -1):.0f}")


if __name__ == "__main__":
    main()
