"""Challenges by name, the inbox, and what else lies between the people of a match."""

import pytest

from creator_frontend_web.people import routes as people
from creator_frontend_web.people.leaving import delete_player
from creator_store import accounts, handover, schema
from creator_store.store import SqlStore
from web_seat import Visitor

LINK = {"formation": "shape_LINE", "opponent": "link"}


@pytest.fixture
def app(make_app, database_url):
    return make_app(store=SqlStore(database_url))


@pytest.fixture
def pair(app):
    return Visitor(app, "Ann"), Visitor(app, "Bob")


def ids(visitor, key):
    return [each["id"] for each in visitor.get("inbox")[key]]


def seen(visitor, match):
    return visitor.get(f"matches/{match['id']}")


def test_only_the_challenged_player_takes_the_seat_and_no_turn_moves_the_inbox(app, pair):
    (ann, bob), eve = pair, Visitor(app)
    empty = bob.get("inbox")
    match = ann.post("matches", formation="shape_LINE", invite=" bob", public=True)
    news = bob.get(f"inbox?after={empty['revision']}&wait=0")
    [entry] = news["challenges"]
    assert (entry["id"], entry["opponents"], news["matches"]) == (match["id"], ["Ann"], [])
    assert eve.get("lobby")["challenges"] == eve.get("inbox")["challenges"] == []
    assert (seen(eve, match)["can_join"], seen(bob, match)["can_join"]) == (False, True)
    for action in "join", "decline":
        assert eve.refusal(f"matches/{match['id']}/{action}", revision=0) == (403, "forbidden")
    match = bob.act(entry, "join")
    assert ids(ann, "matches") == ids(bob, "matches") == [match["id"]]
    assert ids(bob, "challenges") == []
    filled = bob.get("inbox")["revision"]
    match = ann.move(match)
    assert bob.get("inbox")["revision"] == filled > news["revision"]
    assert [each.get("inbox")["matches"][0]["unplayed"] for each in pair] == [False, True]
    ann.act(match, "resign")
    assert bob.get(f"inbox?after={filled}&wait=0")["matches"] == []
    assert bob.get("matches")["matches"][0]["state"] == "You win by resignation."


def test_a_challenge_is_declined_and_cannot_be_repeated_without_end(app, pair):
    ann, bob = pair
    for _ in range(3):
        match = ann.post("matches", **LINK, invite="Bob")
        assert ann.refusal("matches", **LINK, invite="Bob") == (429, "too_many")
        before = ann.get("inbox")["revision"]
        bob.act(match, "decline")
        assert ann.get("inbox")["revision"] > before
        assert match["id"] in ids(ann, "declined")
        assert seen(ann, match)["remark"] == "Bob declined the challenge."
    assert ann.refusal("matches", **LINK, invite="Bob") == (429, "too_many")
    match = (stranger := Visitor(app)).post("matches", **LINK, invite="Bob")
    assert Visitor(app).refusal("matches", **LINK, invite="Bob") == (429, "too_many")
    before = bob.get("inbox")["revision"]
    stranger.post(f"matches/{match['id']}/delete")
    assert bob.get(f"inbox?after={before}&wait=0")["challenges"] == []
    assert ann.refusal("matches", **LINK, invite="Nobody") == (404, "no_player")
    assert ann.refusal("matches", **LINK, invite="Ann") == (400, "invalid")
    assert bob.refusal("matches", opponent="human", invite="Ann") == (400, "invalid")


def test_any_game_takes_a_challenge(app, pair):
    ann, bob = pair
    match = ann.post(
        "matches", game="creation", size=[5, 5], life=5, seats=["here", "link"], invite="Bob"
    )
    assert not seen(Visitor(app), match)["may_accept"]
    assert not bob.act(bob.get("inbox")["challenges"][0], "join")["waiting"]


def test_whoever_loses_a_race_to_accept_is_told_so(app, pair):
    ann, bob = pair
    bob.act(match := ann.post("matches", **LINK), "join")
    late = Visitor(app).client.post(f"/api/v1/matches/{match['id']}/join", json={"revision": 0})
    assert late.json["error"] == "Somebody else accepted first. You can watch the match."


def test_a_deleted_player_is_offered_no_rematch_and_their_offer_goes(app, pair):
    ann, bob = pair
    match = bob.act(bob.act(ann.post("matches", **LINK), "join"), "resign")
    match = bob.act(match, "offer", kind="rematch")
    assert seen(ann, match)["offer"]["asks_you"]
    site = app.site
    delete_player(site.host, site.store, accounts.named(site.store.database, "Bob").id)
    assert (seen(ann, match)["offer"], seen(ann, match)["can_offer"]) == (None, [])
    for action in "accept", "offer":
        path = f"matches/{match['id']}/{action}"
        assert ann.refusal(path, revision=match["revision"], kind="rematch") == (409, "refused")


def test_a_finished_match_is_studied_by_the_owner_and_if_public_by_anyone(app, pair):
    (ann, bob), eve = pair, Visitor(app, "Eve")

    def status(match):
        return eve.client.get(f"/api/v1/matches/{match['id']}/review").status_code

    public, private = (
        ann.move(bob.act(ann.post("matches", **LINK, public=each), "join"))
        for each in (True, False)
    )
    assert status(public) == 403
    public, private = (ann.act(each, "resign") for each in (public, private))
    assert (status(public), status(private)) == (200, 403)
    assert (seen(eve, public)["can_analyse"], seen(ann, public)) == (True, public)
    assert eve.refusal(f"matches/{public['id']}/retry/1") == (409, "refused")
    database = app.site.store.database
    handover.make_owner(database, accounts.named(database, "Eve").id)
    assert status(private) == 200


def test_equals_share_a_place_across_pages(app, monkeypatch):
    monkeypatch.setattr(people, "_LEADERS_ON_A_PAGE", 2)
    for name, rating in zip("ABCDE", (1600, 1500.5, 1500.2, 1499.6, 1400), strict=True):
        visitor = Visitor(app, f"Player {name}")
        change = schema.players.update().filter_by(name=f"Player {name}")
        with app.site.store.database.writing() as connection:
            connection.execute(change, {"rating": rating, "games": 1})
    pages = [visitor.get(f"leaderboard?page={page}")["players"] for page in (1, 2, 3)]
    assert [each["place"] for page in pages for each in page] == [1, 2, 2, 2, 5]
