"""Every screen in the smallest window, in a language that is 40% longer and has no English letter.

Whatever these tests type is in Cyrillic, so that it is not taken for English.
"""

import ast
import contextlib
import errno
import itertools
import os
import sqlite3
import traceback
import zipfile
from pathlib import Path

import pygame
import pytest

import creator_core as cc
import creator_frontend_pygame
import pseudo
from coached import about_to_win, blundered, decided, make_seasoned
from creator_core import tr
from creator_core._player.puzzles import Puzzles
from creator_core.store import StoredMemory
from creator_frontend_pygame.exercises.lesson import learn
from creator_frontend_pygame.exercises.puzzle import pose
from creator_frontend_pygame.ui.dialog import Dialog, Modal
from creator_frontend_pygame.ui.menu import Item, Menu
from creator_frontend_pygame.ui.screen import Screen

pytestmark = pytest.mark.slow

OPENERS = (".say", "Menu", "Chooser", "Dialog", "Preview", "_More")
TUNABLE = """
import errno
import itertools
import os

class Ой(Exception):
    pass

class Faulty:
    def __init__(self, n, **options):
        self.n = n

    def choose(self, turn):
        if self.n == 2:
            raise Ой("ай")
        os._exit(1)

@cc.hookimpl
def creator_agents():
    options = [cc.Option("n", 2, minimum=1, maximum=5), cc.Option("x", True), cc.Option("y", "я")]
    return [cc.AgentSpec("tunable", "Юла", Faulty, options=options)]

@cc.hookimpl
def creator_analysts():
    return [cc.AnalystSpec("faulty", "Юла", lambda: (_ for _ in ()).throw(Ой("ай")))]
"""


class Walk:
    """Notes the faults of each state that it is shown, so that one run lists them all."""

    def __init__(self, player, home):
        self.player, self.app, self.home = player, player.app, home
        self.faults, self.reached = {}, set()
        # A saved match's name, and the details of a fault in a plugin. A match's id is added.
        self.as_it_is = [os.sep, "creator-", "tunable", "faulty", "(reviewing)", "raised", "line"]

    def look(self):
        """At the window; and in a dialog that scrolls, at all of it."""
        app, before = self.app, None
        self.reached.update(type(app.screen).__mro__, type(app.dialog).__mro__)
        self.reached.update(getattr(app.dialog, "opened_by", ()))
        while before != (lines := self._lines()):
            for (above, _), (text, is_cut) in itertools.pairwise([("", False), *(before := lines)]):
                if is_cut or self._is_english(text, above):
                    fault = f"{'cut off' if is_cut else 'English'}: {text}"
                    self.faults.setdefault(fault, type(app.dialog or app.screen).__name__)
            if not isinstance(app.dialog, Dialog | Menu):
                break
            app.dialog.on_wheel(4)

    def move_to(self, player):
        """Another window."""
        self.player, self.app = player, player.app
        self.look()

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

    def _is_english(self, line, above):
        """A path is not, though it may be broken over lines; nor is the menu of languages."""
        languages = self.app.registry.language_menu()
        if any(line in (each.name, each.note) for each in languages):
            return False
        if os.sep in above and " " not in above:
            line = line.partition(" ")[2]
        words = (word for word in line.split() if not any(it in word for it in self.as_it_is))
        return pseudo.has_english(" ".join(words))

    def _lines(self):
        self.app.screen.stale = True
        self.app.step()
        return self.app.drawn


@pytest.fixture
def walk(sit_down, registry, install_plugin, tmp_path, monkeypatch):
    def noting_the_callers(self, *args, make=Modal.__init__):
        make(self, *args)
        self.opened_by = [f"{at.filename}:{at.lineno}" for at in traceback.extract_stack(limit=8)]

    monkeypatch.setattr(Modal, "__init__", noting_the_callers)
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
    walk.press("My matches", "Home")


def formations(walk):
    player = walk.player
    with zipfile.ZipFile(pack := walk.home / "я.zip", "w") as files:
        files.writestr("ю.txt", "##\n#.\n")
        files.writestr("ж.txt", "#" * 40)
        files.writestr("ц.txt", "#.#я\n###.")
    walk.peek("ctrl+i")
    player.post(pygame.DROPFILE, file=str(pack))
    walk.look()
    walk.keys("return", "ctrl+s", "return", "escape", "delete", "tab", "return", "ctrl+z")
    walk.press("export pack я", "Save", "Cancel", "remove pack я", "Remove", "Restore")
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
    walk.keys("page up", "end", "x", "tab", "return", "g", "return", "escape")
    walk.keys("g", "down", "return")
    walk.wait(lambda: app.dialog.title == "Share")
    walk.keys("return")
    player.start(red="human")
    walk.keys("x", "tab", "return")
    app.play_copy(about_to_win(app.registry))
    walk.wait(lambda: player.screen.view.destinations)
    player.move("j4-j8")
    walk.wait(lambda: player.screen.finale)
    app.play_copy(decided(app.registry))
    walk.wait(lambda: player.screen.offer.stands)
    walk.keys("q")
    player.wait(lambda: player.table.finishing)
    walk.keys("q", "escape")
    player.start(blue="basic")
    walk.keys("p")
    app.show_setup()
    walk.look()
    walk.press("Progress", "Home", "My matches")
    walk.peek("f1", "s")
    walk.keys("delete", "shift+delete", "tab", "return")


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


def a_won_step(walk):
    player, app = walk.player, walk.app
    app.play(match := app.store.play_step())
    target = player.table.formation.targets(cc.Team.BLUE)

    def gain(move):
        free = set(target) - set(player.table.position.pawns(cc.Team.BLUE))
        to = move.destination
        distance = min(max(abs(at.row - to.row), abs(at.col - to.col)) for at in free)
        return move.origin not in target, -distance, str(move)

    while player.await_turn() or not player.table.outcome:
        player.move(max(player.screen.view.moves, key=gain))
    walk.wait(lambda: player.screen.finale)
    assert "in chapter 1" in player.screen.finale.detail
    make_seasoned(app.store)
    app.reopen(match.id)
    walk.look()
    assert "finished chapter 1" in player.screen.finale.detail


def faults(walk, sit_down, data_dir, disk_full):
    player, app = walk.player, walk.app
    for agent in "tunable", "tunable:n=1":
        player.start(blue=agent, red="human")
        walk.wait(lambda: player.screen.session.failure)
    player.start(red="human")
    player.await_turn()
    with disk_full("UPDATE ON creator_matches", "нет места"):
        player.move(player.screen.view.moves[0])
        assert app.problem
        walk.look()
    player.click(player.screen.view.moves[0].destination)
    with disk_full("UPDATE ON creator_matches", "нет места"):
        walk.wait(lambda: player.screen.session.failure)
    app.play_copy(blundered(app.registry))
    walk.keys("w", "down", "return", "v")
    walk.wait(lambda: "Try again" in player.screen.controls)
    player.keys("escape")
    walk.as_it_is.append(damaged := player.screen.session.match.id)
    app.show_setup()
    with contextlib.closing(sqlite3.connect(data_dir / "web.sqlite3")) as file, file:
        file.execute("UPDATE creator_matches SET state = '[' WHERE id = ?", [damaged])
    walk.look()
    walk.press("My matches")
    walk.press(f"match {damaged}", f"remove {damaged}", "Delete for good", "Cancel")
    record = blundered(app.registry).record().dumps()
    with zipfile.ZipFile(pack := walk.home / "э.zip", "w") as files:
        files.writestr("ю.json", record)
        files.writestr("ж.json", record.replace("a2-a3", "a2-a9"))
    player.post(pygame.DROPFILE, file=str(pack))
    walk.look()
    walk.press("Add", "Close")
    walk.keys("o", "return", *"~/", "return", "escape")
    make_seasoned(app.store)
    (data_dir / "matches").mkdir()
    for name in "юж":
        (data_dir / f"matches/{name}.json").write_text("[" * 100_000)
    walk.move_to(sit_down(registry=app.registry))
    walk.press("My matches", "problems", "Close")
    walk.player.start(red="tunable")
    walk.look()
    walk.press("Close")
    store = walk.app.store
    store.host.store.swap_memory(StoredMemory(store.player, "tunable", 1, {"games": 1}))
    store.remember(cc.Choices("shape_LINE", "classic", "tunable"))
    walk.keys("n")
    walk.press("journey", "Reset its memory", "Cancel")


def no_store(walk, sit_down, monkeypatch):
    walk.as_it_is += os.strerror(errno.EEXIST).split()
    (blocked := walk.home / "ф").write_text("")
    monkeypatch.setenv("CREATOR_DATA_DIR", str(blocked))
    walk.move_to(sit_down(registry=walk.app.registry))
    walk.press("My matches", "Home", "Play")
    walk.peek("f1")


def kinds_of(kind):
    return {kind}.union(*map(kinds_of, kind.__subclasses__()))


def places_that_open_a_dialog():
    for file in Path(creator_frontend_pygame.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(OPENERS):
                yield f"{file}:{node.lineno}"


def test_every_screen_is_translated_and_has_room(walk, sit_down, data_dir, disk_full, monkeypatch):
    for part in first_screen, formations, a_won_step, a_match, the_coach:
        part(walk)
    faults(walk, sit_down, data_dir, disk_full)
    no_store(walk, sit_down, monkeypatch)
    ours = {it for it in kinds_of(Screen) if it.__module__.startswith("creator_frontend_pygame")}
    missed = {*ours, *places_that_open_a_dialog()} - walk.reached
    found = [f"{fault} (in {at})" for fault, at in walk.faults.items()]
    assert not (report := [*found, *(f"not seen: {it}" for it in missed)]), "\n".join(report)


def test_each_kind_of_fault_is_noticed(walk):
    items = [Item(str(title), print) for title in (*range(40), "Plain", "я" * 150)]
    walk.app.open_dialog(Menu(tr("Menu"), items, walk.app.close_dialog))
    walk.look()
    assert [fault[:12] for fault in walk.faults] == ["English: Pla", "cut off: яяя"]
