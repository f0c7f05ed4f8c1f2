"""The game for one policy against an agent, as a Gymnasium environment."""

from typing import Any

import attrs
import gymnasium
import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_rl._actions import ACTIONS
from creator_rl._observations import Observations
from creator_rl._players import Opponent
from creator_rl._setup import FORMATION, MAX_TURNS, VARIANT, looked_up, positive
from creator_rl._situation import Situation
from creator_rl._spaces import METADATA, checked_mode, observation_space, rendered


class Versus(gymnasium.Env[Observations, np.int64]):
    """What `creator_rl.versus` gives."""

    metadata = METADATA

    def __init__(
        self,
        opponent: str | cc.Agent,
        formation: str | cc.Formation = FORMATION,
        variant: str | cc.Variant = VARIANT,
        max_turns: int = MAX_TURNS,
        render_mode: str | None = None,
    ) -> None:
        rules, [start] = looked_up(variant, formation)
        self._start = self._now = Situation(rules, start, positive("max_turns", max_turns))
        self._history: cc.History[cc.PlayedTurn] = cc.History()
        self.opponent = Opponent(opponent)
        self.team = cc.Team.BLUE
        """The learner's side in this game."""
        self.render_mode = checked_mode(render_mode)
        self.observation_space = observation_space()
        self.action_space = gymnasium.spaces.Discrete(ACTIONS)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """Start a game. The learner's side is drawn by lot, unless `options` has a `team`.

        With a seed the opponent starts afresh, so that the games repeat.
        """
        super().reset(seed=seed)
        if seed is not None:
            if self._history and not self._now.has_stopped:
                self._tell_ending()  # An engine runs on, with all that it knows, until it is told.
            self.opponent.forget()
        # A generator of its own, so that the opponent learns nothing of the dice.
        [lots] = self.np_random.spawn(1)
        self.opponent.rng.seed(lots.bytes(16))
        self.team = cc.Team((options or {}).get("team") or lots.choice(["BLUE", "RED"]))
        self._now, self._history = self._start, cc.History()
        return self._await_turn()

    def step(self, action: np.int64) -> tuple[Observations, float, bool, bool, dict[str, Any]]:
        """Play, and have the opponent reply. An illegal action forfeits, and `info` says why."""
        refusal = {}
        try:
            self._play(action)
        except cc.IllegalMoveError as error:
            forfeit, refusal = cc.Outcome(self.team.opponent, "forfeit"), {"illegal": str(error)}
            self._now = attrs.evolve(self._now, roll=0, moves=(), outcome=forfeit)
        observation, info = self._await_turn()
        info |= refusal
        now = self._now
        return observation, now.reward(self.team), bool(now.outcome), now.is_truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name that maskable learners ask for."""
        return self._now.mask(self.team).view(bool)

    def render(self) -> Any:
        """In the `render_mode`."""
        return rendered(self._now, self.render_mode)

    def _play(self, action: int | np.int64) -> None:
        before = self._now
        move = before.checked(action)
        self._now = before.after(move)
        self._history = self._history.extended(
            cc.PlayedTurn.play(before.variant, before.position, before.roll, move)
            if move
            else cc.PlayedTurn(before.position, before.roll, None, self._now.position)
        )

    def _await_turn(self) -> tuple[Observations, dict[str, Any]]:
        while not self._now.has_stopped:
            now = self._now = self._now.rolled(int(self.np_random.choice(cc.ROLLS)))
            if now.position.to_move is self.team:
                break
            self._play(self.opponent.action(now.position, now.roll, now.variant, self._history))
        else:
            self._tell_ending()
        if self.render_mode == "human":
            self.render()
        return self._now.observation(self.team), {"action_mask": self._now.mask(self.team)}

    def _tell_ending(self) -> None:
        now, opponent = self._now, self.opponent
        facts = now.position, now.variant, now.outcome, self._history, opponent.memory
        opponent.finish(cc.Ending(self.team.opponent, *facts))
