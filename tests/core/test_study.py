import pytest

import creator_core as cc
from coached import LINE, blundered
from setups import position

move = cc.Move.parse


@pytest.fixture
def table(registry):
    return blundered(registry)


def test_a_turn_is_shown_as_its_mover_had_it(table):
    for at, turn in enumerate(table.history):
        study = cc.Study(table, at)
        assert (study.view.position, study.roll, study.played) == (turn.before, turn.roll, turn)
        assert study.view.target == LINE.targets(turn.team)
        assert turn.move in study.view.moves
    assert cc.Study(table, 1).view.status == "Turn 2. RED has a 3 to play."
    assert cc.Study(table, 99).view.outcome == table.outcome


def test_a_line_leaves_the_match_as_it_was(table):
    before = table.record().dumps(private=True)
    study = cc.Study(table, 0).rolled(2).after(move("j4-j6"))
    assert (study.at, study.played, study.roll) == (0, None, 3)
    won = study.after(move("p16-p15")).rolled(2).after(move("j6-j8"))
    assert won.outcome.winner is cc.Team.BLUE
    assert [str(turn) for turn in won.question().history] == ["2 j4-j6", "3 p16-p15", "2 j6-j8"]
    assert (won.back().roll, won.back().back().back().roll) == (2, 2)
    assert table.record().dumps(private=True) == before
    with pytest.raises(cc.OutOfTurnError, match="over"):
        won.after(move("p15-p14"))


def test_a_line_that_follows_the_match_is_the_match(table):
    study = cc.Study(table, 0, ["4 a1-a2", "3 i12-i9"])
    assert (study.at, study.line, study.back().at) == (2, [], 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (["1 j4-j8"], "you rolled 1"),
        (["7 j4-j5"], "a roll is 1 to 6"),
        (["j4-j5"], "a roll is 1 to 6"),
        (["4 pass"], "no pass"),
        (["4 j4"], "j4"),
        (["1 a1-a2"] * 201, "200 turns in a row at most"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(table, line, words):
    with pytest.raises(cc.CreatorError, match=words):
        cc.Study(table, 0, line)


def test_it_never_shows_a_roll_that_is_still_to_come():
    table = cc.Table(LINE, cc.Variant(), dice=cc.ScriptedDice([1, 5]))
    table.roll()
    table.play(move("a2-a3"))
    table.roll()
    table.undo()
    study = cc.Study(table, 0).after(move("a2-a3"))
    assert (study.roll, study.view.status) == (None, "Trying moves: turn 2. Choose a roll for RED.")


def test_a_roll_without_a_move_is_passed():
    class NoOnes(cc.Variant):
        def distances(self, roll):
            return range(2, roll + 1)

    study = cc.Study(cc.Table(LINE, NoOnes(), start=position("a1", "p16", LINE)), 0, roll=1)
    assert study.must_pass
    assert study.after(None).position.to_move is cc.Team.RED
