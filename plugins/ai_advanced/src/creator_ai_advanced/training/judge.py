"""Teaching the judge the returns of recent games."""

import numpy as np

from creator_ai_advanced.features import Counts
from creator_ai_advanced.network import Floats
from creator_ai_advanced.training.optimiser import Optimiser

_HIDDEN = (128, 32)
_OUTPUTS = 2
_MEMORY = 400_000
_RECENT_SHARE = 0.2
_BATCH = 512


class JudgeTrainer:
    """A new judge, and the latest positions to train it on."""

    def __init__(self, inputs: int, rng: np.random.Generator) -> None:
        self._rng = rng
        self._optimiser = Optimiser((inputs, *_HIDDEN, _OUTPUTS), rng)
        self.network = self._optimiser.network
        self._features = np.zeros((_MEMORY, inputs), np.uint8)
        self._targets = np.zeros((_MEMORY, _OUTPUTS), np.float32)
        self._seen = 0

    def remember(self, features: Counts, targets: Floats) -> None:
        """Keep these columns, in place of the oldest."""
        places = (self._seen + np.arange(features.shape[1])) % _MEMORY
        self._features[places], self._targets[places] = features.T, targets.T
        self._seen += len(places)

    def step(self, rate: float) -> None:
        """Lower the cross-entropy on one random batch."""
        if self._seen < _BATCH:
            return
        # Old targets came from a worse judge, above all at first.
        window = min(max(_BATCH, round(self._seen * _RECENT_SHARE)), _MEMORY)
        batch = (self._seen - 1 - self._rng.integers(window, size=_BATCH)) % _MEMORY
        layers = self.network.activations(self._features[batch].T)
        error = np.tanh(layers[-1]) - self._targets[batch].T
        self._optimiser.descend(layers, error / np.float32(_BATCH), rate)
