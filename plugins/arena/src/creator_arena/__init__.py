"""Tournaments, ratings and baselines for CREATOR's computer players."""

from argparse import Namespace
from typing import Any

import creator_core as cc
from creator_arena.baselines import SPECS
from creator_arena.options import add_options


def play(*agents: str, **options: Any) -> dict[str, Any]:
    """Run the arena, and give what `--json` prints. `--max-turns` is `max_turns=`, and so on."""
    from creator_arena.command import call

    return call(agents, options)


def _run(arguments: Namespace, registry: cc.Registry) -> int:
    from creator_arena.command import run

    return run(arguments, registry)


@cc.hookimpl
def creator_commands() -> list[cc.CommandSpec]:
    """`creator arena`."""
    description = "play computer players against each other, and rate them"
    return [cc.CommandSpec("arena", _run, description=description, configure=add_options)]


@cc.hookimpl
def creator_agents() -> list[cc.AgentSpec]:
    """The baselines."""
    return list(SPECS)
