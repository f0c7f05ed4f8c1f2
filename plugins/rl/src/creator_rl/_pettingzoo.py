"""The game for two policies, in PettingZoo's agent-environment cycle."""

import random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

import creator_core as cc
from creator_rl._actions import ACTIONS
from creator_rl._setup import looked_up, positive
from creator_rl._situation import Situation
from creator_rl._spaces import METADATA, checked_mode, observation_space, rendered

_TEAMS = {"player_0": cc.Team.BLUE, "player_1": cc.Team.RED}
_AGENTS = {team: agent for agent, team in _TEAMS.items()}


class TwoPlayers(AECEnv):  # type: ignore[misc]
    """What `creator_rl.env` gives."""

    metadata = METADATA | {"is_parallelizable": False}

    def __init__(
        self,
        formation: str | cc.Formation,
        variant: str | cc.Variant,
        max_turns: int,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.variant, [start] = looked_up(variant, formation)
        self._start = self._now = Situation(self.variant, start, positive("max_turns", max_turns))
        self._dice = random.Random()
        self.render_mode = checked_mode(render_mode)
        self.possible_agents = list(_TEAMS)
        self.action_spaces = {agent: spaces.Discrete(ACTIONS) for agent in _TEAMS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=observation_space(), action_mask=spaces.Box(0, 1, (ACTIONS,), np.int8)
            )
            for agent in _TEAMS
        }

    @property
    def position(self) -> cc.Position:
        """Where the game stands, as the engine has it."""
        return self._now.position

    @property
    def roll(self) -> int:
        """The roll to play."""
        return self._now.roll

    def observation_space(self, agent: str) -> spaces.Dict:
        """`observation` and `action_mask`."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """A whole move, or a pass."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start a game. Without a seed, the dice go on from where they were."""
        if seed is not None:
            self._dice = random.Random(int(seed))
        self.agents = list(_TEAMS)
        self._cumulative_rewards = dict.fromkeys(_TEAMS, 0.0)
        self.rewards = dict.fromkeys(_TEAMS, 0.0)
        self.terminations = dict.fromkeys(_TEAMS, False)
        self.truncations = dict.fromkeys(_TEAMS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _TEAMS}
        self._reach(self._start)

    def observe(self, agent: str) -> dict[str, Any]:
        """From the agent's own side."""
        now, team = self._now, _TEAMS[agent]
        return {"observation": now.observation(team), "action_mask": now.mask(team)}

    def last(self, observe: bool = True) -> Any:
        """What the agent to act is told."""
        if not hasattr(self, "agents"):
            raise cc.OutOfTurnError("reset the environment first")
        return super().last(observe)

    def step(self, action: int | None) -> None:
        """An illegal action raises `IllegalMoveError`, and changes nothing."""
        if self._now.has_stopped and self.agents:
            self._was_dead_step(action)
        elif action is None:
            raise cc.IllegalMoveError("None is only for a game that has stopped")
        else:
            self._reach(self._now.after(self._now.checked(action)))

    def render(self) -> Any:
        """In the `render_mode`."""
        return rendered(self._now, self.render_mode)

    def close(self) -> None:
        """It holds nothing that needs closing."""

    def _reach(self, now: Situation) -> None:
        if now.has_stopped:
            self.rewards = {agent: now.reward(team) for agent, team in _TEAMS.items()}
            self.terminations = dict.fromkeys(_TEAMS, not now.is_truncated)
            self.truncations = dict.fromkeys(_TEAMS, now.is_truncated)
            self._accumulate_rewards()
        else:
            now = now.rolled(self._dice.choice(cc.ROLLS))
        self._now, self.agent_selection = now, _AGENTS[now.position.to_move]
        if self.render_mode == "human":
            self.render()
