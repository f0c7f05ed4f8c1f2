"""The commands that list what is installed."""

import sys
from argparse import Namespace
from collections.abc import Callable

import attrs

from creator_core._cli import formations, variants
from creator_core._cli.tables import Row, add_json_option, print_rows
from creator_core._exercises.attempt import Attempt
from creator_core._plugins.discovery import disabled_by_user
from creator_core._plugins.registry import CommandSpec, Registry


def _plugins(registry: Registry) -> list[Row]:
    for name in sorted(disabled_by_user() - {plugin.id for plugin in registry.plugins}):
        print(
            f"creator: CREATOR_DISABLE_PLUGINS names {name!r}, which is not installed",
            file=sys.stderr,
        )
    return [attrs.asdict(plugin) for plugin in registry.plugins]


def _agents(registry: Registry) -> list[Row]:
    return [
        {
            "id": spec.id,
            "name": spec.name,
            "description": spec.description,
            "hidden": spec.hidden,
            "offered": "arena only" if spec.hidden else "everywhere",
            "plugin": registry.agents.provider(spec.id),
        }
        for spec in sorted(registry.agents.values(), key=lambda spec: (spec.hidden, spec.level))
    ]


def _puzzles(registry: Registry) -> list[Row]:
    return [
        {
            "id": puzzle.id,
            "name": puzzle.name,
            "position": puzzle.position,
            "variant": puzzle.variant,
            "roll": puzzle.tasks[0].roll,
            "solutions": list(map(str, Attempt(puzzle, registry.variants).solutions())),
            "theme": puzzle.theme,
            "difficulty": puzzle.difficulty,
            "explanation": Attempt(puzzle, registry.variants).explanation().reason,
            "plugin": registry.exercises.provider(puzzle.id),
        }
        for puzzle in registry.puzzles()
    ]


def _listing(
    kind: str, what: str, rows: Callable[[Registry], list[Row]], columns: str
) -> CommandSpec:
    def run(args: Namespace, registry: Registry) -> None:
        if kind != "plugins" and not args.json:
            getattr(registry, "exercises" if kind == "puzzles" else kind).require_any()
        print_rows(rows(registry), columns.split(), as_json=args.json)

    return CommandSpec(kind, run, description=f"list {what}", configure=add_json_option)


COMMANDS = (
    _listing(
        "plugins",
        "the plugins and their problems",
        _plugins,
        "id version status provides source error",
    ),
    _listing("agents", "the computer players", _agents, "id name plugin offered description"),
    variants.COMMAND,
    _listing("puzzles", "the puzzles", _puzzles, "id name variant difficulty theme"),
    formations.COMMAND,
)
