"""Measures whether matches end, on each built-in formation under each built-in variant.

Rewrites the measurements that outlooks and the recommended rules come from, and the manual's table.
"""

import argparse
import functools
import json
import math
import statistics
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import creator_core as cc

MOST_LATE, IN_TIME_TURNS = 5, 200
"""Classic is recommended where, of 100 games, at most so many go on past so many turns."""
MAX_TURNS = 400
GAMES_FOR_A_MEDIAN = 20
GAMES = {
    "classic": 100,
    "momentum": GAMES_FOR_A_MEDIAN,
    "exact": 4,
    "three-quarters": 4,
    "adjudicated": 4,
}
AGENTS = {"greedy": "published-basic", "searching": "advanced:level=6"}
SUGGESTIONS = {
    "classic": "momentum",
    "momentum": None,
    "exact": "momentum",
    "three-quarters": "momentum",
    "adjudicated": None,
}
"""What to offer where a variant does not suit; nothing for those that are made to end."""
FIRST_FORMATION, FIRST_OPPONENT, NEWCOMER = "shape_LINE", "advanced:level=1", "advanced:level=3"
PAGE = Path(__file__).parent.parent / "docs/maintaining/playability.md"
TABLE_START = "| Rules |"

Result = dict[str, Any]

installed = functools.cache(cc.discover)


def measurements_file(variant: cc.Variant) -> Path:
    """Where a variant's outlook reads its figures."""
    return variant.measurements / f"{variant.id}.json"


def game_length(variant: str, formation: str, names: tuple[str, str], seed: int) -> float:
    """A game's turns; infinite if it is unfinished. Odd seeds swap the sides."""
    registry, dice = installed(), cc.SeededDice(f"{formation}:{seed}")
    seated = zip(cc.Team, names[::-1] if seed % 2 else names, strict=True)
    agents = {team: registry.opponent(name).create() for team, name in seated}
    rules = registry.variants[variant]
    table = cc.Table(registry.formations[formation], rules, dice=dice, seed=seed)
    while not table.outcome and len(table.history) < MAX_TURNS:
        table.roll()
        if table.pending_roll:
            table.play(agents[table.position.to_move].choose(table.turn()))
    return len(table.history) if table.outcome else math.inf


def play(variant: str, names: tuple[str, str], formation: str) -> Result:
    """Up to the variant's `GAMES`. Once too many are late, more are played only for a median."""
    lengths: list[float] = []
    for seed in range(GAMES[variant]):
        lengths.append(game_length(variant, formation, names, seed))
        in_time = sum(length <= IN_TIME_TURNS for length in lengths)
        finished = sum(map(math.isfinite, lengths))
        is_out = len(lengths) - in_time > MOST_LATE
        if is_out and (not finished or len(lengths) >= GAMES_FOR_A_MEDIAN):
            break
    # Of all games: that of the finished ones alone would make a match that drags look short.
    median = statistics.median(lengths)
    return {
        "games": len(lengths),
        "in_time": in_time,
        "finished": finished,
        "median_turns": median if math.isfinite(median) else None,
    }


def measure(variant: cc.Variant, formations: list[cc.Formation], pool: Executor) -> None:
    """Play both kinds of player against themselves, and write the variant's file."""
    ids = [formation.id for formation in formations]
    results = {
        players: pool.map(functools.partial(play, variant.id, (agent, agent)), ids)
        for players, agent in AGENTS.items()
    }
    body = ",\n".join(
        f"{json.dumps(str(formation))}: {json.dumps({who: next(results[who]) for who in AGENTS})}"
        for formation in formations
    )
    head: Result = {"version": 1, "max_turns": MAX_TURNS, "suggestion": SUGGESTIONS[variant.id]}
    if variant.id == cc.Variant.id:
        head["first_match"] = {
            "formation": str(installed().formations[FIRST_FORMATION]),
            "opponent": FIRST_OPPONENT,
            **play(variant.id, (NEWCOMER, FIRST_OPPONENT), FIRST_FORMATION),
        }
    text = f'{json.dumps(head).removesuffix("}")}, "formations": {{\n{body}\n}}}}\n'
    cc.write_atomically(measurements_file(variant), text)


def table(registry: cc.Registry) -> str:
    """The manual's table, from the files."""
    rows = [["Rules", "Players", "Games", "Formations where all ended", "Where none did"]]
    rows.append(["---"] * len(rows[0]))
    for variant in registry.variants["classic"], registry.variants["momentum"]:
        formations = json.loads(measurements_file(variant).read_bytes())["formations"]
        for players in AGENTS:
            results = [each[players] for each in formations.values()]
            counts = (
                sum(each["games"] for each in results),
                sum(each["finished"] == each["games"] for each in results),
                sum(not each["finished"] for each in results),
            )
            rows.append([variant.name, players, *(f"{count:,}" for count in counts)])
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def built_in_formations(registry: cc.Registry) -> list[cc.Formation]:
    """The 53, whatever else is installed."""
    formations = registry.formations
    return [formations[id] for id in formations if formations.provider(id) == "patterns_builtin"]


def main() -> None:
    """Measure the chosen variants, then rewrite the table."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variants", nargs="*", choices=SUGGESTIONS, default=list(SUGGESTIONS))
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    registry = installed()
    formations = built_in_formations(registry)
    with ProcessPoolExecutor(args.jobs) as pool:
        for variant in args.variants:
            measure(registry.variants[variant], formations, pool)
    text = PAGE.read_text(encoding="utf-8").partition(TABLE_START)[0]
    cc.write_atomically(PAGE, text + table(registry))


if __name__ == "__main__":
    main()
