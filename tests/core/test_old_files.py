"""Taking in a data folder. tests/test_released_data.py checks what comes in."""

import itertools
import json
import shutil
import subprocess
import sys

import pytest

import creator_core as cc
from creator_core._player import old_files
from creator_core.store import StoredMemory

MATCHES = 5
# It stops dead within the transaction of a match, after the match's own rows.
KILLED = """
import os, creator_core as cc
from creator_store import taking_in
keep, count = taking_in.keep, []
def dying(connection, key, given, *rest):
    keep(connection, key, given, *rest)
    count.append(key)
    if len(count) == 4:
        os._exit(9)
taking_in.keep = dying
"""
OPEN = """
import sys, creator_core as cc
import creator_store.store
registry = cc.discover()
print(flush=True)
sys.stdin.read()
print(len(cc.PlayerStore.local(registry, cc.AgentRunner()).matches().matches))
"""


@pytest.fixture
def release(root, data_dir):
    """Puts a released data folder in place."""
    samples = root / "tests/data/released/7fd28fc/data"
    return lambda: shutil.copytree(samples, data_dir, dirs_exist_ok=True)


@pytest.fixture
def start(registry):
    def start(registry=registry):
        start.reports = []
        return cc.PlayerStore.local(registry, cc.AgentRunner(), start.reports.append)

    return start


def ids(store):
    return {each.id for each in store.matches().matches}


def test_it_happens_once_whatever_the_limits_and_what_is_deleted_stays_so(
    release, start, monkeypatch
):
    for limit in "MATCHES", "MATCHES_PER_VISITOR", "IDLE_DAYS", "MEMORIES", "REVIEWS", "PROFILES":
        monkeypatch.setenv(f"CREATOR_MAX_{limit}", "1")
    release()
    store = start()
    gone, *others = ids(store)
    store.delete(gone)
    store.host.forget(store.player, "learning")
    assert (ids(start()), len(others), start.reports) == (set(others), MATCHES - 1, [])
    assert cc.Memories().load("learning") == {}


def test_what_the_owner_has_already_is_merged(release, start):
    store = start()
    own = store.start(mine := cc.Choices("letter_B", "classic", "basic"))
    store.remember(mine)
    store.host.progress.change(store.player, lambda kept: kept.solved.append("capture"))
    store.host.store.swap_memory(StoredMemory(store.player, "learning", 1, {"newer": True}))
    release()
    store = start()
    profile = store.host.progress.of(store.player)
    assert (store.choices(), store.switch("muted", False)) == (mine, True)
    assert (profile.solved, len(profile.unaided)) == (["capture", "move", "jump"], 2)
    assert (own.id in ids(store), len(ids(store))) == (True, MATCHES + 1)
    assert cc.Memories().load("learning") == {"newer": True}


def test_what_lacks_its_plugin_is_named_and_comes_in_later(release, start, data_dir):
    release()
    (data_dir / "matches/removed").rename(data_dir / "aside")
    (file,) = (data_dir / "aside").iterdir()
    file = file.rename(data_dir / "matches" / file.name)
    for _ in range(2):
        assert len(ids(start(cc.discover(disable=["variants_builtin", "game_creation"])))) == 3
        assert len(start.reports) == 3
        assert any(file.name in each and "'momentum'" in each for each in start.reports)
    assert (len(ids(start())), start.reports) == (MATCHES + 1, [])


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"version": 1, "choices": 3}', b"\xff\0", b'{"version": 99}']
)
def test_a_damaged_or_newer_file_is_named_and_left(start, data_dir, content):
    names = "player.json", "memories/a.json", "matches/b.json", "creation/c.json"
    for name in names:
        (data_dir / name).parent.mkdir(parents=True, exist_ok=True)
        (data_dir / name).write_bytes(content)
    assert ids(start()) == set()
    for name, report in zip(names, start.reports, strict=True):
        assert str(data_dir / name) in report
        assert (data_dir / name).read_bytes() == content


def test_files_that_are_slow_to_fail_are_tried_again_in_turn(start, data_dir, monkeypatch):
    (data_dir / "matches").mkdir(parents=True)
    for number in range(9):
        (data_dir / f"matches/{number}.json").write_text("{")
    start()
    assert sum("damaged" in report for report in start.reports) == 9
    monkeypatch.setattr(old_files.time, "process_time", itertools.count().__next__)
    start()
    assert (sum("damaged" in report for report in start.reports), len(start.reports)) == (1, 9)


def test_a_decided_match_is_not_announced_again(release, start, data_dir):
    release()
    profile = json.loads((data_dir / "player.json").read_text())
    (data_dir / "player.json").write_text(
        json.dumps(profile | {"told": {profile["unaided"][0]: 2}})
    )
    store = start()
    kept = store.host.progress.of(store.player)
    assert kept.told == {kept.unaided[0]: 2}


@pytest.mark.slow
def test_a_kill_in_the_middle_and_then_two_programs_at_once(release, start):
    release()
    killed = subprocess.run([sys.executable, "-c", KILLED + OPEN], input=b"", capture_output=True)
    assert killed.returncode == 9
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    programs = [subprocess.Popen([sys.executable, "-c", OPEN], **pipes) for _ in range(2)]
    for program in programs:
        program.stdout.readline()
    for program in programs:
        program.stdin.close()
    for program in programs:
        with program:
            assert program.stdout.read() == f"{MATCHES}\n"
    store = start()
    assert len(ids(store)) == MATCHES
    assert len(store.host.progress.of(store.player).unaided) == 1
