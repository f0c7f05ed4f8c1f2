"""Drawing the board from the view model."""

from collections.abc import Collection, Iterator, Sequence

import attrs
import pygame

import creator_core as cc
from creator_core.frontend import SideView
from creator_frontend_pygame.board.arrows import Arrow, draw_arrows, draw_rival
from creator_frontend_pygame.board.geometry import Geometry
from creator_frontend_pygame.board.hand import Hand
from creator_frontend_pygame.ui import fonts, sprites, theme
from creator_frontend_pygame.ui.painter import Painter

_SHADE = (190, 190, 194)


@attrs.frozen
class Overlay:
    """What is marked on the board, beyond the view itself."""

    outlined: cc.Team
    both_targets: bool = False
    """Whether the other team's target is shown too, in dashes."""
    arrows: Sequence[Arrow] = ()
    ringed: Collection[cc.Square] = ()
    """The squares that are spoken of."""
    rival: cc.Move | None = None
    """The other side's move that is spoken of."""

    def shows_both(self, view: cc.View) -> bool:
        """Whether the other team's target is drawn: by choice, or as a square of it is ringed."""
        other = view.sides[self.outlined.opponent].target
        return self.both_targets or any(square in other for square in self.ringed)


def draw_board(
    painter: Painter,
    board: Geometry,
    view: cc.View,
    hand: Hand,
    overlay: Overlay,
    in_motion: Collection[cc.Square | None],
) -> None:
    """Everything that stands still. Pawns on the squares `in_motion` are left out."""
    painter.box(board.frame, theme.FRAME)
    _coordinates(painter, board)
    _squares(painter, board, view, overlay, hand.selected)
    for square in {mark.square for mark in view.marks if mark.kind == "shade"}:
        painter.surface.fill(_SHADE, board.rect(square), pygame.BLEND_RGB_MULT)
    _outline(painter, board, view.sides[overlay.outlined])
    if overlay.shows_both(view):
        _dashed_outline(painter, board, view.sides[overlay.outlined.opponent])
    if view.last and view.last.returned_to:
        _frame_square(painter, board, view.last.returned_to, theme.AMBER)
    for team, side in view.sides.items():
        for square in view.position.pawns(team):
            if square not in in_motion:
                pawn = sprites.pawn(team, board.cell, placed=square in side.held)
                painter.surface.blit(pawn, board.rect(square))
    for square in view.destinations.get(hand.selected, ()) if hand.selected else ():
        capture = view.position.team_at(square) is not None
        size, ring = (board.cell, 0.09) if capture else (board.cell * 3 // 10, 0)
        painter.stamp(sprites.disc(size, theme.DESTINATION, ring), board.rect(square).center)
    for square in overlay.ringed:
        painter.stamp(sprites.disc(board.cell, theme.HINT, 0.11), board.rect(square).center)
    for mark in view.marks:
        if mark.kind != "shade" and mark.square not in in_motion:
            _mark(painter, board, mark)
    if overlay.rival:
        draw_rival(painter, board, overlay.rival)
    draw_arrows(painter, board, overlay.arrows)
    if hand.cursor:
        _frame_square(painter, board, hand.cursor, theme.INK)


def _coordinates(painter: Painter, board: Geometry) -> None:
    pixels, offset = int(board.cell * 0.36), (board.squares.left - board.frame.left) // 2
    for at in range(cc.BOARD_SIZE):
        square = cc.Square(at, at)
        letter, number = (
            fonts.render(part, pixels, theme.SQUARES[1], True)
            for part in (str(square)[0], str(square)[1:])
        )
        x, y = board.rect(square).center
        for edge in board.frame.top + offset, board.frame.bottom - offset:
            painter.stamp(letter, (x, edge))
        for edge in board.frame.left + offset, board.frame.right - offset:
            painter.stamp(number, (edge, y))


def _squares(
    painter: Painter, board: Geometry, view: cc.View, overlay: Overlay, selected: cc.Square | None
) -> None:
    other = [(overlay.outlined.opponent, 0.16)] if overlay.shows_both(view) else []
    shown = [*other, (overlay.outlined, 0.3)]
    tints = {
        square: theme.mix(theme.WHITE, theme.PAWN[team], strength)
        for team, strength in shown
        for square in view.sides[team].target
    }
    if view.last and view.last.move:
        tints |= dict.fromkeys((view.last.move.origin, view.last.move.destination), theme.LAST_MOVE)
    if selected:
        tints[selected] = theme.SELECTED
    for square in cc.SQUARES:
        painter.fill(
            board.rect(square), tints.get(square) or theme.SQUARES[(square.row + square.col) % 2]
        )


def _edges(board: Geometry, side: SideView) -> Iterator[tuple[pygame.Rect, pygame.Rect]]:
    """Each square at the rim of a target, with each neighbour that is outside it."""
    corners = {board.rect(square).topleft for square in side.target}
    for square in side.target:
        rect = board.rect(square)
        for right, down in (-1, 0), (1, 0), (0, -1), (0, 1):
            neighbour = rect.move(right * board.cell, down * board.cell)
            if neighbour.topleft not in corners:
                yield rect, neighbour


def _outline(painter: Painter, board: Geometry, side: SideView) -> None:
    thick = max(2, board.cell // 15)
    for rect, neighbour in _edges(board, side):
        edge = rect.inflate(thick, thick).clip(neighbour.inflate(thick, thick))
        painter.fill(edge, theme.PAWN[side.team])


def _dashed_outline(painter: Painter, board: Geometry, side: SideView) -> None:
    """Just inside the squares, so that both outlines show where they run together."""
    thick, dash = max(2, board.cell // 15), board.cell // 4
    for rect, neighbour in _edges(board, side):
        inner = rect.inflate(-thick, -thick)
        edge = inner.clip(neighbour.inflate(3 * thick, 3 * thick))
        for share in -1, 1:
            offset = share * board.cell // 4
            stripe = (
                pygame.Rect(0, 0, dash, thick)
                if edge.w > edge.h
                else pygame.Rect(0, 0, thick, dash)
            )
            stripe.center = edge.move((offset, 0) if edge.w > edge.h else (0, offset)).center
            painter.fill(stripe, theme.PAWN[side.team])


def _frame_square(
    painter: Painter, board: Geometry, square: cc.Square, colour: theme.Colour
) -> None:
    pygame.draw.rect(painter.surface, colour, board.rect(square), max(2, board.cell // 11))


def _mark(painter: Painter, board: Geometry, mark: cc.Mark) -> None:
    size = board.cell // 2
    badge = pygame.Rect(0, 0, size, size)
    badge.bottomright = board.rect(mark.square).bottomright
    painter.stamp(
        sprites.shield(size) if mark.kind == "shield" else sprites.disc(size, theme.AMBER),
        badge.center,
    )
    if mark.label.strip():
        label = fonts.render(mark.label[:2], int(size * 0.68), theme.INK, True)
        painter.stamp(label, (badge.centerx, badge.centery - size // 14))
