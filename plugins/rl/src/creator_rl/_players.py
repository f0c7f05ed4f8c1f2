"""Between the two worlds: a policy as an agent, and an agent as an opponent that gives actions."""

import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

import creator_core as cc
from creator_rl._actions import PASS, action_of
from creator_rl._setup import expressible
from creator_rl._situation import Situation

Policy = Callable[[NDArray[np.uint8], NDArray[np.bool_]], Any]
"""From a `Batch`'s observations and masks to an action for each row."""


class PolicyAgent:
    """Plays by a policy, which is given a batch of one."""

    def __init__(self, policy: Policy) -> None:
        self.policy = policy

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The move of the policy's action."""
        situation = Situation(expressible(turn.variant), turn.position, 1, turn.roll, turn.moves)
        observation, mask = situation.observation(turn.team), situation.mask(turn.team)
        actions = self.policy(observation[None], mask.view(bool)[None])
        move = situation.checked(np.asarray(actions).item())
        assert move  # An agent is only asked when it cannot pass.
        return move


class Opponent:
    """An agent, or any name that the arena takes. It runs in this process, with no deadline."""

    def __init__(self, agent: str | cc.Agent, seed: int | None = None) -> None:
        self._named: cc.Opponent | None = None
        if isinstance(agent, str):
            self._named = cc.discover().admitting(agent).opponent(agent, trusted=True)
            agent = self._named.create()
        if not hasattr(agent, "choose"):
            raise TypeError("An opponent is a name or an agent; PolicyAgent makes one of a policy.")
        self._agent = agent
        self.rng = random.Random(seed)
        self.memory: cc.Memory = {}
        """What the agent remembers from move to move, and from game to game."""

    def action(
        self,
        position: cc.Position,
        roll: int,
        variant: cc.Variant,
        history: Sequence[cc.PlayedTurn] = (),
    ) -> int:
        """What it plays."""
        turn = cc.Turn(position, variant, int(roll), history, self.rng, memory=self.memory)
        if not turn.moves:
            return PASS
        try:
            return action_of(cc.checked_move(self._agent.choose(turn), turn), turn.team)
        except cc.JobFailure as failure:
            raise cc.AgentError(f"The opponent {failure}") from None

    def finish(self, ending: cc.Ending) -> None:
        """Tell it how a game ended."""
        self.memory = cc.tell_agent(self._agent, ending)

    def forget(self) -> None:
        """Empty its memory. One that was given by name is also made anew."""
        self.memory = {}
        if self._named:
            self._agent = self._named.create()
