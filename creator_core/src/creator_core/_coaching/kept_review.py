"""A review as it is stored. It can be made again, so one that does not fit is passed over."""

import contextlib
import json

from creator_core._board.move import Move
from creator_core._errors import NotationError
from creator_core._table.analysis import Hint, Review, TurnReview
from creator_core._table.table import Table

_FORMAT, _VERSION = "creator-kept-review", 1


def dumps(review: Review, table: Table, analyst: str) -> str:
    """The text to keep. `analyst` names whose judgement it is, and which release of it."""
    turns = [
        [
            *(str(each.turn), each.grade, each.loss, each.luck, each.chance, each.wasted),
            each.better and [str(each.better.move), each.better.reason],
        ]
        for each in review.turns
    ]
    return json.dumps({**_heading(table, analyst), "note": review.note, "turns": turns})


def loads(text: str, table: Table, analyst: str) -> Review:
    """What still holds of a kept review: an undo may have replaced its later turns."""
    turns: list[TurnReview] = []
    with contextlib.suppress(ValueError, LookupError, TypeError, RecursionError, NotationError):
        data = json.loads(text)
        if all(data[key] == value for key, value in _heading(table, analyst).items()):
            for turn, kept in zip(table.history[: len(data["turns"])], data["turns"], strict=False):
                played, grade, loss, luck, chance, wasted, better = kept
                if played != str(turn):
                    break
                hint = Hint(Move.parse(better[0]), better[1]) if better else None
                turns.append(TurnReview(turn, grade, loss, luck, hint, chance, wasted))
            return Review(tuple(turns), str(data["note"]))
    return Review(())


def _heading(table: Table, analyst: str) -> dict[str, object]:
    about = {"analyst": analyst, "variant": table.variant.id, "start": str(table.start)}
    return {"format": _FORMAT, "version": _VERSION, **about}
