"""The lessons and puzzles of CREATOR, read from `lessons.toml` and `puzzles.json`."""

import tomllib
from pathlib import Path
from typing import Any

import creator_core as cc
from creator_exercises_builtin.puzzles import read_puzzles


@cc.hookimpl
def creator_exercises() -> list[cc.Exercise]:
    """The lessons, in the order in which they are played; then the puzzles."""
    data = tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))
    lessons = [_lesson(data["formations"], **lesson) for lesson in data["lesson"]]
    return [*lessons, *read_puzzles()]


def _lesson(
    formations: dict[str, str],
    name: str,
    formation: str,
    moved: str,
    task: list[Any],
    **fields: Any,
) -> cc.Exercise:
    position = cc.Variant().start(cc.Formation.parse(formations[formation]))
    masks = [position.blue_mask, position.red_mask]
    for move in map(cc.Move.parse, moved.split()):
        masks[bool(masks[1] & move.origin.mask)] ^= move.origin.mask | move.destination.mask
    position = position.replace(blue_mask=masks[0], red_mask=masks[1])
    tasks = [_task(**each) for each in task]
    return cc.Exercise(name=cc.tr(name), position=str(position), tasks=tasks, **fields)


def _task(text: str, praise: str, mistakes: dict[str, str], **fields: Any) -> cc.Task:
    told = {pattern: cc.tr(each) for pattern, each in mistakes.items()}
    return cc.Task(text=cc.tr(text), praise=cc.tr(praise), mistakes=told, **fields)
