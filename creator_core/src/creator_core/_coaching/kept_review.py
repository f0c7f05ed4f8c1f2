"""A match's reviews as they are stored: a line of JSON for each analyst who has made one.

They can be made again, so one that does not fit is passed over. Version 2 holds each distinct
reason once, unworded, in `reasons`. Version 1 holds English within its turns.
"""

import contextlib
import json
from collections.abc import Iterator
from typing import Any

from creator_core._board.move import Move
from creator_core._board.square import Square
from creator_core._errors import NotationError
from creator_core._language.stored import message_json, read_message
from creator_core._plugins.registry import Registry
from creator_core._table.analysis import Hint, Review, TurnReview
from creator_core._table.table import Table

_FORMAT, _VERSION = "creator-kept-review", 2


def including(text: str, review: Review, table: Table, registry: Registry, analyst: str) -> str:
    """The text to keep: this review, and those in `text` by the other installed analysts."""
    reasons: dict[str, int] = {}

    def stored(hint: Hint | None) -> list[object] | None:
        if hint is None:
            return None
        # Not by its English, which two messages may share.
        place = reasons.setdefault(json.dumps(message_json(hint.reason)), len(reasons))
        squares = " ".join(map(str, hint.squares))
        return [str(hint.move), place, squares, hint.rival and str(hint.rival)]

    turns = [
        [
            *(str(each.turn), each.grade, each.loss, each.luck, each.chance, each.wasted),
            *(stored(each.better), stored(each.drawback)),
        ]
        for each in review.turns
    ]
    kept = dict(_fitting(text, table, registry))
    kept[analyst] = {
        **_heading(table, registry, analyst),
        "version": _VERSION,
        "note": message_json(review.note),
        "reasons": list(map(json.loads, reasons)),
        "turns": turns,
    }
    return "\n".join(json.dumps(each, separators=(",", ":")) for each in kept.values())


def loads(text: str, table: Table, registry: Registry, analyst: str) -> Review:
    """What still holds of an analyst's kept review: an undo may have replaced its later turns."""
    turns: list[TurnReview] = []
    with contextlib.suppress(ValueError, LookupError, TypeError, AttributeError, NotationError):
        data = dict(_fitting(text, table, registry))[analyst]
        data = _upgraded(data) if data["version"] == 1 else data
        reasons = list(map(read_message, data["reasons"]))
        for turn, kept in zip(table.history[: len(data["turns"])], data["turns"], strict=False):
            played, grade, loss, luck, chance, wasted, *hints = kept
            if played != str(turn):
                break
            better, drawback = (_hint(each, reasons) if each else None for each in hints)
            turns.append(
                TurnReview(turn, grade, loss, luck, better, chance, wasted, drawback=drawback)
            )
        return Review(tuple(turns), read_message(data["note"]))
    return Review(())


def _hint(kept: list[Any], reasons: list[str]) -> Hint:
    move, place, squares, rival = kept
    return Hint(
        Move.parse(move),
        reasons[place],
        squares=map(Square.parse, squares.split()),
        rival=Move.parse(rival) if rival else None,
    )


def _upgraded(first: dict[str, Any]) -> dict[str, Any]:
    reasons: list[str] = []
    turns = []
    for *figures, better in first["turns"]:
        turns.append([*figures, better and [better[0], len(reasons), "", None], None])
        reasons += better[1:] if better else []
    return {**first, "reasons": reasons, "turns": turns}


def _fitting(text: str, table: Table, registry: Registry) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each review of this match by an analyst as it is installed now, with that one's id."""
    headings = {analyst: _heading(table, registry, analyst) for analyst in registry.analysts}
    for line in text.split("\n"):
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            data = json.loads(line)
            for analyst, heading in headings.items():
                # Older ones do not name the plugin.
                named = {"plugin": heading["plugin"], **data}
                fits = all(named[key] == value for key, value in heading.items())
                if fits and data["version"] in (1, _VERSION):
                    yield analyst, data


def _heading(table: Table, registry: Registry, analyst: str) -> dict[str, object]:
    provider = registry.analysts.provider(analyst)
    versions = (plugin.version for plugin in registry.plugins if plugin.id == provider)
    whose = {"analyst": " ".join([analyst, *versions]), "plugin": provider}
    about = {"variant": table.variant.id, "start": str(table.start)}
    return {"format": _FORMAT, **whose, **about}
