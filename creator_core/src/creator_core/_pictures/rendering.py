"""Moments as pixels, as a PNG and as a GIF."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any

from creator_core._board.square import BOARD_SIZE, SQUARES
from creator_core._board.team import Team
from creator_core._errors import CreatorError
from creator_core._pictures.moments import Moment

if TYPE_CHECKING:
    from PIL.Image import Image

    from creator_core._pictures.tiles import Tile

_PNG_SQUARE, _GIF_SQUARE = 45, 28
_MS_A_FRAME, _MS_AT_THE_START, _MS_AT_THE_END = 250, 1000, 4000


def draw(moment: Moment, square: int) -> Image:
    """A Pillow image, with squares of so many pixels: the board, and a row for the roll."""
    return next(_frames([moment], square)).convert("RGB")


def png(moment: Moment) -> bytes:
    """A picture, 720 pixels wide."""
    return _saved(next(_frames([moment], _PNG_SQUARE)), "PNG")


def gif(moments: Sequence[Moment]) -> bytes:
    """A replay that repeats, 448 pixels wide. It rests on the last moment."""
    frames, times = _frames(moments, _GIF_SQUARE), [_MS_A_FRAME] * len(moments)
    times[0], times[-1] = _MS_AT_THE_START, _MS_AT_THE_END
    # Optimising leaves whatever has not changed transparent.
    options = {"append_images": frames, "duration": times, "loop": 0, "optimize": True}
    return _saved(next(frames), "GIF", save_all=True, **options)


def _frames(moments: Iterable[Moment], square: int) -> Iterator[Image]:
    try:
        from creator_core._pictures.hero import drawn_hero
        from creator_core._pictures.tiles import drawn, palette
    except ImportError:
        raise CreatorError("Pictures need Pillow: install the core's extra `pictures`.") from None

    image = palette().resize((square * BOARD_SIZE, square * (BOARD_SIZE + 1)))
    shown: dict[int, Tile] = {}
    for moment in moments:
        if moment.hero:
            yield drawn_hero(moment.position, moment.hero, *image.size)
            continue
        for index, tile in enumerate(_tiles(moment)):
            if shown.get(index) != tile:
                shown[index], (row, column) = tile, divmod(index, BOARD_SIZE)
                image.paste(drawn(tile, square), (column * square, row * square))
        yield image.copy()


def _tiles(moment: Moment) -> Iterator[Tile]:
    from creator_core._pictures.tiles import Tile

    position, move = moment.position, moment.move
    targets = {team: position.formation.target_mask(team) for team in Team}
    pawns = {square: team for team in Team for square in position.pawns(team)}
    moved = (move.origin, move.destination) if move else ()
    marks = {mark.square: mark for mark in moment.marks}
    for square in SQUARES:
        bit, mark = 1 << square.index, marks.get(square)
        yield Tile(
            (square.row + square.col) % 2,
            tuple(team for team, mask in targets.items() if mask & bit),
            pawns.get(square),
            is_moved=square in moved,
            is_shaded=bool(mark and mark.kind == "shade"),
            badge=mark.label[:2] if mark else "",
        )
    for pip in range(BOARD_SIZE):
        yield Tile(None, pawn=moment.roller if pip < moment.roll else None)


def _saved(image: Image, format: str, **options: Any) -> bytes:
    image.save(content := io.BytesIO(), format, **options)
    return content.getvalue()
