"""What a review says, and the order in which it leads through the mistakes."""

import pytest

import creator_core as cc
from coached import LINE, blundered
from creator_core._table.names import Names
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
        ({"loss": 0.2}, "Basic played better."),
        ({"luck": 0.2}, "You had the luckier rolls."),
        (
            {"luck": 0.1, "loss": 0.9},
            "You had the luckier rolls. Basic played better. Skill counted for more than luck.",
        ),
    ],
)
def test_the_summary_gives_a_verdict_only_on_what_was_measured(table, figures, summary):
    assert report_of(table, (1, 3), **figures).summary == summary


@pytest.mark.parametrize(
    ("chance", "note", "cost"),
    [
        (0.5, "", "It cut your chance of winning from 62% to 50%."),
        (0.95, "", "In 100 games, it would cost about 12 wins."),
        (None, "", "In 100 games, it would cost about 12 wins."),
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
    assert last.view.status == f"{ending} You can still try moves here. You have a 2 to play."
    assert "resigned" not in last.back().view.status + last.after(last.view.moves[0]).view.status


def test_any_ending_that_the_board_does_not_show_is_told(table, registry):
    out_of_time = table.shown_with({}, cc.Outcome(BLUE, "time"))
    assert report_of(out_of_time).ending == "You win on time."
    assert report_of(blundered(registry)).ending == ""


TAKES = (
    cc.tr("{side} takes {rival}'s pawn.", side=BLUE, rival=RED)
    .or_to(BLUE, cc.tr("You take {rival}'s pawn.", rival=RED))
    .or_to(RED, cc.tr("{side} takes your pawn.", side=BLUE))
)


@pytest.mark.parametrize(
    ("held", "retold"),
    [
        ([BLUE], "You take Bob's pawn."),
        ([RED], "Ann takes your pawn."),
        ([], "Ann takes Bob's pawn."),
        ([BLUE, RED], "Ann takes Bob's pawn."),
    ],
)
def test_a_sentence_is_put_to_its_reader_however_deep_it_lies(held, retold):
    names = Names.of(
        cc.Table(LINE, cc.Variant(), *(cc.Player(name=n) for n in ("Ann", "Bob"))), held
    )
    nested = names.retold(cc.joined(["RED is plain.", cc.as_sentence(TAKES)]))
    assert isinstance(nested, cc.Message)
    assert nested == names.retold(nested) == f"RED is plain. {retold}"


def test_you_is_never_put_into_a_frame(table):
    assert report_of(table).names.retold(cc.tr("{side} wins.", side=BLUE)) == "BLUE wins."


def test_a_remark_explains_one_thing_and_says_what_to_draw(table):
    turn = table.history[1]
    better = cc.Hint(cc.Move.parse("a15-a14"), "It is sound.")
    drawback = cc.Hint(turn.move, TAKES, rival=cc.Move.parse("a2-a3"))
    for given, words in (drawback, "You take Basic's pawn. Better was a15-a14."), (None, "sound."):
        report = report_of(table, (2,), better=better, drawback=given)
        assert report.remark(2).startswith("Turn 2: Basic's mistake")
        assert report.remark(2).endswith(words)
        assert (report.explained(2), report.explained(1)) == (given or better, None)


def test_two_sides_never_share_a_name(table):
    assert Names.of(table.shown_with({"RED": "you"}), ["BLUE"]).sides[RED] == "you (RED)"
    twins = Names.of(table.shown_with({"BLUE": "Basic"}))
    assert twins.retold(cc.tr("{side} leads.", side=BLUE)) == "Basic (BLUE) leads."


def test_a_comment_keeps_the_played_move_and_the_better_one_apart(table):
    report = report_of(table, (2,), better=cc.Hint(cc.Move.parse("a15-a14"), "It is sound."))
    grading, _, better = report.comment(2)
    assert grading == f"{table.history[1].move} was a mistake (?)."
    assert better == "Better was a15-a14. It is sound."
    assert report.comment(1) == (f"{table.history[0].move} was a good move.", "", "")
    assert report.comment(99) == ("", "", "")
