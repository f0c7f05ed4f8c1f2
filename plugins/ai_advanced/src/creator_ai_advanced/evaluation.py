"""Valuing positions without looking ahead."""

from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_advanced.features import BLUE, Encoder
from creator_ai_advanced.network import Networks

DISCOUNT = 0.997
"""What a result loses for each turn that it lies ahead."""

# In a stalemate the judge sees no difference between moves; the lead then keeps play purposeful.
# With no shields, stalemates are the rule.
_LEAD_WEIGHT_WITH_SHIELDS, _LEAD_WEIGHT_WITHOUT = 0.02, 0.3
# Batches of this size stay in the processor's cache.
_BATCH = 512


def sign(team: cc.Team | None) -> int:
    """Values are BLUE's: 1 for BLUE, -1 for RED, 0 for nobody."""
    return 0 if team is None else 1 if team is BLUE else -1


def has_own_ending(variant: cc.Variant) -> bool:
    """Whether games may end otherwise than by a score, which is all that the judge has met."""
    return type(variant).outcome is not cc.Variant.outcome


@attrs.frozen
class Valuation:
    """Arrays with an entry for each position, from BLUE's side, from -1 to 1."""

    worth: NDArray[np.float64]
    """What play maximises."""
    discounted: NDArray[np.float64]
    result: NDArray[np.float64]
    """The judge's two outputs, or the result where the game is over."""
    finished: NDArray[np.bool_]


class Evaluator:
    """Values positions under one variant."""

    def __init__(
        self, variant: cc.Variant, networks: Networks, lead_weight: float | None = None
    ) -> None:
        self.variant = variant
        self.encoder = Encoder(variant)
        self.networks = networks
        usual = _LEAD_WEIGHT_WITH_SHIELDS if self.encoder.has_shields else _LEAD_WEIGHT_WITHOUT
        self._lead_weight = usual if lead_weight is None else lead_weight
        self._has_own_ending = has_own_ending(variant)

    def value(self, positions: Sequence[cc.Position]) -> Valuation:
        """Value many positions at once: that is far cheaper than one by one."""
        batches = [
            self.encoder.encode(positions[start : start + _BATCH])
            for start in range(0, len(positions), _BATCH)
        ]
        signs = np.where(np.concatenate([batch.is_blue for batch in batches]), 1.0, -1.0)
        progress = np.hstack([batch.progress for batch in batches])
        outputs = np.tanh(np.hstack([self.networks.judge.outputs(b.features) for b in batches]))
        weight = self._lead_weight
        worth = (1 - weight) * outputs[0] + weight * np.clip(progress[0] - progress[1], -1, 1)
        values = np.vstack([worth, outputs]) * signs
        finished = np.zeros(len(positions), bool)
        # Under the usual rule, only a full score ends a game.
        may_be_over = (progress.max(axis=0) >= 1) | self._has_own_ending
        for at in np.flatnonzero(may_be_over).tolist():
            if outcome := self.variant.outcome(positions[at]):
                values[:, at], finished[at] = sign(outcome.winner), True
        return Valuation(values[0], values[1], values[2], finished)
