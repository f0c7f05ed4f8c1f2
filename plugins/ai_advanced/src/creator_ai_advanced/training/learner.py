"""Fitting the network to recent targets, with Adam."""

import itertools

import numpy as np

from creator_ai_advanced.features import Floats
from creator_ai_advanced.network import Network

_HIDDEN = (96, 32)
_OUTPUTS = 2
_MEMORY = 150_000
_BATCH = 256
_MOMENTUM, _SPREAD_MOMENTUM = 0.9, 0.999


class Learner:
    """A new network, and the latest positions to train it on."""

    def __init__(self, inputs: int, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        shapes = list(itertools.pairwise((inputs, *_HIDDEN, _OUTPUTS)))
        weights = [
            self._rng.normal(0, ins**-0.5, (outs, ins)).astype(np.float32) for ins, outs in shapes
        ]
        self.network = Network(weights, [np.zeros((outs, 1), np.float32) for _, outs in shapes])
        self._parameters = [*self.network.weights, *self.network.biases]
        self._means = [np.zeros_like(array) for array in self._parameters]
        self._spreads = [np.zeros_like(array) for array in self._parameters]
        self._samples = np.zeros((_MEMORY, inputs + _OUTPUTS), np.float32)
        self._seen = self._steps = 0

    def remember(self, features: Floats, targets: Floats) -> None:
        """Keep these columns, in place of the oldest."""
        places = (self._seen + np.arange(features.shape[1])) % _MEMORY
        self._samples[places] = np.concatenate([features, targets]).T
        self._seen += len(places)

    def step(self, rate: float) -> None:
        """Lower the cross-entropy on one random batch."""
        if self._seen < _BATCH:
            return
        batch = self._samples[self._rng.integers(min(self._seen, _MEMORY), size=_BATCH)].T
        layers = self.network.activations(batch[:-_OUTPUTS])
        error = (layers[-1] - batch[-_OUTPUTS:]) / _BATCH
        weight_slopes: list[Floats] = []
        bias_slopes: list[Floats] = []
        for depth in reversed(range(len(self.network.weights))):
            weight_slopes.insert(0, error @ layers[depth].T)
            bias_slopes.insert(0, error.sum(axis=1, keepdims=True))
            if depth:
                error = (self.network.weights[depth].T @ error) * (layers[depth] > 0)
        self._steps += 1
        rate *= (1 - _SPREAD_MOMENTUM**self._steps) ** 0.5 / (1 - _MOMENTUM**self._steps)
        slopes = weight_slopes + bias_slopes
        for array, slope, mean, spread in zip(
            self._parameters, slopes, self._means, self._spreads, strict=True
        ):
            # The tiny terms keep idle weights out of subnormal numbers, which are very slow.
            mean += (1 - _MOMENTUM) * (slope + 1e-20 - mean)
            spread += (1 - _SPREAD_MOMENTUM) * (slope * slope + 1e-20 - spread)
            array -= rate * mean / (np.sqrt(spread) + 1e-7)
