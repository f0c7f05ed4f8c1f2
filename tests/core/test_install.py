"""`creator install`, with the real pip and an index of our own."""

import base64
import http.server
import json
import os
import shutil
import subprocess
import sys
import threading
import zipfile

import pytest

import creator_core as cc
from creator_core._install import fetching
from creator_core._install.sources import resolve_source
from creator_core._plugins.added import added_folder
from creator_core._plugins.credentials import hiding_credentials, without_credentials
from wheels import agent_source, make_project, make_wheel

LOGIN, TOKEN = "ann:hush1@hush2", "private_token=hush3"
BASIC = base64.b64encode(LOGIN.encode()).decode()


@pytest.fixture(autouse=True)
def index(tmp_path, monkeypatch):
    """The folder of wheels that it offers; and the names that it was asked for."""
    folder, asked = tmp_path / "index", []
    folder.mkdir()

    class Handler(http.server.SimpleHTTPRequestHandler):
        def do_GET(self):
            has_login = self.headers.get("Authorization", "").endswith(BASIC)
            if not self.path.startswith("/private/") or has_login or TOKEN in self.path:
                return super().do_GET()
            self.send_response(401)
            self.send_header("WWW-Authenticate", "Basic")
            return self.end_headers()

        def translate_path(self, path):
            path = path.partition("?")[0]
            if path.startswith("/private/"):
                return str(folder / path.removeprefix("/private/"))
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


@pytest.fixture
def private(index):
    """Where the index's folder is served to those with `LOGIN` or `TOKEN`."""
    return os.environ["PIP_INDEX_URL"].removeprefix("http://") + "/private"


@pytest.fixture
def repository(index, tmp_path, monkeypatch):
    """The plugin gus, in the index's folder as `gus.git` and as `gus`."""
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_TERMINAL_PROMPT", "0")
    work = make_project(tmp_path / "work", "gus", agent_source("gus"))
    commit = "-c user.name=Gus -c user.email=gus@localhost commit -m First"
    for line in "init -b main", "add .", commit, "repack -ad", "update-server-info":
        subprocess.run(["git", *line.split()], cwd=work, check=True, capture_output=True)
    for name in "gus.git", "gus":
        shutil.copytree(work / ".git", index[0] / name)


@pytest.fixture
def environment(tmp_path, monkeypatch):
    """A folder of Creator's environment, for libraries that Creator does not need."""
    (folder := tmp_path / "environment").mkdir()
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    return folder


def put_library(folder, name, **options):
    with zipfile.ZipFile(make_wheel(folder.parent, name, "", plugin=False, **options)) as wheel:
        wheel.extractall(folder)


def holding_secrets(*folders):
    paths = (path for folder in folders for path in folder.rglob("*") if path.is_file())
    return [path for path in paths if b"hush" in path.read_bytes()]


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


@pytest.mark.slow
@pytest.mark.parametrize("need", ["attrs<20", "creator-core>=9"])
def test_a_library_that_creator_runs_on_is_never_replaced(command, index, tmp_path, data_dir, need):
    make_wheel(index[0], "attrs", "", version="19.1", plugin=False)
    refused = command("install", make_wheel(tmp_path, "old", agent_source("old"), needs=[need]))
    assert (refused.returncode, "another version of a library" in refused.stderr) == (2, True)
    assert (index[1], list(data_dir.iterdir())) == ([], [])


@pytest.mark.usefixtures("no_pip")
@pytest.mark.slow
def test_a_failed_install_changes_nothing(command, tmp_path, data_dir, monkeypatch):
    assert command("install", make_wheel(tmp_path, "ann", agent_source("ann"))).returncode == 0
    monkeypatch.delitem(sys.modules, "ann", raising=False)
    before, sound = files(data_dir), agent_source("bob")
    for wheel, cause in [
        ({"name": "ann", "source": "1 / 0", "version": "2"}, "ZeroDivisionError"),
        ({"name": "bob", "source": "import os; os._exit(3)"}, "ends Creator (status 3)"),
        ({"name": "bob", "source": sound, "plugin": False}, "is no plugin"),
        ({"name": "bob", "source": sound, "module": "ann"}, "bob and ann both have the file"),
        ({"name": "bob", "source": sound, "needs": ["absent"]}, "needs absent"),
        ({"name": "bob", "source": sound, "needs": ["attrs<20"]}, "needs attrs<20 (the one in use"),
        ({"name": "bob", "source": sound, "needs": ["creator-core>=9"]}, "needs creator-core>=9"),
        ({"name": "bob", "source": sound, "needs": ["absent; os_name != ''"]}, "needs absent"),
        ({"name": "bob", "source": sound, "needs": ["attrs >>> 1"]}, "is damaged"),
        ({"name": "bob", "source": sound, "python": ">=4"}, "needs Python >=4"),
        ({"name": "bob", "source": sound, "more": {"ann.py": ""}}, "a module named ann"),
        ({"name": "bob", "source": sound, "more": {"attr.py": ""}}, "a module named attr"),
        ({"name": "pluggy", "source": sound}, "is not replaced"),
    ]:
        refused = command("install", make_wheel(tmp_path, **wheel))
        assert (refused.returncode, cause in refused.stderr) == (2, True), refused.stderr
        assert files(data_dir) == before
    old = make_wheel(tmp_path, "bob", sound).rename(tmp_path / "bob-1.0-py2-none-any.whl")
    assert "another version of Python" in command("install", old).stderr
    (tmp_path / "torn.whl").write_bytes(b"PK")
    assert "damaged" in command("install", tmp_path / "torn.whl").stderr


@pytest.mark.slow
@pytest.mark.usefixtures("no_pip")
def test_an_upgrade_leaves_nothing_of_the_old_version(command, tmp_path):
    command("install", make_wheel(tmp_path, "cy", agent_source("cy"), module="cy_old"))
    second = make_wheel(tmp_path, "cy", agent_source("cy"), version="2", module="cy_new")
    assert "It replaces the cy from" in command("install", second).stdout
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


@pytest.mark.parametrize(
    ("spec", "kept"),
    [
        ("https://ann:hush@hush@host.test/bot.git", "git+https://host.test/bot.git"),
        ("HTTPS://hush@host.test/bot.git@a/b", "git+https://host.test/bot.git@a/b"),
        ("git+https://host.test/bot@a/b", "git+https://host.test/bot@a/b"),
        ("http://host/bot.git/#subdirectory=a&t=hush", "git+http://host/bot.git/#subdirectory=a"),
        ("https://host.test/@a/bot.whl?private_token=hush", "https://host.test/@a/bot.whl"),
        ("bot @ https://[::1]:8/bot.zip?" + "hush" * 99, "https://[::1]:8/bot.zip"),
        ("git@host.test:ann/bot.git", "git+ssh://git@host.test/ann/bot.git"),
        ("ssh://git:hush@host.test/bot", "git+ssh://git@host.test/bot"),
        ("http://host.test/bot.git?private_token=hush", "http://host.test/bot.git"),
        ("git://host.test/bot", "git+git://host.test/bot"),
        ("file:///srv/bot.git", "git+file:///srv/bot.git"),
    ],
)
def test_an_address_needs_no_prefix_and_is_kept_without_credentials(spec, kept):
    assert without_credentials(resolve_source(spec, editable=False)) == kept


@pytest.mark.usefixtures("no_pip")
@pytest.mark.parametrize(
    "line",
    [
        *(("install", f"https://ann:hush{mark}hush@host.test/bot.git") for mark in "/?# "),
        ("install", "https://ann:hush@hush/hush@host.test/bot.git"),
        ("install", "https://hush/hush@host.test/bot.git"),
        ("install", "ann:hush@host.test/bot.git"),
        ("install", "host.test/bot.whl?token=hush"),
        ("install", "ftp://ann:hush@host.test/bot.whl"),
        ("install", "-e", "https://ann:hush@host.test/bot.git"),
        ("uninstall", "https://ann:hush@host.test/bot.git"),
    ],
)
def test_a_refusal_quotes_no_credential(command, line):
    refused = command(*line)
    assert (refused.returncode, "hush" in refused.stdout + refused.stderr) == (2, False)


def test_nor_does_the_refusal_of_an_option_of_pip(command, capsys):
    with pytest.raises(SystemExit):
        command("install", "bot", "--index-url", f"https://{LOGIN}@host.test/simple")
    assert "arguments: --index-url https://host.test/simple" in capsys.readouterr().err


def test_what_pip_says_is_shown_without_credentials():
    said = "No a@b. Retrying /x.whl?key=c\nLooking in https://d:****@host/, http://e:f/g@host/"
    hidden = "No ****. Retrying /x.whl\nLooking in https://host/, http://host/"
    assert hiding_credentials(said, "https://ann:a%40b@host/x.whl") == hidden


@pytest.mark.slow
@pytest.mark.usefixtures("repository")
@pytest.mark.parametrize(
    ("address", "status"),
    [
        (f"http://{LOGIN}@PRIVATE/gus.git@main", 0),
        (f"http://{LOGIN}@PRIVATE/gus", 0),
        (f"http://PRIVATE/ann-1.0-py3-none-any.whl?{TOKEN}", 0),
        (f"http://{LOGIN}@PRIVATE/gone", 2),
        (f"http://PRIVATE/gone-1.0-py3-none-any.whl?{TOKEN}", 2),
    ],
)
def test_no_credential_is_shown_or_stored(
    creator, index, private, tmp_path, data_dir, monkeypatch, address, status
):
    library = make_wheel(index[0], "helping", "", plugin=False).name
    needs = [f"helping @ http://{private}/{library}?{TOKEN}"]
    make_wheel(index[0], "ann", agent_source("ann", "import helping"), needs=needs)
    monkeypatch.delenv("PIP_NO_CACHE_DIR")
    monkeypatch.setenv("PIP_CACHE_DIR", str(tmp_path / "pip"))
    monkeypatch.setenv("PIP_LOG", str(tmp_path / "pip" / "log"))
    done = creator("install", address.replace("PRIVATE", private))
    assert done.returncode == status, done.stderr
    assert "hush" not in done.stdout + done.stderr
    assert holding_secrets(data_dir, tmp_path / "pip") == []


def test_credentials_that_a_release_stored_are_scrubbed(command, data_dir):
    folder = added_folder().with_name("python3.2")
    (info := folder / "lib-1.dist-info").mkdir(parents=True)
    (info / "direct_url.json").write_text(json.dumps({"url": f"https://host/lib.whl?{TOKEN}"}))
    sources = {"ann": "git+https://hush@host/ann.git@v1", "bob": f'https://host/b.whl?{TOKEN}"hush'}
    plugins = {n: {"source": s, "editable": False, "packages": [n]} for n, s in sources.items()}
    (folder / "creator-plugins.json").write_text(json.dumps({"version": 1, "plugins": plugins}))
    advice = command("plugins").stderr
    assert '"git+https://host/ann.git@v1"' in advice
    assert '"https://host/b.whl"' in advice
    assert json.loads((info / "direct_url.json").read_text()) == {"url": "https://host/lib.whl"}
    assert holding_secrets(data_dir) == []


def test_metadata_is_scrubbed_once_and_again_after_a_failure_or_a_releases_install(monkeypatch):
    (info := added_folder().with_name("python3.2") / "lib-1.dist-info").mkdir(parents=True)
    metadata, needs = info / "METADATA", b"Author: Ren\xe9\nRequires-Dist: a @ https://host/a.whl"

    def install_as_the_release_does():
        metadata.write_bytes(needs + b"?token=hush")
        (info.parent / "creator-plugins.json").write_text('{"version": 1, "plugins": {}}')

    install_as_the_release_does()
    (info / "direct_url.json").mkdir()  # So it cannot be read.
    cc.discover()
    assert metadata.read_bytes() == needs
    (info / "direct_url.json").rmdir()
    (info / "direct_url.json").write_text('{"url": "https://hush@host/lib.git"}')
    cc.discover()
    assert "hush" not in (info / "direct_url.json").read_text()
    with monkeypatch.context() as patch:
        patch.setattr("creator_core._plugins.added._scrub", lambda *_: pytest.fail("read again"))
        cc.discover()
    install_as_the_release_does()
    cc.discover()
    assert metadata.read_bytes() == needs


@pytest.mark.slow
def test_no_setting_of_pip_sends_a_plugin_elsewhere(creator, index, tmp_path, monkeypatch):
    switches = "user", "require-virtualenv", "no-deps", "dry-run"
    places = "prefix", "root", "target"
    lines = [f"{n} = true" for n in switches] + [f"{n} = {tmp_path / 'other'}" for n in places]
    (tmp_path / "pip.conf").write_text("\n".join(["[global]", *lines]))
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    make_wheel(index[0], "helping", "", plugin=False)
    make_wheel(index[0], "ann", agent_source("ann", "import helping"), needs=["helping"])
    done = creator("install", "ann")
    assert "Installed ann" in done.stdout, done.stderr
    assert not (tmp_path / "other").exists()


@pytest.mark.slow
@pytest.mark.usefixtures("no_pip")
def test_other_plugins_keep_their_times_and_bytecode(command, tmp_path):
    for name in "fay", "gil":
        wheel = make_wheel(tmp_path, name, agent_source(name), more={f"{name}_data.py": ""})
        assert command("install", wheel).returncode == 0
    (added_folder() / "__pycache__").mkdir(exist_ok=True)
    kept = [added_folder() / name for name in ("fay_data.py", "__pycache__/fay_data.x.pyc")]
    for file in kept:
        file.touch()
        os.utime(file, (1000, 1000))
    assert command("uninstall", "gil").returncode == 0
    assert [file.stat().st_mtime for file in kept] == [1000, 1000]


@pytest.mark.parametrize("has_pip", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_library_that_happens_to_be_there_outlasts_an_upgrade(
    command, creator, environment, index, tmp_path, monkeypatch, has_pip
):
    monkeypatch.setattr(fetching, "_has_pip", lambda: has_pip)
    needs = ["deep", "chosen; extra == 'more'", "unwanted; extra == 'other'"]
    put_library(environment, "chance", needs=needs)
    for name in "deep", "chosen", "unwanted":
        put_library(environment, name)
    source = agent_source("hal", "import chance, deep, chosen")
    needs = ["chance[more]>=1", "attrs>=20", "absent; python_version < '3'"]
    done = command("install", make_wheel(tmp_path, "hal", source, needs=needs, python=">=3.11"))
    assert done.returncode == 0, done.stderr
    shutil.rmtree(environment)
    assert "hal" in [row["id"] for row in json.loads(creator("agents", "--json").stdout)]
    held = {each.name.partition("-")[0] for each in added_folder().glob("*.dist-info")}
    assert (held, index[1]) == ({"hal", "chance", "deep", "chosen"}, [])


@pytest.mark.slow
def test_one_that_cannot_be_copied_is_fetched_in_its_version(creator, environment, index, tmp_path):
    put_library(environment, "system")
    (environment / "system-1.0.dist-info" / "RECORD").unlink()
    for version in "1.0", "2.0":
        make_wheel(index[0], "system", "", plugin=False, version=version)
    creator("install", make_wheel(tmp_path, "ann", agent_source("ann"), needs=["system"]))
    assert (added_folder() / "system-1.0.dist-info").is_dir()


@pytest.mark.slow
def test_a_shared_library_keeps_what_it_needs(creator, index, tmp_path):
    make_wheel(index[0], "deep", "", plugin=False)
    make_wheel(index[0], "helping", "import deep", plugin=False, needs=["deep"])
    for name in "ann", "bob":
        source = agent_source(name, "import helping")
        creator("install", make_wheel(tmp_path, name, source, needs=["helping"]))
    creator("uninstall", "ann")
    assert "bob" in [row["id"] for row in json.loads(creator("agents", "--json").stdout)]


@pytest.mark.slow
def test_two_editable_plugins_never_share_a_module(creator, tmp_path):
    for name in "ann", "bob":
        folder = make_project(tmp_path / name, name, agent_source(name, "import helper"))
        (folder / "helper.py").touch()
        (folder / "conftest.py").touch()
    assert creator("install", "-e", tmp_path / "ann").returncode == 0
    assert "both have a module named helper" in creator("install", "-e", folder).stderr
    (folder / "helper.py").unlink()
    assert creator("install", "-e", folder).returncode == 0


@pytest.mark.usefixtures("no_pip")
def test_a_shared_file_is_named_as_its_author_knows_it(command, tmp_path):
    more = {"__pycache__/helper.cpython-311.pyc": "", "helper.py": ""}
    command("install", make_wheel(tmp_path, "ida", agent_source("ida"), more=more))
    refused = command("install", make_wheel(tmp_path, "jo", agent_source("jo"), more=more))
    assert "jo and ida both have the file helper.py. Move it into a package" in refused.stderr


@pytest.mark.usefixtures("no_pip")
@pytest.mark.parametrize("query", ["", f"?{TOKEN}"])
def test_without_pip_a_wheel_is_downloaded_first(command, private, query):
    assert "Download the wheel first" in command("install", f"http://{private}/x.whl{query}").stderr


@pytest.mark.slow
@pytest.mark.usefixtures("repository")
@pytest.mark.parametrize("login", ["ann:wrong@", ""])
@pytest.mark.parametrize("name", ["gus.git", "gus", "gus-1.0-py3-none-any.whl"])
def test_a_refused_login_is_said_first_and_briefly(command, private, login, name):
    first, *rest = command("install", f"http://{login}{private}/{name}").stderr.splitlines()
    assert first.startswith("creator: The server refused the login")
    assert 1 <= len(rest) <= 2


@pytest.mark.slow
def test_what_pip_says_keeps_its_lines(command, tmp_path):
    wheel = make_wheel(tmp_path, "kim", agent_source("kim"), needs=["absent"])
    last = command("install", wheel).stderr.splitlines()[-1]
    assert last.startswith("  ERROR: No matching distribution found for absent")
