import os
import shutil
import time

import pytest

import creator_core as cc
from creator_frontend_pygame.matches.screen import PAGE_SIZE


@pytest.fixture
def released(root, data_dir, database):
    """A finished match, as the first release saved it."""
    (data_dir / "matches").mkdir(parents=True)
    path = data_dir / "matches" / "2026-01-02-030405-abcd.json"
    shutil.copy(root / "tests/core/data/match-v1.json", path)
    os.utime(path, (time.mktime((2026, 1, 2, 3, 4, 5, 0, 0, -1)),) * 2)
    return path


def test_the_list_is_paged_with_unfinished_matches_first(sit_down, released):
    for number in range(PAGE_SIZE - 1):
        shutil.copy(released, released.with_stem(f"later-{number}"))
    player = sit_down()
    player.start("letter_A")
    unfinished = player.screen.session.match.id
    player.keys("n")
    player.press("My matches")
    assert player.screen.ids[0] == unfinished
    assert "Letter A · Classic · Basic" in player.reads()
    assert "Your turn" in player.reads()
    player.press("Next")
    assert len(player.screen.ids) == 1
    assert "2 Jan 2026, 03:04" in player.reads()
    assert "You won." in player.reads()
    player.keys("delete")
    assert (player.screen.page, len(player.screen.ids)) == (1, PAGE_SIZE)
    player.keys("return")
    assert player.screen.session.match.id == unfinished


def test_an_old_match_reopens_for_a_rematch(sit_down, released):
    player = sit_down()
    player.press("My matches")
    player.keys("return")
    assert player.table.outcome
    player.pick("Rematch")
    assert not player.table.outcome


def test_a_match_is_removed_restored_and_deleted_and_a_damaged_file_is_named(sit_down, released):
    for name in "torn", "worn":
        released.with_stem(name).write_text("{")
    player = sit_down()
    assert "torn.json, line 1" in player.app.problem
    player.press("My matches")
    player.press("problems")
    assert "worn.json, line 1" in player.app.dialog.entries[1]
    player.keys("escape", "delete")
    assert "No matches yet" in player.reads()
    player.press("Restore")
    (match_id,) = player.screen.ids
    player.keys("delete", "shift+delete", "tab", "return", "u")
    assert "Nothing was removed just now" in player.reads()
    assert player.app.store.host.store.get(match_id) is None


def test_a_match_by_link_or_of_another_game_is_listed_and_left_to_the_browser(sit_down):
    player = sit_down()
    store = player.app.store
    store.host.start(
        "creation", {"size": [5, 5], "life": 5, "seats": ["here", "easy"]}, store.player
    )
    store.start(cc.Choices("letter_A", "classic", "link"))
    player.app.show_setup()
    assert "Continue" not in player.reads()
    player.press("My matches")
    assert player.reads().count("in the browser") == 2
    for match_id in player.screen.ids:
        player.app.problem = ""
        player.press(f"match {match_id}")
        assert "run `creator web`" in player.app.problem


@pytest.mark.slow
def test_a_copy_is_saved_without_the_coming_dice_and_opened_again(sit_down, tmp_path):
    (tmp_path / "Downloads" / "games").mkdir(parents=True)
    (tmp_path / "Downloads" / "games" / "taken.json").write_text("mine")
    player = sit_down(3, 5, 2)
    player.start(red="human")
    player.click("h2", "h5")
    player.await_turn()
    player.keys("u", "n")
    player.press("My matches")
    player.keys("s")
    player.press("item 1")
    player.keys(*"taken", "return")
    assert "taken.json exists already" in player.reads()
    player.keys("2", "return")
    assert "undone_rolls" not in (tmp_path / "Downloads/games/taken2.json").read_text()
    assert (tmp_path / "Downloads/games/taken.json").read_text() == "mine"
    player.keys("escape")
    player.press("Menu")
    player.keys("down", "return")
    player.keys(*"gam", "return", *"taken.json", "return")
    assert "taken.json, line 1: it is damaged" in player.reads()
    player.keys(*["backspace"] * 10, *"~/Downloads/games/taken2.json", "return")
    assert (player.app.dialog, player.table.pending_roll) == (None, 3)


@pytest.mark.parametrize("typed", ["", "no/such/file", "x" * 300, "~nobody-here/a", "/"])
def test_a_path_that_is_no_record_leaves_the_dialog_open(sit_down, typed):
    player = sit_down()
    player.keys("ctrl+o")
    player.app.dialog.field.text = typed
    player.press("Open")
    assert player.app.dialog.problem or player.app.dialog.folder.parent == player.app.dialog.folder


def test_a_match_left_while_the_computer_thinks_goes_on(sit_down, install_plugin, tmp_path):
    install_plugin(
        "slow",
        f"""
        import os, time

        class Slow:
            def choose(self, turn):
                while not os.path.exists({str(tmp_path / "go")!r}):
                    time.sleep(0.01)
                return turn.moves[0]

        @cc.hookimpl
        def creator_agents():
            yield cc.AgentSpec("slow", "Slow", Slow)
        """,
    )
    player = sit_down(registry=cc.discover())
    player.start(blue="slow", red="human")
    player.rest()
    player.keys("u")
    assert "You have no move to take back." in player.reads()
    player.keys("n")
    assert "The computer's turn" in player.reads()
    player.press("Continue")
    (tmp_path / "go").touch()
    player.await_turn()
    assert (len(player.table.history), player.screen.session.failure) == (1, None)


def test_with_no_database_the_window_says_so_and_play_goes_on(sit_down, data_dir, database):
    data_dir.write_text("a file where the folder should be")
    player = sit_down(3, 1)
    player.start(red="human")
    player.click("h2", "h5")
    assert "This match is not kept." in player.reads()
    player.keys("n")
    assert "Nothing that you play is kept. Cannot make the folder" in player.reads()
    player.press("Continue")
    assert len(player.table.history) == 1


@pytest.mark.slow
def test_the_list_is_found_again_where_it_was_left_for_a_match(sit_down, released):
    for number in range(PAGE_SIZE + 1):
        shutil.copy(released, released.with_stem(f"later-{number}"))
    player = sit_down()
    player.press("My matches")
    player.keys("right", "down", "return")
    player.keys("n")
    player.press("My matches")
    assert (player.screen.page, player.screen.cursor) == (2, 1)
    player.keys("escape")
    player.press("My matches")
    assert player.screen.page == 1
