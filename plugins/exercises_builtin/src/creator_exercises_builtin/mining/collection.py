"""Which finds are shipped, the figures of the run, and the file that holds both."""

import json
import statistics
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import creator_core as cc
from creator_exercises_builtin.mining.finds import Find
from creator_exercises_builtin.mining.labels import labelled, puzzle_id
from creator_exercises_builtin.mining.playouts import PLAYOUTS
from creator_exercises_builtin.puzzles import VERSION, read_facts

# At least three quarters of the set are then ones that `published-basic` gets wrong.
_FOOLING_PER_OBVIOUS = 3


def selected(finds: Sequence[Find], kind: str = "hard") -> list[Find]:
    """The confirmed finds, each once. In a hard run, few are obvious ones."""
    confirmed = list({puzzle_id(find): find for find in finds if find.is_confirmed}.values())
    if kind != "hard":
        return confirmed
    obvious = [find for find in confirmed if not find.fools_basic]
    surplus = obvious[(len(confirmed) - len(obvious)) // _FOOLING_PER_OBVIOUS :]
    return [find for find in confirmed if find not in surplus]


def figures(finds: Sequence[Find], kind: str = "hard") -> dict[str, Any]:
    """What became of the finds. The leads are over the runner-up, and include the rejected."""
    shipped, rivalled = selected(finds, kind), [find for find in finds if find.rivals]
    comparisons = [rival.played for find in finds for rival in find.rivals]
    return {
        "found": len(finds),
        "rejected_by_playouts": sum(not find.is_confirmed for find in finds),
        "shipped": len(shipped),
        "published_basic_wrong": sum(find.fools_basic for find in shipped),
        "mean_lead_claimed": _mean([find.chance - find.rivals[0].chance for find in rivalled]),
        "mean_lead_in_playouts": _mean([find.rivals[0].played.lead for find in rivalled]),
        "playouts_per_move": PLAYOUTS,
        "pairs": sum(each.pairs for each in comparisons),
        "unfinished_pairs": sum(each.unfinished for each in comparisons),
    }


def kept(file: Path) -> dict[str, Any]:
    """What a run adds to."""
    return read_facts(file) if file.exists() else {"runs": [], "puzzles": []}


def file_text(
    earlier: Mapping[str, Any],
    run: Mapping[str, Any],
    finds: Sequence[Find],
    variants: Mapping[str, cc.Variant],
) -> str:
    """JSON, with a puzzle on each line so that changes can be read.

    The `earlier` puzzles stay, since players' progress names them.
    """
    record = {**run, **figures(finds, run["kind"])}
    runs = [*(each for each in earlier["runs"] if each != record), record]
    fresh = (labelled(find, variants) for find in selected(finds, run["kind"]))
    puzzles = {each["id"]: each for each in (*earlier["puzzles"], *fresh)}.values()
    return f'{{"version": {VERSION},\n"runs": {_lines(runs)},\n"puzzles": {_lines(puzzles)}}}\n'


def _lines(items: Iterable[object]) -> str:
    lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in items)
    return f"[\n{lines}\n]"


def _mean(leads: Sequence[float]) -> float | None:
    return round(statistics.fmean(leads), 4) if leads else None
