"""No agent ever runs on another's modules."""

import json
import sys
import threading
from pathlib import Path

import attrs
import pytest

import creator_core as cc
from creator_arena.entrants import Entrant
from creator_arena.processes import Processes
from creator_arena.referee import GameJob
from creator_arena.settings import Settings
from creator_core.testing import CheckError, check_agent

# Every way to reach a neighbour. It raises if one of them leads to somebody else's.
BOT = """
import importlib, os, pickle, sys
import helper
from helper import only_{who}
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "vendor"))

class Bot:
    def choose(self, turn):
        import lazy, kit.part, loose.part, vendored
        pickled = pickle.loads(b"chelper\\nWHO\\n.")
        found = helper, lazy, kit.part, loose.part, vendored, importlib.import_module("named")
        assert {{pickled, *(each.WHO for each in found)}} == {{"{who}"}}
        return turn.moves[0]

    def finish(self, ending):
        import last
        assert last.WHO == "{who}"
"""
NEIGHBOURS = "helper lazy named last kit/__init__ kit/part loose/part vendor/vendored"

STATEFUL = """
import state

class Bot:
    def __init__(self, net=""): ...

    def choose(self, turn):
        assert state.sides.setdefault(id(state), turn.team) is turn.team
        return turn.moves[0]

    def finish(self, ending):
        state.sides.clear()
"""
QUICK = "--games 2 --max-turns 4 --jobs 1"
BOTH = "ann/bot.py:Bot", "bob/bot.py:Bot"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


@pytest.fixture(autouse=True)
def submissions(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for who in "ann", "bob":
        write(f"{who}/bot.py", BOT.format(who=who))
        for name in NEIGHBOURS.split():
            write(f"{who}/{name}.py", f"WHO = only_{who} = {who!r}")
    write("one/bot.py", STATEFUL)
    write("one/other.py", STATEFUL)
    write("one/state.py", "sides = {}")


def first_turns(registry):
    table = cc.Table(registry.formations["shape_LINE"], cc.Variant(), dice=cc.SeededDice(1))
    for _ in range(4):
        table.roll()
        yield (turn := table.turn())
        table.play(turn.moves[0])


def test_each_entrant_imports_its_own_neighbours(arena, monkeypatch, install_plugin):
    # As under `python -m creator_core` in Ann's folder; and a plugin has the name too.
    monkeypatch.syspath_prepend("ann")
    install_plugin("namesake", "creator_agents = cc.hookimpl(lambda: [])", module="lazy")
    summary = arena(QUICK, *BOTH)
    assert (summary["unfinished"], summary["faults"]) == (2, [])
    assert "helper" not in sys.modules


@pytest.mark.slow
def test_so_it_does_on_a_cluster(arena):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        summary = arena("--games 8 --max-turns 4 --scheduler", cluster.scheduler_address, *BOTH)
    assert (summary["unfinished"], summary["faults"]) == (8, [])


@pytest.mark.slow
@pytest.mark.parametrize("rival", ["one/bot.py:Bot", "one/bot.py:Bot:net=2", "one/other.py:Bot"])
def test_entrants_from_one_folder_share_no_state(arena, rival):
    assert arena(QUICK, "one/bot.py:Bot", rival)["faults"] == []


@pytest.mark.slow
def test_nor_does_an_installed_agent_with_itself(arena, install_plugin):
    spec = "creator_agents = cc.hookimpl(lambda: [cc.AgentSpec('bot', 'Bot', Bot)])"
    install_plugin("stateful", STATEFUL.replace("import state", "class state: sides = {}") + spec)
    assert arena(QUICK, "bot", "bot")["faults"] == []


@pytest.mark.slow
def test_what_an_entrant_does_to_its_process_reaches_nobody(arena):
    meddling = "import os, creator_core as cc\nos.chdir('ann')\ncc.Table.play = None\n"
    write("one/bot.py", meddling + STATEFUL)
    assert arena(QUICK, "one/bot.py:Bot", "bob/bot.py:Bot")["faults"] == []


@pytest.mark.slow
def test_a_file_that_ends_its_process_is_refused_by_name(command):
    write("quits.py", "import os; os._exit(7)")
    refused = command("arena", "quits.py:Bot", "basic")
    assert "quits.py:Bot cannot be loaded: it exited with status 7" in refused.stderr


@pytest.mark.parametrize(
    "names", [BOTH, pytest.param(["one/bot.py:Bot"] * 2, marks=pytest.mark.slow)]
)
def test_two_seats_of_a_frontend_share_nothing(registry, names):
    registry.admitting(*names)
    with cc.AgentRunner(1, admitted=names) as runner:
        for number, turn in enumerate(first_turns(registry)):
            assert runner.choose(names[number % 2], turn).result().move == turn.moves[0]


def test_a_script_can_load_both_and_keeps_its_own_modules(registry, monkeypatch):
    monkeypatch.setitem(sys.modules, "helper", own := type(sys)("helper"))
    path, admitted = list(sys.path), registry.admitting(*BOTH)
    agents = [admitted.opponent(name).create() for name in BOTH]
    for number, turn in enumerate(first_turns(registry)):
        assert agents[number % 2].choose(turn) == turn.moves[0]
    assert (sys.modules["helper"], sys.path, "kit.part" in sys.modules) == (own, path, False)


def test_the_kit_checks_each_on_its_own_modules_even_after_one_hangs(registry, monkeypatch):
    monkeypatch.setattr(sys, "released", released := threading.Event(), raising=False)
    write("ann/hangs.py", "import helper, sys\nclass Bot: choose = lambda *_: sys.released.wait()")
    agents = registry.admitting("ann/hangs.py:Bot", *BOTH).agents
    games = {"variants": [cc.Variant()], "formations": [registry.formations["shape_LINE"]]}
    with pytest.raises(CheckError, match="took longer"):
        check_agent(agents["ann/hangs.py:Bot"], timeout=0.2, **games)
    for name in BOTH:
        check_agent(agents[name], **games)
    released.set()


def test_a_neighbour_hides_nothing_of_the_standard_library(registry, monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    write("one/colorsys.py", "1 / 0")
    write("one/bot.py", "from colorsys import rgb_to_hsv\n" + STATEFUL)
    assert "one/bot.py:Bot" in registry.admitting("one/bot.py:Bot").agents


@pytest.mark.slow
def test_built_ins_play_the_same_games_together_as_apart(arena, records, tmp_path, monkeypatch):
    line = "learning advanced:level=2 published-learning --games 6 --max-turns 60 --learn --out"
    arena(line, "together")
    monkeypatch.setattr("creator_arena.processes._BUILT_IN", ())
    arena(line, "apart")
    assert records(tmp_path / "together") == records(tmp_path / "apart")


@pytest.mark.slow
def test_an_entrant_is_loaded_once_for_all_its_games(registry):
    write("one/bot.py", "open('loads', 'a').write('.')\n" + STATEFUL)
    names, line = ("one/bot.py:Bot", "basic", "random"), registry.formations["shape_LINE"]
    processes, entrants = Processes(registry, 1), tuple(map(Entrant, names))
    processes.try_out(0, entrants[0], 60, keeps_log=False)
    for game in Settings(entrants, "classic", (line,), 12, 0, 4, 10).schedule():
        assert not processes.play(GameJob(game)).result.faults
    processes.close()
    assert Path("loads").read_text() == "."


def as_version_1(folder):
    """And with its last game still to play."""
    run = json.loads((folder / "run.json").read_text())
    (folder / "run.json").write_text(json.dumps({**run, "version": 1}))
    (folder / "games/000002.json").unlink()


@pytest.mark.slow
def test_a_run_that_may_have_shared_modules_is_left_alone(arena, creator, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.glob("run/**/*.*")}

    assert arena(f"{QUICK} --out run", *BOTH) == arena(f"{QUICK} --out run", *BOTH)
    as_version_1(tmp_path / "run")
    before, refused = files(), creator("arena", *BOTH, *QUICK.split(), "--out", "run", cwd=tmp_path)
    assert (refused.returncode, files()) == (2, before)
    assert "ann/bot.py:Bot and bob/bot.py:Bot shared their modules" in refused.stderr


@pytest.mark.slow
def test_an_old_run_with_one_file_resumes(arena, tmp_path):
    arena(f"{QUICK} --out run", BOTH[0], "basic")
    as_version_1(tmp_path / "run")
    assert arena(f"{QUICK} --out run", BOTH[0], "basic")["games"] == 2


def test_files_and_plugins_bring_modules_but_engines_do_not(bots):
    engine = "cmd:node bot.js"
    registry = cc.discover().admitting(engine, check=False)
    agents = registry.agents.including({"kept": registry.agents[engine]}, "user_engines")
    processes = Processes(attrs.evolve(registry, agents=agents), 1)
    names = BOTH[0], "wanderer", "advanced:level=2", "published-basic", engine, "kept"
    assert [n for n in names if processes.brings_modules(Entrant(n))] == [BOTH[0], "wanderer"]
