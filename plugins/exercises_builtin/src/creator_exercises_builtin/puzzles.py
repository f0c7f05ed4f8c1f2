"""The puzzles, read from the file that `mining` writes."""

import json
from pathlib import Path
from typing import Any

import creator_core as cc

PUZZLES_FILE = Path(__file__).with_name("puzzles.json")
VERSION = 1


def read_puzzles(file: Path = PUZZLES_FILE) -> list[cc.Exercise]:
    """In the file's order. No position is parsed until it is played."""
    data = json.loads(file.read_bytes())
    if data["version"] != VERSION:
        raise cc.CreatorError(f"{file.name} has version {data['version']}; only {VERSION} is read.")
    return [_puzzle(**each) for each in data["puzzles"]]


def _puzzle(
    roll: int, solutions: list[str], explanation: str, mistakes: dict[str, str], **fields: Any
) -> cc.Exercise:
    _, side, _ = fields["position"].split(maxsplit=2)
    text = f"{side} rolled {roll}. Find the best move."
    task = cc.Task(roll, text, solutions, praise=explanation, mistakes=mistakes)
    return cc.Exercise(tasks=[task], kind="puzzle", both_targets=True, **fields)
