import pytest

import creator_core as cc
from creator_core._runner import analysis_jobs
from setups import PAIR

ANALYSTS = """
import time

class Slow:
    def hint(self, turn):
        return cc.Hint(turn.moves[0], "It is first.")

    def chances(self, question):
        return cc.Chances(sentence=f"{len(question.history)} turns, roll {question.roll}")

    def review_turn(self, turn, variant):
        time.sleep(0.2)
        return cc.TurnReview(turn, "mistake", loss=0.25, luck=-0.125)

class Wrong:
    def hint(self, turn):
        return cc.Hint(cc.Move.parse("a1-b4"), "Trust me.")

    def chances(self, question):
        return 0.5

@cc.hookimpl
def creator_analysts():
    return [cc.AnalystSpec("slow", "Slow", Slow), cc.AnalystSpec("wrong", "Wrong", Wrong)]
"""


@pytest.fixture
def runner(install_plugin):
    install_plugin("analysts", ANALYSTS)
    with cc.AgentRunner(1) as runner:
        yield runner


@pytest.fixture
def table():
    table = cc.Table(PAIR, cc.Variant(), dice=cc.ScriptedDice([1, 2, 3, 4, 5, 6, 1, 2, 3]))
    for _ in range(8):
        table.roll()
        table.play(table.turn().moves[0])
    table.roll()
    return table


def test_a_question_stops_at_its_moment(runner, table):
    def said(at=None):
        return str(runner.chances("slow", table.question(at)).result())

    assert (said(), said(0), said(3)) == ("8 turns, roll 3", "0 turns, roll 1", "3 turns, roll 4")
    assert runner.hint("slow", table.turn()).result().move == table.turn().moves[0]
    table.undo()
    assert said() == "7 turns, roll 2"
    table.resign(cc.Team.BLUE)
    assert said() == "BLUE 0%, RED 100%"


@pytest.mark.slow
def test_a_review_has_a_deadline_for_each_turn(runner, table):
    review = runner.review("slow", table.question(), timeout=1.2).result()
    assert [each.turn for each in review.turns] == list(table.history)
    red = review.side(cc.Team.RED)
    assert (red.moves, dict(red.grades)["mistake"], red.loss, red.luck) == (4, 4, 1, -0.5)


def test_a_wrong_answer_names_the_analyst(runner, table):
    with pytest.raises(cc.AgentError, match="wrong chose the illegal move a1-b4"):
        runner.hint("wrong", table.turn()).result()
    with pytest.raises(cc.AgentError, match="which is not a Chances"):
        runner.chances("wrong", table.question()).result()


@pytest.mark.parametrize("fields", [(), (0.5,), (0.5, 0.5, "Both."), (float("nan"), 0), (2, 0)])
def test_chances_are_two_shares_or_a_sentence(fields):
    with pytest.raises(ValueError, match=r"sentence|must be"):
        cc.Chances(*fields)


@pytest.mark.parametrize("kind", [cc.Hint, cc.Candidate])
@pytest.mark.parametrize("drawn", [{"squares": ["a1"]}, {"squares": 3}, {"rival": "a15-a14"}])
def test_what_is_to_be_drawn_is_squares_and_a_move(kind, drawn):
    with pytest.raises(TypeError):
        kind(cc.Move.parse("a2-a3"), "", **drawn)


@pytest.mark.parametrize("rival", ["b2-b3", "h8-h9", "a15-a15"])
def test_the_rivals_move_must_move_a_pawn_of_theirs(rival):
    turn, move = cc.Turn(cc.Variant().start(PAIR), cc.Variant(), 1), cc.Move.parse
    analysis_jobs._check_advice(cc.Hint(move("a2-a3"), "", rival=move("a15-a14")), turn)
    with pytest.raises(cc.JobFailure, match=f"gave {rival} as the rival's move"):
        analysis_jobs._check_advice(cc.Hint(move("a2-a3"), "", rival=move(rival)), turn)
