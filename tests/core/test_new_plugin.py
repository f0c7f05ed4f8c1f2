import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from creator_core._cli.main import main
from creator_core._scaffold.naming import KINDS
from creator_core._scaffold.steps import for_shell


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    folder = tmp_path / "here"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_new_plugin_passes_its_own_tests(kind):
    assert main(["new-plugin", kind, "My Thing"]) == 0
    command = [sys.executable, "-m", "pytest", "My Thing"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


@pytest.mark.parametrize(
    ("name", "id"),
    [("My Bot", "my-bot"), ("json", "json"), ("3d", "3d"), ("Élan", "elan"), ("a/b_c", "b_c")],
)
def test_awkward_names_give_a_plugin_that_loads(name, id, install_plugin, capsys):
    assert main(["new-plugin", "agent", name]) == 0
    project = tomllib.loads(Path(name, "pyproject.toml").read_text("utf-8"))["project"]
    assert project["dependencies"] == []
    module = project["entry-points"]["creator"][id]
    assert module.isidentifier()
    assert module not in sys.stdlib_module_names
    install_plugin(id, Path(name, "src", module, "__init__.py").read_text("utf-8"))
    capsys.readouterr()
    assert main(["agents", "--json"]) == 0
    assert f'"id": "{id}"' in capsys.readouterr().out


@pytest.mark.parametrize(
    ("kind", "name", "reason"),
    [
        ("agent", "Basic", "already a player"),
        ("agent", "human", "already a player"),
        ("variant", "momentum", "already a variant"),
        ("frontend", "new-plugin", "already a command"),
        ("game", "Creation", "already a game"),
        ("formations", "arena", "already a plugin"),
        ("agent", "x" * 41, "too long"),
        *(("agent", name, "Latin letters") for name in ("робот", "", ".", "..", 'a"b', "a--b")),
    ],
)
def test_a_name_that_cannot_work_is_refused(kind, name, reason, here, capsys):
    assert main(["new-plugin", kind, name]) == 2
    assert reason in capsys.readouterr().err
    assert list(here.iterdir()) == []


def test_nothing_is_overwritten(here, capsys):
    (here / "mine").mkdir()
    (here / "mine/README.md").write_text("precious")
    assert main(["new-plugin", "agent", "mine"]) == 2
    assert "already exists" in capsys.readouterr().err
    assert [path.read_text() for path in (here / "mine").iterdir()] == ["precious"]


def test_commands_are_quoted_for_powershell():
    command = [r"C:\My Games\python.exe", "-e", r"C:\Al's"]
    assert for_shell(command, windows=True) == r"& 'C:\My Games\python.exe' -e 'C:\Al''s'"
