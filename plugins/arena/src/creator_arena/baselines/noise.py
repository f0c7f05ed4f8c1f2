"""The draw with which the published opponents settle close scores."""

import random

import creator_core as cc

Scored = tuple[float, int, int]
"""A score, and the indexes of the move's origin and destination."""


def noisy_best(scored: list[Scored], noise: float, rng: random.Random) -> cc.Move:
    """The best move once each score has gained its own 0 to `noise`."""
    hopeless = max(scored)[0] - noise
    _, origin, destination = max(
        (score + noise * rng.random(), origin, destination)
        for score, origin, destination in scored
        if score > hopeless
    )
    return cc.Move(cc.SQUARES[origin], cc.SQUARES[destination])
