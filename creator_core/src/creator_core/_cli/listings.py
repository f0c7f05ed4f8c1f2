"""The commands that list what is installed."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import attrs

from creator_core._plugins.discovery import disabled_by_user
from creator_core._plugins.registry import Registry
from creator_core._plugins.specs import CommandSpec
from creator_core._rules.variant import Variant

Row = dict[str, Any]


def print_rows(rows: Sequence[Row], columns: Sequence[str], *, as_json: bool) -> None:
    """Print some columns of `rows` as a table, or all of them as JSON."""
    if as_json:
        print(json.dumps(rows, indent=1))
        return
    lines = [[column.upper() for column in columns]]
    lines += [[_cell(row[column]) for column in columns] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def add_json_option(parser: ArgumentParser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print JSON")


def _cell(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{n} {kind[:-1] if n == 1 else kind}" for kind, n in value.items())
    return "" if value is None else str(value)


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


def _variants(registry: Registry) -> list[Row]:
    return [
        {
            "id": variant.id,
            "name": variant.name,
            "summary": variant.summary,
            "rules": list(variant.rules),
            "plugin": registry.variants.provider(variant.id),
        }
        for variant in registry.variants.values()
    ]


def _formations(registry: Registry) -> list[Row]:
    classic = Variant()
    return [
        {
            "id": formation.id,
            "name": formation.name,
            "category": formation.category,
            "cells": formation.cell_count,
            "shared": len(formation.shared),
            "outlook": classic.outlook(formation).verdict,
            "plugin": registry.formations.provider(formation.id),
        }
        for formation in registry.formations.values()
    ]


def _listing(
    kind: str, what: str, rows: Callable[[Registry], list[Row]], columns: str
) -> CommandSpec:
    def run(args: Namespace, registry: Registry) -> None:
        if kind != "plugins" and not args.json:
            getattr(registry, kind).require_any()
        print_rows(rows(registry), columns.split(), as_json=args.json)

    return CommandSpec(kind, run, description=f"list {what}", configure=add_json_option)


COMMANDS = (
    _listing(
        "plugins", "the plugins and their problems", _plugins, "id version status provides error"
    ),
    _listing("agents", "the computer players", _agents, "id name plugin offered description"),
    _listing("variants", "the rule variants", _variants, "id name plugin summary"),
    _listing(
        "formations", "the formations", _formations, "id name category cells shared outlook plugin"
    ),
)
