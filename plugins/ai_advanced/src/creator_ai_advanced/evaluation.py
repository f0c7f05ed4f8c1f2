"""Valuing positions without looking ahead."""

from collections.abc import Sequence

import attrs
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_ai_advanced.features import Encoder
from creator_ai_advanced.network import Networks
from creator_core.arrays import Kernel, Moves, Positions

DISCOUNT = 0.997
"""What a result loses for each turn that it lies ahead."""

# In a stalemate the judge sees no difference between moves; the lead then keeps play purposeful.
# With no shields, stalemates are the rule.
_LEAD_WEIGHT_WITH_SHIELDS, _LEAD_WEIGHT_WITHOUT = 0.02, 0.3
# Batches of this size stay in the processor's cache.
_BATCH = 512


def sign(team: cc.Team | None) -> int:
    """Values are BLUE's: 1 for BLUE, -1 for RED, 0 for nobody."""
    return 0 if team is None else 1 if team is cc.Team.BLUE else -1


@attrs.frozen
class Valuation:
    """Arrays with an entry for each position, from BLUE's side, from -1 to 1."""

    positions: Positions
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
        self.kernel = Kernel(variant)
        self.encoder = Encoder(self.kernel)
        self.networks = networks
        usual = _LEAD_WEIGHT_WITH_SHIELDS if self.encoder.has_shields else _LEAD_WEIGHT_WITHOUT
        self._lead_weight = usual if lead_weight is None else lead_weight

    def value_moves(self, position: cc.Position, moves: Sequence[cc.Move]) -> Valuation:
        """Value the position after each of these legal moves."""
        return self.value(self.kernel.apply(self.kernel.pack([position]), Moves.of(moves)))

    def value(self, positions: Sequence[cc.Position]) -> Valuation:
        """Value many positions at once: that is far cheaper than one by one."""
        packed = self.kernel.pack(positions)
        batches = [packed[start : start + _BATCH] for start in range(0, len(packed), _BATCH)]
        judge, encode = self.networks.judge, self.encoder.encode
        outputs = np.tanh(np.hstack([judge.outputs(encode(batch)) for batch in batches]))
        own, theirs = packed.scores / np.maximum(packed.scores_to_win, 1)
        weight = self._lead_weight
        worth = (1 - weight) * outputs[0] + weight * np.clip(own - theirs, -1, 1)
        values = np.vstack([worth, outputs]) * np.where(packed.is_blue, 1.0, -1.0)
        finished, winners = self.kernel.outcomes(packed)
        values = np.where(finished, winners, values)
        return Valuation(packed, values[0], values[1], values[2], finished)
