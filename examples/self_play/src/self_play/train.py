"""Learns the policy's weights from nothing, by self-play and the natural policy gradient."""

import argparse
import json
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import creator_arena
import creator_core as cc
import creator_rl
from self_play import policy
from self_play.policy import SHAPE, SQUARES, Flags, Floats, Integers

GAMES, STEPS = 212, 64
DISCOUNT = 0.9
WIN = 3.0  # In target squares.
# How far a round may move the policy, as a Kullback-Leibler divergence.
DIVERGENCE = 0.05
RIDGE = 1e-3


def explore(
    weights: Floats, observations: NDArray[np.uint8], masks: Flags, rng: np.random.Generator
) -> tuple[Integers, Floats]:
    """An action for each game, drawn by softmax; and the gradient of its log-probability."""
    size = len(masks)
    kinds, sights = policy.features(observations)
    games, actions = np.divmod(np.flatnonzero(masks), creator_rl.ACTIONS)
    scores = policy.scores(weights, kinds, sights, games, actions)
    firsts = np.searchsorted(games, np.arange(size))
    odds = np.exp(scores - np.maximum.reduceat(scores, firsts)[games], dtype=np.float64)
    chances = odds / np.add.reduceat(odds, firsts)[games]
    # Each game's chances add up to 1, so game n's moves share the stretch from n to n + 1.
    chosen = np.searchsorted(chances.cumsum(), np.arange(size) + rng.uniform(1e-6, 1 - 1e-6, size))
    surprise = -chances
    surprise[chosen] += 1
    gradient = []
    for squares in policy.ORIGINS, policy.DESTINATIONS:
        by_square = np.bincount(games * SQUARES + squares[actions], surprise, size * SQUARES)
        weighted = kinds * by_square.reshape(size, 1, SQUARES).astype(np.float32)
        gradient.append(weighted @ sights.swapaxes(1, 2))
    return actions[chosen], np.stack(gradient, axis=1).reshape(size, -1)


def improvement(gradients: Floats, gains: Floats, stops: Flags) -> Floats:
    """The step for the weights, from a round's (step, game) arrays."""
    returns = gains.copy()
    for step in reversed(range(len(gains) - 1)):
        # Less, because the next move is the enemy's.
        returns[step] -= DISCOUNT * returns[step + 1] * ~stops[step]
    rows = gradients.reshape(returns.size, -1).astype(np.float64)
    fisher = rows.T @ rows / len(rows) + RIDGE * np.eye(rows.shape[1])
    direction = np.linalg.solve(fisher, rows.T @ (returns.ravel() - returns.mean()) / len(rows))
    length = np.sqrt(2 * DIVERGENCE / (direction @ fisher @ direction))
    step_taken: Floats = (length * direction).reshape(SHAPE).astype(np.float32)
    return step_taken


def train(out: Path, rounds: int, seed: int, report_every: int) -> None:
    """Write the weights to `out` after each round."""
    batch = creator_rl.Batch(GAMES, list(cc.discover().formations), seed=seed)
    rng, weights = np.random.default_rng([seed, 1]), np.zeros(SHAPE, np.float32)
    observations, masks = batch.reset()
    for done in range(1, rounds + 1):
        steps = []
        for _ in range(STEPS):
            actions, gradients = explore(weights, observations, masks, rng)
            lead = policy.leads(observations)
            observations, masks, rewards, ended, truncated = batch.step(actions)
            stopped = ended | truncated
            gains = np.where(stopped, WIN * rewards, -policy.leads(observations) - lead)
            steps.append((gradients, gains, stopped))
        weights += improvement(*map(np.array, zip(*steps, strict=True)))
        rounded = weights.astype(float).round(3).tolist()
        cc.write_atomically(out, json.dumps({"version": 1, "weights": rounded}) + "\n")
        if done % report_every == 0:
            checkpoint = f"{policy.__file__}:Player:weights={out}"
            results = creator_arena.play(checkpoint, "basic", games=106, jobs=1)
            print(f"Round {done}: {results['wins'][0]} of 106 games won against Basic", flush=True)


def main() -> None:
    """Train as the command line says."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=policy.WEIGHTS)
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--report-every", type=int, default=20, metavar="ROUNDS")
    args = parser.parse_args()
    print(f"Playing {args.rounds} rounds of {GAMES * STEPS:,} moves.", flush=True)
    train(**vars(args))
    print(f"The weights are in {args.out}.")


if __name__ == "__main__":
    main()
