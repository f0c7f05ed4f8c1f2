import ast
import importlib
import itertools
import tomllib
from pathlib import Path

import pytest

import creator_arena
import creator_core as cc
from creator_core.testing import check_agent, check_formation
from projects import install_project

EXAMPLES = Path(__file__).parent.parent / "examples"


@pytest.fixture
def installed(tmp_path, monkeypatch):
    for project in EXAMPLES.glob("*/pyproject.toml"):
        install_project(project.parent, tmp_path / "site", monkeypatch)
    registry = cc.discover()
    assert not registry.problems
    return registry


@pytest.fixture
def postcards(installed, registry):
    added = [each for id, each in installed.formations.items() if id not in registry.formations]
    assert len(added) == 10
    return added


def winner(formation, variant, blue, red, seed):
    table = cc.Table(formation, variant, dice=cc.SeededDice(seed), seed=seed)
    while table.outcome is None and len(table.history) < 400:
        table.roll()
        if table.pending_roll is not None:
            turn = table.turn()
            table.play((blue if turn.team is cc.Team.BLUE else red).create().choose(turn))
    return table.outcome and table.outcome.winner


@pytest.mark.parametrize("name", ["monte_carlo", "postcards", "self_play"])
def test_an_example_needs_only_public_names(name):
    project = tomllib.loads((EXAMPLES / name / "pyproject.toml").read_text(encoding="utf-8"))
    assert "dependencies" not in project["project"]
    modules, used = set(), set()
    for file in (EXAMPLES / name / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            match node:
                case ast.Import(names=aliases):
                    modules |= {alias.name for alias in aliases}
                case ast.ImportFrom(module=module):
                    modules.add(module)
                case ast.Attribute(value=ast.Name(id="cc"), attr=attribute):
                    used.add(attribute)
    ours = {module for module in modules if module.startswith("creator")}
    assert {"creator_core"} <= ours <= {"creator_core", "creator_rl", "creator_arena"}
    assert used <= set(cc.__all__)


def test_there_are_ten_new_postcards(postcards, registry):
    targets = {formation.targets(cc.Team.BLUE) for formation in postcards}
    assert len(targets) == len({formation.name for formation in postcards}) == 10
    assert not targets & {old.targets(cc.Team.BLUE) for old in registry.formations.values()}
    for formation in postcards:
        check_formation(formation)
        assert not formation.shared


def test_every_postcard_finishes_between_basic_players(postcards, registry):
    basic, classic = registry.agents["basic"], registry.variants["classic"]
    for formation, seed in itertools.product(postcards, range(3)):
        assert winner(formation, classic, basic, basic, seed), (formation.id, seed)


@pytest.mark.slow
def test_monte_carlo_passes_the_test_kit(installed):
    check_agent(installed.agents["monte-carlo"], formations=[installed.formations["shape_CROSS"]])


@pytest.mark.parametrize(("seconds", "plays_out"), [(None, True), (0, False)])
def test_monte_carlo_stops_when_its_time_is_up(installed, monkeypatch, seconds, plays_out):
    playouts = []
    monkeypatch.setattr(
        "monte_carlo.agent.play_out", lambda variant, start, *_: playouts.append(start) or start
    )
    classic = installed.variants["classic"]
    turn = cc.Turn(classic.start(installed.formations["shape_LINE"]), classic, 3, seconds=seconds)
    assert installed.agents["monte-carlo"].create().choose(turn) in turn.moves
    assert bool(playouts) == plays_out


def test_monte_carlo_beats_a_random_player_from_either_side(installed):
    ours, random = installed.agents["monte-carlo"], installed.agents["random"]
    game = installed.formations["shape_LINE"], installed.variants["classic"]
    assert winner(*game, ours, random, seed=1) is cc.Team.BLUE
    assert winner(*game, random, ours, seed=1) is cc.Team.RED


def test_the_self_taught_player_passes_the_test_kit(installed):
    variants = [installed.variants[id] for id in ("classic", "momentum")]
    formations = [installed.formations["shape_CROSS"]]
    check_agent(installed.agents["self-play"], formations=formations, variants=variants)


@pytest.mark.slow
def test_self_play_learns_from_nothing_and_its_shipped_weights_beat_basic(installed, tmp_path):
    training = importlib.import_module("self_play.train")
    training.train(tmp_path / "early.json", rounds=4, seed=2, report_every=100)
    early = f"{training.policy.__file__}:Player:weights={tmp_path / 'early.json'}"
    assert creator_arena.play(early, "random", games=10, jobs=1)["wins"] == [10, 0]
    assert creator_arena.play("self-play", "basic", games=106, jobs=1)["wins"][0] >= 0.6 * 106
