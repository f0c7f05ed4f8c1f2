"""Measures the built-in variants again, with `creator variants measure`.

Rewrites the measurements that outlooks and the recommended rules come from, and the manual's table.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import creator_core as cc

VARIANTS = ("classic", "momentum", "exact", "three-quarters", "adjudicated")
PAGE = Path(__file__).parent.parent / "docs/maintaining/playability.md"
TABLE_START = "| Rules |"


def measurements_file(variant: cc.Variant) -> Path:
    """Where a variant's outlook reads its figures."""
    return variant.measurements / f"{variant.id}.json"


def table(registry: cc.Registry) -> str:
    """The manual's table, from the files."""
    rows = [["Rules", "Players", "Games", "Formations where all ended", "Where none did"]]
    rows.append(["---"] * len(rows[0]))
    for variant in registry.variants["classic"], registry.variants["momentum"]:
        formations = json.loads(measurements_file(variant).read_bytes())["formations"]
        for players in "greedy", "searching":
            results = [each[players] for each in formations.values()]
            counts = (
                sum(each["games"] for each in results),
                sum(each["finished"] == each["games"] for each in results),
                sum(not each["finished"] for each in results),
            )
            rows.append([variant.name, players, *(f"{count:,}" for count in counts)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    """Measure the chosen variants, then rewrite the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="*", choices=VARIANTS, default=VARIANTS)
    parser.add_argument("--jobs", default="2")
    args = parser.parse_args()
    registry = cc.discover()
    for id in args.variants:
        options = ["--out", str(registry.variants[id].measurements), "--jobs", args.jobs]
        command = [sys.executable, "-m", "creator_core", "variants", "measure", id, *options]
        subprocess.run(command, check=True)
    text = PAGE.read_text(encoding="utf-8").partition(TABLE_START)[0]
    cc.write_atomically(PAGE, text + table(registry))


if __name__ == "__main__":
    main()
