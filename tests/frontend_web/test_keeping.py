"""Only a match's player, or the server's owner, deletes anything."""

import time

import pytest

from creator_store.limits import Limits
from creator_store.store import SqlStore
from web_seat import Visitor

LINK = {"formation": "shape_LINE", "opponent": "link"}
DAY = 24 * 3600


@pytest.fixture
def serve(make_app, database_url):
    def start(days_ago=0, **limits):
        store = SqlStore(database_url, Limits(**limits), lambda: time.time() - days_ago * DAY)
        return make_app(store=store)

    return start


def ids(visitor):
    return {match["id"] for match in visitor.get("matches?games=all&page=1")["matches"]}


def is_kept(visitor, match):
    return visitor.client.get(f"/api/v1/matches/{match['id']}").status_code == 200


def test_a_deleted_match_stays_for_the_opponent_and_makes_room(serve):
    app = serve(max_matches_per_visitor=1)
    ann, bob = Visitor(app, "Ann"), Visitor(app)
    match = bob.act(ann.post("matches", **LINK), "join")
    delete = f"matches/{match['id']}/delete"
    assert ann.refusal(delete) == (409, "refused")
    bob.act(match, "resign")
    assert (ann.refusal("matches"), Visitor(app).refusal(delete)) == (
        (429, "too_many"),
        (403, "forbidden"),
    )
    ann.post(delete)
    own = ann.post("matches")
    assert (ids(ann), ids(bob)) == ({own["id"]}, {match["id"]})
    assert bob.get(f"matches/{match['id']}/record")["players"]["BLUE"]["name"] == "Ann"
    bob.post(delete)
    assert not is_kept(bob, match)


def test_removed_matches_can_be_put_back_or_deleted_but_for_one_under_way(serve):
    app = serve()
    ann, bob = Visitor(app), Visitor(app)
    listed, alone = ann.post("matches"), ann.post("matches")
    shared = bob.act(ann.post("matches", **LINK), "join")
    for change in "restore", "delete":
        for match in alone, shared:
            ann.post(f"matches/{match['id']}/remove")
        assert ann.get("matches/removed") == {"removed": 2, "deletable": 1}
        assert bob.post(f"matches/removed/{change}") == {"removed": 0, "deletable": 0}
        assert ids(ann) == {listed["id"]}
        ann.post(f"matches/removed/{change}")
        assert len(ids(ann)) == (3 if change == "restore" else 1)
    assert [is_kept(ann, each) for each in (listed, alone, shared)] == [True, False, True]


COUNTER = """
    class Counter:
        def choose(self, turn):
            turn.memory["moves"] = turn.memory.get("moves", 0) + 1
            return turn.moves[0]

        def finish(self, ending):
            ending.memory["ended"] = True

    @cc.hookimpl
    def creator_agents():
        return [cc.AgentSpec("counter", "Counter", Counter)]
"""


def test_at_the_limits_on_memories_and_progress_matches_and_lessons_go_on(make_app, with_plugin):
    store = SqlStore(limits=Limits(max_memories=1, max_profiles=1))
    app = make_app(store=store, **with_plugin(COUNTER))
    ann, bob = Visitor(app), Visitor(app)
    ann.post("player/switches", muted=True)
    for each in ann, bob:
        match = each.post("matches", opponent="counter", side="RED")
        each.act(each.act(each.act(match, "roll"), "computer"), "resign")
    assert store.due(time.time() + DAY) == []
    assert bob.refusal("player/switches", muted=True) == (503, "full")
    assert [each.get("memories/counter")["empty"] for each in (ann, bob)] == [False, True]
    assert ann.get("player")["switches"]["muted"]
    puzzle = f"exercises/{bob.get('puzzles')['next']}"
    assert bob.post(puzzle, reveal=True)
    bob.post("profile", name="Bob")
    assert bob.post("player/switches", muted=True)["switches"]["muted"]


def test_prune_says_what_will_go_and_spares_named_players(
    serve, command, database_url, monkeypatch
):
    monkeypatch.setenv("CREATOR_DATABASE_URL", database_url)
    app = serve(days_ago=400)
    ann, gone, back = Visitor(app, "Ann"), Visitor(app), Visitor(app)
    shared = ann.act(gone.post("matches", **LINK), "join")
    old = gone.act(gone.post("matches"), "resign")
    for each in ann, gone, back:
        each.post("player/switches", muted=True)
    back.client.app = serve()
    recent = back.post("matches", **LINK)

    assert "3 of 1,000,000 matches (CREATOR_MAX_MATCHES)" in command("prune").stdout
    told = command("prune", "--older-than", "365").stdout
    assert "  finished matches: 1\n  nameless visitors' choices and progress: 1\nNames" in told
    assert ("Nothing was deleted" in told, is_kept(ann, old)) == (True, True)
    assert "Deleted 2 in all" in command("prune", "--older-than", "365", "--yes").stdout
    assert [is_kept(ann, each) for each in (shared, old, recent)] == [True, False, True]
    assert "unfinished matches: 1" in command("prune", "--older-than", "365", "--all", "-y").stdout
    assert [is_kept(ann, each) for each in (shared, recent)] == [False, True]
    muted = [each.get("player")["switches"]["muted"] for each in (ann, gone, back)]
    assert muted == [True, False, True]
    assert command("prune", "--yes").returncode == 2
