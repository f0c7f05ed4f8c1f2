"""Pixel art: squares of one size, on a white or transparent ground."""

from __future__ import annotations

import functools
import itertools
import math
from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from creator_core._board.formation import Formation
from creator_core._board.team import PAWNS_PER_TEAM
from creator_core._errors import FormationError
from creator_core._formation_files import white_shapes
from creator_core._formation_files.marks import MAX_SIDE, Drawing
from creator_core._formation_files.pixels import NotAGridError, as_shown
from creator_core._message import tr, trn

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_FORMATS = ("png", "gif", "bmp")
PHOTO_FORMATS = ("jpg", "jpeg")

# How far a pixel's strongest ink is from white, of 255. Between the two it could be either.
_MOST_INK_OF_GROUND, _LEAST_INK_OF_CELL = 10, 48
_MOST_ALPHA_OF_GROUND, _LEAST_ALPHA_OF_CELL = 10, 245


def read_picture(content: bytes, count_pixels: Callable[[int], None]) -> Drawing:
    """The drawing in the largest squares that make up the whole picture."""
    picture = as_shown(content, count_pixels)
    visible = _above(picture.getchannel("A"), _MOST_ALPHA_OF_GROUND)
    cells, is_opaque = _cells(picture, visible), not visible.histogram()[0]
    squares = _in_largest_squares(cells)
    count, sheet = squares.histogram()[255], _resized(visible, squares.size)
    if (
        _has_coloured_ground(picture, visible)
        or (is_opaque and _is_crossed_by_white(squares))
        or white_shapes.is_white_on_dark(squares, sheet)
    ):
        # With so few cells it is no cover, and must not be passed over in silence.
        raise (NotAGridError if count > PAWNS_PER_TEAM else FormationError)(
            tr(
                "the picture seems to be drawn on a dark or coloured ground; draw it on white. If "
                "that colour is the shape, give it a white margin of one square"
            )
        )
    if count > PAWNS_PER_TEAM:
        raise NotAGridError(
            trn(
                "in squares of one size, the picture is {width} wide and {height} high with "
                "{count:,} cell, but a formation has {limit} at most. Save it on white, at a "
                "whole-number scale, with no grid lines and no uneven margin",
                "in squares of one size, the picture is {width} wide and {height} high with "
                "{count:,} cells, but a formation has {limit} at most. Save it on white, at a "
                "whole-number scale, with no grid lines and no uneven margin",
                count,
                width=squares.width,
                height=squares.height,
                limit=PAWNS_PER_TEAM,
            )
        )
    if white_shapes.is_white_on_clear(squares, sheet):
        raise FormationError(
            tr(
                "the picture is mostly white, which could be its shape or its ground; give the "
                "shape a colour, or make the ground all white"
            )
        )
    notes: list[str] = []
    if not is_opaque and cells.histogram() != visible.histogram():
        notes.append(tr("its white is read as ground, like its transparent part"))
    if is_opaque and 3 * count > squares.width * squares.height and not _has_margin(squares):
        notes.append(
            tr("its dark part is read as the shape; if that is the ground, draw it on white")
        )
    if not _fits(squares):
        squares = squares.crop(squares.getbbox())
        notes.append(tr("its empty margin was trimmed, so that the shape fits the board"))
    if max(squares.size) > MAX_SIDE:
        raise NotAGridError(tr("the picture has no cells, or they lie too far apart for the board"))
    return Drawing(_grid(squares), notes=notes)


def _cells(picture: Image, visible: Image) -> Image:
    """255 where a cell is, and 0 on the ground."""
    from PIL import ImageChops

    ink, alpha = _strongest(ImageChops.invert(picture)), picture.getchannel("A")
    cells = ImageChops.darker(visible, _above(ink, _MOST_INK_OF_GROUND))
    inks = ink.histogram(visible)
    count, (clear, *_, shown) = cells.histogram()[255], visible.histogram()
    is_mostly_white = clear and 2 * count < shown
    if is_mostly_white and (
        not count or white_shapes.is_line_drawing(_in_largest_squares(visible))
    ):
        cells = visible
    if not cells.histogram()[0]:
        raise NotAGridError(tr("the picture has no white or transparent ground"))
    has_white = any(inks[: _MOST_INK_OF_GROUND + 1])
    is_faint = has_white and any(inks[_MOST_INK_OF_GROUND + 1 : _LEAST_INK_OF_CELL])
    if is_faint or any(alpha.histogram(cells)[:_LEAST_ALPHA_OF_CELL]):
        raise NotAGridError(
            tr(
                "the picture has soft edges or faint colours; save it with no smoothing, in "
                "strong ones"
            )
        )
    return cells


def _has_coloured_ground(picture: Image, visible: Image) -> bool:
    """Whether one colour, and not white, lies all round something else, and is no mere outline."""
    from PIL import Image, ImageChops

    box = visible.getbbox()
    sheet, visible = picture.crop(box).convert("RGB"), visible.crop(box)
    width, height = sheet.size
    edge = {*itertools.product(range(width), (0, height - 1))}
    edge |= {*itertools.product((0, width - 1), range(height))}
    colours = Counter(sheet.getpixel(point) for point in edge if visible.getpixel(point))
    # A ground may have a stray transparent pixel, but a sprite's outline has many.
    if len(colours) != 1 or 8 * colours.total() < 7 * len(edge):
        return False
    [colour] = colours
    if not isinstance(colour, tuple) or min(colour) >= 255 - _MOST_INK_OF_GROUND:
        return False
    ground = Image.new("RGB", sheet.size, colour)
    differs = _above(_strongest(ImageChops.difference(sheet, ground)), _MOST_INK_OF_GROUND)
    inside = _in_largest_squares(ImageChops.darker(differs, visible))
    return bool(inside.getbbox()) and not _are_panes(inside)


def _are_panes(inside: Image) -> bool:
    """Whether these are rectangles with lines of one square between them, as in an O or an 8."""
    if max(inside.size) > MAX_SIDE:
        return False
    return all(
        a + b + c + d in (1, 4) or (a + b + c + d == 2 and a != d)
        for upper, lower in itertools.pairwise(_grid(inside))
        for (a, b), (c, d) in zip(itertools.pairwise(upper), itertools.pairwise(lower), strict=True)
    )


def _is_crossed_by_white(squares: Image) -> bool:
    """Whether white lines cut a mostly dark picture apart, as a white T with no margin does."""
    if 2 * squares.histogram()[255] <= squares.width * squares.height:
        return False
    lines = ["".join(map(str, axis)) for axis in squares.getprojection()]
    is_cut = any("0" in each.strip("0") for each in lines)
    return is_cut and not _has_margin(squares) and all("0" in each for each in lines)


def _has_margin(squares: Image) -> bool:
    return not any(axis[0] or axis[-1] for axis in squares.getprojection())


def _fits(squares: Image) -> bool:
    if max(squares.size) > MAX_SIDE:
        return False
    try:
        Formation.from_grid("picture", "picture", _grid(squares))
    except FormationError:
        return False
    return True


def _in_largest_squares(cells: Image) -> Image:
    common = math.gcd(*cells.size)
    for scale in (scale for scale in range(common, 1, -1) if common % scale == 0):
        small = _resized(cells, (cells.width // scale, cells.height // scale))
        if _resized(small, cells.size).tobytes() == cells.tobytes():
            return small
    return cells


def _resized(mask: Image, size: tuple[int, int]) -> Image:
    from PIL.Image import Resampling

    return mask.resize(size, Resampling.NEAREST)


def _strongest(picture: Image) -> Image:
    """The most of red, green and blue in each pixel."""
    from PIL import ImageChops

    return functools.reduce(ImageChops.lighter, map(picture.getchannel, "RGB"))


def _above(channel: Image, most: int) -> Image:
    return channel.point(lambda amount: 255 * (amount > most))


def _grid(squares: Image) -> list[list[int]]:
    marks, width = [min(value, 1) for value in squares.tobytes()], squares.width
    return [marks[start : start + width] for start in range(0, len(marks), width)]
