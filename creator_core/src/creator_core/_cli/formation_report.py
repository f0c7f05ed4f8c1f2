"""What `creator formations` says about formations and their files."""

import sys
from collections.abc import Collection, Sequence

import attrs

from creator_core._board.formation import Formation
from creator_core._board.square import BOARD_SIZE, COLUMN_LETTERS, SQUARES
from creator_core._board.team import BLUE, RED
from creator_core._cli.tables import Row
from creator_core._formation_files.imports import FormationImport
from creator_core._formation_files.links import is_link
from creator_core._plugins.registry import Registry
from creator_core._text import inert


def read_all(
    sources: Sequence[str], record_formats: Collection[str] = ()
) -> tuple[list[FormationImport], list[str]]:
    """What some paths and links hold; and what could not be read."""
    read = [
        FormationImport.of_link(source)
        if is_link(source)
        else FormationImport.of_path(source, record_formats)
        for source in sources
    ]
    for note in (note for each in read for note in (*each.passed_over, *each.notes)):
        print(inert(f"creator: {note}"), file=sys.stderr)
    return read, [problem for each in read for problem in each.problems]


def exit_status(problems: Sequence[str]) -> int:
    """Print the problems, and return the status that they call for."""
    for problem in problems:
        print(inert(f"creator: {problem}"), file=sys.stderr)
    return 2 if problems else 0


def summary(formation: Formation) -> Row:
    """The facts that every listing and report has."""
    return {
        "id": formation.id,
        "name": formation.name,
        "category": formation.category,
        "pack": formation.pack,
        "cells": formation.cell_count,
        "shared": len(formation.shared),
    }


def details(formation: Formation, registry: Registry) -> Row:
    """The summary, the grid, and each variant's outlook for greedy and for searching players."""
    outlooks = {
        variant.id: {
            players: attrs.asdict(variant.outlook(formation, searching=players == "searching"))
            for players in ("greedy", "searching")
        }
        for variant in registry.variants.values()
    }
    return {**summary(formation), "grid": formation.grid, "outlooks": outlooks}


def describe(formation: Formation, registry: Registry) -> str:
    """The grid as it was read, both targets on the board, and the verdicts."""
    facts = details(formation, registry)
    width = max(map(len, facts["outlooks"]), default=0)
    by = f", by {formation.maker}" if formation.maker else ""
    lines = [
        f"{formation.name} (id {formation.id}{by}): {len(formation.grid[0])} wide, "
        f"{len(formation.grid)} high; cells: {facts['cells']}, shared: {facts['shared']}\n",
        *(f"   {' '.join(row)}" for row in formation.rows),
        "",
        *_targets(formation),
        "   B: BLUE's target   R: RED's target   *: shared by both\n",
    ]
    for id, by_players in facts["outlooks"].items():
        for label, outlook in zip((id, ""), by_players.values(), strict=True):
            suggestion = outlook["suggestion"]
            advice = f" Try {suggestion}." if suggestion in registry.variants else ""
            lines.append(
                f"{label:{width}}  {outlook['verdict']:11}  {outlook['description']}{advice}"
            )
    return "\n".join(lines)


def _targets(formation: Formation) -> list[str]:
    blue, red = formation.targets(BLUE), formation.targets(RED)
    marks = [".BR*"[(square in blue) + 2 * (square in red)] for square in SQUARES]
    rows = (marks[start : start + BOARD_SIZE] for start in range(0, len(marks), BOARD_SIZE))
    numbered = (f"{number:>2} {' '.join(row)}" for number, row in enumerate(rows, 1))
    return [f"   {' '.join(COLUMN_LETTERS)}", *numbered]
