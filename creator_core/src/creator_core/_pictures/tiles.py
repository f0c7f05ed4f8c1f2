"""One square of a picture. All share one palette, so that a replay's frames need no conversion."""

import functools
import itertools
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from creator_core._board.team import Team

Colour = tuple[int, int, int]

_SQUARES: tuple[Colour, Colour] = (242, 234, 216), (230, 219, 195)
TEAMS: dict[Team, Colour] = {Team.BLUE: (37, 99, 201), Team.RED: (209, 64, 47)}
GOLD, _INK, WHITE = (255, 216, 74), (36, 39, 46), (255, 255, 255)
_FINER = 4
_SHADE = 0.3


class Tile(NamedTuple):
    """`ground` is 0 or 1 on the board, and None below it, where a `pawn` is a die's pip."""

    ground: int | None
    targets: tuple[Team, ...] = ()
    pawn: Team | None = None
    is_moved: bool = False
    is_shaded: bool = False
    badge: str = ""


@functools.lru_cache(maxsize=1024)
def drawn(tile: Tile, size: int) -> Image.Image:
    """Smooth, by being drawn larger first."""
    side, ground = size * _FINER, _ground(tile)
    image = Image.new("RGB", (side, side), ground)
    pen, middle = ImageDraw.Draw(image), side / 2

    # One inside the other, so that a shared square shows both.
    for depth, owner in enumerate(tile.targets):
        width = _FINER * max(1, size // 18)
        box = depth * width, depth * width, side - 1 - depth * width, side - 1 - depth * width
        pen.rectangle(box, outline=mix(ground, TEAMS[owner], 0.6), width=width)
    if team := tile.pawn:
        if tile.ground is None:
            pen.circle((middle, middle), side * 0.2, TEAMS[team])
        else:
            draw_pawn(pen, side, team, 0.37, is_placed=team in tile.targets)
    if tile.badge:
        corner = 0.76 * side, 0.24 * side
        pen.circle(corner, side * 0.22, _INK)
        pen.text(corner, tile.badge, WHITE, ImageFont.load_default(side * 0.38), anchor="mm")
    return image.reduce(_FINER).quantize(palette=palette(), dither=Image.Dither.NONE)


def draw_pawn(
    pen: ImageDraw.ImageDraw, side: int, team: Team, share: float, *, is_placed: bool
) -> None:
    """In the middle of a square. Round or diamond, so that colour is never the only difference."""
    middle, radius = (side / 2, side / 2), side * share
    if team is Team.BLUE:
        pen.circle(middle, radius, TEAMS[team])
    else:
        pen.regular_polygon((*middle, 1.17 * radius), 4, 45, TEAMS[team])
    if is_placed:
        pen.circle(middle, side * 0.11, WHITE)


@functools.cache
def palette() -> Image.Image:
    """Every ground, and the shades between it and what is drawn on it."""
    pure = [*TEAMS.values(), _INK, WHITE]
    kinds = itertools.product((0, 1), ((), (Team.BLUE,), (Team.RED,)), (False, True))
    grounds = [*(_ground(Tile(a, b, is_moved=c)) for a, b, c in kinds), GOLD, WHITE]
    shades = (mix(a, b, share) for a in grounds for b in pure[:3] for share in (_SHADE, 0.6, 0.8))
    image = Image.new("P", (1, 1))
    image.putpalette([part for colour in (*grounds, *pure, *shades) for part in colour])
    return image


def _ground(tile: Tile) -> Colour:
    if tile.ground is None:
        return WHITE
    colour = _SQUARES[tile.ground]
    if len(tile.targets) == 1:
        colour = mix(colour, TEAMS[tile.targets[0]], 0.15)
    if tile.is_shaded:
        return mix(colour, _INK, _SHADE)
    return mix(colour, GOLD, 0.55) if tile.is_moved else colour


def mix(base: Colour, other: Colour, share: float) -> Colour:
    """`base`, with so much of `other` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(base, other, strict=True))
    return red, green, blue
