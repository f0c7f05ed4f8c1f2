"""Many games that step together, on the array kernel."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

import creator_core as cc
from creator_core import arrays
from creator_rl._actions import ACTIONS, ENDS, PASS
from creator_rl._observations import Observations, observe_many
from creator_rl._setup import FORMATION, MAX_TURNS, VARIANT, looked_up, positive
from creator_rl._situation import Situation

Flags = NDArray[np.bool_]


class Batch:
    """`size` games, a row each. A list of formations is dealt out to them in turn."""

    def __init__(
        self,
        size: int,
        formation: str | cc.Formation | Sequence[str | cc.Formation] = FORMATION,
        variant: str | cc.Variant = VARIANT,
        seed: int | None = None,
        max_turns: int = MAX_TURNS,
    ) -> None:
        self._games = np.arange(positive("size", size))
        self._max_turns = positive("max_turns", max_turns)
        formations = [formation] if isinstance(formation, str | cc.Formation) else formation
        self.variant, starts = looked_up(variant, *formations)
        if not starts:
            raise cc.CreatorError("A batch needs at least one formation.")
        self._kernel = arrays.Kernel(self.variant)
        self._starts = self._kernel.pack(starts).take(self._games % len(starts))
        self._dice = np.random.default_rng(seed)
        self._positions, self._turns = self._starts, np.zeros_like(self._games)
        self._played = self._starts
        self._legal = np.zeros((0, 0), np.uint8)
        self.rolls = np.zeros_like(self._games)
        """The roll that each game is to play."""

    def __len__(self) -> int:
        return len(self._games)

    def position(self, game: int) -> cc.Position:
        """Where a game stands, as the engine has it."""
        return self._positions[game]

    def reset(self, seed: int | None = None) -> tuple[Observations, Flags]:
        """Start every game, and give the observations and the masks."""
        if seed is not None:
            self._dice = np.random.default_rng(seed)
        self._positions, self._turns = self._starts, np.zeros_like(self._games)
        self._played = self._starts
        return self._roll()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, Flags, NDArray[np.float32], Flags, Flags]:
        """Observations, masks, the movers' rewards, and which games ended and were truncated.

        Those have started again, and `final_observations` shows where they stopped. An illegal
        action raises `IllegalMoveError`, and no game moves.
        """
        chosen, is_blue = self._checked(actions), self._positions.is_blue
        origins, destinations = ENDS[is_blue.astype(np.intp), :, chosen].T
        moves = arrays.Moves(self._games, origins, destinations)
        after = self._played = self._kernel.apply(self._positions, moves)
        ended, winners = self._kernel.outcomes(after)
        self._turns += 1
        truncated = (self._turns >= self._max_turns) & ~ended
        if (stopped := ended | truncated).any():
            after = self._starts.where(stopped, after)
            self._turns[stopped] = 0
        self._positions = after
        rewards = np.where(is_blue, winners, -winners).astype(np.float32)
        return *self._roll(), rewards, ended, truncated

    @property
    def final_observations(self) -> Observations:
        """The last step's observations, had no game started again. The rolls are the same."""
        self._require_reset()
        return observe_many(self._kernel, self._played, self.rolls)

    @property
    def final_masks(self) -> Flags:
        """The masks that go with `final_observations`."""
        self._require_reset()
        return _unpacked(self._legal_bits(self._played))

    def _roll(self) -> tuple[Observations, Flags]:
        self.rolls = self._dice.integers(min(cc.ROLLS), max(cc.ROLLS) + 1, len(self))
        self.rolls.flags.writeable = False
        # Kept as bits, since the caller may change the masks.
        self._legal = self._legal_bits(self._positions)
        return observe_many(self._kernel, self._positions, self.rolls), _unpacked(self._legal)

    def _legal_bits(self, positions: arrays.Positions) -> NDArray[np.uint8]:
        steps = self._kernel.legal_steps(positions, self.rolls, flipped=~positions.is_blue)
        packed = arrays.as_bytes(steps).reshape(len(self), -1)
        legal = np.zeros((len(self), PASS // 8 + 1), np.uint8)
        legal[:, : packed.shape[1]] = packed
        legal[:, -1] = np.bitwise_or.reduce(steps.reshape(-1, len(self))) == 0
        return legal

    def _require_reset(self) -> None:
        if not len(self._legal):
            raise cc.OutOfTurnError("reset the batch before its first step")

    def _checked(self, actions: ArrayLike) -> NDArray[np.int64]:
        self._require_reset()
        given = np.asarray(actions)
        if given.shape != self._games.shape or given.dtype.kind not in "iu":
            raise cc.IllegalMoveError(
                f"a step takes {len(self)} whole numbers, not {given.dtype} of shape {given.shape}"
            )
        chosen = given.astype(np.int64).clip(0, PASS)
        is_legal = (self._legal[self._games, chosen >> 3] >> (chosen & 7)) & (chosen == given)
        for game in (is_legal == 0).nonzero()[0]:
            situation = Situation(self.variant, self.position(game), 1)
            try:
                situation.rolled(self.rolls.item(game)).checked(given[game])
            except cc.IllegalMoveError as error:
                raise cc.IllegalMoveError(f"in game {game}, {error}") from None
        return chosen


def _unpacked(legal: NDArray[np.uint8]) -> Flags:
    return np.unpackbits(legal, axis=1, count=ACTIONS, bitorder="little").view(bool)
