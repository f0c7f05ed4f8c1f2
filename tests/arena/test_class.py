"""A folder of submissions, from its files to its ranking."""

import csv
import json
import os
from collections import Counter
from pathlib import Path

import pytest

import creator_arena
import creator_core as cc
from creator_arena.entrants import Entrant, gather
from creator_arena.logs import log_names
from creator_arena.result import FORFEIT, UNFINISHED, Result
from creator_arena.settings import Settings
from creator_arena.summary import summarise
from creator_arena.tally import Tally
from creator_arena.transcript import Transcript
from creator_arena.wording import as_text
from setups import PAIR

BOT = "class Bot:\n    def choose(self, turn):\n        return turn.moves[0]\n"
MOODLE = "Ann Lee_120345_assignsubmission_file_"


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_folder_gives_each_submission_and_names_what_it_leaves_out():
    names = [f"{MOODLE}/bot.py", "bob/Bot.PY", "bob.py", "basic.py", "zo\u202ee.py", "eve/main.py"]
    names += ["late.zip", "__MACOSX/bot.py", "._bob.py", "run/run.json", "deep/er/bot.py"]
    write({f"subs/{name}": BOT for name in names})
    entrants, left_out = gather(["basic"], [Path("subs")], Path("subs/run"))
    assert [each.name for each in entrants] == ["basic", MOODLE, "basic.py", "bob", "bob.py", "zoe"]
    assert left_out == ["deep", "eve", "late.zip"]


@pytest.mark.parametrize(
    ("folder", "cause"), [("subs", "has no entrant"), ("subs/a.zip", "Unpack")]
)
def test_what_is_no_folder_of_submissions_is_refused(folder, cause):
    write({"subs/a.zip": ""})
    with pytest.raises(cc.CreatorError, match=cause):
        gather([], [Path(folder)], None)


def test_only_a_leading_name_is_a_name():
    write({"rate=3/bot.py": BOT})
    for text in "advanced:level=3", "cmd:node a.js --n=1", "runs/a=1/b.py", "rate=3/bot.py:Bot":
        assert Entrant.parse(text) == Entrant(text)
    assert Entrant.parse("Ann Lee=advanced:level=3") == Entrant("advanced:level=3", "Ann Lee")


@pytest.mark.parametrize(
    ("source", "chosen"),
    [
        ("class Other(Base): ...\nclass Bot(Base): ...", "Bot"),
        ("from creator_core import Agent\nclass Mine(Base): ...\nAlias = Mine", "Mine"),
        ("class Bot: ...", "Base"),
        ("class One(Base): ...\nclass Two(Base): ...", "several classes .*: One, Two"),
        ("del Base", "no class with a method choose"),
    ],
)
def test_a_files_class_is_bot_or_its_only_agent(registry, source, chosen):
    base = "class Base:\n    def choose(self, turn): return type(self).__name__"
    write({"base.py": base, "ann.py": f"from base import Base\n{source}"})
    if chosen.isidentifier():
        assert registry.admitting("ann.py").opponent("ann.py").create().choose(None) == chosen
    else:
        with pytest.raises(cc.AgentError, match=chosen):
            registry.admitting("ann.py")


def test_logs_have_names_that_every_disk_keeps_apart():
    names = log_names(["ann", "Ann", "../a:b", "x" * 300, "x" * 301])
    assert [Path(name).stem for name in names] == [
        "ann",
        "Ann-2",
        "_._a_b",
        "x" * 60,
        "x" * 60 + "-2",
    ]


def test_a_flood_leaves_its_end_and_spares_the_next_game():
    transcript = Transcript()
    os.write(transcript.input, b"." * 199_997 + b"end")
    assert transcript.take() == f"[183,616 bytes are left out]\n{'.' * 16_381}end"
    os.write(transcript.input, b"next")
    assert [transcript.take(), transcript.take()] == ["next", ""]
    transcript.close()


def summary_of(endings):
    """Of a, b and c. B or R is a win, = a draw, ? unfinished, and 0 a forfeit by both."""
    settings = Settings(tuple(map(Entrant, "abc")), "classic", (PAIR,), 12, 0, 9, 1)
    tally, times = Tally(settings), {team: Counter() for team in cc.Team}
    for game, mark in zip(settings.schedule(), endings, strict=False):
        winner = {"B": cc.Team.BLUE, "R": cc.Team.RED}.get(mark)
        ending = {"?": UNFINISHED, "0": FORFEIT}.get(mark, "formation")
        tally.add(game, Result(winner, ending, 9, times, {}))
    return summarise(tally)


def column(summary, key):
    return [line[key] for line in summary["ranking"]]


def test_no_point_comes_of_an_unfinished_game_or_a_double_forfeit():
    summary = summary_of("00R=B?")
    assert column(summary, "agent") == ["c", "b", "a"]
    assert column(summary, "points") == [1.5, 1, 0.5]
    assert column(summary, "score") == [0.5, 0.3333, 0.125]
    assert column(summary, "crosstable") == [[None, 0, 1.5], [1, None, 0], [0.5, 0, None]]
    assert (summary["draws"], summary["forfeits"]) == (1, [2, 2, 0])


def test_ties_are_broken_as_on_the_server():
    summary = summary_of("B===RR")
    assert (column(summary, "agent"), column(summary, "place")) == (["a", "c", "b"], [1, 2, 3])
    assert column(summary_of("======"), "place") == [1, 1, 1]
    level = summary_of("BB====")
    assert (column(level, "points"), column(level, "place")) == ([2, 2, 2], [1, 1, 3])
    assert "Sonneborn-Berger" in as_text(level)


def test_part_of_a_round_favours_nobody():
    summary = summary_of("======BRBR")
    assert column(summary, "points") == [2, 2, 2]
    assert "leaves out the last 4 games" in as_text(summary)
    assert "no ranking until a whole round of 6 games" in as_text(summary_of("BR"))


@pytest.mark.slow
def test_those_who_cannot_load_forfeit_by_name_and_the_rest_play(arena, registry):
    own = "import helpers, random, time\nprint(helpers.WHO, open('net').read(), random.Random)\n"
    write(
        {
            f"subs/{MOODLE}/bot.py": own + BOT,
            f"subs/{MOODLE}/helpers.py": "WHO = 'ann'",
            f"subs/{MOODLE}/net": "7",
            "subs/bob/bot.py": f"{own}time.sleep(1.2)\n{BOT}".replace("class Bot", "class Mine"),
            "subs/bob/helpers.py": "WHO = 'bob'",
            "subs/bob/net": "8",
            "subs/random.py": f"from random import Random\n{BOT.replace('[0]', '[9999]')}",
            "subs/typo.py": "class Bot(",
            "subs/quits.py": "import sys\nsys.exit(3)",
            "endless.py": "import time\nprint('training')\nwhile True: time.sleep(1)",
        }
    )
    line = "me=endless.py --entrants subs --rounds 1 --max-turns 4 --move-timeout 1"
    summary = arena(line, "--load-timeout", 4, "--out", "run")
    assert column(summary, "agent") == [MOODLE, "bob", "random", "me", "quits", "typo"]
    assert column(summary, "points") == [8, 8, 6, 0, 0, 0]
    assert (summary["unfinished"], summary["draws"], summary["forfeited"]) == (2, 0, 28)
    faults = {fault["agent"]: (fault["games"], fault["reason"]) for fault in summary["faults"]}
    assert faults.pop("random")[0] == 4
    assert faults == {
        "me": (10, "cannot be loaded: it took longer than 4 s to start and was stopped"),
        "quits": (10, "cannot be loaded: it exited with status 3"),
        "typo": (
            10,
            "cannot be loaded: it raised SyntaxError: '(' was never closed (typo.py, line 1)",
        ),
    }
    logs = {path.stem: path.read_text("utf-8") for path in Path("run/logs").iterdir()}
    assert ("ann 7" in logs[MOODLE], "bob 8" in logs["bob"]) == (True, True)
    assert "bob 8" not in logs[MOODLE]
    assert "training" in logs["me"]
    assert "as RED against bob\nTraceback" in logs["random"]
    rows = list(csv.DictReader(Path("run/games.csv").read_text("utf-8").splitlines()))
    assert [rows[-3][key] for key in ("blue", "winner", "ending")] == ["typo", "", "forfeit"]
    assert cc.Record.load("run/games/000001.json", registry.variants).red.name == MOODLE


@pytest.mark.slow
def test_a_mistyped_class_is_refused_in_a_round_robin_and_leaves_no_run(command):
    write({"ann.py": BOT, "subs/endless.py": "while True: pass"})
    refused = command("arena", "ann=ann.py:Bto", "basic", "--entrants", "subs", "--out", "run")
    assert (refused.returncode, Path("run").exists()) == (2, False)
    assert "has no class Bto" in refused.stderr


@pytest.mark.slow
def test_a_class_resumes_unless_its_submissions_have_changed():
    def play():
        return creator_arena.play(entrants="subs", rounds=1, max_turns=2, out="run")["ranking"]

    write({"subs/ann/bot.py": BOT, "subs/bob.py": "(", "subs/eve.py": "("})
    first = play()
    Path("run/games/000001.json").unlink()
    assert play() == first
    assert json.loads(Path("run/games/000006.json").read_text())["outcome"] is None
    write({"subs/ann/helpers.py": "# better", "subs/zoe.py": BOT})
    with pytest.raises(cc.CreatorError, match=r"zoe\.py is new.*the code of ann has changed"):
        play()
