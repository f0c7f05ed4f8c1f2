import os

import pygame
import pytest

import creator_core as cc
from creator_core._pictures.tiles import GOLD


@pytest.fixture
def player(sit_down, pushovers):
    """With a 6, to win on the next move."""
    player = sit_down(*[6] * 20, registry=pushovers)
    player.keys(*"dot", "return")
    player.await_turn()
    return player


def beaten(player):
    player.app.show_setup()
    player.keys(*"dot")
    return player.screen.settings.tile.beaten


def gold_on_the_board(player):
    """In squares."""
    board = player.screen.board
    shown = player.app.display.surface().subsurface(board.squares)
    return pygame.mask.from_threshold(shown, GOLD, (1, 1, 1)).count() / board.cell**2


def buttons(player):
    names = (name for name, control in player.screen.controls.items() if control.tab_stop)
    return [name for name in names if name[0].isalpha()]


@pytest.mark.slow
def test_a_match_has_three_buttons_and_a_menu(player):
    player.click("a2", "a3")
    player.await_turn()
    assert buttons(player) == ["Undo", "Hint", "Resign", "Menu"]
    assert not any(word in player.reads() for word in ("Reserve", "Lost", "BLUE", "RED"))
    assert {"Review", "Flip", "Sound: on", "Home"} <= set(player.menu())
    player.keys("escape")
    player.pick("Sound: on")
    assert "Sound: off" in player.menu()


def test_a_win_lights_up_is_kept_on_the_tile_and_leads_to_the_next_step(player):
    player.click("h2", "h8")
    player.keys("return")
    assert "You win" in player.reads()
    assert gold_on_the_board(player) < 2
    player.rest()
    assert gold_on_the_board(player) > 6
    assert player.heard == ["roll", "move", "win"]
    assert {"Next: Dot, Less weak", "Share", "Review"} <= player.screen.controls.keys()
    player.keys("return")
    assert player.table.players[cc.Team.RED].agent == "less-weak"
    player.keys("n", *"dot")
    assert "You have beaten Weak on it unaided." in player.reads()


@pytest.mark.slow
def test_the_ending_is_saved_as_a_picture_and_as_a_replay(player, tmp_path):
    player.click("h2", "h8")
    player.rest()
    for keys, name in ((), "Dot.png"), (["down"], "Dot.gif"):
        player.press("Share")
        player.keys(*keys, "return")
        assert ("Drawing the replay" in player.reads()) == bool(keys)
        player.wait(lambda: player.app.dialog.title == "Share")
        player.keys("return")
        assert name in player.reads().replace(" ", "")  # A long path wraps anywhere.
        assert pygame.image.load(next(tmp_path.rglob(name))).get_width() >= 400


@pytest.mark.slow
def test_a_replay_that_is_given_up_opens_nothing(player):
    player.click("h2", "h8")
    player.rest()
    player.keys("g", "down", "return")
    job, _ = player.screen.sharing._replay._asked
    player.keys("escape")
    player.wait(job.done)
    player.rest()
    assert player.app.dialog is None


def test_the_shape_is_shared_as_one_kind_of_file(player, tmp_path):
    player.click("h2", "h8")
    player.rest()
    player.keys("g", "down", "down", "return", "return")
    saved = next(tmp_path.rglob("Dot.json")).read_bytes()
    assert saved == cc.export_formation(player.table.formation, "json")


def test_after_the_ending_nothing_is_drawn(player, monkeypatch):
    player.click("h2", "h8")
    player.rest()
    monkeypatch.setattr(player.app.display, "show", lambda areas: pytest.fail("it drew at rest"))
    player.rest()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("keys", "counts"),
    [
        ("t f", True),
        ("h escape v escape c escape u escape", True),
        ("h return h down return h space", True),
        ("h tab return", False),
        ("v tab return", False),
        ("c tab return", False),
        ("u tab return y", False),
    ],
)
def test_help_stops_a_win_from_counting_once_that_is_agreed_to(player, keys, counts):
    player.click("a2", "a3")
    player.await_turn()
    player.keys(*keys.split())
    player.keys("escape")
    player.await_turn()
    assert ("A win in this match will not count." in player.reads()) != counts
    player.click("h2", "h8")
    assert player.table.outcome.winner is cc.Team.BLUE
    assert ("Win without undo" in player.reads()) != counts
    assert bool(beaten(player)) == counts


def test_help_is_asked_about_once_and_the_chances_bar_spoils_no_other_match(player):
    player.keys("c")
    assert "a win in this match will not count" in player.reads()
    player.keys("tab", "return", "h")
    assert (player.app.dialog, player.screen.advice.shows_bar) == (None, True)
    player.keys("n", *"dot", "return")
    player.await_turn()
    assert not player.screen.advice.shows_bar
    player.click("h2", "h8")
    assert beaten(player)


def test_a_win_in_an_opened_file_does_not_count(player, tmp_path):
    (file := tmp_path / "match.json").write_text(player.table.record().dumps())
    player.post(pygame.DROPFILE, file=str(file))
    player.click("h2", "h8")
    assert player.table.outcome
    assert beaten(player) is None


def test_a_loss_offers_a_rematch_which_counts(player):
    player.keys("x")
    assert "Resign this match?" in player.reads()
    player.keys("tab", "return")
    player.rest()
    assert "You lose You resigned." in player.reads()
    assert player.heard[-1] == "lose"
    player.keys("return")
    player.await_turn()
    player.click("h15", "h9")
    assert beaten(player).id == "weak"


def test_a_capture_is_heard_and_the_mute_is_kept(sit_down):
    player = sit_down(6, 6, 1, 1, 1)
    player.start(red="human")
    for move in ("h2", "h8"), ("h15", "h9"), ("h8", "h9"):
        player.click(*move)
        player.rest()
    assert player.heard == ["roll", "move", "roll", "move", "roll", "capture", "roll"]
    player.keys("s")
    again = sit_down()
    again.start()
    again.rest()
    assert again.heard == []


@pytest.mark.parametrize(("driver", "sounds"), [("dummy", True), ("no-such-device", False)])
def test_sounds_reach_a_device_if_there_is_one(sit_down, monkeypatch, driver, sounds):
    monkeypatch.setenv("SDL_AUDIODRIVER", driver)
    player = sit_down()
    assert not pygame.mixer.get_init()
    for name in cc.SOUNDS:
        player.app.sound(name)
    assert len(player.app.speaker._sounds) == len(cc.SOUNDS) * sounds
    assert not player.app.problem


def test_a_sound_library_cannot_fill_the_terminal(sit_down, monkeypatch, capfd):
    def no_card(*_, **__):
        os.write(2, b"ALSA lib: cannot find card")
        raise pygame.error("no device")

    monkeypatch.setattr(pygame.mixer, "init", no_card)
    sit_down().app.sound("roll")
    os.write(2, b"later")
    assert capfd.readouterr().err == "later"
