"""What moves on the board: a pawn that slides, its victim, and a formation that lights up."""

import functools

import attrs
import pygame

import creator_core as cc
from creator_core import pictures
from creator_frontend_pygame.board.geometry import Geometry
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import Painter

_GLOW_SECONDS = 1.1
# The share of that time which one square takes.
_SWELL = 0.45


@attrs.frozen
class Flight:
    """One pawn's journey. With no `end`, it leaves the board."""

    team: cc.Team
    start: cc.Square
    end: cc.Square | None
    leaves_at: float
    lands_at: float

    def draw(self, surface: pygame.Surface, board: Geometry, now: float) -> pygame.Rect:
        """Draw the pawn where it is at `now`."""
        done = max(0.0, min((now - self.leaves_at) / (self.lands_at - self.leaves_at), 1.0))
        eased = done * done * (3 - 2 * done)
        start = pygame.Vector2(board.rect(self.start).topleft)
        end = board.rect(self.end).topleft if self.end else (board.frame.right, start.y)
        return surface.blit(sprites.pawn(self.team, board.cell), start.lerp(end, eased))


def flights(turn: cc.PlayedTurn, now: float, beat: float, *, dropped: bool) -> list[Flight]:
    """The journeys of a turn, in drawing order. A pawn that was dragged is there already."""
    if turn.move is None:
        return []
    origin, landing = turn.move.origin, turn.move.destination
    arrival = now if dropped else now + beat
    journeys = [] if dropped else [Flight(turn.team, origin, landing, now, arrival)]
    if turn.captured:
        journeys.insert(
            0, Flight(turn.team.opponent, landing, turn.returned_to, arrival, arrival + beat)
        )
    return journeys


@attrs.frozen
class Glow:
    """The winner's squares turn gold one after another."""

    squares: tuple[cc.Square, ...]
    starts_at: float
    hero: cc.Team | None = None
    """The team whose shape then takes the board's place."""

    def is_spreading(self, now: float) -> bool:
        """Whether it has yet to come to rest."""
        return now < self.starts_at + _GLOW_SECONDS

    def ages(self, now: float) -> list[float]:
        """How far each square has come: it begins at 0, and is at rest from 1."""
        done, count = (now - self.starts_at) / _GLOW_SECONDS, len(self.squares)
        return [(done - (1 - _SWELL) * at / count) / _SWELL for at in range(count)]

    def draw_still(self, painter: Painter, board: Geometry, view: cc.View, now: float) -> None:
        """The lit squares, or the hero, once they are at rest."""
        if self.is_spreading(now):
            return
        if self.hero:
            painter.surface.blit(_hero(view.position, self.hero, board.frame.width), board.frame)
        else:
            self.draw(painter.surface, board, view, now)

    def draw(
        self, surface: pygame.Surface, board: Geometry, view: cc.View, now: float
    ) -> list[pygame.Rect]:
        """Draw the squares that are lit at `now`, and say where."""
        covered = []
        for square, age in zip(self.squares, self.ages(now), strict=True):
            rect, team = board.rect(square), view.position.team_at(square)
            if age >= 0 and team:
                surface.fill(theme.mix(theme.WHITE, theme.GOLD, min(age, 1)), rect)
                surface.blit(sprites.pawn(team, board.cell, placed=True), rect)
            covered.append(rect)
        return covered


@functools.lru_cache(maxsize=1)
def _hero(position: cc.Position, team: cc.Team, side: int) -> pygame.Surface:
    """The picture that Share saves, cut square."""
    image = pictures.draw(pictures.Moment(position, hero=team), side // cc.BOARD_SIZE + 1)
    whole = pygame.image.frombytes(image.tobytes(), image.size, "RGB")
    left, top = (image.width - side) // 2, (image.height - side) * 2 // 3
    return whole.subsurface(left, top, side, side)
