"""Small pictures. pygame's shapes have jagged edges, so each is drawn large and scaled down."""

import functools
from collections.abc import Callable

import pygame

import creator_core as cc
from creator_frontend_pygame.ui import theme
from creator_frontend_pygame.ui.theme import Colour

_OVERSAMPLING = 4
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
_TICK = ((0, 0.55), (0.17, 0.38), (0.37, 0.58), (0.83, 0.1), (1, 0.27), (0.37, 0.92))
_SHIELD = (
    (0.5, 0),
    (1, 0.14),
    (0.96, 0.58),
    (0.8, 0.82),
    (0.5, 1),
    (0.2, 0.82),
    (0.04, 0.58),
    (0, 0.14),
)


def _smooth(
    size: int, edge: Colour, draw: Callable[[pygame.Surface, int], object]
) -> pygame.Surface:
    size = max(1, size)
    large = pygame.Surface((size * _OVERSAMPLING,) * 2, pygame.SRCALPHA)
    # Clear pixels take the edge's colour, or scaling would leave a dark fringe.
    large.fill((*edge, 0))
    draw(large, large.get_width())
    return pygame.transform.smoothscale(large, (size, size))


def _team_shape(surface: pygame.Surface, team: cc.Team, colour: Colour, radius: float) -> None:
    middle = surface.get_width() / 2
    if team is cc.Team.BLUE:
        pygame.draw.circle(surface, colour, (middle, middle), radius)
    else:
        tip = radius * 1.2
        corners = ((0, -tip), (tip, 0), (0, tip), (-tip, 0))
        pygame.draw.polygon(surface, colour, [(middle + x, middle + y) for x, y in corners])


@functools.lru_cache(maxsize=64)
def pawn(team: cc.Team, size: int, *, placed: bool = False) -> pygame.Surface:
    """A disc for BLUE, a diamond for RED; with a white centre on its own target."""
    body = theme.PAWN[team]
    rim = theme.mix(body, (0, 0, 0), 0.35)
    rings = [(rim, 0.39), (body, 0.355)]
    rings += (
        [(theme.WHITE, 0.15)]
        if placed
        else [(theme.mix(body, theme.WHITE, 0.4), 0.24), (body, 0.215)]
    )

    def draw(surface: pygame.Surface, side: int) -> None:
        for colour, radius in rings:
            _team_shape(surface, team, colour, side * radius)

    return _smooth(size, rim, draw)


@functools.lru_cache(maxsize=128)
def disc(size: int, colour: Colour, ring: float = 0) -> pygame.Surface:
    """A filled circle; or a ring, that share of its width thick."""

    def draw(surface: pygame.Surface, side: int) -> None:
        pygame.draw.circle(surface, colour, (side / 2, side / 2), side / 2, round(side * ring))

    return _smooth(size, colour, draw)


@functools.lru_cache(maxsize=64)
def die(size: int, colour: Colour, roll: int | None) -> pygame.Surface:
    """A die that shows `roll`, or is blank."""

    def draw(surface: pygame.Surface, side: int) -> None:
        pygame.draw.rect(surface, colour, surface.get_rect(), border_radius=side // 5)
        for pip in _PIPS.get(roll or 0, ""):
            row, col = divmod(int(pip), 3)
            centre = side * (0.26 + 0.24 * col), side * (0.26 + 0.24 * row)
            pygame.draw.circle(surface, theme.WHITE, centre, side * 0.09)

    return _smooth(size, colour, draw)


@functools.lru_cache(maxsize=16)
def shield(size: int) -> pygame.Surface:
    """The badge for a mark of the kind `shield`."""

    def draw(surface: pygame.Surface, side: int) -> None:
        for colour, inset in (theme.INK, 0.0), (theme.AMBER, 0.07):
            points = [[side * (inset + (1 - 2 * inset) * v) for v in point] for point in _SHIELD]
            pygame.draw.polygon(surface, colour, points)

    return _smooth(size, theme.INK, draw)


@functools.lru_cache(maxsize=32)
def chevron(size: int, colour: Colour, direction: int) -> pygame.Surface:
    """A triangle that points right (1) or left (-1)."""

    def draw(surface: pygame.Surface, side: int) -> None:
        back, tip = (side * (0.5 - 0.3 * direction), side * (0.5 + 0.3 * direction))
        pygame.draw.polygon(
            surface, colour, [(back, side * 0.1), (tip, side / 2), (back, side * 0.9)]
        )

    return _smooth(size, colour, draw)


@functools.lru_cache(maxsize=4)
def globe(size: int, colour: Colour) -> pygame.Surface:
    """The sign of the menu of languages, which needs none."""

    def draw(surface: pygame.Surface, side: int) -> None:
        whole, pen = surface.get_rect(), side // 12
        for outline in whole, whole.inflate(-side // 2, 0):
            pygame.draw.ellipse(surface, colour, outline, pen)
        for y in side // 3, side * 2 // 3:
            pygame.draw.line(surface, colour, (pen, y), (side - pen, y), pen)

    return _smooth(size, colour, draw)


@functools.lru_cache(maxsize=16)
def arrow(
    offset: tuple[int, int], cell: int, colour: Colour, thin: bool, dashed: bool
) -> pygame.Surface:
    """From one square's centre to another's, so many pixels away. It is centred between them."""
    way = pygame.Vector2(offset)
    along, length = way.normalize(), way.length()
    neck, tail = length - 0.46 * cell, 0.2 * cell
    shaft, head = (0.06 * cell, 0.21 * cell) if thin else (0.1 * cell, 0.29 * cell)
    half = [(tail, shaft), (neck, shaft), (neck, head)]
    size = abs(offset[0]) + cell, abs(offset[1]) + cell
    large = pygame.Surface([2 * side for side in size], pygame.SRCALPHA)
    large.fill((*colour, 0))
    start = pygame.Vector2(size) / 2 - way / 2

    def paint(edge: list[tuple[float, float]], opacity: int) -> None:
        outline = [*edge, *((x, -y) for x, y in reversed(edge))]
        points = [2 * (start + x * along + y * along.rotate(90)) for x, y in outline]
        pygame.draw.polygon(large, (*colour, opacity), points)

    paint([*half, (length + 0.06 * cell, 0)], 215)
    if dashed:
        for gap in range(int(neck - 0.3 * cell), int(tail), -max(2, cell // 2)):
            paint([(gap - 0.16 * cell, head), (gap, head)], 0)
    return pygame.transform.smoothscale(large, size)


@functools.lru_cache(maxsize=8)
def tick(size: int, colour: Colour) -> pygame.Surface:
    """The mark of something done."""

    def draw(surface: pygame.Surface, side: int) -> None:
        pygame.draw.polygon(surface, colour, [(side * x, side * y) for x, y in _TICK])

    return _smooth(size, colour, draw)
