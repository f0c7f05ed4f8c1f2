"""Valuing positions without looking ahead."""

from collections.abc import Sequence

import attrs
import numpy as np

import creator_core as cc
from creator_ai_advanced.features import BLUE, Encoder, Floats
from creator_ai_advanced.network import Network

DISCOUNT = 0.997
"""What a result loses for each turn that it lies ahead."""

# In a stalemate the network sees no difference between moves; the lead then keeps play purposeful.
_LEAD_WEIGHT = {True: 0.02, False: 0.1}
# Batches of this size stay in the processor's cache.
_BATCH = 512


def sign(team: cc.Team | None) -> int:
    """Values are BLUE's: 1 for BLUE, -1 for RED, 0 for nobody."""
    return 0 if team is None else 1 if team is BLUE else -1


@attrs.frozen
class Valuation:
    """Arrays with an entry for each position, from BLUE's side, from -1 to 1."""

    worth: Floats
    """What play maximises."""
    outputs: Floats
    """The network's two outputs, or the result where the game is over."""
    finished: list[bool]


class Evaluator:
    """Values positions under one variant."""

    def __init__(self, variant: cc.Variant, network: Network) -> None:
        self.variant = variant
        self.encoder = Encoder(variant)
        self._network = network

    def value(self, positions: Sequence[cc.Position]) -> Valuation:
        """Value many positions at once: that is far cheaper than one by one."""
        columns, leads = [], []
        for start in range(0, len(positions), _BATCH):
            features, lead = self.encoder.encode(positions[start : start + _BATCH])
            columns.append(self._network.activations(features)[-1])
            leads.append(lead)
        signs = np.array([1 if p.to_move is BLUE else -1 for p in positions], np.float32)
        outputs = np.concatenate(columns, axis=1) * signs
        weight = _LEAD_WEIGHT[self.encoder.has_shields]
        worth = (1 - weight) * outputs[0] + weight * np.concatenate(leads) * signs
        outcomes = list(map(self.variant.outcome, positions))
        for at, outcome in enumerate(outcomes):
            if outcome is not None:
                worth[at] = outputs[:, at] = sign(outcome.winner)
        return Valuation(worth, outputs, [outcome is not None for outcome in outcomes])
