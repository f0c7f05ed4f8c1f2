"""Steps a second of random legal play, with observation and mask, beside other games' environments.

Only the steps are timed, and not the choosing. The four take turns, so that load hits them alike.
"""

import argparse
import itertools
import statistics
import time
from collections.abc import Iterator
from typing import Any

import numpy as np
import pyspiel
from pettingzoo.classic.chess import chess

import creator_rl

Steps = Iterator[tuple[int, float]]
"""How many steps were made, and the seconds that they took."""


def batch_steps(size: int, rng: np.random.Generator) -> Steps:
    """Of `creator_rl.Batch`."""
    batch = creator_rl.Batch(size, seed=1)
    _, masks = batch.reset()
    while True:
        counts = np.count_nonzero(masks, axis=1)
        legal = np.flatnonzero(masks)[counts.cumsum() - counts + rng.integers(counts)]
        started = time.perf_counter()
        _, masks, *_ = batch.step(legal % creator_rl.ACTIONS)
        yield size, time.perf_counter() - started


def openspiel_steps(name: str, rng: np.random.Generator) -> Steps:
    """Of a game in C++, called from Python."""
    game = pyspiel.load_game(name)
    while True:
        state = game.new_initial_state()
        while not state.is_terminal():
            legal = state.legal_actions()
            action = legal[rng.integers(len(legal))]
            started = time.perf_counter()
            state.apply_action(action)
            if not state.is_terminal():
                state.observation_tensor()
                state.legal_actions_mask()
            yield 1, time.perf_counter() - started


def pettingzoo_steps(env: Any, rng: np.random.Generator) -> Steps:
    """Of an AEC environment."""
    for seed in itertools.count():
        env.reset(seed=seed)
        seen, _, ended, truncated, _ = env.last()
        while not (ended or truncated):
            action = rng.choice(np.flatnonzero(seen["action_mask"] == 1))
            started = time.perf_counter()
            env.step(action)
            seen, _, ended, truncated, _ = env.last()
            yield 1, time.perf_counter() - started


def rate(steps: Steps, seconds: float) -> float:
    """Steps a second, over so many seconds of stepping."""
    made, taken = 0, 0.0
    while taken < seconds:
        count, duration = next(steps)
        made, taken = made + count, taken + duration
    return made / taken


def main() -> None:
    """Print the median rates, and their ratios."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1024)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5)
    args, rng = parser.parse_args(), np.random.default_rng(1)
    rivals = {
        f"Batch of {args.size:,}": batch_steps(args.size, rng),
        "OpenSpiel's breakthrough": openspiel_steps("breakthrough", rng),
        "creator_rl.env": pettingzoo_steps(creator_rl.env(), rng),
        "PettingZoo's chess": pettingzoo_steps(chess.env(), rng),
    }
    rounds = [[rate(each, args.seconds) for each in rivals.values()] for _ in range(args.rounds)]
    rates = list(zip(*rounds, strict=True))
    for place, name in enumerate(rivals):
        line = f"{name:26} {statistics.median(rates[place]):9,.0f} steps a second"
        if place % 2 == 0:
            ratios = sorted(a / b for a, b in zip(*rates[place : place + 2], strict=True))
            line += f"  {statistics.median(ratios):.1f}x ({ratios[0]:.1f} to {ratios[-1]:.1f})"
        print(line)


if __name__ == "__main__":
    main()
