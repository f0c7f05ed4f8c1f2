"""Tournaments, ratings and baselines for CREATOR's computer players."""

from argparse import Namespace

import creator_core as cc
from creator_arena.baselines import SPECS
from creator_arena.options import add_options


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
