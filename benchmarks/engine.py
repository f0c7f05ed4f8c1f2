"""The engine beside python-chess, a late turn beside an early one, and the start-up time."""

import random
import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import chess

import creator_core as cc

GAMES, TURNS, ROUNDS = 15, 200, 21


def play(match: cc.Match, rng: random.Random, turns: int) -> int:
    """Play up to `turns` random turns, and say how many were played."""
    for played in range(turns):
        if match.outcome:
            return played
        match.roll()
        match.play(rng.choice(match.legal_moves()))
    return turns


def creator_rate(formation: cc.Formation) -> float:
    """Random turns a second through `Match`."""
    rng, start = random.Random(1), time.perf_counter()
    matches = (cc.Match(formation, dice=cc.SeededDice(seed)) for seed in range(GAMES))
    return sum(play(match, rng, TURNS) for match in matches) / (time.perf_counter() - start)


def chess_rate() -> float:
    """Random plies a second in python-chess."""
    rng, plies, start = random.Random(1), 0, time.perf_counter()
    for _ in range(GAMES):
        board = chess.Board()
        for _ in range(TURNS):
            if not (moves := list(board.legal_moves)):
                break
            board.push(rng.choice(moves))
            plies += 1
    return plies / (time.perf_counter() - start)


def late_over_early(formation: cc.Formation, seed: int) -> float:
    """The time of the 100 turns around turn 5,000, over that of the 100 around turn 50."""
    match, rng = cc.Match(formation, dice=cc.SeededDice(seed)), random.Random(seed)
    costs = []
    for turns in (100, 4850, 100):
        start = time.perf_counter()
        costs.append(play(match, rng, turns) / (time.perf_counter() - start))
    return costs[0] / costs[2]


def seconds(*command: str) -> float:
    """How long a command takes."""
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main() -> None:
    """Print each figure as the median of interleaved rounds."""
    formation = cc.discover().formations["letter_A"]
    rates = [(creator_rate(formation), chess_rate()) for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rates, strict=True))
    print(f"Match {ours:,.0f} turns/s, python-chess {theirs:,.0f} plies/s: {ours / theirs:.1f}x")
    late = statistics.median(late_over_early(formation, seed) for seed in range(ROUNDS))
    print(f"turn 5,000 costs {late:.2f}x turn 50")
    creator = shutil.which("creator", path=Path(sys.executable).parent) or "creator"
    bare = sys.executable, "-c", "import attrs, pluggy"
    times = [(seconds(creator, "plugins"), seconds(*bare)) for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*times, strict=True))
    print(f"creator plugins {ours:.3f} s, attrs and pluggy {theirs:.3f} s: {ours / theirs:.1f}x")


if __name__ == "__main__":
    main()
