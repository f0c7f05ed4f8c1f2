"""Which finds are shipped, the figures of the run, and the file that holds both."""

import json
import statistics
from collections.abc import Mapping, Sequence
from typing import Any

import creator_core as cc
from creator_exercises_builtin.mining.finds import Find
from creator_exercises_builtin.mining.labels import labelled, puzzle_id
from creator_exercises_builtin.mining.playouts import PLAYOUTS
from creator_exercises_builtin.puzzles import VERSION

# At least three quarters of the set are then ones that `published-basic` gets wrong.
_FOOLING_PER_OBVIOUS = 3


def selected(finds: Sequence[Find]) -> list[Find]:
    """The confirmed finds, each once, but for any obvious ones beyond their share."""
    confirmed = list({puzzle_id(find): find for find in finds if find.is_confirmed}.values())
    obvious = [find for find in confirmed if not find.fools_basic]
    surplus = obvious[(len(confirmed) - len(obvious)) // _FOOLING_PER_OBVIOUS :]
    return [find for find in confirmed if find not in surplus]


def figures(finds: Sequence[Find]) -> dict[str, Any]:
    """What became of the finds. The leads are over the runner-up, and include the rejected."""
    shipped = selected(finds)
    comparisons = [rival.played for find in finds for rival in find.rivals]
    return {
        "found": len(finds),
        "rejected_by_playouts": sum(not find.is_confirmed for find in finds),
        "shipped": len(shipped),
        "published_basic_wrong": sum(find.fools_basic for find in shipped),
        "mean_lead_claimed": _mean([find.chance - find.rivals[0].chance for find in finds]),
        "mean_lead_in_playouts": _mean([find.rivals[0].played.lead for find in finds]),
        "playouts_per_move": PLAYOUTS,
        "pairs": sum(each.pairs for each in comparisons),
        "unfinished_pairs": sum(each.unfinished for each in comparisons),
    }


def file_text(
    seed: int, games: int, finds: Sequence[Find], variants: Mapping[str, cc.Variant]
) -> str:
    """JSON, with a puzzle on each line so that changes can be read."""
    run = json.dumps({"seed": seed, "games": games, **figures(finds)})
    lines = (json.dumps(labelled(f, variants), separators=(",", ":")) for f in selected(finds))
    puzzles = ",\n".join(lines)
    return f'{{"version": {VERSION},\n"mining": {run},\n"puzzles": [\n{puzzles}\n]}}\n'


def _mean(leads: Sequence[float]) -> float | None:
    return round(statistics.fmean(leads), 4) if leads else None
