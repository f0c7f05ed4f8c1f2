import pytest

import creator_core as cc

DECIDED = "You are far ahead"


def take_the_lead(player):
    """One square, which the plain analyst takes to decide the match."""
    player.start()
    filling = (
        move for move in player.screen.view.moves if move.destination in player.screen.view.target
    )
    player.move(next(filling))
    player.await_turn()


@pytest.fixture
def sit(sit_down, coached):
    """A 6 fills a square, and RED's 1 fills none."""
    return lambda *failing, **how: sit_down(
        6, 1, *[6, 1, 5, 2, 4, 1] * 99, registry=coached(*failing, **how)
    )


def offered(player):
    take_the_lead(player)
    player.wait(lambda: player.screen.offer.stands)
    return player


@pytest.mark.slow
def test_a_decided_match_is_played_out_in_silence_and_counts_as_help(sit):
    player = offered(sit())
    assert DECIDED in player.reads()
    player.rest()
    player.heard.clear()
    player.press("Quick finish")
    player.press("Take help")
    player.wait(lambda: player.table.outcome)
    player.rest()
    assert "You win" in player.reads()
    assert "Quick finish from turn 3." in player.reads()
    assert player.heard == ["move", "win"]
    assert player.app.store.uncounted(player.screen.session.match)


def test_a_second_press_on_quick_finish_does_not_stop_it_however_late(sit):
    player = offered(sit())
    player.keys("h", "tab", "return")  # So that no question comes between the two clicks.
    point = player.screen.controls["Quick finish"].rect.center
    player.press("Quick finish")
    player.wait(lambda: player.table.finishing)
    player.drag(point, point)
    player.keys("q", "return", "space")
    assert player.table.finishing
    player.press("Stop")
    assert not player.table.finishing


def test_the_offer_is_put_in_words_once_and_its_button_stays(sit):
    player = offered(sit())
    player.move("p2-p3")
    player.keys("q")
    assert "A quick finish begins on your own turn." in player.reads()
    player.await_turn()
    assert DECIDED not in player.reads()
    assert player.screen.controls["Quick finish"].tab_stop


@pytest.mark.slow
@pytest.mark.parametrize("turns", [3, 4])
def test_escape_stops_it_and_play_goes_on_whoever_is_to_move(sit, turns):
    player = offered(sit())
    player.keys("q", "tab", "return")
    player.wait(lambda: len(player.table.history) == turns)
    player.keys("escape")
    assert not player.table.finishing
    player.await_turn()
    played = len(player.table.history)
    player.rest()
    assert len(player.table.history) == played
    player.move(player.screen.view.moves[0])
    player.await_turn()
    assert len(player.table.history) == played + 2


def left_in_mid_finish(player):
    player.keys("q", "tab", "return")
    player.wait(lambda: player.table.finishing)
    player.keys("n")


@pytest.mark.slow
def test_a_match_that_is_reopened_goes_on_finishing(sit):
    player = offered(sit())
    left_in_mid_finish(player)
    player.press("Continue")
    assert "Stop" in player.screen.controls
    player.wait(lambda: player.table.outcome)
    assert not player.app.problem


def test_reopened_without_an_analyst_it_stops_and_says_why(sit, sit_down, monkeypatch):
    left_in_mid_finish(offered(sit("hint")))
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", "ai_advanced,plain")
    player = sit_down(registry=cc.discover())
    player.press("Continue")
    player.await_turn()
    assert "The quick finish has stopped. No analyst is installed." in player.reads()
    assert not {"Hint", "Review", "Quick finish", "Stop"} & player.screen.controls.keys()
    assert not {"Review", "Chances bar: off"} & set(player.menu())


def test_a_step_that_fails_stops_it_and_says_why(sit):
    player = offered(sit("hint"))
    player.keys("q", "tab", "return")
    player.wait(lambda: player.app.problem)
    assert "The quick finish has stopped. The analyst could not answer" in player.reads()
    assert not player.table.finishing
    player.move("p2-p3")
    assert len(player.table.history) == 3


def test_an_analyst_that_fails_unasked_is_never_mentioned(sit):
    player = sit("chances")
    take_the_lead(player)
    player.keys("c", "tab", "return")
    session = player.screen.session
    assert session.adviser().chances().exception()
    player.rest()
    player.move("p2-p3")
    player.await_turn()
    assert not player.app.problem
    assert not {"Quick finish", "Try again"} & player.screen.controls.keys()


def test_the_chances_bar_is_off_until_it_is_asked_for_and_follows_the_match(sit):
    player = offered(sit())
    assert "%" not in player.reads()
    player.pick("Chances bar: off")
    player.press("Take help")
    player.wait(lambda: "You: 99% Basic: 1%" in player.reads())
    player.keys("u")
    player.wait(lambda: "You: 60% Basic: 40%" in player.reads())
    player.keys("c", "h")
    player.wait(lambda: "Your chance of winning is 60%." in player.reads())
    assert "You: 60% Basic: 40%" not in player.reads()


def test_no_bar_is_drawn_where_no_chances_are_given(sit):
    player = sit(sentence="Such games rarely end.")
    player.start()
    player.keys("c", "tab", "return")
    player.wait(lambda: "Such games rarely end." in player.reads())
    assert "%" not in player.reads()
