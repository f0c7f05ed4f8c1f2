"""Gradient descent on a network, with Adam."""

import itertools
from collections.abc import Sequence

import numpy as np

from creator_ai_advanced.network import Floats, Network

_MOMENTUM, _SPREAD_MOMENTUM = 0.9, 0.999


class Optimiser:
    """A new network with layers of these sizes. At first, all its outputs are 0."""

    def __init__(self, sizes: Sequence[int], rng: np.random.Generator) -> None:
        shapes = list(itertools.pairwise(sizes))
        weights = [rng.normal(0, ins**-0.5, (outs, ins)).astype(np.float32) for ins, outs in shapes]
        weights[-1] *= 0
        self.network = Network(weights, [np.zeros((outs, 1), np.float32) for _, outs in shapes])
        self._means = [np.zeros((outs, ins + 1), np.float32) for ins, outs in shapes]
        self._spreads = [np.zeros_like(mean) for mean in self._means]
        self._steps = 0

    def descend(self, layers: Sequence[Floats], error: Floats, rate: float) -> None:
        """Take one step, given the network's activations and the loss's slope at its outputs."""
        self._steps += 1
        rate *= (1 - _SPREAD_MOMENTUM**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        for depth in reversed(range(len(self.network.weights))):
            weight, inputs = self.network.weights[depth], layers[depth]
            # Inputs are never negative. Stepping as if they were centred learns much faster.
            centre, total = inputs.mean(axis=1), error.sum(axis=1, keepdims=True)
            slope = np.hstack([error @ inputs.T - total * centre, total])
            if depth:
                error = weight.T @ error
                error *= inputs > 0
            step = rate * self._direction(depth, slope)
            weight -= step[:, :-1]
            self.network.biases[depth] -= step[:, -1:] - step[:, :-1] @ centre[:, None]

    def _direction(self, depth: int, slope: Floats) -> Floats:
        mean, spread = self._means[depth], self._spreads[depth]
        # The tiny terms keep idle weights out of subnormal numbers, which are very slow.
        mean += (1 - _MOMENTUM) * (slope + 1e-20 - mean)
        spread += (1 - _SPREAD_MOMENTUM) * (slope * slope + 1e-20 - spread)
        return np.divide(mean, np.sqrt(spread) + 1e-7, dtype=np.float32)
