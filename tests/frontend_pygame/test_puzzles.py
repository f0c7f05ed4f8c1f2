import datetime

import pygame
import pytest

import creator_core as cc


@pytest.fixture
def registry(install_plugin, monkeypatch):
    """Three puzzles for RED, whose own pawn on h9 is shielded."""
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "exercises_builtin,ai_advanced")
    install_plugin(
        "riddles",
        """
        @cc.hookimpl
        def creator_exercises():
            line = cc.Formation.from_grid("four", "Four", [[1, 1, 1, 1]])
            blue, red = (cc.mask_of(map(cc.Square.parse, at)) for at in (["a2"], ["h9", "i12"]))
            start = cc.Position(line, blue, red, cc.Team.RED)
            task = cc.Task(3, "Find the best move.", "i12-i9", praise="It fills i9.")
            for number in 1, 2, 3:
                yield cc.Exercise(
                    f"riddle-{number}", f"Riddle {number}", start, [task], variant="momentum",
                    kind="puzzle", theme="A quiet gain", difficulty=number, both_targets=True,
                )
        """,
    )
    return cc.discover()


@pytest.fixture
def player(sit_down):
    player = sit_down()
    player.press("Puzzles")
    player.keys("d")
    return player


def test_the_puzzle_of_the_day_keeps_its_theme_until_it_is_solved(player):
    screen, daily = player.screen, player.app.store.puzzles.of_the_day()
    assert screen.exercise == daily
    assert screen.flipped
    assert screen.overlay().both_targets
    text = player.reads()
    assert f"Difficulty {daily.difficulty}" in text
    assert "Blue must roll at least 2" in text
    assert {"Home", "Menu"} & player.screen.controls.keys() == {"Home"}
    assert "A quiet gain" not in text
    player.move("i12-i4")
    assert "Not allowed" in player.reads()
    player.move("i12-i9")
    for words in "Solved. It fills i9. Theme: A quiet", "1 of 1 solved", "streak is 1 day":
        assert words in player.reads()
    player.rest()
    player.keys("return")
    assert player.screen.exercise != daily
    player.press("Puzzle of the day")
    assert player.screen.exercise == daily


def test_showing_the_solution_explains_it_and_counts_as_a_miss(player):
    daily = player.screen.exercise
    player.press("Show me")
    for words in "Move i12 to i9. It fills i9. Theme: A quiet gain", "0 of 1 solved":
        assert words in player.reads()
    assert str(player.screen.overlay().arrows[0].move) == "i12-i9"
    player.keys("home")
    player.move("i12-i9")
    assert "it adds nothing to your streak" in player.reads()
    assert player.app.store.puzzles.streak() == 0
    player.press("1 missed")
    assert (player.screen.exercise, player.screen.trial.solved) == (daily, False)
    player.move("i12-i9")
    assert player.app.store.puzzles.missed() == []


def test_a_window_left_open_has_the_next_day_s_puzzle(player, monkeypatch):
    puzzles = player.app.store.puzzles
    player.move("i12-i9")
    assert "streak is 1 day" in player.reads()
    later = puzzles.today() + datetime.timedelta(2)
    monkeypatch.setattr(type(puzzles), "today", staticmethod(lambda: later))
    player.app.step()
    assert "streak" not in player.reads()


def test_a_wrong_move_gives_nothing_away(player):
    player.move("i12-i13")
    assert "0 of 1 solved" in player.reads()
    assert "Another move leaves more of your target filled." in player.reads()
    assert [str(each.move) for each in player.screen.overlay().arrows] == ["i12-i13"]
    assert "A quiet gain" not in player.reads()
    window = pygame.Rect(0, 0, 800, 600)
    assert all(window.contains(control.rect) for control in player.screen.controls.values())


def test_with_no_puzzle_installed_there_is_no_entry(sit_down, monkeypatch):
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "exercises_builtin,riddles")
    assert "Puzzles" not in sit_down(registry=cc.discover()).reads()
