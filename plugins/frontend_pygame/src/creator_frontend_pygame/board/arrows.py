"""Moves drawn as arrows."""

from collections.abc import Sequence

import attrs
import pygame

import creator_core as cc
from creator_frontend_pygame.board.geometry import Geometry
from creator_frontend_pygame.ui import fonts, sprites, theme
from creator_frontend_pygame.ui.painter import Painter

_BADGE_CELLS = 0.62


@attrs.frozen
class Arrow:
    """A move to point out."""

    move: cc.Move
    label: str = ""
    lesser: bool = False
    """Whether it is thinner and paler, as befits any but the best."""
    played: bool = False
    """Whether it is the move that the match had, which is dashed."""

    @property
    def colour(self) -> theme.Colour:
        """Of the arrow and of its badge."""
        if self.played:
            return theme.PLAYED
        return theme.LESSER_HINT if self.lesser else theme.HINT


def draw_arrows(painter: Painter, board: Geometry, arrows: Sequence[Arrow]) -> None:
    """The best lies on top, but for the played move, whose dashes hide nothing."""
    for arrow in sorted(arrows, key=lambda each: (each.played, not each.lesser)):
        start, end = board.rect(arrow.move.origin), board.rect(arrow.move.destination)
        way = end.x - start.x, end.y - start.y
        sprite = sprites.arrow(way, board.cell, arrow.colour, arrow.lesser, arrow.played)
        painter.stamp(sprite, start.union(end).center)
    size = int(board.cell * _BADGE_CELLS)
    taken: list[pygame.Vector2] = []
    for arrow in arrows:
        if arrow.label:
            places = _badge_places(board, arrow.move)
            free = (at for at in places if all(at.distance_to(other) >= size for other in taken))
            taken.append(place := next(free, places[0]))
            draw_badge(painter, arrow, (round(place.x), round(place.y)), size)


def draw_rival(painter: Painter, board: Geometry, move: cc.Move) -> None:
    """The other side's move: hollow, and marked "!", so that no colour has to tell it apart."""
    start, end = board.rect(move.origin), board.rect(move.destination)
    way, size = (end.x - start.x, end.y - start.y), int(board.cell * _BADGE_CELLS)
    for colour, thin in (theme.INK, False), (theme.WHITE, True):
        painter.stamp(sprites.arrow(way, board.cell, colour, thin, False), start.union(end).center)
    _badge(painter, "!", theme.INK, (start.x + size // 3, start.y + size // 3), size)


def draw_badge(painter: Painter, arrow: Arrow, centre: tuple[int, int], size: int) -> None:
    """An arrow's label, on a disc of its colour."""
    _badge(painter, arrow.label, arrow.colour, centre, size)


def _badge(
    painter: Painter, label: str, colour: theme.Colour, centre: tuple[int, int], size: int
) -> None:
    painter.stamp(sprites.disc(size, theme.WHITE), centre)
    painter.stamp(sprites.disc(size - 2, colour), centre)
    if label:
        painter.stamp(fonts.render(label, int(size * 0.72), theme.WHITE, True), centre)


def _badge_places(board: Geometry, move: cc.Move) -> list[pygame.Vector2]:
    """From the tail onwards, since good moves tend to share their destination."""
    start, end = (pygame.Vector2(board.rect(at).center) for at in (move.origin, move.destination))
    first = min(0.75 * board.cell, start.distance_to(end) - 0.7 * board.cell)
    return [start.move_towards(end, first + step * board.cell / 3) for step in range(6)]
