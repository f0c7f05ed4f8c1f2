"""What a review says, and the order in which it leads through the mistakes."""

import pytest

import creator_core as cc
from coached import LINE, blundered
from creator_core._coaching.names import Names
from setups import play_out

BLUE, RED = cc.Team


@pytest.fixture
def table(registry):
    players = cc.Player(), registry.player("basic")
    table = cc.Table(LINE, cc.Variant(), *players, dice=cc.SeededDice(2), seed=1)
    return play_out(table, dict.fromkeys(cc.Team, registry.agents["random"].create()), 8)


def report_of(table, faults=(), held=("BLUE",), reviewed=None, **figures):
    turns = (
        cc.TurnReview(turn, "mistake", **figures) if at in faults else cc.TurnReview(turn, "good")
        for at, turn in enumerate(table.history[:reviewed], 1)
    )
    return cc.Report.of(table, cc.Review(tuple(turns)), held)


def test_the_readers_mistakes_come_first_and_previous_retraces_next(table):
    report = report_of(table, (2, 3, 4, 7, 8))
    assert report.tour == (3, 7, 2, 4, 8)
    steps = [report.steps(number, touring=True) for number in report.tour]
    assert steps == [(None, 7), (3, 2), (7, 4), (2, 8), (4, None)]


def test_someone_who_comes_upon_a_rivals_mistake_is_still_led_to_their_own(table):
    report = report_of(table, (2, 3, 4, 7, 8))
    assert [report.steps(number).later for number in (1, 2, 4, 8, 9)] == [3, 3, 7, 3, 3]


def test_the_rivals_wait_until_all_of_the_readers_are_known(table):
    assert report_of(table, (2, 3, 4), reviewed=5).steps(3, touring=True) == (None, None)
    assert report_of(table, (2, 4)).tour == (2, 4)
    assert report_of(table, (2, 3, 4), held=(), reviewed=5).tour == (2, 3, 4)


@pytest.mark.parametrize(
    ("figures", "summary"),
    [
        ({}, "Every turn has been reviewed."),
        ({"loss": 0.2}, "The play favoured Basic."),
        ({"luck": 0.2}, "The dice favoured you."),
        (
            {"luck": 0.1, "loss": 0.9},
            "The dice favoured you, and the play favoured Basic: skill counted for more than luck.",
        ),
    ],
)
def test_the_summary_gives_a_verdict_only_on_what_was_measured(table, figures, summary):
    assert report_of(table, (1, 3), **figures).summary == summary


@pytest.mark.parametrize(
    ("chance", "note", "cost"),
    [
        (0.5, "", "It cut your winning chance from 62% to 50%."),
        (0.95, "", "It lost 12 percentage points of winning chance."),
        (None, "", "It lost 12 percentage points of winning chance."),
        (None, "No chances.", "It lost 12 points of advantage, on a scale of 0 to 100."),
    ],
)
def test_a_cost_explains_its_unit(table, chance, note, cost):
    turn = table.history[0]
    judged = cc.TurnReview(turn, "mistake", 0.12, better=cc.Hint(turn.move, ""), chance=chance)
    assert cost in cc.Report.of(table, cc.Review((judged,), note), ["BLUE"]).remark(1)


@pytest.mark.parametrize(("loser", "ending"), [(BLUE, "You resigned."), (RED, "Basic resigned.")])
def test_a_resignation_is_told_and_can_be_played_on_from(table, loser, ending):
    assert report_of(table).ending == ""
    table.resign(loser)
    report = report_of(table)
    assert report.ending == ending
    last = cc.Study(table, 8, roll=2, names=report.names)
    assert last.view.status == f"{ending} To play on: you to play a 2."
    assert "resigned" not in last.back().view.status + last.after(last.view.moves[0]).view.status


def test_any_ending_that_the_board_does_not_show_is_told(table, registry):
    out_of_time = table.shown_with({}, cc.Outcome(BLUE, "time"))
    assert report_of(out_of_time).ending == "You win on time."
    assert report_of(blundered(registry)).ending == ""


@pytest.mark.parametrize(
    ("said", "retold"),
    [
        ("It fills g8 of BLUE's target.", "It fills g8 of your target."),
        ("It takes RED's pawn, but lets RED win.", "It takes Basic's pawn, but lets Basic win."),
        ("It stops BLUE from winning.", "It stops you from winning."),
        ("BLUE is one square from winning.", "You are one square from winning."),
        ("RED leads: BLUE needs a 6.", "Basic leads: you need a 6."),
        ("Look. BLUE keeps its shield.", "Look. Your side keeps its shield."),
        ("RED rolled 2, capturing a BLUE pawn.", "Basic rolled 2, capturing a blue pawn."),
    ],
)
def test_each_side_has_one_name(table, said, retold):
    assert report_of(table).names.retold(said) == retold


def test_two_sides_never_share_a_name(table):
    assert Names.of(table.shown_with({"RED": "you"}), ["BLUE"]).sides[RED] == "you (RED)"
    twins = Names.of(table.shown_with({"BLUE": "Basic"}))
    assert twins.retold("BLUE's lead") == "Basic (BLUE)'s lead"
