"""`creator memory`: what an agent has learnt from the player at this computer."""

import sys
from argparse import ArgumentParser, Namespace

from creator_core._player.memories import Memories
from creator_core._plugins.registry import CommandSpec, Registry


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("agent", metavar="AGENT", help="an id from `creator agents`")
    parser.add_argument("--reset", action="store_true", help="make it forget everything")


def _run(args: Namespace, registry: Registry) -> None:
    spec = registry.agents[args.agent]
    memories = Memories(warn=lambda problem: print(f"creator: {problem}", file=sys.stderr))
    if args.reset:
        memories.reset(spec.id)
        print(f"The memory of {spec.name} is reset.")
        return
    memory = memories.load(spec.id)
    plainly = "keeps a memory, but does not say what is in it" if memory else "remembers nothing"
    print(spec.recall(memory) or f"{spec.name} {plainly}.")


COMMAND = CommandSpec(
    "memory", _run, description="show or reset what an agent has learnt", configure=_configure
)
