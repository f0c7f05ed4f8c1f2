"""Printing rows as a table or as JSON."""

import json
from argparse import ArgumentParser
from collections.abc import Mapping, Sequence
from typing import Any

Row = dict[str, Any]


def print_rows(rows: Sequence[Row], columns: Sequence[str], *, as_json: bool) -> None:
    """Print some columns of `rows` as a table, or all of them as JSON."""
    if as_json:
        print(json.dumps(rows, indent=1))
        return
    lines = [[column.upper() for column in columns]]
    lines += [[cell_text(row[column]) for column in columns] for row in rows]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    for line in lines:
        print("  ".join(map(str.ljust, line, widths)).rstrip())


def add_json_option(parser: ArgumentParser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print JSON")


def cell_text(value: object) -> str:
    """A value as a table shows it. Counts by kind become `1 agent, 2 variants`."""
    if isinstance(value, Mapping):
        return ", ".join(
            f"{n} {kind[:-1] if n == 1 else kind}".replace("_", " ") for kind, n in value.items()
        )
    return "" if value is None else str(value)
