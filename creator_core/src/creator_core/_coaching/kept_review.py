"""A match's reviews as they are stored: a line of JSON for each analyst who has made one.

They can be made again, so one that does not fit is passed over.
"""

import contextlib
import json
from collections.abc import Iterator
from typing import Any

from creator_core._board.move import Move
from creator_core._errors import NotationError
from creator_core._plugins.registry import Registry
from creator_core._table.analysis import Hint, Review, TurnReview
from creator_core._table.table import Table

_FORMAT, _VERSION = "creator-kept-review", 1


def including(text: str, review: Review, table: Table, registry: Registry, analyst: str) -> str:
    """The text to keep: this review, and those in `text` by the other installed analysts."""
    turns = [
        [
            *(str(each.turn), each.grade, each.loss, each.luck, each.chance, each.wasted),
            each.better and [str(each.better.move), each.better.reason],
        ]
        for each in review.turns
    ]
    kept = dict(_fitting(text, table, registry))
    kept[analyst] = {**_heading(table, registry, analyst), "note": review.note, "turns": turns}
    return "\n".join(map(json.dumps, kept.values()))


def loads(text: str, table: Table, registry: Registry, analyst: str) -> Review:
    """What still holds of an analyst's kept review: an undo may have replaced its later turns."""
    turns: list[TurnReview] = []
    with contextlib.suppress(ValueError, LookupError, TypeError, NotationError):
        data = dict(_fitting(text, table, registry))[analyst]
        for turn, kept in zip(table.history[: len(data["turns"])], data["turns"], strict=False):
            played, grade, loss, luck, chance, wasted, better = kept
            if played != str(turn):
                break
            hint = Hint(Move.parse(better[0]), better[1]) if better else None
            turns.append(TurnReview(turn, grade, loss, luck, hint, chance, wasted))
        return Review(tuple(turns), str(data["note"]))
    return Review(())


def _fitting(text: str, table: Table, registry: Registry) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each review of this match by an analyst as it is installed now, with that one's id."""
    headings = {analyst: _heading(table, registry, analyst) for analyst in registry.analysts}
    for line in text.split("\n"):
        with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError):
            data = json.loads(line)
            for analyst, heading in headings.items():
                # Older ones do not name the plugin.
                named = {"plugin": heading["plugin"], **data}
                if all(named[key] == value for key, value in heading.items()):
                    yield analyst, data


def _heading(table: Table, registry: Registry, analyst: str) -> dict[str, object]:
    provider = registry.analysts.provider(analyst)
    versions = (plugin.version for plugin in registry.plugins if plugin.id == provider)
    whose = {"analyst": " ".join([analyst, *versions]), "plugin": provider}
    about = {"variant": table.variant.id, "start": str(table.start)}
    return {"format": _FORMAT, "version": _VERSION, **whose, **about}
