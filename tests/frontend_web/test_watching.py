"""The lobby and the leaderboard are watched as a match is; and what a process that lags does."""

import itertools
import json
import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from types import SimpleNamespace

import pytest
from web_session import MATCHES
from web_session import Visitor as Connection
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from creator_frontend_web.people import routes as people
from creator_frontend_web.serving import pace, watching
from creator_store.store import SqlStore
from live_server import running
from waiting import eventually
from web_seat import Visitor

RATED = {"formation": "shape_LINE", "opponent": "link", "public": True, "rated": True}


def test_a_poll_waits_for_another_process_to_change_a_list(make_app, database_url):
    here, there = (make_app(store=SqlStore(database_url)) for _ in range(2))
    watcher, ann, bob = Visitor(here), Visitor(there, "Ann"), Visitor(there, "Bob")

    def after(path, change):
        news = f"{path}?after={watcher.get(path)['revision']}"
        assert watcher.client.get(f"/api/v1/{news}&wait=0").status_code == 204
        with ThreadPoolExecutor(1) as pool:
            waited = pool.submit(watcher.get, news)
            return change(), waited.result()

    match, lobby = after("lobby", lambda: ann.post("matches", **RATED))
    assert [each["id"] for each in lobby["challenges"]] == [match["id"]]
    match = bob.move(ann.move(bob.act(match, "join")))
    _, leaders = after("leaderboard", lambda: bob.act(match, "resign"))
    assert [each["name"] for each in leaders["players"]] == ["Ann", "Bob"]


def test_the_lobbys_socket_keeps_a_challenger_there_and_tells_of_turns(make_app, monkeypatch):
    monkeypatch.setattr(watching, "HEARTBEAT_SECONDS", 0.05)
    monkeypatch.setattr(people, "_REST_SECONDS", 0.01)
    app = make_app()
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    with running(app) as port:
        address, headers = f"ws://127.0.0.1:{port}/api/v1/lobby/live", {"Cookie": ann.cookies}
        with connect(address, proxy=None, additional_headers=headers) as live:
            lobbies = filter(None, (json.loads(live.recv(60)) for _ in range(1000)))
            match = ann.post("matches", **RATED)
            (own,) = next(each["challenges"] for each in lobbies if each["challenges"])
            assert (own["yours"], own["present"]) == (True, True)
            match = bob.act(match, "join")
            begun = bob.get("lobby")
            next(each for each in lobbies if each["revision"] == begun["revision"])
            ann.move(match)
            moved = next(each for each in lobbies if each["matches"][0]["turns"])
            assert moved["revision"] == begun["revision"]


def test_an_action_on_a_socket_is_taken_once_and_only_from_its_signed_in_player(make_app):
    app = make_app()
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    match = bob.act(ann.post("matches", **RATED), "join")
    with running(app) as port, ExitStack() as opened:
        address = f"ws://127.0.0.1:{port}{MATCHES}/{match['id']}/live"
        own, rival, watcher = (
            opened.enter_context(connect(address, proxy=None, additional_headers={"Cookie": each}))
            for each in (ann.cookies, bob.cookies, "")
        )

        def post(live, action, **body):
            live.send(json.dumps({"post": action, "body": body, "ticket": 7}))
            return next((each for each in map(json.loads, live) if "answers" in each), "closed")

        for live in rival, watcher:
            assert post(live, "roll", revision=1) == {"answers": 7}
        assert post(own, "roll", revision=1) == {**ann.get(f"matches/{match['id']}"), "answers": 7}
        assert post(own, "roll", revision=1) == post(own, "remove", revision=2) == {"answers": 7}
        ann.post("profile/sign-out")
        with suppress(ConnectionClosed):
            assert post(own, "resign", revision=2) == "closed"
        assert bob.get(f"matches/{match['id']}")["revision"] == 2


def test_the_leaderboards_page_changes_by_itself(visit, make_app):
    app = make_app()
    page, ann, bob = visit(app), Visitor(app, "Ann"), Visitor(app, "Bob")
    page.goto(f"{page.url}players")
    page.locator("#nobody").wait_for()
    bob.act(bob.move(ann.move(bob.act(ann.post("matches", **RATED), "join"))), "resign")
    page.get_by_role("link", name="Ann").wait_for()
    assert page.locator("#leaders tr").count() == 2


@pytest.mark.slow
@pytest.mark.parametrize("path", [MATCHES, "/api/new"])
def test_a_process_that_falls_behind_takes_no_new_match_but_plays_on(make_app, monkeypatch, path):
    monkeypatch.setattr(pace, "_LOOK_EVERY_SECONDS", 0.001)
    monkeypatch.setattr(pace, "_LEAST_WATCHING", 0)
    monkeypatch.setattr(pace, "_MOST_OF_A_CORE", math.inf)
    app, body = make_app(), {"pattern": "shape_LINE.json"} if path == "/api/new" else {}
    with running(app) as port:
        ann, submit = Connection(port), app.site.threads.submit
        match = ann.expect(MATCHES, {})
        with monkeypatch.context() as slow:
            slow.setattr(app.site.threads, "submit", lambda *job: submit(late, *job))
            eventually(lambda: Connection(port).ask(path, body)[1].get("code") == "busy")
            assert ann.expect(f"{MATCHES}/{match['id']}/roll", {"revision": 0})["roll"]
        eventually(lambda: Connection(port).ask(path, body)[0] < 300)


def test_so_does_one_that_is_near_the_end_of_its_processor_time(make_app, monkeypatch):
    monkeypatch.setattr(pace, "_LOOK_EVERY_SECONDS", 0.001)
    monkeypatch.setattr(pace, "_LEAST_WATCHING", 0)
    monkeypatch.setattr(pace, "_MOST_LAG_SECONDS", math.inf)
    monkeypatch.setattr(pace, "time", SimpleNamespace(process_time=itertools.count().__next__))
    with running(make_app()) as port:
        eventually(lambda: Connection(port).ask(MATCHES, {})[1].get("code") == "busy")


def late(work, *args):
    time.sleep(0.06)
    return work(*args)
