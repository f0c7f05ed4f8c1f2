import pytest

import creator_core as cc
from coached import MORE_ANALYSTS, blundered


@pytest.fixture
def several(install_plugin):
    install_plugin("more", MORE_ANALYSTS)
    return cc.discover()


@pytest.mark.slow
def test_a_hint_comes_from_the_chosen_analyst_until_it_is_removed(sit_down, several):
    player = sit_down(registry=several)
    player.start()
    player.await_turn()
    player.pick("Analyst: Coach")
    player.keys("down", "return", "h", "tab", "return")
    player.wait(lambda: player.screen.advice.hint)
    assert "It is first." in player.reads()
    player.keys("w", "down", "return", "c")
    player.wait(lambda: "could not answer: faulty raised" in player.reads())
    assert player.screen.advice.hint is None
    assert sit_down(registry=several).app.analyst.id == "faulty"

    alone = cc.discover(disable=["more"])
    player = sit_down(registry=alone)
    player.start()
    assert "'faulty' has been removed" in player.reads()
    player = sit_down(registry=alone)
    player.start()
    player.keys("w")
    assert (player.app.dialog, "Analyst" in str(player.menu())) == (None, False)


@pytest.mark.slow
def test_a_review_changes_analyst_where_it_stands(sit_down, several):
    player = sit_down(registry=several)
    player.app.play_copy(blundered(several))

    def remark(*keys):
        player.keys(*keys)
        review = player.screen
        player.wait(lambda: review.reviewer.report.is_complete and review.explorer.analysis)
        return review.reviewer.report.remark(1), review.explorer.analysis.candidates[0].reason

    assert ["It wins the game." in each for each in remark("v")] == [True, True]
    assert ["It is first." in each for each in remark("w", "down", "return")] == [True, True]
    player.keys("w", "up", "return")
    assert "It wins the game." in player.screen.reviewer.report.remark(1)
