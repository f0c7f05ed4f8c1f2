import time
from unittest import mock

import pygame
import pytest

import creator_core as cc
from creator_frontend_pygame.app import App
from creator_frontend_pygame.ui import fonts
from creator_frontend_pygame.ui.display import open_display


class Player:
    """Someone at the window, who posts real events. The game's clock is in their hands."""

    def __init__(self, registry, runner, dice):
        self.now = 0.0
        display = open_display((800, 600))
        self.app = App(display, registry, runner, dice=dice, clock=lambda: self.now)
        self.heard = []
        play = self.app.speaker.play
        self.app.speaker.play = lambda name: (self.heard.append(name), play(name))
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
            held, _, key = ("", "", name) if typed else name.rpartition("+")
            mod = {"": 0, "ctrl": pygame.KMOD_LCTRL, "shift": pygame.KMOD_LSHIFT}[held]
            code = pygame.K_SPACE if key == " " else pygame.key.key_code(key)
            self.post(pygame.KEYDOWN, key=code, unicode=typed, mod=mod)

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

    def rest(self):
        """Let whatever moves come to rest."""
        for _ in range(8):
            self.now += 0.5
            self.app.step()

    def tab_to(self, name):
        layer = self.app.dialog or self.screen
        for _ in range(len(layer.controls) + 1):
            self.keys("tab")
            if layer.focus == name:
                return
        raise AssertionError(f"Tab never reaches {name}")

    def reads(self):
        """All the text in the window, as it is drawn: a line that is cut short ends in `…`."""
        with mock.patch.object(fonts, "render", wraps=fonts.render) as render:
            self.screen.stale = True
            self.app.step()
        return " ".join(call.args[0] for call in render.call_args_list)

    def colour_of(self, square):
        """At a square's corner, clear of its pawn and of any outline."""
        rect = self.screen.board.rect(cc.Square.parse(str(square)))
        return self.app.display.surface().get_at((rect.left + 4, rect.top + 4))[:3]

    def await_turn(self):
        self.wait(lambda: self.screen.view.destinations or self.table.outcome)

    def start(self, formation="shape_LINE", variant="classic", blue="human", red="basic"):
        self.app.play(self.app.store.start(cc.Choices(formation, variant, red, player=blue)))
        self.app.step()


@pytest.fixture
def registry(data_dir):
    """Not the session's, which watches the formations of another data folder."""
    return cc.discover()


@pytest.fixture
def sit_down(registry, monkeypatch, tmp_path):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-device")
    # The agents' seeds, which a match that is started from the window draws for itself.
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    with cc.AgentRunner() as runner:

        def sit(*rolls, registry=registry):
            return Player(registry, runner, cc.ScriptedDice(rolls) if rolls else cc.SeededDice(1))

        yield sit
    pygame.quit()


@pytest.fixture
def pushovers(install_plugin):
    """A registry where one move to h8 wins, and whose weakest computers never get in the way."""
    install_plugin(
        "pushovers",
        """
        class Dawdler:
            def __init__(self, **options):
                pass

            def choose(self, turn):
                return next(m for m in turn.moves if m.destination.col == 0)

        @cc.hookimpl
        def creator_agents():
            yield cc.AgentSpec("weak", "Weak", Dawdler, rating=-9002)
            options = [
                cc.Option("style", "calm", choices=["calm", "wild"]),
                cc.Option("nerve", 0.5, minimum=0, maximum=1, description="How bold it is."),
                cc.Option("book", "any.txt"),
            ]
            yield cc.AgentSpec("less-weak", "Less weak", Dawdler, rating=-9001, options=options)

        @cc.hookimpl
        def creator_formations():
            gap = ["0" * 7] * 3
            yield cc.Formation.parse("dot:Dot:" + "-".join([*gap, "0001000", *gap]))
        """,
    )
    return cc.discover()
