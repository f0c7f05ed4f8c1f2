import importlib
import json

import pytest

import creator_core as cc
from coached import blundered, decided
from creator_ai_advanced.analysis import Ratings
from creator_ai_advanced.coach import command
from creator_ai_advanced.coach.analyst import Coach
from creator_ai_advanced.coach.variety import unalike
from creator_core._cli.main import main
from interrupts import STALL, ctrl_c_during_stall
from setups import play_out, position

TRIO = cc.Formation.from_grid("trio", "Trio", [[1, 1, 1]])  # BLUE: g8 to i8. RED: g9 to i9.


@pytest.fixture
def momentum(registry):
    return registry.variants["momentum"]


def test_a_missed_win_is_never_good_and_luck_evens_out(momentum):
    before = position("g8 h8 i4 a1", "g9 h9 i10 p16", TRIO)
    idle, win = cc.Move.parse("a1-a2"), cc.Move.parse("i4-i8")
    by_roll = {
        roll: Coach().review_turn(cc.PlayedTurn.play(momentum, before, roll, idle), momentum)
        for roll in cc.ROLLS
    }
    assert (by_roll[4].grade, by_roll[4].better.move) == ("blunder", win)
    assert by_roll[1].luck < 0 < by_roll[4].luck
    assert sum(each.luck for each in by_roll.values()) == pytest.approx(0, abs=1e-6)
    won = Coach().review_turn(cc.PlayedTurn.play(momentum, before, 4, win), momentum)
    assert (won.grade, won.loss, won.better, won.chance) == ("good", 0, None, 1)
    assert Coach().hint(cc.Turn(before, momentum, 4)) == cc.Hint(
        win, "It wins the game.", squares=[win.destination]
    )


def test_chances_are_for_the_right_side(momentum):
    ahead = position("a1 b1 c1", "g9 h9 i10 i11", TRIO)
    for team in cc.Team:
        chances = Coach().chances(cc.Question(ahead.replace(to_move=team), momentum))
        assert 0.9 < chances.red < 1
        assert chances.blue + chances.red == pytest.approx(1)


def test_another_way_to_win_is_seen_a_turn_ahead_and_gets_no_chances():
    class Corner(cc.Variant):
        name = "Corner"

        def outcome(self, position):
            return cc.Outcome(cc.Team.RED, "corner") if position.red_mask & 1 else None

    # RED reaches a1 with any roll, unless BLUE captures on b2.
    variant, before = Corner(), position("b5 g7 h7", "b2 g14 h14 i14 j14", TRIO)
    capture, fill = cc.Move.parse("b5-b2"), cc.Move.parse("g7-g8")
    rated = Ratings(variant, before, [3]).rated({3: [fill]})[3]
    assert [each.chance for each in rated if each.move == fill] == [0]
    assert Coach().hint(cc.Turn(before, variant, 3)).move == capture
    chances = Coach().chances(cc.Question(before, variant))
    assert chances.blue is None
    assert "under the Corner rules. This game can end in a way" in chances.sentence


def test_it_never_calls_a_match_endless_that_the_setup_screen_says_ends(registry):
    classic, without_chances = registry.variants["classic"], 0
    for formation in registry.formations.values():
        if registry.outlook(formation, classic, "human", "basic").verdict != "rarely ends":
            chances = Coach().chances(cc.Question(classic.start(formation), classic))
            assert "unlikely" not in chances.sentence, formation.id
            without_chances += "fails to defend" in chances.sentence
    assert without_chances == 3


def test_a_pass_has_luck_and_no_grade():
    class NoOnes(cc.Variant):
        def distances(self, roll):
            return range(2, roll + 1)

    variant, before = NoOnes(), position("g8 h8 i6", "g9 h9 i11", TRIO)
    passed = Coach().review_turn(cc.PlayedTurn(before, 1, None, variant.pass_turn(before)), variant)
    assert (passed.grade, passed.loss) == (None, 0)
    assert passed.luck < -0.5


@pytest.mark.parametrize(("variant", "endless"), [("momentum", False), ("classic", True)])
@pytest.mark.slow
def test_the_command(variant, endless, registry, creator, tmp_path):
    formation, dice = registry.formations["letter_A"], cc.SeededDice(3)
    table = cc.Table(formation, registry.variants[variant], dice=dice, seed=1)
    play_out(table, dict.fromkeys(cc.Team, registry.agents["random"].create()), max_turns=4)
    (path := tmp_path / "match.json").write_text(table.record().dumps())
    text = creator("review", path).stdout
    assert "The match is unfinished." in text
    assert ("unlikely ever to end" in text, "%" not in text) == (endless, endless)
    review = json.loads(creator("review", path, "--json").stdout)
    assert [turn["move"] for turn in review["turns"]] == [str(t.move) for t in table.history]
    assert {turn["chance"] is None for turn in review["turns"]} == {endless}
    assert sum(review["sides"]["RED"]["grades"].values()) == 2


def test_ctrl_c_does_not_wait_for_the_review(root, tmp_path, monkeypatch):
    (tmp_path / "stalling.py").write_text(STALL.format(folder=str(tmp_path)), "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    stall = importlib.import_module("stalling").stall
    monkeypatch.setattr(
        cc.AgentRunner, "review", lambda runner, who, _: runner.submit(who, stall, timeout=600)
    )
    with ctrl_c_during_stall(tmp_path):
        assert main(["review", str(root / "tests/core/data/match-v1.json")]) == 130


def test_ranked_moves_really_differ(registry, momentum):
    table = cc.Table(registry.formations["letter_A"], momentum, dice=cc.SeededDice(4), seed=1)
    play_out(table, dict.fromkeys(cc.Team, registry.agents["basic"].create()), max_turns=16)
    for played in table.history:
        turn = cc.Turn(played.before, momentum, played.roll)
        ranked = Coach().rank(turn)
        assert len({each.move.destination for each in ranked}) == len(ranked) == 4
        chances = [each.chance for each in ranked]
        assert chances == sorted(chances, reverse=True)
        [own] = (each for each in Coach().rank(turn, [played.move]) if each.move == played.move)
        assert own.chance == pytest.approx(Coach().review_turn(played, momentum).chance, abs=1e-4)


@pytest.mark.slow
def test_no_ranked_move_beats_the_reviews_better_one(registry, momentum):
    table = cc.Table(registry.formations["letter_A"], momentum, dice=cc.SeededDice(4), seed=1)
    play_out(table, dict.fromkeys(cc.Team, registry.agents["random"].create()), max_turns=30)
    faulted = [
        each for turn in table.history if (each := Coach().review_turn(turn, momentum)).better
    ]
    assert len(faulted) > 5
    for judged in faulted:
        played = judged.turn
        first = Coach().rank(cc.Turn(played.before, momentum, played.roll), [played.move])[0]
        assert first.chance == pytest.approx(judged.chance + judged.loss, abs=1e-4)


def test_the_command_prints_no_figure_that_the_analyst_did_not_give(registry):
    table = blundered(registry)
    review = cc.Review(tuple(cc.TurnReview(turn, "good") for turn in table.history))
    text = command._as_text(table, review, registry.analysts["coach"]).lower()
    assert "2 good" in text
    assert not [word for word in ("luck", "loss", "chance", "0.0", "favoured") if word in text]


def test_quiet_moves_of_one_pawn_or_to_one_place_are_one_idea():
    before = position("g2 h2 a1", "a16", TRIO)
    moves = list(
        map(cc.Move.parse, ["g2-g5", "g2-d5", "h2-h5", "h2-h8", "g2-g8", "h2-k5", "a1-a2"])
    )
    assert list(map(str, unalike(before, moves, 4))) == ["g2-g5", "h2-h8", "g2-g8", "h2-k5"]


@pytest.mark.parametrize(
    ("move", "grade"), [("p1-o1", "inaccuracy"), ("f10-a15", "mistake"), (None, "good")]
)
def test_a_leader_is_graded_by_wasted_turns(registry, momentum, move, grade):
    start = decided(registry).position
    before = start.replace(
        blue_mask=start.blue_mask ^ cc.mask_of(map(cc.Square.parse, ["p2", "j12"]))
    )
    chosen = cc.Move.parse(move) if move else Coach().hint(cc.Turn(before, momentum, 5)).move
    judged = Coach().review_turn(cc.PlayedTurn.play(momentum, before, 5, chosen), momentum)
    assert judged.loss < 0.01
    assert (judged.grade, judged.wasted >= 0.5, bool(judged.better)) == (grade, *[bool(move)] * 2)
