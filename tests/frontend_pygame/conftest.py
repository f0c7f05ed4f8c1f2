import time

import pygame
import pytest

import creator_core as cc
from creator_frontend_pygame.app import App
from creator_frontend_pygame.choices import Choices
from creator_frontend_pygame.ui.display import open_display


class Player:
    """Someone at the window, who posts real events. The game's clock is in their hands."""

    def __init__(self, registry, runner, dice):
        self.now = 0.0
        display, choices = open_display((800, 600)), Choices.first(registry)
        self.app = App(display, registry, runner, choices, dice=dice, clock=lambda: self.now)
        self.app.step()

    @property
    def screen(self):
        return self.app.screen

    @property
    def table(self):
        return self.screen.session.table

    def post(self, kind, **details):
        pygame.event.post(pygame.event.Event(kind, **details))
        self.app.step()

    def keys(self, *names):
        for name in names:
            typed = name if len(name) == 1 else ""
            self.post(pygame.KEYDOWN, key=pygame.key.key_code(name), unicode=typed, mod=0)

    def drag(self, start, end):
        self.post(pygame.MOUSEBUTTONDOWN, pos=start, button=1)
        self.post(pygame.MOUSEMOTION, pos=end, rel=(0, 0), buttons=(1, 0, 0))
        self.post(pygame.MOUSEBUTTONUP, pos=end, button=1)

    def centre(self, square):
        return self.screen.board.rect(cc.Square.parse(str(square))).center

    def click(self, *squares):
        for square in squares:
            self.drag(self.centre(square), self.centre(square))

    def press(self, name):
        point = (self.app.dialog or self.screen).controls[name].rect.center
        self.drag(point, point)

    def wait(self, condition):
        give_up = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < give_up, "the game never got there"
            self.now += 0.5
            self.app.step()
            time.sleep(0.002)

    def await_turn(self):
        self.wait(lambda: self.screen.view.destinations or self.table.outcome)

    def start(self, formation="shape_LINE", variant="classic", blue="human", red="basic"):
        registry = self.app.registry
        players = {cc.Team.BLUE: blue, cc.Team.RED: red}
        choices = Choices(registry.formations[formation], registry.variants[variant], players)
        table = choices.table(registry, self.app.dice)
        table.seed = 1
        self.app.play(table)
        self.app.step()


@pytest.fixture
def sit_down(registry, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-device")
    with cc.AgentRunner() as runner:

        def sit(*rolls, registry=registry):
            return Player(registry, runner, cc.ScriptedDice(rolls) if rolls else cc.SeededDice(1))

        yield sit
    pygame.quit()
