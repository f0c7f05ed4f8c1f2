"""Mining many games: side by side, and with a journal from which a broken-off run goes on."""

import functools
import json
import multiprocessing
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import attrs

from creator_exercises_builtin.mining.finds import Find, mine_game


def dig(seed: int, games: int, jobs: int = 1, journal: Path | None = None) -> Iterator[list[Find]]:
    """The finds of each game, in order. Games that the journal holds are not played again."""
    known = _read(journal, seed) if journal else {}
    fresh = _mine(seed, [number for number in range(games) if number not in known], jobs)
    for number in range(games):
        if number not in known:
            known[number] = next(fresh)
            if journal:
                _append(journal, seed, number, known[number])
        yield known[number]


def _mine(seed: int, numbers: Sequence[int], jobs: int) -> Iterator[list[Find]]:
    mine = functools.partial(mine_game, seed)
    if jobs == 1:
        yield from map(mine, numbers)
    else:
        with ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn")) as pool:
            yield from pool.map(mine, numbers)


def _append(journal: Path, seed: int, number: int, finds: list[Find]) -> None:
    entry = {"seed": seed, "game": number, "finds": [attrs.asdict(find) for find in finds]}
    with journal.open("a", encoding="utf-8") as file:
        # The break comes first, so that a line which was cut short cannot spoil the next.
        file.write(f"\n{json.dumps(entry)}")


def _read(journal: Path, seed: int) -> dict[int, list[Find]]:
    known = {}
    for line in journal.read_text(encoding="utf-8").splitlines() if journal.exists() else ():
        try:
            entry = json.loads(line)
        except ValueError:
            continue
        if entry["seed"] == seed:
            known[entry["game"]] = [Find.from_json(each) for each in entry["finds"]]
    return known
