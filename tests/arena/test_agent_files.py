import pytest

from creator_arena.entrants import split_reference
from creator_core._cli.main import main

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
    assert "ZeroDivisionError" in summary["faults"][0]["reason"]
    assert main(["replay", "run/games/000001.json"]) == 0


def test_an_agent_takes_its_options(arena):
    summary = arena("advanced:level=1 advanced:level=7 --games 2 --formations shape_LINE --out run")
    assert summary["agents"] == ["advanced:level=1", "advanced:level=7"]
    assert (summary["wins"], summary["forfeits"]) == ([0, 2], [0, 0])
    assert main(["replay", "run/games/000001.json"]) == 0


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("advanced:level=9", "level must be a whole number from 1 up to 8"),
        ("advanced:3", "Write an option as NAME=VALUE"),
        ("advansed:level=3", "advanced"),
        ("gone.py:Bot", "There is no file"),
        ("old:Bot", "is a folder"),
        ("old/bot.py", "Write bot.py:Bot"),
        ("old/bot.py:Bto", "has no class Bto. Write bot.py:Bot"),
        ("old/bot.py:Mute", "has no method choose"),
        ("old/bot.py:Needy", "without arguments"),
        ("typo.py:Bot", "SyntaxError"),
        ("raises.py:Bot", "line 2, cannot be loaded: ModuleNotFoundError"),
    ],
)
def test_a_bad_name_is_explained_before_any_game(name, reason, capsys):
    assert main(["arena", name, "basic"]) == 2
    assert reason in capsys.readouterr().err


@pytest.mark.parametrize("path", [r"C:\My Bots\bot.py", "C:bot.py", r"\\host\share\BOT.PY"])
def test_a_windows_path_keeps_its_drive(path):
    assert split_reference(f"{path}:Bot") == (path, "Bot")
    assert split_reference(path) == (path, "")
