"""A small multilayer perceptron."""

import functools
from pathlib import Path

import attrs
import numpy as np

from creator_ai_advanced.features import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_VERSION = 1


@attrs.define
class Network:
    """Rectified hidden layers, and two outputs in (-1, 1) for the side to move.

    The first is the discounted result, which prefers a quick win and steers play. The second is
    the plain result, which gives winning chances.
    """

    weights: list[Floats]
    biases: list[Floats]

    def activations(self, features: Floats) -> list[Floats]:
        """Every layer's values, from the features to the outputs; one column for each position."""
        layers = [features]
        for weight, bias in zip(self.weights, self.biases, strict=True):
            total = weight @ layers[-1] + bias
            last = len(layers) == len(self.weights)
            layers.append(np.tanh(total) if last else np.maximum(total, 0, out=total))
        return layers

    def save(self, path: Path) -> None:
        """Write the weights, at half precision."""
        arrays = [array.astype(np.float16) for array in (*self.weights, *self.biases)]
        np.savez_compressed(path, *arrays, version=_VERSION)

    @classmethod
    def load(cls, path: Path) -> "Network":
        """Read what `save` wrote."""
        with np.load(path) as file:
            if file["version"] != _VERSION:
                raise ValueError(f"{path} has weights of version {file['version']}, not {_VERSION}")
            arrays = [file[f"arr_{n}"].astype(np.float32) for n in range(len(file.files) - 1)]
        return cls(arrays[: len(arrays) // 2], arrays[len(arrays) // 2 :])


@functools.cache
def shipped_network() -> Network:
    """The network that comes with the plugin."""
    return Network.load(WEIGHTS_FILE)
