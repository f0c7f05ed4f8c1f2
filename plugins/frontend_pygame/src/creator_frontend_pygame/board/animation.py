"""A played turn in motion: the pawn slides, then its victim flies home."""

import attrs
import pygame

import creator_core as cc
from creator_frontend_pygame.game.geometry import Geometry
from creator_frontend_pygame.ui import sprites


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
