import csv
import json
import signal
import subprocess
import sys
import time

import pytest

import creator_core as cc
from creator_core._cli.main import main


def rolls(record):
    return [turn.split()[0] for turn in record["turns"]]


@pytest.mark.slow
def test_pairs_share_dice_and_do_not_depend_on_jobs(arena, bots, records, tmp_path, registry):
    line = "basic gambler --games 6 --formations shape_LINE,letter_A --seed 5"
    summary = arena(line, "--jobs", 1, "--out", tmp_path / "one")
    arena(line, "--jobs", 2, "--out", tmp_path / "two")
    games = records(tmp_path / "one")
    assert games == records(tmp_path / "two")
    assert [game["players"]["BLUE"]["agent"] for game in games] == ["basic", "gambler"] * 3
    assert rolls(games[0])[:12] == rolls(games[1])[:12] != rolls(games[4])[:12]
    assert games[0]["seed"] != games[1]["seed"]
    assert {id: row["games"] for id, row in summary["by_formation"].items()} == {
        "shape_LINE": 4,
        "letter_A": 2,
    }
    assert (summary["variant"], summary["wins"], summary["blue_wins"]) == ("momentum", [6, 0], 3)
    assert (summary["score"], summary["elo"], summary["elo_interval"][1]) == (1, None, None)
    replayed = cc.Record.load(tmp_path / "one/games/000002.json", registry.variants)
    assert replayed.match.winner is cc.Team.RED
    assert (tmp_path / "one/report.html").read_text().count("<svg") == 3


def test_a_name_is_never_a_spreadsheets_formula(arena, tmp_path, data_dir):
    (data_dir / "formations").mkdir(parents=True)
    (data_dir / "formations" / "=1+1.txt").write_text("#")
    arena("basic basic --games 2 --jobs 1 --max-turns 2 --formations =1+1", "--out", tmp_path / "o")
    rows = csv.DictReader((tmp_path / "o" / "games.csv").read_text().splitlines())
    assert [row["formation"] for row in rows] == ["'=1+1"] * 2


def test_unfinished_games_are_neither_draws_nor_wins(creator, tmp_path):
    done = creator("arena", "basic", "basic", "--games", 2, "--max-turns", 3, "--out", tmp_path)
    assert "No game finished within 3 turns" in done.stdout
    summary = json.loads((tmp_path / "summary.json").read_text())
    assert (summary["unfinished"], summary["draws"], summary["wins"]) == (2, 0, [0, 0])
    assert summary["score"] is summary["median_turns"] is summary["elo_interval"] is None


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        ("raises", "raised ZeroDivisionError"),
        ("illegal", "chose the illegal move a1-b4"),
        ("nothing", "returned None, which is not a Move"),
        ("exits", "exited with status 3"),
        ("dies", "exited with status 4"),
        ("spins", "took longer than 0.5 s"),
        ("late", "took longer than 0.5 s"),
        ("stillborn", "cannot be loaded: it raised ZeroDivisionError"),
    ],
)
@pytest.mark.slow
def test_a_failing_agent_forfeits(arena, bots, tmp_path, registry, bot, reason):
    summary = arena(f"basic {bot} --games 2 --jobs 1 --move-timeout 0.5", "--out", tmp_path)
    assert (summary["wins"], summary["forfeits"]) == ([2, 0], [0, 2])
    assert summary["median_turns"] is None
    assert f"{bot} {reason}" in (tmp_path / "games.csv").read_text()
    match = cc.Record.load(tmp_path / "games/000001.json", registry.variants).match
    assert match.outcome == cc.Outcome(cc.Team.BLUE, "forfeit")
    assert len(match.history) == (0 if bot == "stillborn" else 5)


@pytest.mark.slow
def test_hanging_after_the_game_does_not_change_who_forfeited(arena, bots):
    summary = arena("lingerer raises --games 2 --move-timeout 0.5")
    assert summary["forfeits"] == [0, 2]
    assert {fault["agent"] for fault in summary["faults"]} == {"lingerer", "raises"}


@pytest.mark.slow
def test_an_agent_reaches_neither_the_output_nor_the_dice(arena, bots, records, tmp_path):
    for bot in ("chatty", "wanderer"):
        arena(f"{bot} wanderer --games 2 --max-turns 30", "--out", tmp_path / bot)
    assert rolls(records(tmp_path / "chatty")[0]) == rolls(records(tmp_path / "wanderer")[0])


@pytest.mark.slow
def test_memory_lasts_one_game(creator, bots, data_dir):
    done = creator("arena", "diarist", "wanderer", "--games", 4, "--max-turns", 6, "--jobs", 1)
    assert done.stderr.splitlines() == ["diary 3 None"] * 4
    assert not data_dir.exists()


@pytest.mark.slow
def test_a_broken_variant_is_no_agents_forfeit(creator, bots):
    done = creator("arena", "wanderer", "wanderer", "--variant", "crumbling")
    assert done.returncode == 2
    assert "through no agent's fault: it raised RuntimeError: no rules" in done.stderr


@pytest.mark.slow
def test_a_round_robin_meets_everyone(arena, bots):
    summary = arena("basic raises wanderer --games 6 --formations shape_LINE")
    assert [row["wins"] for row in summary["pairings"]] == [[2, 0], [2, 0], [0, 2]]
    assert [row["score"] for row in summary["standings"]] == [1, 0, 0.5]


@pytest.mark.slow
def test_sprt_stops_at_the_same_game_whatever_the_jobs(arena, bots, records, tmp_path):
    line = "wanderer raises --games 200 --sprt 0 50"
    one, three = (arena(line, "--jobs", n, "--out", tmp_path / str(n)) for n in (1, 3))
    assert one["sprt"]["verdict"] == "H1"
    assert one["games"] == three["games"] == len(records(tmp_path / "3")) < 200


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
@pytest.mark.slow
def test_the_same_command_resumes(arena, records, tmp_path, stop):
    line, out = "basic basic --games 24 --jobs 1 --max-turns 40", tmp_path / "stopped"
    command = [sys.executable, "-m", "creator_core", "arena", *line.split(), "--out", out]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while not (out / "games/000002.json").exists() and process.poll() is None:
            time.sleep(0.005)
        process.send_signal(getattr(signal, stop))
    assert process.returncode in (130, -signal.SIGKILL)
    first = (out / "games/000001.json").stat().st_mtime_ns
    (out / "games/000002.json").write_text("{")
    resumed, whole = arena(line, "--out", out), arena(line, "--out", tmp_path / "whole")
    assert (out / "games/000001.json").stat().st_mtime_ns == first
    assert records(out) == records(tmp_path / "whole")
    assert resumed["by_formation"] == whole["by_formation"]
    rows = csv.DictReader((out / "games.csv").read_text().splitlines())
    assert [int(row["game"]) for row in rows] == list(range(1, 25))


@pytest.mark.slow
def test_other_settings_are_refused_with_the_difference(arena, creator, tmp_path):
    arena("basic basic --games 2 --max-turns 2", "--out", tmp_path)
    done = creator("arena", "basic", "basic", "--games", 2, "--max-turns", 3, "--out", tmp_path)
    assert done.returncode == 2
    assert "--max-turns was 2 and is now 3" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("basic", "two agents"),
        ("basic basik", "Did you mean basic"),
        ("basic basic --games 3", "must be even"),
        ("basic basic basic --games 4", "at least 6"),
        ("basic basic --jobs 0", "--jobs"),
        ("basic basic --max-turns 0", "--max-turns"),
        ("basic basic --move-timeout nan", "--move-timeout"),
        ("basic basic --load-timeout 0", "--load-timeout"),
        ("basic basic --rounds 0", "--rounds must be at least 1"),
        ("basic basic --rounds 1 --games 2", "not both"),
        ("ann=basic ann=random", "Two entrants are called ann"),
        ("=basic random", "lacks its name"),
        ("ann= random", "lacks its agent"),
        ("ann=basik random basic", "Did you mean basic"),
        ("ann=gone.py random basic", "There is no file"),
        ("--entrants no-such-folder basic", "no-such-folder cannot be read"),
        ("basic basic --formations ,", "--formations"),
        ("basic basic --sprt 50 0", "the lower first"),
        ("basic basic basic --sprt 0 50", "round robin"),
    ],
)
def test_bad_input_names_its_cause(capsys, line, cause):
    assert main(["arena", *line.split()]) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal")
def test_a_terminal_gets_a_progress_bar():
    pexpect = pytest.importorskip("pexpect")
    output = pexpect.run(f"{sys.executable} -m creator_core arena basic basic --games 2")
    assert b"0/2" in output


@pytest.mark.slow
def test_a_dask_cluster_plays_the_same_games(arena, bots, records, tmp_path):
    distributed = pytest.importorskip("distributed")
    line = "basic wanderer dies --games 6 --formations shape_LINE --max-turns 40"
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        summary = arena(line, "--scheduler", cluster.scheduler_address, "--out", tmp_path / "dask")
    arena(line, "--out", tmp_path / "local")
    assert summary["forfeits"] == [0, 0, 4]
    assert records(tmp_path / "dask") == records(tmp_path / "local")
