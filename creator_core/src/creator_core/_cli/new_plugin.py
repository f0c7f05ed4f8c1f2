"""`creator new-plugin`: a working package to start from."""

import sys
from argparse import ArgumentParser, Namespace

from creator_core._errors import CreatorError
from creator_core._plugins.registry import CommandSpec, Registry
from creator_core._scaffold.naming import KINDS, NewPlugin
from creator_core._scaffold.steps import for_shell, steps
from creator_core._scaffold.writing import starting_point, write_package


def _configure(parser: ArgumentParser) -> None:
    parser.add_argument("kind", choices=KINDS, help="what the plugin adds")
    parser.add_argument("name", metavar="NAME", help="the folder to make; it gives the id")


def _run(args: Namespace, registry: Registry) -> None:
    if getattr(sys, "frozen", False):
        raise CreatorError("Writing a plugin needs Python. Install Creator with pip or uv.")
    plugin = NewPlugin.named(args.kind, args.name)
    plugin.require_free(registry)
    write_package(plugin, registry)
    print(f"Wrote the {plugin.kind} plugin {plugin.id} to the folder {plugin.folder}.")
    for heading, commands in steps(plugin).items():
        print(f"\n{heading}:", *(f"  {for_shell(command)}" for command in commands), sep="\n")
    print(f"\n{starting_point(plugin)}. Edits count the next time Creator starts.")


COMMAND = CommandSpec(
    "new-plugin", _run, description="start a plugin from a template", configure=_configure
)
