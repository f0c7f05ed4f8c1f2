"""The puzzles, read from the file that `mining` writes. It holds facts, and no sentence."""

import functools
import json
from pathlib import Path
from typing import Any

import creator_core as cc
from creator_core import tr

PUZZLES_FILE = Path(__file__).with_name("puzzles.json")
VERSION = 2

THEMES = {
    "win": tr("Win in one"),
    "block": tr("Stop the win"),
    "threat": tr("Threaten to win"),
    "right-pawn": tr("The right pawn"),
    "out-of-reach": tr("Out of reach"),
    "build": tr("Keep building"),
    "capture-and-fill": tr("Capture and fill"),
    "lead": tr("Take the lead"),
    "shield": tr("Break the shield"),
    "knock-off": tr("Knock it off"),
    "attacker": tr("Remove the attacker"),
    "capture": tr("Send it home"),
    "quiet": tr("Quiet move"),
}
_TASKS = {
    "BLUE": tr("Your pawns are blue. Find the best move."),
    "RED": tr("Your pawns are red. Find the best move."),
}


def read_facts(file: Path = PUZZLES_FILE) -> dict[str, Any]:
    """The file's `runs` and `puzzles`."""
    data: dict[str, Any] = json.loads(file.read_bytes())
    if data["version"] != VERSION:
        raise cc.CreatorError(f"{file.name} has version {data['version']}; only {VERSION} is read.")
    return data


def read_puzzles(file: Path = PUZZLES_FILE) -> list[cc.Exercise]:
    """In the file's order. No position is parsed, and no move explained, until it is played."""
    return list(map(_puzzle, read_facts(file)["puzzles"]))


def _puzzle(facts: dict[str, Any]) -> cc.Exercise:
    _, side, *_, formation = facts["position"].split()
    return cc.Exercise(
        facts["id"],
        _title(formation),
        facts["position"],
        [cc.Task(facts["roll"], _TASKS[side], facts["solutions"])],
        variant=facts["variant"],
        kind="puzzle",
        both_targets=True,
        theme=THEMES[facts["theme"]],
        difficulty=facts["difficulty"],
    )


@functools.cache
def _title(formation: str) -> str:
    return cc.Formation.parse(formation).title
