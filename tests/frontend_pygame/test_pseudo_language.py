"""Every screen in the smallest window, in a language that is 40% longer and has no English letter.

Whatever these tests type is in Cyrillic, so that it is not taken for English.
"""

import os
import zipfile

import pygame
import pytest

import creator_core as cc
import pseudo
from coached import about_to_win, blundered, decided, make_seasoned
from creator_core import tr
from creator_core._player.puzzles import Puzzles
from creator_frontend_pygame.exercises.lesson import learn
from creator_frontend_pygame.exercises.puzzle import pose
from creator_frontend_pygame.ui.dialog import Dialog
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.screen import Screen

pytestmark = pytest.mark.slow

TUNABLE = """
@cc.hookimpl
def creator_agents():
    options = [cc.Option("n", 2, minimum=1, maximum=5), cc.Option("x", True), cc.Option("y", "я")]
    return [cc.AgentSpec("tunable", "Юла", lambda **options: None, options=options)]
"""


class Walk:
    """Notes the faults of each state that it is shown, so that one run lists them all."""

    def __init__(self, player, home):
        self.player, self.app, self.home = player, player.app, home
        self.faults, self.reached = {}, set()

    def look(self):
        """At the window; and in a dialog that scrolls, at all of it."""
        app, before = self.app, None
        self.reached.update(type(app.screen).__mro__, type(app.dialog).__mro__)
        while before != (lines := self._lines()):
            for text, is_cut in (before := lines):
                if is_cut or self._is_english(text):
                    fault = f"{'cut off' if is_cut else 'English'}: {text}"
                    self.faults.setdefault(fault, type(app.dialog or app.screen).__name__)
            if not isinstance(app.dialog, Dialog | Menu):
                break
            app.dialog.on_wheel(4)

    def press(self, *names):
        for name in names:
            self.player.press(name)
            self.look()

    def keys(self, *names):
        for name in names:
            self.player.keys(name)
            self.look()

    def peek(self, *keys):
        """At the dialog that each key opens."""
        for key in keys:
            self.keys(key)
            assert self.app.dialog, key
            self.player.keys("escape")

    def wait(self, condition):
        self.player.wait(condition)
        self.player.rest()
        self.look()

    def _is_english(self, line):
        """A path is not, though it may be broken over lines; nor is the menu of languages."""
        languages = self.app.registry.language_menu()
        if any(line in (each.name, each.note) for each in languages):
            return False
        if str(self.home.parent / "data/removed-formations.").endswith(line):
            return False
        words = (word for word in line.split() if os.sep not in word)
        return pseudo.has_english(" ".join(words))

    def _lines(self):
        self.app.screen.stale = True
        self.app.step()
        return self.app.drawn


@pytest.fixture
def walk(sit_down, registry, install_plugin, tmp_path, monkeypatch):
    install_plugin("tunable", TUNABLE)
    pseudo.write_plugin(tmp_path / ".pseudo", registry)
    monkeypatch.syspath_prepend(tmp_path / ".pseudo")
    monkeypatch.setenv("CREATOR_LANGUAGE", pseudo.CODE)
    (home := tmp_path / "дом").mkdir()
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(home))
    monkeypatch.chdir(home)
    monkeypatch.setattr(Puzzles, "of_the_day", lambda *_: registry.puzzles()[0])
    return Walk(sit_down(registry=cc.discover()), home)


def first_screen(walk):
    player = walk.player
    walk.look()
    walk.press("Language", "Close", "Menu", "item 0", "Close", "Menu", "item 3", "Close")
    walk.peek("f1", "ctrl+o")
    walk.press("Progress", "Home", "journey", "side", "Close", "opponent")
    opponents = len(walk.app.dialog.items)
    player.keys("escape")
    for _ in range(opponents):
        walk.press("opponent +1")
        for name in {"Options", "clock"} & set(player.screen.controls):
            walk.press(name)
            player.keys("escape")
    walk.press("More", "variant")
    variants = len(walk.app.dialog.items)
    player.keys("escape")
    walk.press(*["variant +1"] * variants, "player +1", "Close")
    player.screen.settings.choose("player", cc.HUMAN)


def formations(walk):
    player = walk.player
    with zipfile.ZipFile(pack := walk.home / "я.zip", "w") as files:
        files.writestr("ю.txt", "##\n#.\n")
        files.writestr("ж.txt", "#" * 40)
        files.writestr("ц.txt", "#.#я\n###.")
    walk.peek("ctrl+i")
    player.post(pygame.DROPFILE, file=str(pack))
    walk.look()
    walk.keys("return", "ctrl+s", "return", "escape", "delete", "return", "ctrl+z")
    player.post(pygame.TEXTINPUT, text="щщщ")
    walk.keys("left", "escape", "ctrl+n", "ctrl+s")
    player.drag(*[(200, 300)] * 2)
    walk.peek("f1", "escape")
    walk.keys("f2")
    player.post(pygame.TEXTINPUT, text="Ёж")
    walk.keys("ctrl+s")


def a_match(walk):
    player, app = walk.player, walk.app
    player.start(variant="momentum")
    walk.wait(lambda: player.screen.view.destinations)
    walk.press("Menu", "Close")
    walk.peek("f1", "r")
    player.click("a2", "a12")
    walk.keys("u", "h")
    walk.press("Take help")
    walk.wait(lambda: player.screen.advice.sentence)
    origin, destinations = next(iter(player.screen.view.destinations.items()))
    player.move(f"{origin}-{min(destinations)}")
    walk.wait(lambda: len(player.table.history) == 2 and player.screen.view.destinations)
    walk.keys("c")
    walk.wait(lambda: player.screen.advice.chances)
    walk.keys("page up", "end", "x", "return", "g", "return", "escape")
    app.play_copy(about_to_win(app.registry))
    walk.wait(lambda: player.screen.view.destinations)
    player.move("j4-j8")
    walk.wait(lambda: player.screen.finale)
    app.play_copy(decided(app.registry))
    walk.wait(lambda: player.screen.offer.stands)
    player.start(blue="basic")
    walk.keys("p")
    make_seasoned(app.store)
    app.show_setup()
    walk.look()
    walk.press("Progress", "Home", "My matches")
    walk.peek("f1", "s")
    walk.keys("delete", "shift+delete", "escape")


def the_coach(walk):
    player, app = walk.player, walk.app
    app.play_copy(blundered(app.registry))
    walk.keys("v")
    review = player.screen
    walk.wait(lambda: review.reviewer.report and review.reviewer.report.is_complete)
    player.keys("home", "k")
    walk.wait(lambda: review.explorer.analysis)
    walk.peek("f1")
    walk.keys("l", "e")
    player.move("a1-a2")
    walk.wait(lambda: player.screen.refusal)
    player.move("j4-j8")
    walk.wait(lambda: player.screen.trial.solved)
    for show, exercises in (learn, app.registry.lessons()), (pose, app.registry.puzzles()[:3:2]):
        for exercise in exercises:
            show(app, exercise)
            for _ in exercise.tasks:
                walk.wait(lambda: player.screen.view.destinations)
                walk.keys("h")
                player.move(player.screen.shown_move)
                player.rest()
            walk.look()
        walk.peek("f1")


def kinds_of(kind):
    return {kind}.union(*map(kinds_of, kind.__subclasses__()))


def test_every_screen_is_translated_and_has_room(walk):
    for part in first_screen, formations, a_match, the_coach:
        part(walk)
    assert not walk.faults, "\n".join(f"{fault} (in {at})" for fault, at in walk.faults.items())
    ours = {it for it in kinds_of(Screen) if it.__module__.startswith("creator_frontend_pygame")}
    assert ours - walk.reached == set()


def test_each_kind_of_fault_is_noticed(walk):
    items = [Item(str(title), print) for title in (*range(40), "Plain", "я" * 150)]
    walk.app.open_dialog(Menu(tr("Menu"), items, walk.app.close_dialog))
    walk.look()
    assert [fault[:12] for fault in walk.faults] == ["English: Pla", "cut off: яяя"]
