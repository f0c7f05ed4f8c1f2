"""The real command, and the manual's bot, against a real server."""

import json
import os
import subprocess
import sys
import textwrap
from contextlib import ExitStack

import pytest

import creator_core as cc
from creator_connect.thinker import time_for
from creator_frontend_web.app import create_app
from live_server import free_port, running
from manual import blocks
from silent_proxy import silent_proxy
from waiting import eventually
from web_seat import Visitor

slow = pytest.mark.slow

LINE = {"formation": "shape_LINE", "variant": "momentum"}
CREATION = {"game": "creation", "size": [5, 5], "life": 5, "seats": ["here", "link"]}
NOTING = """
    import json, os

    def note(**facts):
        with open("notes", "a") as file:
            print(json.dumps(facts), file=file)

    class Bot:
        def choose(self, turn):
            turn.memory["moves"] = turn.memory.get("moves", 0) + 1
            last = turn.history[-1].after if turn.history else turn.position
            token, plies = os.environ.get("CREATOR_TOKEN"), len(turn.history)
            note(seconds=turn.seconds, plies=plies, whole=last == turn.position, token=token)
            return turn.moves[0]

        def finish(self, ending):
            note(won=ending.outcome.winner is ending.team, **ending.memory)
"""


@pytest.fixture
def app(registry):
    with cc.AgentRunner() as runner:
        app = create_app(registry, runner, dice=cc.SeededDice(1), agent_seed=1)
        yield app
        app.site.close()
        app.site.store.close()


@pytest.fixture
def ann(app):
    return Visitor(app, "Ann")


@pytest.fixture
def token(ann):
    return ann.post("profile/bots", name="Deep")["token"]


@pytest.fixture
def port(app):
    with running(app) as port:
        yield port


@pytest.fixture
def start(token, tmp_path):
    """Run a program with the token. It gives what reads the program's output so far."""
    with ExitStack() as stack:

        def start(*arguments, **environment):
            log = stack.enter_context((tmp_path / "log").open("a"))
            command, settings = (
                [sys.executable, *arguments],
                {"CREATOR_TOKEN": token, **environment},
            )
            options = {"stdout": log, "stderr": log, "cwd": tmp_path, "env": os.environ | settings}
            stack.callback((process := subprocess.Popen(command, **options)).wait)
            stack.callback(process.terminate)
            return process

        yield start


@pytest.fixture
def connect(start, tmp_path):
    def connect(port, source=NOTING, **environment):
        (tmp_path / "bot.py").write_text(textwrap.dedent(source))
        address = f"127.0.0.1:{port}/lobby"
        process = start("-m", "creator_core", "connect", address, "bot.py:Bot", **environment)
        printed(tmp_path, "Deep is online")
        return process

    return connect


def printed(folder, words):
    def lines():
        return [line for line in (folder / "log").read_text().splitlines() if words in line]

    return eventually(lines)


def notes(folder):
    return [json.loads(line) for line in (folder / "notes").read_text().splitlines()]


def when(player, match, condition):
    def look():
        latest = player.get(f"matches/{match['id']}")
        return condition(latest) and latest

    return eventually(look)


def turns(player, match, count):
    """Play so many as BLUE, and wait for the answer to the last."""
    for _ in range(count):
        match = player.move(when(player, match, lambda it: it["next"] == "roll"))
    return when(player, match, lambda it: it["next"] == "roll")


@slow
def test_it_plays_several_matches_on_its_share_of_the_clock(app, ann, port, connect, tmp_path):
    connect(port, CREATOR_DISABLE_PLUGINS="frontend_web,frontend_pygame,store")
    bob, clock = Visitor(app, "Bob"), {"initial": 400, "increment": 2}
    timed = ann.post("matches", invite="Deep", clock=clock, **LINE)
    untimed = bob.post("matches", invite="Deep", **LINE)
    for _ in range(2):
        timed, untimed = turns(ann, timed, 1), turns(bob, untimed, 1)
    ann.act(timed, "offer", kind="draw")
    timed = ann.act(when(ann, timed, lambda it: it["declined"]), "resign")
    [line] = printed(tmp_path, "Won against Ann")
    assert line.endswith(f"http://127.0.0.1:{port}/match/{timed['id']}")
    eventually(lambda: len(notes(tmp_path)) == 5)
    *asked, told = notes(tmp_path)
    assert [(it["plies"], it["whole"], it["token"]) for it in asked] == [
        (plies, True, None) for plies in (1, 1, 3, 3)
    ]
    assert [it["seconds"] for it in asked[:2]] == [pytest.approx(0.8 * 12), None]
    assert told == {"won": True, "moves": 2}
    ann.act(timed, "offer", kind="rematch")
    sequel = {"id": when(ann, timed, lambda it: it["rematch"])["rematch"]}
    assert when(ann, sequel, lambda it: it["next"])["plies"] == 1


@slow
def test_it_declines_a_game_or_rules_that_it_lacks(ann, port, connect, tmp_path):
    connect(port, CREATOR_DISABLE_PLUGINS="variants_builtin")
    for settings in LINE, CREATION:
        match = when(ann, ann.post("matches", invite="Deep", **settings), lambda it: it["aborted"])
        assert match["remark"] == "[bot] Deep declined the challenge."
    assert printed(tmp_path, "the rules 'momentum' are not installed")
    assert printed(tmp_path, "plays only CREATOR")


@slow
def test_an_agent_that_fails_resigns_and_only_its_author_is_told_why(ann, port, connect, tmp_path):
    connect(port, "class Bot:\n    def choose(self, turn):\n        raise KeyError('my secret')")
    for _ in range(2):
        match = ann.post("matches", invite="Deep", side="RED", **LINE)
        match = when(ann, match, lambda it: it["outcome"])
        assert match["outcome"] == {"winner": "RED", "reason": "resignation"}
        assert "my secret" not in json.dumps(match)
    assert "my secret' (bot.py, line 3)" in printed(tmp_path, "Resigned against Ann")[0]


@slow
def test_it_goes_on_after_a_restart_a_silence_and_its_own_end(app, ann, connect, tmp_path):
    with silent_proxy(port := free_port()) as (proxy, cut):
        with running(app, port):
            first = connect(proxy)
            match = turns(
                ann, ann.post("matches", invite="Deep", clock={"initial": 900}, **LINE), 1
            )
        printed(tmp_path, "Lost the server")
        app.site.is_stopping = False
        with running(app, port):
            match = turns(ann, match, 1)
            cut.set()
            match = ann.move(match)
            eventually(lambda: len(printed(tmp_path, "Lost the server")) > 1)
            cut.clear()
            match = turns(ann, match, 0)
            first.terminate()
            first.wait()
            match = ann.move(match)
            second = connect(proxy)
            match = ann.act(turns(ann, match, 0), "resign")
            eventually(lambda: len(notes(tmp_path)) == 5)
            assert [it.get("plies") for it in notes(tmp_path)] == [1, 3, 5, 7, None]
            second.terminate()
            second.wait()
            ann.act(match, "offer", kind="rematch")
            connect(proxy)
            when(ann, match, lambda it: it["rematch"])
    assert len(printed(tmp_path, "Won against Ann")) == 1


@slow
def test_it_plays_a_pairing_to_its_end_and_stops_when_revoked(ann, port, start, tmp_path):
    process = start("-m", "creator_core", "connect", f"http://127.0.0.1:{port}/", "basic")
    filler = ann.get("catalogue")["ladder"][0]["id"]
    cup = ann.post("tournaments", name="Cup", system="round-robin", computer=filler, **LINE)
    ann.post(f"tournaments/{cup['id']}/join", bot="Deep")
    [pairing] = ann.post(f"tournaments/{cup['id']}/next")["pairings"]
    match = when(ann, {"id": pairing["match"]}, lambda it: it["outcome"])
    assert match["outcome"]["reason"] != "resignation"
    assert len(printed(tmp_path, f"at turn {match['plies']} ")) == 1
    ann.post("profile/bots/revoke", name="Deep")
    assert process.wait(60) == 2
    assert printed(tmp_path, "has been revoked")


@slow
def test_the_manuals_bot_plays(ann, port, start, root, tmp_path):
    _, source, name = next(blocks((root / "docs/building/http.md").read_text(encoding="utf-8")))
    (tmp_path / name).write_text(source)
    start(name, f"http://127.0.0.1:{port}")
    eventually(lambda: ann.get("lobby")["bots"])
    match = ann.act(turns(ann, ann.post("matches", invite="Deep", **LINE), 3), "resign")
    assert match["plies"] == 6
    assert printed(tmp_path, "wins by resignation")


@slow
def test_what_is_wrong_from_the_start_is_named(command, token, port, monkeypatch):
    here = f"http://127.0.0.1:{port}"
    for given, url, agent, words in [
        ("", here, "basic", "Put a bot's token in CREATOR_TOKEN"),
        ("two words", here, "basic", "is not a token"),
        ("wrong", here, "basic", "That token is wrong"),
        (token, here, "basik", "basic"),
        (token, "ftp://127.0.0.1", "basic", "Give the server's address"),
        (token, f"{here}/elsewhere", "basic", "No Creator answers"),
        (token, f"127.0.0.1:{free_port()}", "basic", "refused"),
    ]:
        monkeypatch.setenv("CREATOR_TOKEN", given)
        done = command("connect", url, agent)
        assert (done.returncode, done.stdout) == (2, "")
        assert words in done.stderr
        assert token not in done.stderr


@pytest.mark.parametrize(
    ("clock", "seconds"),
    [
        ({"left": {"RED": 100}, "increment": 0}, 2),
        ({"left": {"RED": 1}, "increment": 30}, 0.4),
        ({"left": {"RED": 7200}, "increment": 0, "within": 50}, 20),
        ({"left": {"RED": 86400}, "days": 1}, None),
    ],
)
def test_an_agent_is_never_given_more_than_it_can_afford(clock, seconds):
    assert time_for(clock, "RED")[0] == pytest.approx(seconds)
