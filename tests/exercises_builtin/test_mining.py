import json
import random
import sys

import attrs
import numpy as np
import pytest

import creator_core as cc
import setups
from creator_core.arrays import Kernel
from creator_exercises_builtin.mining import player
from creator_exercises_builtin.mining.cast import Cast
from creator_exercises_builtin.mining.claims import Claim
from creator_exercises_builtin.mining.collection import figures, selected
from creator_exercises_builtin.mining.command import main
from creator_exercises_builtin.mining.easy import _block
from creator_exercises_builtin.mining.effects import Effect
from creator_exercises_builtin.mining.finds import Find, Rival
from creator_exercises_builtin.mining.labels import difficulty_of
from creator_exercises_builtin.mining.playouts import Comparison, compare, play_out
from creator_exercises_builtin.mining.themes import theme_of
from creator_exercises_builtin.puzzles import THEMES, read_facts, read_puzzles

# BLUE's target is f8 to j8, and RED's is f9 to j9.
LINE = cc.Formation.parse("line:Line:11111")
BORNE_OUT, NOT_BORNE_OUT = Comparison(0.1, 0.02, 600, 0), Comparison(0.0, 0.02, 600, 0)


@pytest.fixture
def momentum(registry):
    return registry.variants["momentum"]


def position(blue, red, **fields):
    masks = (cc.mask_of(map(cc.Square.parse, squares.split())) for squares in (blue, red))
    return cc.Position(LINE, *masks, **fields)


def moves(text):
    return [cc.Move.parse(move) for move in text.split()]


def chosen(variant, start, roll):
    kernel, taste = Kernel(variant), player.tastes(np.random.default_rng(0), 1)
    return player.choose(kernel, kernel.pack([start]), np.array([roll]), taste).listed()[0]


def find(name, *played, basic_solved=0):
    rivals = [Rival("a1-a2", 0.4, each) for each in played]
    return Find(name, "momentum", 3, ["b1-b2"], 0.6, rivals, "a1-a2", basic_solved, [0] * 7)


@pytest.mark.parametrize("variant_id", ["classic", "momentum"])
def test_the_play_out_player_makes_only_legal_moves(registry, variant_id):
    variant, rng = registry.variants[variant_id], np.random.default_rng(1)
    kernel = Kernel(variant)
    positions = kernel.pack([variant.start(each) for each in registry.formations.values()])
    for _ in range(100):
        rolls = rng.choice(cc.ROLLS, len(positions))
        played = player.choose(kernel, positions, rolls, player.tastes(rng, len(positions)))
        assert kernel.allows(positions, played)[rolls - 1, played.at].all()
        positions = kernel.apply(positions, played)
        positions = positions.take((~kernel.outcomes(positions)[0]).nonzero()[0])


def test_the_play_out_player_wins_rather_than_defends(momentum):
    start = position("f8 g8 h8 i8 j6 f11", "f9 g9 h9 i9 j12")
    assert str(chosen(momentum, start, 2)) == "j6-j8"


def test_the_play_out_player_passes_without_a_move(momentum):
    assert chosen(momentum, position("", "a16"), 6) is None


@pytest.mark.slow
def test_the_play_out_player_beats_basic(registry, momentum):
    class PlayOut:
        def choose(self, turn):
            return chosen(momentum, turn.position, turn.roll)

    wins = 0
    for seed, formation in enumerate(registry.formations.values()):
        team = list(cc.Team)[seed % 2]
        table = cc.Table(formation, momentum, dice=cc.SeededDice(seed), seed=seed)
        setups.play_out(table, {team: PlayOut(), team.opponent: registry.agents["basic"].create()})
        wins += table.outcome.winner is team
    assert wins > 0.6 * len(registry.formations)


@pytest.fixture
def race(momentum):
    """RED wins with any roll, unless BLUE captures on j10."""
    return cc.Turn(position("f8 g8 h8 i8 m10 a1 l4", "f9 g9 h9 i9 j10"), momentum, 3)


def test_play_outs_confirm_a_true_claim_and_reject_a_false_one(race):
    results = play_out(race, moves("m10-j10 a1-a2"), seed=1, games=100)
    assert not results[1].any()
    assert compare(results)[0].confirms
    assert not compare(results[::-1])[0].confirms


def test_every_move_is_played_out_on_the_same_dice(momentum):
    turn = cc.Turn(momentum.start(LINE), momentum, 6)
    first, other, again = play_out(turn, moves("h2-h8 a1-a3 h2-h8"), seed=1, games=50)
    assert 0 < first.mean() < 1
    assert (first == again).all()
    assert (first != other).any()


def test_an_unfinished_play_out_is_no_result(race):
    results = play_out(race, moves("m10-j10 a1-a2"), seed=1, games=20, longest=2)
    assert np.isnan(results[0]).all()
    [comparison] = compare(results)
    assert (comparison.unfinished, comparison.confirms) == (20, False)
    [comparison] = compare(np.array([[1, 1, np.nan, 1], [0, 0, 1, np.nan]]))
    assert (comparison.lead, comparison.unfinished) == (1, 2)


@pytest.mark.parametrize(
    "flaw", [{"lead": 0.03, "standard_error": 0.001}, {"standard_error": 0.06}, {"unfinished": 31}]
)
def test_a_lead_that_is_small_or_doubtful_or_often_unfinished_confirms_nothing(flaw):
    assert BORNE_OUT.confirms
    assert not attrs.evolve(BORNE_OUT, **flaw).confirms


@pytest.mark.parametrize(
    ("chances", "is_clear"),
    [
        ((0.6, 0.58, 0.54, 0.51), True),
        ((0.6, 0.58, 0.54, 0.53), False),
        ((0.6, 0.58, 0.56, 0.51), False),
        ((0.15, 0.13, 0.09, 0.05), False),
    ],
    ids=["clear", "close rival", "near miss", "lost anyway"],
)
def test_a_claim_needs_its_margins(chances, is_clear):
    claim = Claim(dict(zip(moves("h2-h8 b2-h8 n2-h8 a1-a3"), chances, strict=True)))
    assert claim.solutions == moves("h2-h8 b2-h8")
    assert claim.is_clear == is_clear


def test_an_easy_claim_may_have_solutions_on_several_squares():
    chances = dict(zip(moves("h2-h8 g2-g8 b2-h8 a1-a3"), (0.6, 0.58, 0.54, 0.51), strict=True))
    assert not Claim(chances).is_clear
    assert Claim(chances, most_squares=2).is_clear
    assert Claim(chances, most_squares=2).rivals == moves("a1-a3")


def test_only_confirmed_finds_are_shipped_and_few_obvious_ones():
    hard = [find(name, BORNE_OUT) for name in "abc"]
    obvious = [find(name, BORNE_OUT, basic_solved=1) for name in "de"]
    rejected = [find("f", NOT_BORNE_OUT), find("g", BORNE_OUT, NOT_BORNE_OUT)]
    finds = [*obvious, *hard, *rejected, hard[0]]
    assert selected(finds) == [obvious[0], *hard]
    run = figures(finds)
    assert (run["found"], run["rejected_by_playouts"], run["shipped"]) == (8, 2, 4)
    assert (run["mean_lead_claimed"], run["mean_lead_in_playouts"]) == (0.2, 0.0875)


@pytest.mark.parametrize(
    ("blue", "red", "solution_and_tempting", "theme"),
    [
        ("f8 g8 h8 i8 j5", "a16", "j5-j8 j5-j6", "Win in one"),
        ("f8 m10 h5", "f9 g9 h9 i9 j10", "m10-j10 h5-h8", "Stop the win"),
        ("f8 g8 h8 i5 j4", "a16", "i5-i8 j4-j5", "Threaten to win"),
        ("f8 h5", "h8", "h5-h8 f8-h8", "The right pawn"),
        ("f5 j5", "j13", "f5-f8 j5-j8", "Out of reach"),
        ("f5 j5", "j13", "j5-j8 f5-f8", "Keep building"),
        ("f5 j5", "j8", "j5-j8 f5-f8", "Capture and fill"),
        ("f8 j6", "j9", "j6-j9 j6-j7", "Take the lead"),
        ("j6", "j9", "j6-j9 j6-j7", "Break the shield"),
        ("f8 g8 j6", "j9", "j6-j9 j6-j7", "Knock it off"),
        ("f8 c12", "f12", "c12-f12 c12-c11", "Remove the attacker"),
        ("f8 a14", "a16", "a14-a16 a14-a13", "Send it home"),
        ("a1", "a16", "a1-c3 a1-a2", "Quiet move"),
    ],
)
def test_themes(momentum, blue, red, solution_and_tempting, theme):
    effects = (Effect(momentum, position(blue, red), move) for move in moves(solution_and_tempting))
    assert THEMES[theme_of(*effects)] == theme


def test_difficulty_rises_with_each_level_that_fails():
    assert difficulty_of([4, 5, 6, 8, 9, 12, 12]) == 1
    assert difficulty_of([0, 4, 1, 3, 5, 7, 11]) == 4
    assert difficulty_of([0] * 7) == 8


@pytest.mark.parametrize("plugin", ["ai_advanced", "arena", "variants_builtin", "patterns_builtin"])
def test_a_missing_plugin_is_named(plugin):
    with pytest.raises(cc.CreatorError, match=f"missing: {plugin}"):
        Cast.of(cc.discover(disable=[plugin]))


def test_missing_numpy_is_explained(monkeypatch, capsys, tmp_path):
    for name in [name for name in sys.modules if ".mining." in name]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert main(["--seed=1", "--games=1", f"--out={tmp_path / 'out.json'}"]) == 1
    assert "needs numpy" in capsys.readouterr().err


@pytest.mark.slow
def test_a_seed_gives_the_same_file_whatever_the_number_of_workers(tmp_path):
    def mined(seed, jobs):
        out = tmp_path / f"{seed}-{jobs}.json"
        assert main([f"--seed={seed}", "--games=3", f"--jobs={jobs}", f"--out={out}"]) == 0
        return out

    alone = mined(seed=1, jobs=1)
    assert alone.read_bytes() == mined(seed=1, jobs=2).read_bytes()
    assert len(read_puzzles(alone)) == read_facts(alone)["runs"][0]["shipped"] > 0
    assert read_puzzles(alone) != read_puzzles(mined(seed=2, jobs=1))


@pytest.mark.slow
def test_a_block_is_found_though_the_coach_s_best_few_moves_are_all_blocks(registry):
    cast, puzzle = Cast.of(registry), registry.exercises["puzzle-62e67139"]
    variant, task = registry.variants[puzzle.variant], puzzle.tasks[0]
    turn = cc.Turn(puzzle.start, variant, task.roll, rng=random.Random(1))
    assert {str(each.move) for each in cast.coach.rank(turn)} < set(task.solutions)
    assert set(_block(cast, turn).solutions) == set(task.solutions)


@pytest.mark.slow
def test_an_easy_run_adds_the_shipped_puzzles_to_a_file_and_removes_none(tmp_path):
    out, shipped = tmp_path / "puzzles.json", read_facts()
    out.write_text(json.dumps({**shipped, "puzzles": shipped["puzzles"][:1]}))
    assert main(["--seed=1", "--games=1", "--kind=easy", f"--out={out}"]) == 0
    first, *added = read_facts(out)["puzzles"]
    assert first == shipped["puzzles"][0]
    assert added[-1]["theme"] == "win"
    assert all(each in shipped["puzzles"] for each in added)
