import pytest

import creator_arena
from creator_core._cli.main import main
from creator_core._plugins.outside.python_file import split_reference

BOT = """
import dataclasses
print("loading")

@dataclasses.dataclass
class Bot:
    index: "int" = 0

    def choose(self, turn):
        return turn.moves[self.index]

class Mute:
    pass

class Needy(Bot):
    def __init__(self, depth): ...
"""


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path / "restored-afterwards")
    sources = {
        "old/bot.py": BOT,
        "new/bot.py": "from bot_parts import Bot",
        "new/bot_parts.py": "class Bot:\n    def choose(self, turn): 1 / 0",
        "bot.sh": "#!/bin/sh\nread turn",
        "timed.py": "class Bot:\n    def choose(self, turn): raise ValueError(turn.seconds)",
        "loads.py": "class Bot:\n    def __init__(self, net): open(net)\n    choose = print",
        "typo.py": "class Bot(\n",
        "raises.py": "\nimport no_such_module",
    }
    for name, source in sources.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(source)


def test_two_files_of_one_name_play_each_other(arena):
    summary = arena("old/bot.py:Bot new/bot.py:Bot --games 2 --jobs 1 --out run")
    assert summary["agents"] == ["old/bot.py:Bot", "new/bot.py:Bot"]
    assert summary["forfeits"] == [0, 2]
    assert summary["faults"][0]["reason"].endswith("division by zero (bot_parts.py, line 2)")
    assert main(["replay", "run/games/000001.json"]) == 0


def test_an_agent_takes_its_options(arena):
    summary = arena("advanced:level=1 advanced:level=7 --games 2 --formations shape_LINE --out run")
    assert summary["agents"] == ["advanced:level=1", "advanced:level=7"]
    assert (summary["wins"], summary["forfeits"]) == ([0, 2], [0, 0])
    assert main(["replay", "run/games/000001.json"]) == 0


def test_a_class_takes_options_so_that_two_checkpoints_can_meet(arena):
    summary = arena("old/bot.py:Bot:index=1 old/bot.py:Bot:index=9999 --games 2 --jobs 1")
    assert summary["forfeits"] == [0, 2]


@pytest.mark.slow
@pytest.mark.parametrize(("option", "given"), [("", "None"), ("--seconds 0.25", "0.25")])
def test_agents_are_told_the_seconds(arena, option, given):
    summary = arena(f"timed.py:Bot basic --games 2 --jobs 1 {option}")
    assert f"ValueError: {given} " in summary["faults"][0]["reason"]


def test_a_run_says_if_it_covers_only_some_formations(command):
    assert "only 2 of the 53" in command("arena", "basic", "basic", "--games=4", "--jobs=1").stdout


def test_an_agent_that_forfeits_every_game_is_not_taken_for_a_weak_one(command):
    printed = command("arena", "new/bot.py:Bot", "basic", "--games=2", "--jobs=1").stdout
    assert "new/bot.py:Bot forfeited every game" in printed


def test_a_call_gives_what_the_command_prints(arena):
    printed = arena("basic random --games 2 --formations shape_LINE --max-turns 90 --jobs 1")
    called = creator_arena.play(
        "basic", "random", games=2, formations=["shape_LINE"], max_turns=90, jobs=1
    )
    assert [called[key] for key in ("wins", "median_turns", "max_turns")] == [
        printed[key] for key in ("wins", "median_turns", "max_turns")
    ]
    with pytest.raises(TypeError, match="no option 'game'"):
        creator_arena.play("basic", "random", game=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("advanced:level=9", "level must be a whole number from 1 up to 8"),
        ("advanced:3", "Write an option as NAME=VALUE"),
        ("advansed:level=3", "advanced"),
        ("gone.py:Bot", "There is no file"),
        ("old:Bot", "is a folder"),
        ("old/bot.py:Bto", "has no class Bto. Write bot.py:Bot"),
        ("old/bot.py:Mute", "has no method choose"),
        ("old/bot.py:Needy", "without arguments"),
        ("./bot.sh", '"cmd:./bot.sh"'),
        ("bot.sh", '"cmd:./bot.sh"'),
        ("cmd:", "Put a command after cmd:"),
        ("cmd:no-such-program", "There is no program 'no-such-program'"),
        ("cmd:node'", "cannot be read"),
        ("old/bot.py:Bot:depth=2", "cannot be created with these options"),
        ("old/bot.py:Bot:index=last", "index must be like its default, 0"),
        ("loads.py:Bot:net=gone.npz", "cannot be created: FileNotFoundError"),
        ("typo.py:Bot", "SyntaxError"),
        ("raises.py:Bot", "No module named 'no_such_module' (raises.py, line 2)"),
    ],
)
def test_a_bad_name_is_explained_before_any_game(name, reason, capsys):
    assert main(["arena", name, "basic"]) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize("path", [r"C:\My Bots\bot.py", "C:bot.py", r"\\host\share\BOT.PY"])
def test_a_windows_path_keeps_its_drive(path):
    assert split_reference(f"{path}:Bot") == (path, "Bot", "")
    assert split_reference(f"{path}:Bot:net={path}") == (path, "Bot", f"net={path}")
    assert split_reference(path) == (path, "", "")
