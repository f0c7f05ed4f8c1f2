"""Measures how each built-in formation plays, with the arena.

Rewrites the measurements that variants' outlooks come from, and the table in the manual.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import creator_core as cc

MAX_TURNS = 400
AGENTS = {"greedy": "published-basic", "searching": "published-advanced"}
GAMES_PER_FORMATION = {
    "classic": {"greedy": 20, "searching": 10},
    "momentum": {"greedy": 20, "searching": 10},
    "exact": {"greedy": 6, "searching": 4},
    "three-quarters": {"greedy": 6, "searching": 4},
    "adjudicated": {"greedy": 6, "searching": 4},
}
KEPT = ("games", "finished", "blue_wins", "median_turns")
PAGE = Path(__file__).parent.parent / "docs" / "playability.md"
TABLE_START = "| Formation |"


def measurements_file(variant: cc.Variant) -> Path:
    """Where a variant's outlook reads its figures."""
    return variant.measurements / f"{variant.id}.json"


def self_play(agent: str, variant: str, ids: list[str], games: int, jobs: int) -> dict[str, Any]:
    """The arena's results by formation."""
    options = f"--variant {variant} --formations {','.join(ids)} --games {games} --seed 1"
    options += f" --max-turns {MAX_TURNS} --jobs {jobs} --json"
    command = [sys.executable, "-m", "creator_core", "arena", agent, agent, *options.split()]
    return dict(json.loads(subprocess.check_output(command))["by_formation"])


def measure(variant: cc.Variant, formations: list[cc.Formation], jobs: int) -> None:
    """Play both kinds of player against themselves, and write the variant's file."""
    ids = [formation.id for formation in formations]
    results = {
        players: self_play(AGENTS[players], variant.id, ids, games * len(ids), jobs)
        for players, games in GAMES_PER_FORMATION[variant.id].items()
    }
    rows = []
    for formation in formations:
        row = {
            who: {key: by_id[formation.id][key] for key in KEPT} for who, by_id in results.items()
        }
        rows.append(f"{json.dumps(str(formation))}: {json.dumps(row)}")
    suggestion = json.dumps(None if variant.id == "momentum" else "momentum")
    head = f'"version": 1, "max_turns": {MAX_TURNS}, "suggestion": {suggestion}'
    body = ",\n".join(rows)
    cc.write_atomically(measurements_file(variant), f'{{{head}, "formations": {{\n{body}\n}}}}\n')


def cell(result: dict[str, Any]) -> str:
    """Share finished, and median turns."""
    finished = result["finished"]
    if not finished:
        return "0%"
    return f"{finished / result['games']:.0%} · {result['median_turns']:.0f}"


def table(registry: cc.Registry, formations: list[cc.Formation]) -> str:
    """The manual's table, from the files."""
    columns = [(variant, players) for variant in ("classic", "momentum") for players in AGENTS]
    data = {
        variant: json.loads(measurements_file(registry.variants[variant]).read_bytes())
        for variant, _ in columns
    }
    rows = [["Formation", "Cells", "Shared", *(f"{v.title()}, {who}" for v, who in columns)]]
    rows.append(["---"] * len(rows[0]))
    for formation in formations:
        cells = [cell(data[variant]["formations"][str(formation)][who]) for variant, who in columns]
        rows.append([formation.name, str(formation.cell_count), str(len(formation.shared)), *cells])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def built_in_formations(registry: cc.Registry) -> list[cc.Formation]:
    """The 53, whatever else is installed."""
    formations = registry.formations
    return [formations[id] for id in formations if formations.provider(id) == "patterns_builtin"]


def main() -> None:
    """Measure the chosen variants, then rewrite the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="*", default=list(GAMES_PER_FORMATION))
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    registry = cc.discover()
    formations = built_in_formations(registry)
    for variant in args.variants:
        measure(registry.variants[variant], formations, args.jobs)
    text = PAGE.read_text(encoding="utf-8").partition(TABLE_START)[0]
    cc.write_atomically(PAGE, text + table(registry, formations))


if __name__ == "__main__":
    main()
