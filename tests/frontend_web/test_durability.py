"""Real server processes, killed and raced."""

import os
import random
import re
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPException

import pytest
from web_session import MATCHES, Visitor, next_action, serving

KILLS = 20

# Forking saves importing everything for each life; each server opens the database afresh.
NURSERY = """
import os, sys
import creator_core as cc
from creator_frontend_web.server import serve
registry = cc.discover()
while sys.stdin.readline():
    if not os.fork():
        print(os.getpid(), flush=True)
        serve(registry, "127.0.0.1", 0)
        os._exit(0)
    os.wait()
"""


@pytest.fixture
def doomed_server():
    """A context that gives a new server's port, and ends with `kill -9`."""
    if not hasattr(os, "fork"):
        pytest.skip("this system has no fork")
    command, pipe = [sys.executable, "-c", NURSERY], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as nursery:

        @contextmanager
        def life():
            print(file=nursery.stdin, flush=True)
            pid = int(nursery.stdout.readline())
            try:
                yield int(re.search(r":(\d+)/", nursery.stdout.readline())[1])
            finally:
                os.kill(pid, signal.SIGKILL)

        yield life


def play_until_cut_off(visitor, match, rng, answered, under_way):
    """Return the last answered state. `answered` gets each roll and turn, by ply."""
    try:
        while True:
            match = visitor.expect(*next_action(match, rng))
            if match["roll"]:
                assert answered.setdefault(("roll", match["ply"]), match["roll"]) == match["roll"]
            if last := match["last"]:
                assert answered.setdefault(("turn", match["ply"] - 1), last) == last
            under_way.set()
    except (OSError, HTTPException):
        return match


def test_twenty_kills_in_play_lose_and_double_nothing(doomed_server):
    rng, answered, cookie, match = random.Random(1), {}, "", None
    for life in range(KILLS + 1):
        with ThreadPoolExecutor(1) as pool, doomed_server() as port:
            visitor = Visitor(port, cookie)
            match = match or visitor.expect(MATCHES, {"opponent": "human"})
            cookie, path = visitor.cookie, f"{MATCHES}/{match['id']}"
            found = visitor.expect(path)
            # The request that was cut off may have been stored, or not.
            assert found == match or found["revision"] == match["revision"] + 1
            if life == KILLS:
                turns = []
                while more := visitor.expect(f"{path}/turns?from={len(turns)}")["turns"]:
                    turns += more
                break
            under_way = threading.Event()
            playing = pool.submit(
                play_until_cut_off, visitor, found, random.Random(life), answered, under_way
            )
            assert under_way.wait(30)
            threading.Event().wait(rng.uniform(0.01, 0.06))
        match = playing.result()
    assert len(turns) == found["plies"] >= KILLS // 2
    passes = sum(turn["move"] is None for turn in turns)
    assert found["revision"] == 2 * len(turns) - passes + bool(found["roll"])
    rolls = [*(turn["roll"] for turn in turns), found["roll"]]
    for (kind, ply), value in answered.items():
        assert (rolls if kind == "roll" else turns)[ply] == value


def test_of_twenty_copies_of_a_move_sent_to_two_servers_one_succeeds(database_url):
    shared, rng = {"CREATOR_DATABASE_URL": database_url}, random.Random(1)
    with serving(**shared) as (_, first), serving(**shared) as (_, second):
        owner, ready = Visitor(first), threading.Barrier(20)
        match = owner.expect(*next_action(owner.expect(MATCHES, {"opponent": "human"}), rng))
        move = next_action(match, rng)

        def send(port):
            copy = Visitor(port, owner.cookie)
            copy.expect("/health")
            ready.wait(60)
            return copy.ask(*move)

        with ThreadPoolExecutor(20) as pool:
            replies = list(pool.map(send, [first, second] * 10))
        assert sorted(status for status, _ in replies) == [200] + [409] * 19
        assert {reply.get("match", reply)["plies"] for _, reply in replies} == {1}
        assert len(owner.expect(f"{MATCHES}/{match['id']}/turns")["turns"]) == 1
