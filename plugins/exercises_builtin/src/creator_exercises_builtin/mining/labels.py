"""A find as a line of the puzzle file. Every label is computed."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any

import creator_core as cc
from creator_exercises_builtin.mining.effects import Effect
from creator_exercises_builtin.mining.finds import TRIES, Find
from creator_exercises_builtin.mining.themes import theme_of

# A lower level overlooks moves at random, so hardly any solves a puzzle every time.
_TRIES_TO_SOLVE = TRIES // 3
_ID_DIGITS = 8


def puzzle_id(find: Find) -> str:
    """The same for the same problem in any run, so that a player's progress survives a new set."""
    digest = hashlib.sha256(f"{find.variant} {find.position} {find.roll}".encode()).hexdigest()
    return f"puzzle-{digest[:_ID_DIGITS]}"


def difficulty_of(levels_solved: Sequence[int]) -> int:
    """1, and 1 more for each level that solves the puzzle in less than a third of its tries."""
    return 1 + sum(solved < _TRIES_TO_SOLVE for solved in levels_solved)


def labelled(find: Find, variants: Mapping[str, cc.Variant]) -> dict[str, Any]:
    """The JSON of a puzzle. Its `rivals` are wrong moves that were played out."""
    position = cc.Position.parse(find.position)

    def effect(move: str) -> Effect:
        return Effect(variants[find.variant], position, cc.Move.parse(move))

    rivals = [rival.move for rival in find.rivals]
    tempting = find.basic_move if find.basic_move in rivals or not rivals else rivals[0]
    return {
        "id": puzzle_id(find),
        "variant": find.variant,
        "position": find.position,
        "roll": find.roll,
        "solutions": find.solutions,
        "rivals": list(dict.fromkeys([tempting, rivals[0]])) if rivals else [],
        "theme": theme_of(effect(find.solutions[0]), effect(tempting)),
        "difficulty": difficulty_of(find.levels_solved),
    }
