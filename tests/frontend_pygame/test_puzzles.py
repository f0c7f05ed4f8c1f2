import pygame
import pytest

import creator_core as cc


@pytest.fixture
def registry(install_plugin, monkeypatch):
    """Three puzzles for RED, whose own pawn on h9 is shielded."""
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "exercises_builtin")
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
    return player


def test_the_puzzle_of_the_day_comes_first_and_keeps_its_theme_until_it_is_solved(player):
    screen, daily = player.screen, player.app.store.puzzles.of_the_day()
    assert screen.exercise == daily
    assert screen.flipped
    assert screen.overlay().both_targets
    text = player.reads()
    assert f"Difficulty {daily.difficulty}" in text
    assert "RED leads: BLUE needs" in text
    assert "A quiet gain" not in text
    player.move("i12-i4")
    assert "Not allowed" in player.reads()
    player.move("i12-i9")
    for words in "Solved. Theme: A quiet gain", "It fills i9.", "1 of 1 solved", "Today's: solved":
        assert words in player.reads()
    player.rest()
    player.keys("return")
    assert player.screen.exercise != daily
    player.press("Puzzle of the day")
    assert player.screen.exercise == daily


def test_showing_the_solution_explains_it_and_counts_as_a_miss(player):
    daily = player.screen.exercise
    player.press("Show the solution")
    for words in "Theme: A quiet gain", "It fills i9.", "0 of 1 solved":
        assert words in player.reads()
    assert str(player.screen.overlay().arrows[0].move) == "i12-i9"
    player.keys("n")
    assert "Today's: tried" in player.reads()
    player.tab_to("Puzzles")
    player.keys("return")
    assert player.screen.exercise != daily


def test_a_wrong_move_gives_nothing_away(player):
    player.move("i12-i13")
    assert "0 of 1 solved" in player.reads()
    assert "A quiet gain" not in player.reads()
    window = pygame.Rect(0, 0, 800, 600)
    assert all(window.contains(control.rect) for control in player.screen.controls.values())


def test_with_no_puzzle_installed_there_is_no_entry(sit_down, monkeypatch):
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "exercises_builtin,riddles")
    assert "Puzzles" not in sit_down(registry=cc.discover()).reads()
