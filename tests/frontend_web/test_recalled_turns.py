"""A process spares itself the read before a move. That must never show."""

import time

import pytest

from creator_store.store import SqlStore
from web_seat import Visitor


def under_way(app, **terms):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    match = bob.act(ann.post("matches", opponent="link", **terms), "join")
    return ann, bob, bob.move(ann.move(match))


def test_a_move_reads_no_match(make_app, monkeypatch):
    ann, _, match = under_way(app := make_app())
    monkeypatch.setattr(app.site.store, "get", pytest.fail)
    assert ann.move(match)["turn_count"] == 3


def test_what_another_process_did_meanwhile_stands(make_app, database_url):
    first, second = (make_app(store=SqlStore(database_url)) for _ in range(2))
    ann, bob, match = under_way(first)
    bob.copy(second).act(match, "resign")
    path = f"matches/{match['id']}"
    assert ann.refusal(f"{path}/roll", revision=match["revision"]) == (409, "stale")
    assert ann.get(path)["outcome"]["winner"] == "BLUE"


def test_a_new_name_shows_in_the_next_reply(make_app):
    ann, bob, match = under_way(make_app())
    bob.post("profile", name="Rob")
    assert ann.move(match)["names"]["RED"] == "Rob"


def test_a_flag_falls_before_a_late_move(make_app, monkeypatch):
    app = make_app()
    app.site.upkeep.stop()
    ann, _, match = under_way(app, clock={"initial": 10, "increment": 0})
    monkeypatch.setattr("creator_core.HostedMatch.now", lambda _: time.time() + 60)
    path = f"matches/{match['id']}"
    assert ann.refusal(f"{path}/roll", revision=match["revision"]) == (409, "stale")
    assert ann.get(path)["outcome"] == {"winner": "RED", "reason": "time"}
