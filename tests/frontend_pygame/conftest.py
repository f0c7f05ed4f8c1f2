import contextlib
import sqlite3
import time
from unittest import mock

import pygame
import pytest

import creator_core as cc
from creator_core._host.memory_store import MemoryStore
from creator_core._player import player_store
from creator_frontend_pygame.app import App
from creator_frontend_pygame.ui import fonts
from creator_frontend_pygame.ui.display import open_display

PLAIN_ANALYST = """
def best(position, variant, roll):
    target = position.formation.targets(position.to_move)
    return max(
        variant.legal_moves(position, roll),
        key=lambda move: (
            (move.destination in target) - (move.origin in target),
            move.origin.col > 1,
            -min(abs(at.row - move.destination.row) for at in target) * (move.origin not in target),
            str(move),
        ),
    )

class Plain:
    def __getattribute__(self, name):
        if name in FAILING:
            raise RuntimeError("out of order")
        return super().__getattribute__(name)

    def hint(self, turn):
        return cc.Hint(best(turn.position, turn.variant, turn.roll), "It looks sound.")

    def chances(self, question):
        if SENTENCE:
            return cc.Chances(sentence=SENTENCE)
        blue, red = map(question.position.score, cc.Team)
        chance = 0.6 if blue == red else 0.99 if blue > red else 0.01
        return cc.Chances(chance, 1 - chance)

    def review_turn(self, turn, variant):
        if turn.move is None:
            return cc.TurnReview(turn, None)
        grade = {0: "blunder", 1: "inaccuracy"}.get(turn.move.origin.col, "good")
        better = cc.Hint(best(turn.before, variant, turn.roll), "It looks sound.")
        chance = None if SENTENCE or grade == "inaccuracy" else 0.9
        if grade == "good":
            return cc.TurnReview(turn, grade, chance=chance)
        return cc.TurnReview(turn, grade, loss=0.2, better=better, chance=chance)

@cc.hookimpl
def creator_analysts():
    return [cc.AnalystSpec("plain", "Plain", Plain)]
"""


class Player:
    """Someone at the window, who posts real events. The game's clock is in their hands."""

    def __init__(self, registry, runner, dice, time_of_day):
        self.now = 0.0
        display = open_display((800, 600))
        clocks = {"clock": lambda: self.now, "host_clock": lambda: time_of_day[0]}
        self.app = App(display, registry, runner, dice=dice, **clocks)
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

    def press(self, name, times=1):
        point = (self.app.dialog or self.screen).controls[name].rect.center
        # The mouse comes from elsewhere, so that this is not the second half of a double click.
        pygame.event.post(pygame.event.Event(pygame.MOUSEMOTION, pos=(0, 0), buttons=(0, 0, 0)))
        for _ in range(times):
            self.drag(point, point)

    def menu(self):
        """Open the match's menu, and give its lines."""
        self.press("Menu")
        return [item.title for item in self.app.dialog.items]

    def pick(self, title):
        """From the match's menu."""
        self.press(f"item {self.menu().index(title)}")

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

    def cut_off(self):
        """The lines in the window that had too little room."""
        self.screen.stale = True
        self.app.step()
        return [line.text for line in self.app.drawn if line.is_cut]

    def colour_of(self, square):
        """At a square's corner, clear of its pawn and of any outline."""
        rect = self.screen.board.rect(cc.Square.parse(str(square)))
        return self.app.display.surface().get_at((rect.left + 4, rect.top + 4))[:3]

    def move(self, move):
        self.click(*str(move).split("-"))

    def resize(self, size):
        pygame.display.set_mode(size, pygame.RESIZABLE)
        self.app.step()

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
def time_of_day():
    return [time.time()]


@pytest.fixture
def database():
    """Has the window use the real store. A slow test always does; for any other it is in memory."""


@pytest.fixture
def sit_down(registry, monkeypatch, tmp_path, time_of_day, request):
    if not ("database" in request.fixturenames or request.node.get_closest_marker("slow")):
        store = MemoryStore()
        store.owner = lambda: store.PLAYER
        monkeypatch.setattr(player_store, "open_store", lambda _: store)
        monkeypatch.setattr(player_store, "take_in", lambda *_: None)
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-device")
    # The agents' seeds, which a match that is started from the window draws for itself.
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    with cc.AgentRunner() as runner:

        def sit(*rolls, registry=registry):
            dice = cc.ScriptedDice(rolls) if rolls else cc.SeededDice(1)
            return Player(registry, runner, dice, time_of_day)

        yield sit
    pygame.quit()


@pytest.fixture
def disk_full(data_dir, database):
    """Within it, the database fails at one kind of change."""

    @contextlib.contextmanager
    def failing(change, reason="disk is full"):
        with contextlib.closing(sqlite3.connect(data_dir / "web.sqlite3")) as file:
            refusal = f"SELECT RAISE(ABORT, '{reason}')"
            file.execute(f"CREATE TRIGGER no_room BEFORE {change} BEGIN {refusal}; END")
            yield
            file.execute("DROP TRIGGER no_room")

    return failing


@pytest.fixture
def coached(install_plugin, monkeypatch):
    """Gives a registry whose only analyst has the three released methods, and is easy to foresee.

    A move from the column `a` is a blunder, and one from `b` an inaccuracy that has no chance.
    The side that holds more squares is sure to win. The methods named in `failing` raise.
    """

    def install(*failing, sentence=""):
        monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "ai_advanced")
        install_plugin("plain", f"FAILING, SENTENCE = {failing!r}, {sentence!r}\n{PLAIN_ANALYST}")
        return cc.discover()

    return install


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
