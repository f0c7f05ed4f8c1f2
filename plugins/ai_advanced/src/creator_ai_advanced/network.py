"""Small multilayer perceptrons, and the file that holds Advanced's two."""

import functools
from pathlib import Path
from typing import Any

import attrs
import numpy as np
from numpy.typing import NDArray

from creator_ai_advanced.features import Counts

Floats = NDArray[np.float32]

WEIGHTS_FILE = Path(__file__).with_name("weights.npz")
_VERSION = 2
_INPUT_SCALE = np.float32(1 / 6)


@attrs.define
class Network:
    """Rectified hidden layers and a linear last one. Each column is one case."""

    weights: list[Floats]
    biases: list[Floats]

    def activations(self, features: Counts) -> list[Floats]:
        """Every layer's values, from the features to the outputs."""
        layers = [features.astype(np.float32)]
        layers[0] *= _INPUT_SCALE
        zeros = np.zeros(features.shape[1], np.float32)  # Thrice as fast as a plain 0.
        for weight, bias in zip(self.weights, self.biases, strict=True):
            total = weight @ layers[-1]
            total += bias
            last = len(layers) == len(self.weights)
            layers.append(total if last else np.maximum(total, zeros, out=total))
        return layers

    def outputs(self, features: Counts) -> Floats:
        """The last layer's values."""
        return self.activations(features)[-1]


@attrs.frozen
class Networks:
    """All that Advanced has learnt."""

    judge: Network
    """Values a position for the side to move: two outputs, each to be put through tanh.

    The first is the discounted result, which prefers a quick win and steers play. The second is
    the plain result, which gives winning chances.
    """
    scout: Network
    """Rates a square, to find the moves that are worth showing to the judge."""

    def save(self, path: Path) -> None:
        """Write the weights, at half precision."""
        arrays: dict[str, Any] = {
            f"{name}_{depth}": np.hstack(layer).astype(np.float16)
            for name, network in attrs.asdict(self, recurse=False).items()
            for depth, layer in enumerate(zip(network.weights, network.biases, strict=True))
        }
        np.savez_compressed(path, version=_VERSION, **arrays)

    @classmethod
    def load(cls, path: Path) -> "Networks":
        """Read what `save` wrote."""
        with np.load(path) as file:
            if file["version"] != _VERSION:
                raise ValueError(f"{path} has weights of version {file['version']}, not {_VERSION}")
            judge, scout = (
                [file[key].astype(np.float32) for key in sorted(file) if key.startswith(name)]
                for name in attrs.fields_dict(cls)
            )
        return cls(_from_layers(judge), _from_layers(scout))


def _from_layers(layers: list[Floats]) -> Network:
    return Network([each[:, :-1].copy() for each in layers], [each[:, -1:] for each in layers])


@functools.cache
def shipped_networks() -> Networks:
    """The networks that come with the plugin."""
    return Networks.load(WEIGHTS_FILE)
