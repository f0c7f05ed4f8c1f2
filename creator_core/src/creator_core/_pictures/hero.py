"""A winner's shape, large and in gold on its rays, as the frontends show it at the end."""

import cmath
import functools
import math

from PIL import Image, ImageDraw, ImageFont

from creator_core._board.position import Position
from creator_core._board.square import squares_of
from creator_core._board.team import Team
from creator_core._pictures.tiles import GOLD, TEAMS, WHITE, draw_pawn, mix

# No font has every script, so the one word is the game's name, which is never translated.
_CAPTION = "CREATOR"
_MIDDLE = 0.45
_FINER = 2
# A tiny shape is not blown up to fill the picture.
_FEWEST_ACROSS = 3
_RAYS, _RINGS, _CONFETTI = 16, 32, 40
_COLOURS = (GOLD, WHITE, (127, 224, 168), (255, 158, 196), (143, 220, 255))
# Turning by this each time spreads things evenly, with no pattern to be seen.
_GOLDEN_ANGLE = math.radians(137.5)


def drawn_hero(position: Position, team: Team, width: int, height: int) -> Image.Image:
    """The squares that `team` holds: the right way up, though RED builds them mirrored."""
    image = _backdrop(team, width, height).copy()
    held = squares_of(position.held_mask(team))
    cells = [at.mirrored() if team is Team.RED else at for at in held]
    if not cells:
        return image
    rows, cols = [at.row for at in cells], [at.col for at in cells]
    tall, wide = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
    side = max(1, int(width * min(0.74 / max(tall, _FEWEST_ACROSS), 0.84 / wide)))
    left, top = (width - wide * side) // 2, int(height * _MIDDLE) - tall * side // 2
    tile = _tile(team, side)
    for row, col in zip(rows, cols, strict=True):
        image.paste(tile, (left + (col - min(cols)) * side, top + (row - min(rows)) * side), tile)
    return image


def _tile(team: Team, size: int) -> Image.Image:
    side = size * 2 * _FINER
    pen = ImageDraw.Draw(image := Image.new("RGBA", (side, side)))
    box, rim = (0, 0, side - 1, side - 1), mix(GOLD, WHITE, 0.65)
    pen.rounded_rectangle(box, side // 6, GOLD, rim, side // 20)
    draw_pawn(pen, side, team, 0.33, is_placed=True)
    return image.reduce(2 * _FINER)


@functools.lru_cache(maxsize=4)
def _backdrop(team: Team, width: int, height: int) -> Image.Image:
    width, height, bright = width * _FINER, height * _FINER, TEAMS[team]
    pen = ImageDraw.Draw(image := Image.new("RGB", (width, height)))
    middle, deep = complex(width / 2, height * _MIDDLE), mix(bright, (0, 0, 0), 0.45)
    for ring in range(_RINGS):
        reach, colour = width * 0.8 * (1 - ring / _RINGS), mix(deep, bright, ring / _RINGS)
        pen.circle((middle.real, middle.imag), reach, colour)
    light, turn = ImageDraw.Draw(image, "RGBA"), math.tau / _RAYS
    for ray in range(_RAYS):
        edges = (middle + cmath.rect(width, (ray + half) * turn) for half in (0, 0.5))
        light.polygon(_points(middle, *edges), (*WHITE, 28))
    for piece in range(_CONFETTI):
        at = middle + cmath.rect(width * (0.3 + 0.3 * piece / _CONFETTI), piece * _GOLDEN_ANGLE)
        along = cmath.rect(width / 90, piece)
        if at.imag < 0.84 * height:  # Clear of the caption.
            ends = _points(at - along, at + along)
            pen.line(ends, _COLOURS[piece % len(_COLOURS)], width // 90)
    font, foot = ImageFont.load_default(max(1, width // 14)), (width / 2, height * 0.92)
    pen.text(foot, _CAPTION, WHITE, font, anchor="mm", stroke_width=width // 480)
    return image.reduce(_FINER)


def _points(*points: complex) -> list[tuple[float, float]]:
    return [(point.real, point.imag) for point in points]
