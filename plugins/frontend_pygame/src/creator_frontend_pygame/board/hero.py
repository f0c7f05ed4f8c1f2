"""A winner's shape, large and in gold, in place of the board."""

import functools

import attrs
import pygame

import creator_core as cc
from creator_frontend_pygame.board.animation import Glow
from creator_frontend_pygame.board.geometry import Geometry
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter

# A tiny shape is not blown up to fill the board.
_FEWEST_ACROSS = 3
_RAYS, _CONFETTI = 16, 44
_COLOURS = (theme.GOLD, theme.WHITE, (127, 224, 168), (255, 158, 196), (143, 220, 255))
# Turning by this each time spreads things evenly, with no pattern to be seen.
_GOLDEN_ANGLE = 137.5


@attrs.frozen
class Hero(Glow):
    """Its squares appear one after another, and stay where they are."""

    team: cc.Team
    headline: str
    title: str

    def draw_still(self, painter: Painter, board: Geometry, view: cc.View, now: float) -> None:
        """The rays and the words, with the shape once it is whole."""
        frame = board.frame
        painter.surface.blit(_backdrop(self.team, frame.width), frame)
        words = frame.inflate(-frame.width // 12, -frame.height // 14)
        unit = frame.width / painter.px(100)
        painter.text(self.headline, words, 9.5 * unit, theme.WHITE, bold=True, align="midtop")
        painter.text(self.title, words, 6 * unit, theme.GOLD, bold=True, align="midbottom")
        if not self.is_spreading(now):
            self.draw(painter.surface, board, view, now)

    def draw(
        self, surface: pygame.Surface, board: Geometry, view: cc.View, now: float
    ) -> list[pygame.Rect]:
        """Draw the squares that have appeared by `now`, and say where."""
        places = self._places(board.frame)
        for rect, age in zip(places, self.ages(now), strict=True):
            if age >= 0:
                tile = _tile(self.team, rect.width)
                tile.set_alpha(round(255 * min(age, 1)))
                surface.blit(tile, rect)
        return places

    def _places(self, frame: pygame.Rect) -> list[pygame.Rect]:
        """The right way up, though RED builds it mirrored."""
        cells = [at.mirrored() if self.team is cc.Team.RED else at for at in self.squares]
        rows, cols = [at.row for at in cells], [at.col for at in cells]
        tall, wide = max(rows) - min(rows) + 1, max(cols) - min(cols) + 1
        side = int(frame.width * min(0.63 / max(tall, _FEWEST_ACROSS), 0.72 / wide))
        left = frame.centerx - wide * side // 2 - min(cols) * side
        top = frame.top + int(frame.height * 0.53) - tall * side // 2 - min(rows) * side
        return [pygame.Rect(left + at.col * side, top + at.row * side, side, side) for at in cells]


@functools.lru_cache(maxsize=2)
def _tile(team: cc.Team, side: int) -> pygame.Surface:
    large = pygame.Surface((2 * side, 2 * side), pygame.SRCALPHA)
    rim = theme.mix(theme.GOLD, theme.WHITE, 0.65)
    large.fill((*rim, 0))
    pygame.draw.rect(large, rim, large.get_rect(), border_radius=side // 3)
    inside = large.get_rect().inflate(-side // 6, -side // 6)
    pygame.draw.rect(large, theme.GOLD, inside, border_radius=side // 4)
    tile = pygame.transform.smoothscale(large, (side, side))
    pawn = sprites.pawn(team, side * 4 // 5, placed=True)
    tile.blit(pawn, pawn.get_rect(center=tile.get_rect().center))
    return tile


@functools.lru_cache(maxsize=1)
def _backdrop(team: cc.Team, side: int) -> pygame.Surface:
    # Drawn at twice the size, for smooth edges.
    size, bright = 2 * side, theme.PAWN[team]
    large, deep = pygame.Surface((size, size)), theme.mix(bright, theme.PAGE, 0.5)
    middle, reach = pygame.Vector2(size / 2, size * 0.53), pygame.Vector2(size, 0)
    large.fill(deep)
    for step in range(40):
        colour = theme.mix(deep, bright, step / 40)
        pygame.draw.circle(large, colour, middle, size * 0.6 * (1 - step / 40))
    rays = pygame.Surface((size, size))
    for ray in range(_RAYS):
        edges = (middle + reach.rotate((ray + half) * 360 / _RAYS) for half in (0, 0.5))
        pygame.draw.polygon(rays, (16, 16, 16), [middle, *edges])
    large.blit(rays, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    for piece in range(_CONFETTI):
        at = middle + reach.rotate(piece * _GOLDEN_ANGLE) * (0.3 + 0.3 * piece / _CONFETTI)
        if not 0.17 < at.y / size < 0.86:
            continue  # The words are there.
        along = reach.rotate(piece * 50) / 90
        across = along.rotate(90) / 2
        corners = [
            at + along + across,
            at + along - across,
            at - along - across,
            at - along + across,
        ]
        pygame.draw.polygon(large, _COLOURS[piece % len(_COLOURS)], corners)
    return pygame.transform.smoothscale(large, (side, side))
