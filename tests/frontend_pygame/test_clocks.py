import pytest


@pytest.fixture
def elapse(time_of_day):
    """Gives what lets seconds pass, for the host's clock too."""

    def elapse(player, seconds):
        for _ in range(seconds):
            time_of_day[0] += 1
            player.now += 1
            player.app.step()

    return elapse


def timed_match(player):
    assert "Clock" not in player.reads()
    player.screen.settings.choose("opponent", "human")
    player.tab_to("clock")
    player.keys("right")
    assert "3 min + 3 s a move" in player.reads()
    player.press("Play")
    for _ in range(2):
        player.await_turn()
        player.move(player.screen.view.moves[0])


@pytest.mark.slow
def test_two_at_one_screen_play_until_a_flag_falls_and_again_on_the_same_clock(elapse, sit_down):
    timed_match(player := sit_down())
    elapse(player, 61)
    assert "1:59" in player.reads()
    elapse(player, 119)
    assert "Red wins on time" in player.reads()
    player.press("Rematch")
    assert player.screen.session.clocks == {"BLUE": 180, "RED": 180}


def test_a_saved_match_keeps_its_clocks_and_they_stand_while_it_is_shut(elapse, sit_down):
    timed_match(player := sit_down())
    elapse(player, 20)
    player.move(player.screen.view.moves[0])
    match_id = player.screen.session.match.id
    player = sit_down()
    elapse(player, 50)
    player.app.reopen(match_id)
    elapse(player, 5)
    assert player.screen.session.clocks == {"BLUE": 163, "RED": 175}


def test_leaving_the_screen_gives_no_time_back(elapse, sit_down):
    timed_match(player := sit_down())
    match_id = player.screen.session.match.id
    elapse(player, 50)
    player.app.show_setup()
    elapse(player, 50)
    player.app.reopen(match_id)
    assert player.screen.session.clocks == {"BLUE": 130, "RED": 180}


def test_a_move_that_was_undone_before_closing_earns_no_second_increment(elapse, sit_down):
    timed_match(player := sit_down())
    player.await_turn()
    player.move(player.screen.view.moves[0])
    player.press("Undo")
    match_id = player.screen.session.match.id
    (player := sit_down()).app.reopen(match_id)
    player.await_turn()
    player.move(player.screen.view.moves[0])
    assert player.screen.session.clocks == {"BLUE": 183, "RED": 180}
