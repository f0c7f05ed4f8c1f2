"""Steps a second of random legal play, with observation and mask. The choosing is not timed."""

import argparse
import itertools
import statistics
import time
from collections.abc import Iterator

import numpy as np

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


def env_steps(rng: np.random.Generator) -> Steps:
    """Of `creator_rl.env`."""
    env = creator_rl.env()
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
    """Print the median rates."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=1024)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--seconds", type=float, default=0.5)
    args, rng = parser.parse_args(), np.random.default_rng(1)
    for name, steps in ("Batch", batch_steps(args.size, rng)), ("env", env_steps(rng)):
        rates = [rate(steps, args.seconds) for _ in range(args.rounds)]
        print(f"{name}: {statistics.median(rates):,.0f} steps a second")


if __name__ == "__main__":
    main()
