"""Plays a match with the Creator that is installed beside this Python."""

import argparse
import contextlib
import importlib.util
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from pathlib import Path

import creator_core as cc
from creator_core.store import data_dir

CREATOR = Path(sys.executable).with_name("creator")


def play_and_replay() -> None:
    """Basic against itself through worker processes, then `creator replay` on the record."""
    registry = cc.discover()
    assert not registry.problems, registry.problems
    assert len(registry.formations) == 53
    line, classic = registry.formations["shape_LINE"], registry.variants["classic"]
    table = cc.Table(line, classic, dice=cc.SeededDice(1), seed=1)
    with cc.AgentRunner() as runner:
        while not table.outcome:
            assert len(table.history) < 1000, "the match did not end"
            table.roll()
            table.play(runner.choose("basic", table.turn()).result().move)
    record = data_dir() / "installed.json"
    table.record().save(record)
    assert str(table.outcome) in subprocess.check_output([CREATOR, "replay", record], text=True)
    print(f"{Path(sys.prefix).name}: {table.outcome} after {len(table.history)} turns")


@contextlib.contextmanager
def web_server() -> Iterator[str]:
    """Run `creator web`, and give its address."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    server = subprocess.Popen([CREATOR, "web", "--port", str(port)], stdout=subprocess.DEVNULL)
    try:
        for _ in range(300):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.1)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.terminate()
        server.wait()


def serve_the_page() -> None:
    """`creator web` starts and serves its page."""
    with web_server() as address, urllib.request.urlopen(address) as page:
        assert b"<script" in page.read()
        in_spanish = urllib.request.Request(address, headers={"Accept-Language": "es"})
        with urllib.request.urlopen(in_spanish) as page:
            assert b'<html lang="es"' in page.read()
    assert all(spec.catalogue.is_file() for spec in cc.discover().languages.values())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--web", action="store_true", help="also start the web game")
    parser.add_argument("--without", nargs="*", default=[], help="modules that must be absent")
    args = parser.parse_args()
    assert not any(map(importlib.util.find_spec, args.without))
    play_and_replay()
    if args.web:
        serve_the_page()
