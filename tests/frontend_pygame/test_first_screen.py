from unittest import mock

import pygame
import pytest

import creator_core as cc
from creator_frontend_pygame.exercises.lesson import learn
from creator_frontend_pygame.matches.screen import MatchesScreen
from creator_frontend_pygame.setup.progress import ProgressScreen
from creator_frontend_pygame.ui.painter import Painter


def test_a_newcomer_sees_the_ways_in_and_enter_starts_a_short_classic_match(sit_down, registry):
    player, weakest = sit_down(), registry.ladder()[0]
    text = player.reads()
    for words in "Learn", "Play", "Chapter 1 of 8", "You against Level 1", "L shape":
        assert words in text
    assert not [words for words in ("rarely", "Recommended", "games ended") if words in text]
    assert "…" not in text
    assert "Classic · about 5 min" in text
    player.keys("return")
    assert (player.table.formation.id, player.table.variant.id) == ("shape_LINE", "classic")
    assert player.table.players[cc.Team.RED] == weakest.player
    begun = player.screen.session.match.id
    player.app.show_setup()
    assert "Continue" in player.reads()
    player.keys("return")
    assert player.screen.session.match.id == begun


def test_play_follows_the_journey_whatever_was_chosen_and_progress_shows_it(sit_down):
    player = sit_down()
    store = player.app.store
    store.remember(cc.Choices("symbol_HEART", "momentum", "basic"))
    wins = {step.contest.subject: ["advanced"] for step in store.journey().steps[:6]}
    store.host.progress.change(store.player, lambda profile: profile.beaten.update(wins))
    player.app.show_setup()
    assert "Chapter 2 of 8" in player.reads()
    player.press("journey")
    assert "Basic · rated 1000" in player.reads()
    player.press("journey")
    player.press("Play")
    assert player.table.formation == store.journey().steps[6].formation
    player.keys("x", "tab", "return")
    player.app.show_setup()
    player.app.step()
    player.press("Progress")
    for words in "6 of 53 won", "Won 0, lost 1", "only a guess", "You play most like Level 1":
        assert words in player.reads()
    player.keys("escape")
    player.press("Menu")
    assert "Another game: Creation" in player.reads()


def test_a_lost_step_is_tried_again_and_only_a_match_that_counts_is_the_steps(sit_down):
    player = sit_down()
    store = player.app.store
    player.press("Progress")
    player.press("Play")
    player.keys("x", "tab", "return")
    player.press("Try again")
    again = player.screen.session.match
    assert (player.table.outcome, player.table.players[cc.Team.BLUE].is_human) == (None, True)
    player.app.show_setup()
    assert player.reads().count("Continue") == 1
    assert "Continue" not in player.screen.controls
    store.accept_help(again)
    player.app.show_setup()
    assert "Continue: Line · A win in this match will not count." in player.reads()
    player.press("Play")
    assert player.screen.session.match.id != again.id
    player.app.show_setup()
    assert player.reads().count("Continue") == 1


def test_the_gallery_opens_at_its_top_and_keeps_a_choice_in_sight_and_its_tools_for_it(sit_down):
    player = sit_down()
    player.resize((1366, 900))
    tiles = [name for name in player.screen.controls if name.startswith("formation ")]
    assert tiles[0] == "formation shape_CROSS"
    assert "Export" not in player.screen.controls
    player.press(tiles[-10])
    player.resize((800, 600))
    assert {tiles[-10], "Export", "Edit a copy"} <= player.screen.controls.keys()


def test_a_won_tile_draws_its_shape_as_large_as_any(sit_down):
    player = sit_down()
    store = player.app.store
    wins = {store.journey().next.contest.subject: ["advanced"]}
    store.host.progress.change(store.player, lambda profile: profile.beaten.update(wins))
    with mock.patch.object(Painter, "formation") as draw:
        assert "Level 8" in player.reads()
    heights = {call.args[0].id: call.args[1].height for call in draw.call_args_list}
    assert heights["shape_LINE"] == heights["shape_CROSS"]


def test_the_published_rules_are_under_more_with_their_warning(sit_down):
    player = sit_down()
    player.keys(*"letter a")
    player.press("More")
    assert "Momentum, because under Classic" in player.reads()
    assert "Classic (the designer's published rules)" in player.reads()
    player.press("other rules")
    assert "This match rarely ends." in player.reads()
    assert "Classic · rarely ends" in player.reads()
    player.press("other rules")
    player.press("Close")
    player.press("Play")
    assert (player.table.formation.id, player.table.variant.id) == ("letter_A", "momentum")


@pytest.mark.parametrize(
    ("typed", "found"),
    [("?", "symbol_QUESTION"), ("+", "symbol_PLUS"), ("t-shape", "shape_T_SHAPE")],
)
def test_enter_plays_what_the_search_found(sit_down, typed, found):
    player = sit_down()
    player.keys(*typed, "return")
    assert player.table.formation.id == found


def test_enter_plays_nothing_when_the_search_found_nothing(sit_down):
    player = sit_down()
    player.keys(*"qqq", "return")
    assert "No formation has that name." in player.reads()


def test_every_choice_is_made_by_keys_and_survives_quitting(sit_down, registry):
    player, ladder = sit_down(), registry.ladder()
    player.keys(*"heart")
    player.tab_to("More")
    player.keys("return")
    player.tab_to("variant")
    player.keys("right", "return", "down", "return", "escape")
    player.tab_to("opponent")
    player.keys("return")
    for rung in ladder:
        assert f"rated {rung.rating}" in player.reads()
    player.keys("down", "down", "return")
    player.tab_to("side")
    player.keys("right")
    player.tab_to("Sound")
    player.keys("space")
    again = sit_down()
    assert again.screen.settings.choices == cc.Choices(
        "symbol_HEART", "momentum", ladder[2].id, "RED"
    )
    assert again.app.switches["muted"]


def test_another_plugins_agent_is_on_the_ladder_with_its_options(sit_down, pushovers):
    player = sit_down(registry=pushovers)
    player.press("journey")
    assert "Options" not in player.screen.controls
    player.press("opponent")
    player.press("item 9")
    player.press("Options")
    assert "How bold it is." in player.reads()
    assert "option book" not in player.app.dialog.controls
    player.keys("right")
    player.press("option nerve -1")
    player.keys("escape", "return")
    assert player.table.players[cc.Team.RED].options == {"style": "wild", "nerve": 0.45}


def test_levels_that_the_ladder_lists_need_no_options(sit_down):
    player = sit_down()
    player.press("journey")
    assert {"Options", "opponent"} & player.screen.controls.keys() == {"opponent"}


def test_a_click_that_closes_a_dialog_presses_nothing_beneath(sit_down):
    player = sit_down()
    first, point = player.screen, player.screen.controls["Learn"].rect.move(4, 4).topleft
    player.press("Menu")
    player.drag(point, point)
    assert (player.app.dialog, player.screen) == (None, first)


def test_it_plays_without_lessons_an_analyst_or_any_computer(sit_down, monkeypatch):
    absent = "exercises_builtin,ai_advanced,ai_learning,ai_basic,arena,variants_builtin"
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", absent)
    player = sit_down(registry=cc.discover())
    assert "Learn" not in player.screen.controls
    assert "A friend at this screen" in player.reads()
    player.keys("return", "h")
    assert "There is no advice" in player.reads()


def tour(player, size):
    """Each screen with a dialog over it, in a window of this size."""
    app = player.app
    player.start()
    pygame.display.set_mode(size, pygame.RESIZABLE)
    for show, keys in [
        (lambda: None, ["x"]),
        (app.show_setup, ["left", *["tab"] * 2, "return"]),
        (lambda: app.show(MatchesScreen(app)), ["s"]),
        (lambda: (app.show(ProgressScreen(app)), app.say("Over it", [])), ["down"]),
        (app.show_setup, ["ctrl+i"]),
        (app.edit, ["space", "escape"]),
        (lambda: player.post(pygame.DROPTEXT, text="##\n#."), []),
        (lambda: learn(app, app.registry.lessons()[0]), ["f1"]),
    ]:
        show()
        player.keys(*keys)
        yield from (app.screen, app.dialog)


@pytest.mark.parametrize("size", [(800, 600), (480, 360), (1920, 700)])
def test_every_screen_keeps_its_controls_inside_the_window(sit_down, size):
    window = pygame.Rect((0, 0), size)
    for layer in tour(sit_down(), size):
        assert not [name for name, at in layer.controls.items() if not window.contains(at.rect)]


@pytest.mark.parametrize("size", [(1, 1), (40, 30), (900, 20)])
def test_a_window_too_small_to_use_does_no_harm(sit_down, size):
    assert all(tour(sit_down(), size))


def test_a_friend_by_link_from_the_browser_is_one_at_this_screen(sit_down):
    player = sit_down()
    player.app.store.remember(cc.Choices("shape_LINE", "classic", "link"))
    player.app.show_setup()
    player.keys("left", "return")
    assert player.screen.session.match.mode == "local"
