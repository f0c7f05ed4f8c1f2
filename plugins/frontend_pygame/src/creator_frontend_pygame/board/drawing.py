"""Drawing the board from the view model."""

from collections.abc import Collection

import pygame

import creator_core as cc
from creator_frontend_pygame.game.geometry import Geometry
from creator_frontend_pygame.game.hand import Hand
from creator_frontend_pygame.ui import fonts, sprites, theme
from creator_frontend_pygame.ui.painter import Painter


def draw_board(
    painter: Painter,
    board: Geometry,
    view: cc.View,
    hand: Hand,
    *,
    in_motion: Collection[cc.Square | None],
    suggested: cc.Move | None,
) -> None:
    """Everything that stands still. Pawns on the squares `in_motion` are left out."""
    painter.box(board.frame, theme.FRAME)
    _coordinates(painter, board)
    _squares(painter, board, view, hand.selected)
    _target_outline(painter, board, view)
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
    for mark in view.marks:
        if mark.square not in in_motion:
            _mark(painter, board, mark)
    for square in (suggested.origin, suggested.destination) if suggested else ():
        painter.stamp(sprites.disc(board.cell, theme.HINT, 0.12), board.rect(square).center)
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


def _squares(painter: Painter, board: Geometry, view: cc.View, selected: cc.Square | None) -> None:
    tints = dict.fromkeys(
        view.target, theme.mix(theme.WHITE, theme.PAWN[view.position.to_move], 0.3)
    )
    if view.last and view.last.move:
        tints |= dict.fromkeys((view.last.move.origin, view.last.move.destination), theme.LAST_MOVE)
    if selected:
        tints[selected] = theme.SELECTED
    for square in cc.SQUARES:
        painter.fill(
            board.rect(square), tints.get(square) or theme.SQUARES[(square.row + square.col) % 2]
        )


def _target_outline(painter: Painter, board: Geometry, view: cc.View) -> None:
    colour, thick = theme.PAWN[view.position.to_move], max(2, board.cell // 15)
    corners = {board.rect(square).topleft for square in view.target}
    for square in view.target:
        rect = board.rect(square)
        for right, down in (-1, 0), (1, 0), (0, -1), (0, 1):
            neighbour = rect.move(right * board.cell, down * board.cell)
            if neighbour.topleft not in corners:
                painter.fill(
                    rect.inflate(thick, thick).clip(neighbour.inflate(thick, thick)), colour
                )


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
