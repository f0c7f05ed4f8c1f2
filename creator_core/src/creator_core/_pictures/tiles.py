"""One square of a picture. All share one palette, so that a replay's frames need no conversion."""

import functools
import itertools
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from creator_core._board.team import Team

Colour = tuple[int, int, int]

_SQUARES: tuple[Colour, Colour] = (242, 234, 216), (230, 219, 195)
_TEAMS: dict[Team, Colour] = {Team.BLUE: (37, 99, 201), Team.RED: (209, 64, 47)}
_GOLD, _INK, _WHITE = (255, 216, 74), (36, 39, 46), (255, 255, 255)
_FINER = 4
_FADED = 0.3


class Tile(NamedTuple):
    """`ground` is 0 or 1 on the board, and None below it, where a `pawn` is a die's pip."""

    ground: int | None
    targets: tuple[Team, ...] = ()
    pawn: Team | None = None
    is_moved: bool = False
    is_lit: bool = False
    is_faded: bool = False
    is_shaded: bool = False
    badge: str = ""


@functools.lru_cache(maxsize=1024)
def drawn(tile: Tile, size: int) -> Image.Image:
    """Smooth, by being drawn larger first."""
    side, ground = size * _FINER, _ground(tile)
    image = Image.new("RGB", (side, side), ground)
    pen, middle = ImageDraw.Draw(image), side / 2

    def ink(colour: Colour) -> Colour:
        return _mix(ground, colour, _FADED) if tile.is_faded else colour

    # One inside the other, so that a shared square shows both.
    for depth, owner in enumerate(() if tile.is_lit else tile.targets):
        width = _FINER * max(1, size // 18)
        box = depth * width, depth * width, side - 1 - depth * width, side - 1 - depth * width
        pen.rectangle(box, outline=ink(_mix(ground, _TEAMS[owner], 0.6)), width=width)
    if team := tile.pawn:
        radius, colour = side * (0.2 if tile.ground is None else 0.37), ink(_TEAMS[team])
        # Round and diamond, so that colour is never the only difference.
        if team is Team.BLUE or tile.ground is None:
            pen.circle((middle, middle), radius, colour)
        else:
            pen.regular_polygon((middle, middle, 1.17 * radius), 4, 45, colour)
        if team in tile.targets:
            pen.circle((middle, middle), side * 0.11, ink(_WHITE))
    if tile.badge:
        corner = 0.76 * side, 0.24 * side
        pen.circle(corner, side * 0.22, _INK)
        pen.text(corner, tile.badge, _WHITE, ImageFont.load_default(side * 0.38), anchor="mm")
    return image.reduce(_FINER).quantize(palette=palette(), dither=Image.Dither.NONE)


@functools.cache
def palette() -> Image.Image:
    """Every ground, and the shades between it and what is drawn on it."""
    pure = [*_TEAMS.values(), _INK, _WHITE]
    kinds = itertools.product((0, 1), ((), (Team.BLUE,), (Team.RED,)), (False, True))
    grounds = [*(_ground(Tile(a, b, is_moved=c)) for a, b, c in kinds), _GOLD, _WHITE]
    shades = (_mix(a, b, share) for a in grounds for b in pure[:3] for share in (_FADED, 0.6, 0.8))
    image = Image.new("P", (1, 1))
    image.putpalette([part for colour in (*grounds, *pure, *shades) for part in colour])
    return image


def _ground(tile: Tile) -> Colour:
    if tile.ground is None or tile.is_lit:
        return _GOLD if tile.is_lit else _WHITE
    colour = _SQUARES[tile.ground]
    if len(tile.targets) == 1 and not tile.is_faded:
        colour = _mix(colour, _TEAMS[tile.targets[0]], 0.15)
    if tile.is_shaded:
        return _mix(colour, _INK, _FADED)
    return _mix(colour, _GOLD, 0.55) if tile.is_moved else colour


def _mix(base: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
