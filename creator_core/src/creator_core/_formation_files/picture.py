"""Pixel art: squares of one size, on a white or transparent ground."""

from __future__ import annotations

import io
import math
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from creator_core._board.team import PAWNS_PER_TEAM
from creator_core._errors import FormationError
from creator_core._formation_files.marks import MAX_SIDE, Drawing

if TYPE_CHECKING:
    from PIL.Image import Image

PICTURE_FORMATS = ("png", "gif", "bmp")
PHOTO_FORMATS = ("jpg", "jpeg")
MAX_PIXELS_A_SIDE = 4096

# How far a pixel's strongest ink is from white, of 255. Between the two it could be either.
_MOST_INK_OF_GROUND, _LEAST_INK_OF_CELL = 10, 48
_TOO_LARGE = f"the picture is over {MAX_PIXELS_A_SIDE:,} pixels on a side; save it smaller"


class NotAGridError(FormationError):
    """A picture that is not clearly a formation. In a pack it may well be a cover."""


def read_picture(content: bytes, count_pixels: Callable[[int], None]) -> Drawing:
    """The drawing in the largest squares that make up the whole picture."""
    squares = _in_largest_squares(_cells(_decoded(content, count_pixels)))
    width, cells = squares.width, squares.histogram()[255]
    if cells > PAWNS_PER_TEAM or max(squares.size) > MAX_SIDE:
        raise NotAGridError(
            f"in squares of one size, the picture is {width} wide and {squares.height} high with "
            f"{cells:,} cells, but a formation has {PAWNS_PER_TEAM} at most. Save it at a "
            "whole-number scale, with no grid lines and no uneven margin"
        )
    marks = [min(value, 1) for value in squares.tobytes()]
    return Drawing([marks[start : start + width] for start in range(0, len(marks), width)])


def _decoded(content: bytes, count_pixels: Callable[[int], None]) -> Image:
    try:
        import PIL.Image
    except ImportError as error:
        raise NotAGridError("reading a picture needs Pillow: pip install pillow") from error
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            PIL.Image.open(io.BytesIO(content), formats=["PNG", "GIF", "BMP"]) as picture,
        ):
            if max(picture.size) > MAX_PIXELS_A_SIDE:
                raise NotAGridError(_TOO_LARGE)
            count_pixels(picture.width * picture.height)
            if getattr(picture, "is_animated", False):
                raise NotAGridError("the picture is an animation; save one frame of it")
            return picture.convert("RGBA")
    except FormationError:
        raise
    except PIL.Image.DecompressionBombError as error:
        raise NotAGridError(_TOO_LARGE) from error
    except Exception as error:  # Pillow's decoders raise errors of many kinds.
        raise NotAGridError("this is damaged, or is no PNG, GIF or BMP picture") from error


def _cells(picture: Image) -> Image:
    """255 where a cell is, and 0 on the ground."""
    from PIL import ImageChops

    red, green, blue, ink = picture.split()
    if ink.histogram()[255] == picture.width * picture.height:
        ink = ImageChops.invert(ImageChops.darker(red, ImageChops.darker(green, blue)))
        least_of_cell = _LEAST_INK_OF_CELL
    else:
        least_of_cell = 255 - _MOST_INK_OF_GROUND
    counts = ink.histogram()
    if not any(counts[: _MOST_INK_OF_GROUND + 1]):
        raise NotAGridError("the picture has no white or transparent ground")
    if any(counts[_MOST_INK_OF_GROUND + 1 : least_of_cell]):
        raise NotAGridError(
            "the picture has soft edges or faint colours; save it with no smoothing, in strong ones"
        )
    return ink.point(lambda amount: 255 * (amount >= least_of_cell))


def _in_largest_squares(cells: Image) -> Image:
    from PIL.Image import Resampling

    common = math.gcd(*cells.size)
    for scale in (scale for scale in range(common, 1, -1) if common % scale == 0):
        small = cells.resize((cells.width // scale, cells.height // scale), Resampling.NEAREST)
        if small.resize(cells.size, Resampling.NEAREST).tobytes() == cells.tobytes():
            return small
    return cells
