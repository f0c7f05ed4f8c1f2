"""Unpacks the standalone ZIP in a new folder, and uses it as a player without Python would."""

import argparse
import contextlib
import http.client
import json
import os
import re
import runpy
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
import tomllib
import urllib.error
import urllib.parse
import urllib.request
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
WINDOWS = sys.platform == "win32"
PATIENCE_SECONDS = 120
PROBE = """
import os
import creator_core as cc

def run(args, registry):
    from PIL import Image

    Image.frombytes("L", (2, 1), bytes([0, 255])).save("dot.png")
    print(*cc.load_formations("dot.png")[0].rows, os.environ.get("LD_LIBRARY_PATH"))

@cc.hookimpl
def creator_commands():
    return [cc.CommandSpec("probe", run)]
"""
make_wheel = runpy.run_path(str(ROOT / "tests/support/wheels.py"))["make_wheel"]


class Standalone:
    """An unpacked build, with its own data folder and nothing on its PATH."""

    def __init__(self, archive: Path, home: Path) -> None:
        if WINDOWS:
            with zipfile.ZipFile(archive) as opened:
                opened.extractall(home)
        else:  # zipfile would drop the permissions and links.
            subprocess.run(["unzip", "-q", archive, "-d", home], check=True)
        self.folder, self.data = home / "Creator", home / "data"
        self._program = self.folder / ("Creator-cli.exe" if WINDOWS else "Creator")
        kept = {"DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "USERPROFILE"}
        environment = {name: value for name, value in os.environ.items() if name in kept}
        environment |= {"PATH": str(home), "HOME": str(home), "CREATOR_DATA_DIR": str(self.data)}
        self._options: dict[str, Any] = {"env": environment, "cwd": home, "text": True}

    def run(self, *args: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        """Run a command to its end, which must be `status`."""
        done = subprocess.run(
            [self._program, *args], capture_output=True, timeout=600, **self._options
        )
        assert done.returncode == status, f"{args} gave {done.returncode}: {done.stderr}"
        return done

    def json(self, *args: str) -> Any:
        """What a command prints with `--json`."""
        return json.loads(self.run(*args, "--json").stdout)

    @contextlib.contextmanager
    def running(self, *args: str) -> Iterator[subprocess.Popen[str]]:
        """Keep a command running for a while."""
        process = subprocess.Popen([self._program, *args], stdout=subprocess.PIPE, **self._options)
        try:
            yield process
            assert process.poll() is None, f"{args} ended with {process.returncode}"
        finally:
            process.kill()
            # Its workers hold the pipe too, so they end before their files are deleted.
            print(process.communicate(timeout=PATIENCE_SECONDS)[0], end="")


def wait_for(what: str, process: subprocess.Popen[str], look: Callable[[], Any]) -> Any:
    """The first true value of `look`."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        assert process.poll() is None, f"Creator ended with {process.returncode} before {what}"
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)
    return found


def check_contents(creator: Standalone) -> None:
    """Every plugin loads, and has its data files."""
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    expected = dict.fromkeys(settings["project"]["entry-points"]["creator"], ("loaded", None))
    listed = {row["id"]: (row["status"], row["error"]) for row in creator.json("plugins")}
    assert listed == expected, listed
    for package in settings["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        for file in (ROOT / package).rglob("*.*"):
            if file.is_file() and file.suffix not in (".py", ".pyc"):
                name = file.relative_to((ROOT / package).parent)
                assert (creator.folder / "_internal" / name).is_file(), f"{name} is missing"
    assert (creator.folder / "LICENSE.txt").read_bytes() == (ROOT / "LICENSE").read_bytes()
    assert "needs Python" in creator.run("new-plugin", "agent", "mine", status=2).stderr
    print(f"{len(listed)} plugins load")


def check_install(creator: Standalone) -> None:
    """A wheel installs; its plugin reads a picture, and passes on no library path of the build."""
    old = make_wheel(creator.folder.parent, "probe", PROBE, needs=["numpy<2"])
    assert "needs numpy<2" in creator.run("install", str(old), status=2).stderr
    wheel = make_wheel(creator.folder.parent, "probe", PROBE, needs=["numpy>=2"], python=">=3.11")
    assert "Installed probe" in creator.run("install", str(wheel)).stdout
    assert creator.run("probe").stdout.split() == ["#.", "None"]
    creator.run("uninstall", "probe")
    creator.run("probe", status=2)
    print("a plugin is installed, run and uninstalled")


def check_arena(creator: Standalone) -> None:
    """A dropped formation is listed, and agents play on it in worker processes."""
    (creator.data / "formations").mkdir(parents=True, exist_ok=True)
    # Windows-1252 needs chardet's models, which the build must have gathered.
    (creator.data / "formations" / "dropped.txt").write_text("Zoë\n###\n", encoding="cp1252")
    assert ("dropped", "Zoë") in [(row["id"], row["name"]) for row in creator.json("formations")]
    out = creator.data / "arena"
    options = "--formations", "dropped", "--games", "2", "--jobs", "1", "--move-timeout", "60"
    creator.run("arena", "advanced", "basic", *options, "--out", str(out))
    files = [json.loads(path.read_bytes()) for path in out.rglob("*.json")]
    records = [file for file in files if file.get("format") == "creator-match"]
    assert len(records) == 2, records
    for record in records:
        # A worker that fails only forfeits its game, and the arena still succeeds.
        assert record["outcome"]["reason"] == "formation", record["outcome"]
    for who in "ann", "bob":
        (folder := creator.folder.parent / who).mkdir()
        (folder / "helper.py").write_text(f"{who} = 0")
        choose = f"lambda _, turn: turn.moves[__import__('helper').{who}]"
        (folder / "bot.py").write_text(f"class Bot: choose = {choose}")
    duel = creator.json("arena", "ann/bot.py:Bot", "bob/bot.py:Bot", *options, "--max-turns", "4")
    assert duel["faults"] == [], duel["faults"]
    print("advanced plays two games on a dropped formation, and two files keep their own helpers")


class Visitor:
    """A client of the web game, with cookies of its own."""

    def __init__(self, port: int) -> None:
        self._port = port
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
        self._opener = urllib.request.build_opener(*handlers)

    def fetch(self, path: str, body: bytes | None = None) -> tuple[str, bytes]:
        """The type and content of the reply to a GET, or to a POST of `body`."""
        url = urllib.parse.urljoin(f"http://127.0.0.1:{self._port}/", path)
        try:
            with self._opener.open(url, body, PATIENCE_SECONDS) as reply:
                return reply.headers.get_content_type(), reply.read()
        except urllib.error.HTTPError as error:
            raise AssertionError(f"{path} gave {error.code}: {error.read()!r}") from None

    def post(self, path: str, **fields: object) -> Any:
        """The API's answer to a POST."""
        return json.loads(self.fetch(f"/api/v1/{path}", json.dumps(fields).encode())[1])

    def act(self, match: Any, action: str, **fields: object) -> Any:
        """The match after `action`, which must be the one that is due."""
        assert match["next"] == action, f"{match['next']} is due, not {action}"
        return self.post(f"matches/{match['id']}/{action}", revision=match["revision"], **fields)

    @contextlib.contextmanager
    def watching(self, match: Any) -> Iterator[Callable[[], Any]]:
        """Send a long poll at once, and give a function that waits for its answer."""
        link = http.client.HTTPConnection("127.0.0.1", self._port, timeout=PATIENCE_SECONDS)
        path = f"/api/v1/matches/{match['id']}?after={match['revision']}"

        def news() -> Any:
            while (reply := link.getresponse()).status == 204:  # The poll ran out first.
                reply.read()
                link.request("GET", path)
            assert reply.status == 200, f"{path} gave {reply.status}: {reply.read()!r}"
            return json.loads(reply.read())

        with contextlib.closing(link):
            link.request("GET", path)
            yield news


def check_page_files(visitor: Visitor, page: str) -> None:
    """Styles and scripts have the types without which a browser ignores them."""
    for suffix, expected in ("css", "text/css"), ("js", "text/javascript"):
        paths = re.findall(rf'(?:href|src)="([^"]+\.{suffix}(?:\?[^"]*)?)"', page)
        assert paths, f"the page links to no .{suffix} file"
        for path in paths:
            kind, content = visitor.fetch(path)
            assert kind == expected, f"{path} is served as {kind}"
            assert content, f"{path} is empty"


def check_web_match(visitor: Visitor) -> tuple[str, str]:
    """Play a move, which a long poll delivers, and have the computer answer. Gives both turns."""
    match = visitor.post("matches", formation="shape_LINE", opponent="basic", side="BLUE")
    match = visitor.act(match, "roll")
    origin, ends = next((pawn, ends) for pawn, ends in match["destinations"].items() if ends)
    with visitor.watching(match) as news:
        match = visitor.act(match, "move", move=f"{origin}-{ends[0]}")
        played = match["last"]
        assert played["move"] == {"origin": origin, "destination": ends[0]}, played
        delivered = news()
    assert delivered["revision"] == match["revision"], delivered
    assert delivered["last"]["move"] == played["move"], delivered
    if match["next"] == "roll":
        match = visitor.act(match, "roll")
    match = visitor.act(match, "computer")
    assert (match["plies"], match["last"]["team"]) == (2, "RED"), match
    return played["notation"], match["last"]["notation"]


def check_web(creator: Standalone, *options: str) -> None:
    """The web game serves its page, styles and scripts, and plays."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    visitor = Visitor(port)

    def page() -> str:
        with contextlib.suppress(OSError):
            return visitor.fetch("/")[1].decode()
        return ""

    with creator.running("web", "--port", str(port), "--no-browser", *options) as server:
        check_page_files(visitor, wait_for("the web page", server, page))
        played, answer = check_web_match(visitor)
    print(f"the web game plays {played}, a long poll delivers it, and basic answers {answer}")


def xdotool(*args: str) -> str:
    """What xdotool prints."""
    return subprocess.run(["xdotool", *args], stdout=subprocess.PIPE, text=True).stdout


def find_window() -> list[str]:
    """The ids of the game's windows."""
    return xdotool("search", "--onlyvisible", "--name", "^CREATOR").split()


def check_window(creator: Standalone) -> None:
    """With no arguments a window opens and teaches; in a match, the computer answers a move."""

    def press(game: subprocess.Popen[str], *keys: str) -> None:
        xdotool("windowfocus", "--sync", wait_for("the window", game, find_window)[0])
        time.sleep(2)  # Keys that come before the window's first frame are lost.
        xdotool("key", "--delay", "200", *keys)

    def stored(query: str) -> list[Any]:
        file = f"{(creator.data / 'web.sqlite3').as_uri()}?mode=ro"
        try:
            with contextlib.closing(sqlite3.connect(file, uri=True)) as database:
                return [json.loads(text) for (text,) in database.execute(query)]
        except sqlite3.OperationalError:  # It has yet to be made.
            return []

    def solved() -> bool:
        return any(each["solved"] for each in stored("SELECT profile FROM creator_profiles"))

    with creator.running() as game:
        # Learn; skip to the second lesson; and jump from g3 to g8.
        jump = "Left", "Down", "Return", *["Down"] * 5, "Return"
        press(game, *["Tab"] * 3, "Return", "Next", *jump)
        wait_for("the lesson", game, solved)

    its = "(SELECT id FROM creator_matches WHERE visitor = (SELECT owner FROM creator_site))"

    def turns() -> list[Any]:
        return stored(f"SELECT turn FROM creator_turns WHERE match_id IN {its} ORDER BY ply")

    def has_rolled() -> bool:
        return any(stored(f"SELECT CAST(revision AS TEXT) FROM creator_matches WHERE id IN {its}"))

    players = "--blue", "human", "--red", "basic"
    with creator.running("desktop", "--formation", "shape_LINE", *players) as game:
        wait_for("the roll", game, has_rolled)
        press(game, "Return", "Down", "Return")
        wait_for("the answer", game, lambda: turns()[1:])
    move, answer = (turn["move"] for turn in turns()[:2])
    assert move == "h2-h3", move
    print(f"the window teaches a lesson, plays {move}, and the computer answers {answer}")


def main() -> None:
    """Run every check."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dist", type=Path, help="the folder that holds the one ZIP")
    parser.add_argument("--window", action="store_true", help="also play on this X display")
    args = parser.parse_args()
    if args.window and not shutil.which("xdotool"):
        parser.error("--window needs xdotool")
    (archive,) = args.dist.resolve().glob("Creator-*.zip")
    # Players' folders have spaces and accents. Windows may still hold a stopped program's files.
    with tempfile.TemporaryDirectory(prefix="Mes jeux é ", ignore_cleanup_errors=True) as home:
        creator = Standalone(archive, Path(home))
        check_contents(creator)
        check_install(creator)
        check_arena(creator)
        check_web(creator)
        check_web(creator, "--workers", "2")
        if args.window:
            check_window(creator)


if __name__ == "__main__":
    main()
