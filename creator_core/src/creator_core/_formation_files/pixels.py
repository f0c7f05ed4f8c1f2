"""A picture's file as the pixels that a viewer shows."""

from __future__ import annotations

import contextlib
import io
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from creator_core._errors import FormationError
from creator_core._message import tr

if TYPE_CHECKING:
    from PIL.Image import Image
    from PIL.ImageFile import ImageFile

MAX_PIXELS_A_SIDE = 4096

_TOO_LARGE = tr(
    "the picture is over {limit:,} pixels on a side; save it smaller", limit=MAX_PIXELS_A_SIDE
)
_PNG_DEPTH_AT, _BMP_HEADER_AT = 24, 14


class NotAGridError(FormationError):
    """A picture that is not clearly a formation. In a pack it may well be a cover."""


def as_shown(content: bytes, count_pixels: Callable[[int], None]) -> Image:
    """The picture in RGBA, the right way up."""
    try:
        import PIL.Image
        import PIL.ImageOps
    except ImportError as error:
        raise NotAGridError(tr("reading a picture needs Pillow: pip install pillow")) from error
    try:
        with warnings.catch_warnings(action="ignore"), _opened(content) as file:
            if max(file.size) > MAX_PIXELS_A_SIDE:
                raise NotAGridError(_TOO_LARGE)
            count_pixels(file.width * file.height)
            if getattr(file, "is_animated", False):
                raise NotAGridError(tr("the picture is an animation; save one frame of it"))
            picture = _in_rgba(file, content)
            with contextlib.suppress(Exception):  # Viewers ignore damaged EXIF data too.
                PIL.ImageOps.exif_transpose(picture, in_place=True)
            return picture
    except FormationError:
        raise
    except PIL.Image.DecompressionBombError as error:
        raise NotAGridError(_TOO_LARGE) from error
    except Exception as error:  # Pillow's decoders raise errors of many kinds.
        raise NotAGridError(tr("this is damaged, or is no PNG, GIF or BMP picture")) from error


def _opened(content: bytes) -> ImageFile:
    import PIL.Image

    file = PIL.Image.open(io.BytesIO(content), formats=["PNG", "GIF", "BMP"])
    if file.format != "BMP" or file.mode not in ("1", "L"):
        return file
    # Pillow guesses the depth from a grey palette, often wrongly. A trace of blue stops that.
    tinted = bytearray(content)
    tinted[_BMP_HEADER_AT + content[_BMP_HEADER_AT]] = 1
    return PIL.Image.open(io.BytesIO(tinted), formats=["BMP"])


def _in_rgba(file: ImageFile, content: bytes) -> Image:
    if file.format == "PNG":
        return _in_eight_bits(file, content[_PNG_DEPTH_AT]).convert("RGBA")
    # A GIF may paint only a part of its canvas, and Pillow fills the rest with its first colour.
    left, top, _, _ = painted = file.tile[0][1] or (0, 0, *file.size)
    canvas = -left, -top, file.width - left, file.height - top
    return file.convert("RGBA").crop(painted).crop(canvas)


def _in_eight_bits(png: Image, depth: int) -> Image:
    """Pillow clips 16-bit grey, and leaves the transparent colour in the file's own depth."""
    png.load()
    if png.mode == "I;16":
        png = png.point(lambda grey: grey / 256).convert("L")

    def scaled(value: int) -> int:
        return value >> 8 if depth == 16 else min(255, value * 255 // (2**depth - 1))

    if png.mode != "P" and (clear := png.info.get("transparency")):
        png.info["transparency"] = (*map(scaled, clear),) if png.mode == "RGB" else scaled(clear)
    return png
