"""CREATOR for reinforcement learning. `env`, `versus` and `openspiel` need the extra `rl`.

Where Gymnasium is installed, importing this registers `versus` with it as `Creator-v0`.
"""

import contextlib
from typing import TYPE_CHECKING

import creator_core as cc
from creator_rl._actions import ACTIONS, PASS, action_of, move_of
from creator_rl._batch import Batch
from creator_rl._observations import PLANES
from creator_rl._players import Opponent, Policy, PolicyAgent
from creator_rl._setup import FORMATION, MAX_TURNS, VARIANT, needs_extra

if TYPE_CHECKING:
    from creator_rl._pettingzoo import TwoPlayers
    from creator_rl._versus import Versus

__all__ = [
    "ACTIONS",
    "PASS",
    "PLANES",
    "Batch",
    "Opponent",
    "Policy",
    "PolicyAgent",
    "action_of",
    "env",
    "move_of",
    "versus",
]


def env(
    formation: str | cc.Formation = FORMATION,
    variant: str | cc.Variant = VARIANT,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
) -> "TwoPlayers":
    """A PettingZoo environment, in which `player_0` is BLUE."""
    with needs_extra():
        from creator_rl._pettingzoo import TwoPlayers

    return TwoPlayers(formation, variant, max_turns, render_mode)


def versus(
    opponent: str | cc.Agent,
    formation: str | cc.Formation = FORMATION,
    variant: str | cc.Variant = VARIANT,
    max_turns: int = MAX_TURNS,
    render_mode: str | None = None,
) -> "Versus":
    """A Gymnasium environment, in which `opponent` plays the other side."""
    with needs_extra():
        from creator_rl._versus import Versus

    return Versus(opponent, formation, variant, max_turns, render_mode)


with contextlib.suppress(ModuleNotFoundError):
    import gymnasium

    gymnasium.register("Creator-v0", "creator_rl._versus:Versus", kwargs={"opponent": "basic"})
