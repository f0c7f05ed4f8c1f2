"""`creator install`, with the real pip and an index of our own."""

import http.server
import json
import os
import sys
import threading

import pytest

import creator_core as cc
from creator_core._install import fetching
from creator_core._install.sources import resolve_source, without_password
from creator_core._plugins.added import added_folder
from wheels import agent_source, make_wheel


@pytest.fixture(autouse=True)
def index(tmp_path, monkeypatch):
    """The folder of wheels that it offers; and the names that it was asked for."""
    folder, asked = tmp_path / "index", []
    folder.mkdir()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def translate_path(self, path):
            if path.endswith(".whl"):
                return str(folder / path.rpartition("/")[2])
            asked.append(path.strip("/"))
            return str(folder)

        def log_message(self, *_):
            pass

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        for name in [name for name in os.environ if name.startswith("PIP_")]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
        monkeypatch.setenv("PIP_NO_CACHE_DIR", "1")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.setenv("PIP_INDEX_URL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(sys, "path", list(sys.path))
        yield folder, asked
        server.shutdown()


@pytest.fixture
def no_pip(monkeypatch):
    """As in the standalone build. It is also far quicker."""
    monkeypatch.setattr(fetching, "_has_pip", lambda: False)


def files(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".pyc"
    }


@pytest.mark.slow
def test_a_plugin_comes_and_goes_with_its_libraries(creator, index, tmp_path):
    folder, asked = index
    make_wheel(folder, "helping", "", plugin=False)
    needs = ["helping", "attrs>=20", "creator-core", "Creator_Game"]
    make_wheel(folder, "ann", agent_source("ann", "import helping"), needs=needs)
    first = creator("install", "ann")
    assert "runs with your rights" in first.stdout, first.stderr
    assert "Installed ann 1.0: 1 agent." in first.stdout
    bob = make_wheel(tmp_path, "bob", agent_source("bob", "import helping"), needs=["helping"])
    assert "your rights" not in creator("install", bob).stdout
    assert asked == ["ann", "helping"]
    assert not list(added_folder().glob("attr*"))

    assert creator("uninstall", "ann").returncode == 0
    sources = {row["id"]: row["source"] for row in json.loads(creator("plugins", "--json").stdout)}
    assert (sources["bob"], sources["classic"], "ann" in sources) == (str(bob), "built in", False)
    duel = "arena bob basic --games 2 --max-turns 4 --jobs 1 --formations shape_LINE --json"
    assert json.loads(creator(*duel.split(), cwd=tmp_path).stdout)["forfeits"] == [0, 0]
    assert creator("uninstall", "bob").returncode == 0
    assert [each.name for each in added_folder().iterdir()] == ["creator-plugins.json"]


@pytest.mark.parametrize("need", ["attrs<20", "creator-core>=9"])
def test_a_library_that_creator_runs_on_is_never_replaced(command, index, tmp_path, data_dir, need):
    make_wheel(index[0], "attrs", "", version="19.1", plugin=False)
    refused = command("install", make_wheel(tmp_path, "old", agent_source("old"), needs=[need]))
    assert (refused.returncode, "another version of a library" in refused.stderr) == (2, True)
    assert (index[1], list(data_dir.iterdir())) == ([], [])


@pytest.mark.usefixtures("no_pip")
def test_a_failed_install_changes_nothing(command, tmp_path, data_dir, monkeypatch):
    assert command("install", make_wheel(tmp_path, "ann", agent_source("ann"))).returncode == 0
    monkeypatch.delitem(sys.modules, "ann", raising=False)
    before, sound = files(data_dir), agent_source("bob")
    for wheel, cause in [
        ({"name": "ann", "source": "1 / 0", "version": "2"}, "ZeroDivisionError"),
        ({"name": "bob", "source": "import os; os._exit(3)"}, "ends Creator (status 3)"),
        ({"name": "bob", "source": sound, "plugin": False}, "is no plugin"),
        ({"name": "bob", "source": sound, "module": "ann"}, "both have the file"),
        ({"name": "bob", "source": sound, "needs": ["absent"]}, "needs absent"),
        ({"name": "pluggy", "source": sound}, "is not replaced"),
    ]:
        refused = command("install", make_wheel(tmp_path, **wheel))
        assert (refused.returncode, cause in refused.stderr) == (2, True), refused.stderr
        assert files(data_dir) == before
    (tmp_path / "torn.whl").write_bytes(b"PK")
    assert "damaged" in command("install", tmp_path / "torn.whl").stderr


@pytest.mark.usefixtures("no_pip")
def test_an_upgrade_leaves_nothing_of_the_old_version(command, tmp_path):
    command("install", make_wheel(tmp_path, "cy", agent_source("cy"), module="cy_old"))
    command("install", make_wheel(tmp_path, "cy", agent_source("cy"), version="2", module="cy_new"))
    names = {each.name for each in added_folder().iterdir()}
    assert names == {"creator-plugins.json", "cy-2.dist-info", "cy_new"}


@pytest.mark.usefixtures("no_pip")
def test_after_a_change_of_python_it_says_what_to_install_again(command, tmp_path):
    wheel = make_wheel(tmp_path, "dee", agent_source("dee"))
    command("install", wheel)
    added_folder().rename(added_folder().with_name("python3.2"))
    [problem] = cc.discover().problems
    assert f'`creator install "{wheel}"`' in problem.message
    assert "Did you mean dee?" in command("uninstall", "de").stderr
    assert command("uninstall", "dee").returncode == 0
    assert not cc.discover().problems


def test_a_damaged_list_is_named_and_stops_no_game(command):
    added_folder().mkdir(parents=True)
    (added_folder() / "creator-plugins.json").write_text("{")
    listed = command("agents")
    assert (listed.returncode, "creator-plugins.json cannot be read" in listed.stderr) == (0, True)


def test_only_what_was_installed_can_be_uninstalled(command, install_plugin):
    install_plugin("eve", agent_source("eve"))
    assert "with pip or uv" in command("uninstall", "eve").stderr
    assert "built in" in command("uninstall", "ai_basic").stderr


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        *(
            (path, "no file or folder")
            for path in ("./bot", "a\\b", "bot.whl", "bot.py", "-r x", "")
        ),
        ("my-bto", "Did you mean my-bot"),
        ("Creator_Core>=0.1", "part of Creator"),
        ("creator-game", "part of Creator"),
        ("my-bot/pyproject.toml", "is no package"),
        (".", "creator formations add"),
    ],
)
def test_a_mistake_is_never_taken_for_a_package(spec, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my-bot").mkdir()
    (tmp_path / "my-bot" / "pyproject.toml").touch()
    with pytest.raises(cc.CreatorError, match=cause):
        resolve_source(spec, editable=False)


def test_a_git_address_needs_no_prefix_and_its_password_is_not_kept():
    source = resolve_source("https://ann:secret@example.invalid/bot.git", editable=False)
    assert without_password(source) == "git+https://example.invalid/bot.git"
