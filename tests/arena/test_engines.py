import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import creator_core as cc
from creator_core._plugins.user_engines import Listed, read_engines, write_engines
from creator_core.store import data_dir
from waiting import eventually

ENGINE = """
import json, os, subprocess, sys, time

fault = sys.argv[1]
if fault in ("parent", "silent"):
    # The file is free to lock once the child has gone.
    held = "import fcntl, time; f = open('child', 'w'); fcntl.flock(f, 2); print(); time.sleep(300)"
    subprocess.Popen([sys.executable, "-uc", held], stdout=subprocess.PIPE).stdout.readline()
    open("started", "w").close()
for line in sys.stdin:
    message = json.loads(line)
    with open("heard", "a") as log:
        log.write(line)
    if message["type"] != "turn":
        continue
    answer = json.dumps({"move": message["moves"][0], "mood": "fine"})
    match fault:
        case "crash": sys.exit(3)
        case "silent": time.sleep(300)
        case "illegal": answer = '{"move": "a1-b4"}'
        case "chatty": answer = "thinking..."
        case "list": answer = "[1]"
        case "bytes": os.write(1, b"\\xff\\xfe\\x1b\\n")
        case "flood":
            while True: os.write(1, b"x" * 4096)
    print("to standard error", file=sys.stderr)
    print(answer, flush=True)
"""
posix = pytest.mark.skipif(os.name == "nt", reason="it needs flock and signals")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my engine.py").write_text(ENGINE)


def engine(fault="none"):
    return f'cmd:"{sys.executable}" "my engine.py" {fault}'


def child_has_gone():
    import fcntl

    with Path("child").open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def first_turn(registry):
    classic = registry.variants["classic"]
    return cc.Turn(classic.start(registry.formations["shape_LINE"]), classic, 2)


def test_an_engine_hears_each_turn_in_plain_squares_and_then_the_end(arena, registry):
    options = "--games 2 --jobs 1 --formations shape_LINE --seconds 0.5"
    summary = arena(options, engine(), "basic")
    assert (summary["wins"], summary["forfeits"]) == ([0, 2], [0, 0])
    first, *_, last = heard = [json.loads(line) for line in Path("heard").read_text().splitlines()]
    position = cc.Position.parse(first["position"])
    legal = registry.variants["momentum"].legal_moves(position, first["roll"])
    assert first["moves"] == list(map(str, legal))
    assert (first["seconds"], first["team"], first["pawns"]["BLUE"][0]) == (0.5, "BLUE", "a1")
    assert first["targets"]["RED"] == list(map(str, position.formation.targets(cc.Team.RED)))
    assert (last["type"], last["team"], last["outcome"]["winner"]) == ("end", "RED", "BLUE")
    assert sum(message["type"] == "end" for message in heard) == 2


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("crash", "exited with status 3"),
        ("illegal", "illegal move a1-b4"),
        ("chatty", "answered 'thinking...'"),
        ("list", "answered '[1]'"),
        ("bytes", "\\x1b"),
        ("flood", "a line of over 64 kB"),
    ],
)
@pytest.mark.slow
def test_a_fault_forfeits_with_its_reason(arena, fault, reason):
    summary = arena("--games 2 --jobs 1", engine(fault), "basic")
    assert summary["forfeits"] == [2, 0]
    assert reason in summary["faults"][0]["reason"]


@posix
@pytest.mark.parametrize(("fault", "forfeits"), [("parent", 0), ("silent", 2)])
@pytest.mark.slow
def test_no_process_is_left_behind(arena, fault, forfeits):
    timeout = 2 if forfeits else 60
    options = f"--games 2 --jobs 1 --max-turns 4 --move-timeout {timeout}"
    assert arena(options, engine(fault), "basic")["forfeits"] == [forfeits, 0]
    eventually(child_has_gone)


@posix
def test_no_process_outlives_an_arena_that_is_killed():
    command = [sys.executable, "-m", "creator_core", "arena", engine("silent"), "basic", "--jobs=1"]
    with subprocess.Popen([*command, "--move-timeout=200"]) as process:
        eventually(Path("started").exists)
        assert not child_has_gone()
        process.kill()
    eventually(child_has_gone)


@posix
@pytest.mark.slow
@pytest.mark.parametrize("whole_family", [True, False], ids=["asleep", "suspended"])
def test_time_for_which_the_arena_was_stopped_is_no_agents_fault(whole_family):
    Path("bot.py").write_text(
        "import os, time\n"
        "class Bot:\n"
        "    def choose(self, turn):\n"
        "        open('worker', 'a').write(f'{os.getpid()} ')\n"
        "        time.sleep(0.3)\n"
        "        return turn.moves[0]\n"
    )
    options = ["--games=2", "--jobs=1", "--max-turns=4", "--move-timeout=2", "--json"]
    command = [sys.executable, "-m", "creator_core", "arena", "bot.py:Bot", "random", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        eventually(lambda: Path("worker").exists() and Path("worker").read_text())
        family = [process.pid, int(Path("worker").read_text().split()[0])][: 1 + whole_family]
        for which in signal.SIGSTOP, signal.SIGCONT:
            for pid in family:
                os.kill(pid, which)
            time.sleep(3 * (which == signal.SIGSTOP))
        summary = json.loads(process.communicate()[0])
    assert (summary["games"], summary["faults"]) == (2, [])


def test_a_runner_runs_only_the_commands_that_it_was_given(registry):
    turn = first_turn(registry)
    with cc.AgentRunner(1) as runner, pytest.raises(cc.AgentError, match="no agent 'cmd'"):
        runner.choose(engine(), turn).result()
    with pytest.raises(cc.UnknownIdError):
        registry.player(engine())
    assert not Path("heard").exists()
    with cc.AgentRunner(1, admitted=[engine()]) as runner:
        assert runner.choose(engine(), turn).result().move == turn.moves[0]


@pytest.mark.slow
def test_an_installed_engine_is_in_the_menus_and_runs_in_its_folder(command, monkeypatch, tmp_path):
    assert command("install", engine(), "--name", "My Bot").returncode == 0
    monkeypatch.chdir(tmp_path.parent)
    registry = cc.discover()
    assert "My Bot" in [opponent.name for opponent in registry.ladder()]
    turn = first_turn(registry)
    with cc.AgentRunner(1) as runner:
        assert runner.choose("my-bot", turn).result().move == turn.moves[0]
    assert command("uninstall", "my-bot").returncode == 0
    assert "my-bot" not in cc.discover().agents


def test_a_second_engine_never_replaces_the_first(command):
    first = Listed("My Bot", "node other.js", str(Path.cwd()))
    write_engines({"my-bot": first})
    refused = command("install", engine(), "--name", "my bot")
    assert (refused.returncode, "creator uninstall my-bot" in refused.stderr) == (2, True)
    assert read_engines() == {"my-bot": first}


@pytest.mark.parametrize(
    ("fault", "name", "reason"), [("crash", "Bot", "status 3"), ("none", "Basic", "another --name")]
)
def test_an_engine_that_fails_or_takes_a_name_is_not_installed(command, fault, name, reason):
    result = command("install", engine(fault), "--name", name)
    assert (result.returncode, reason in result.stderr) == (2, True)
    assert not (data_dir() / "engines.json").exists()


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.slow
def test_the_example_in_javascript_beats_a_random_player(arena, root):
    example = f'cmd:node "{root / "examples/engine_js/greedy.mjs"}"'
    assert arena("--games 2 --jobs 1", example, "random")["wins"] == [2, 0]
