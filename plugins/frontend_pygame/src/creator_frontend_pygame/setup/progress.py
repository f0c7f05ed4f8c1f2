"""A player's estimated rating, their results against each level, and their puzzles."""

import pygame

import creator_core as cc
from creator_core import tr, trn
from creator_core.frontend import Strength
from creator_frontend_pygame.desktop import Desktop
from creator_frontend_pygame.exercises.puzzle import pose_missed
from creator_frontend_pygame.setup.journey import draw_trail
from creator_frontend_pygame.ui import sprites, theme
from creator_frontend_pygame.ui.painter import (
    Painter,
    take_bottom,
    take_left,
    take_right,
    take_top,
)
from creator_frontend_pygame.ui.screen import Button, Screen

_ROW_UNITS, _LEAST_ROW_UNITS = 56, 38


class ProgressScreen(Screen):
    """One calm page, with nothing to set."""

    def __init__(self, desktop: Desktop) -> None:
        super().__init__()
        self._desktop, store = desktop, desktop.store
        self._strength, self._journey = store.strength(), store.journey()
        self._streak, self._missed = store.puzzles.streak(), store.puzzles.missed()
        self._under_way = self._journey.next and store.step_under_way(self._journey.next)
        self._first_row = 0

    def draw(self, painter: Painter) -> None:
        """The rating and the puzzles, beside the levels."""
        px = painter.px
        area = painter.area.inflate(-px(28), -px(24))
        area.inflate_ip(min(0, px(1000) - area.width), 0)
        head = take_top(area, px(32), px(10))
        back = Button(tr("Home"), self._desktop.show_setup)
        self.buttons(painter, take_right(head, px(110), px(8)), [back])
        if self._journey.next:
            label = tr("Continue") if self._under_way else tr("Play")
            play = Button(label, self._play, primary=True, name="Play")
            self.buttons(painter, take_right(head, px(130), px(8)), [play])
        painter.text(tr("Progress"), head, 22, bold=True)
        left = take_left(area, px(260), px(10))
        if self._desktop.registry.puzzles():
            self._draw_puzzles(painter, take_bottom(left, px(130), px(10)))
        self._draw_rating(painter, _card(painter, left, tr("Estimated rating")))
        title = cc.joined([self._journey.heading, self._journey.summary], " · ")
        self._draw_scores(painter, _card(painter, area, title or tr("Levels")))

    def on_key(self, event: pygame.event.Event) -> None:
        """Scroll, or go back."""
        if event.key == pygame.K_ESCAPE:
            self._desktop.show_setup()
        self.on_wheel((event.key == pygame.K_DOWN) - (event.key == pygame.K_UP))

    def on_wheel(self, down: int) -> None:
        """Scroll, if there are more computers than fit."""
        self._first_row += down

    def _play(self) -> None:
        self._desktop.play(self._desktop.store.play_step())

    def _draw_rating(self, painter: Painter, area: pygame.Rect) -> None:
        px, strength = painter.px, self._strength
        if strength.rating is not None:
            figure = str(strength.rating)
            painter.text(figure, take_top(area, px(58), px(2)), 50, theme.CHOSEN, bold=True)
        take_top(area, painter.paragraph(strength.verdict, area, 13, bold=True), px(10))
        take_top(area, painter.paragraph(strength.basis, area, 12, theme.MUTED), px(12))
        if len(strength.trend) > 1:
            _draw_trend(painter, take_top(area, min(area.height, px(160))), strength)

    def _draw_puzzles(self, painter: Painter, rect: pygame.Rect) -> None:
        area = _card(painter, rect, tr("Puzzles"))
        if missed := self._missed:
            label = trn("Retry {count} missed puzzle", "Retry {count} missed puzzles", len(missed))
            retry = Button(label, lambda: pose_missed(self._desktop), name="missed")
            self.buttons(painter, take_bottom(area, painter.px(30), painter.px(4)), [retry])
        streak = trn(
            "Your daily streak is {count} day.", "Your daily streak is {count} days.", self._streak
        )
        none = tr("To start a streak, solve a puzzle of the day by yourself.")
        painter.paragraph(streak if self._streak else none, area, 13, bold=True)

    def _draw_scores(self, painter: Painter, area: pygame.Rect) -> None:
        px, scores = painter.px, self._strength.scores
        chapters = {each[0].opponent.id: each for each in self._journey.chapters}
        height = max(px(_LEAST_ROW_UNITS), min(px(_ROW_UNITS), area.height // max(1, len(scores))))
        room = max(1, area.height // height)
        self._first_row = max(0, min(self._first_row, len(scores) - room))
        in_sight = range(self._first_row, self._first_row + room)
        track = pygame.Rect(area.right + px(5), area.top, px(4), area.height)
        self.scroll_bar(painter, track, in_sight, len(scores), self.on_wheel)
        for score in scores[in_sight.start : in_sight.stop]:
            row, opponent = take_top(area, height), score.opponent
            painter.fill(pygame.Rect(row.topleft, (row.width, 1)), theme.RAISED)
            row.inflate_ip(0, px(36) - height)
            trail = take_right(row, px(276), px(8))
            if opponent.id in chapters:
                draw_trail(painter, trail, chapters[opponent.id], self._journey.next)
            if score.text:
                painter.text(score.text, take_bottom(row, px(16)), 12)
            name = painter.text(opponent.name, row, 14, bold=True)
            take_left(row, name.width, px(8))
            if opponent.rating is not None:
                painter.text(tr("rated {rating}", rating=opponent.rating), row, 11, theme.MUTED)


def _card(painter: Painter, rect: pygame.Rect, title: str) -> pygame.Rect:
    px = painter.px
    painter.box(rect, theme.CARD)
    inside = rect.inflate(-px(28), -px(24))
    painter.text(title, take_top(inside, px(16), px(8)), 12, theme.MUTED, bold=True)
    return inside


def _draw_trend(painter: Painter, area: pygame.Rect, strength: Strength) -> None:
    px, ratings = painter.px, strength.trend
    every = [*ratings, *(rating for _, rating in strength.scale)]
    names = take_left(area, px(50), px(4))
    area.inflate_ip(0, -px(14))

    def height_of(rating: int) -> int:
        return area.top + area.height * (max(every) - rating) // (max(every) - min(every) or 1)

    for name, rating in strength.scale:
        y = height_of(rating)
        painter.fill(pygame.Rect(area.left, y, area.width, 1), theme.RAISED)
        painter.text(name, pygame.Rect(names.left, y - px(7), names.width, px(14)), 11, theme.MUTED)
    points = [
        (area.left + area.width * place // (len(ratings) - 1), height_of(rating))
        for place, rating in enumerate(ratings)
    ]
    pygame.draw.lines(painter.surface, theme.CHOSEN, False, points, painter.px(2))
    painter.stamp(sprites.disc(painter.px(9), theme.CHOSEN), points[-1])
