"""A database that the release wrote holds what that release showed of it, and plays on."""

import json

import pytest

import creator_core as cc
from creator_store.store import SqlStore
from released_databases import RELEASED, restore
from web_client import WebClient
from web_seat import Visitor

MATCHES = "/api/v1/matches"
SAMPLES = RELEASED / "e8ab2f2"
REPLIES = json.loads(
    (SAMPLES / "replies.json").read_text("utf-8").replace("/pages/creation/api/games", MATCHES)
)
TABLES = json.loads((SAMPLES / "web.json").read_bytes())


@pytest.fixture
def ask(database_url, make_app):
    restore(database_url)
    make_app(store=SqlStore(database_url))  # A second start must change nothing more.
    client = WebClient(make_app(store=SqlStore(database_url)), use_cookies=False)

    def send(cookie, path, body=None):
        method = "GET" if body is None else "POST"
        reply = client.open(path, method=method, json=body, headers={"Cookie": cookie})
        assert reply.status_code == 200, reply.text
        return reply.json

    return send


# What the players made, as against what a reply offered, worded or worked out beside it.
DATA = {
    *("id", "name", "revision", "updated", "finished", "outcome", "winner", "reason", "rematch"),
    *("formation", "grid", "variant", "seed", "players", "sides", "BLUE", "RED", "agent", "yours"),
    *("turns", "notation", "roll", "to_move", "pawns", "reserve", "captures_suffered"),
    *("board", "team", "dice", "pattern", "selected", "turn", "turn_count"),
    *("size", "blocks", "sphere", "seats", "kind", "square", "velocity", "life", "phase_number"),
    "empty",
}


def assert_holds(found, released, where):
    if isinstance(released, dict):
        assert DATA & released.keys(), where
        for key in DATA & released.keys():
            assert_holds(found[key], released[key], f"{where}: {key}")
    elif isinstance(released, list):
        for pair in zip(found, released, strict=True):
            assert_holds(*pair, where)
    else:
        assert found == released, where


def sample(fits):
    return next(each for each in REPLIES if fits(each["reply"]))


def test_every_match_record_and_memory_is_whole(ask):
    for each in REPLIES:
        if each["path"] != MATCHES:
            released = dict(each["reply"])
            if "seed" in released and not released["outcome"]:
                del released["seed"]  # The release gave it away while the match went on.
            assert_holds(ask(each["cookie"], each["path"]), released, each["about"])


@pytest.mark.parametrize("cookie", ["creator_visitor=ann", "creator_visitor=bob"])
def test_everyone_has_their_matches(ask, cookie):
    lists = [e["reply"] for e in REPLIES if (e["path"], e["cookie"]) == (MATCHES, cookie)]
    released = {each["id"]: each for reply in lists for kind in reply.values() for each in kind}
    found = {match["id"]: match for match in ask(cookie, MATCHES)["matches"]}
    assert found.keys() == released.keys()
    assert_holds([found[id] for id in released], list(released.values()), cookie)


def test_a_pending_choice_is_still_pending_and_still_counts(ask):
    game = sample(lambda reply: reply.get("chooser") == 1 and not reply["seats"][0]["choosing"])
    before = game["reply"]
    body = {"seat": 1, "phase_number": before["phase_number"], "choice": "pass"}
    after = ask(game["cookie"], f"{game['path']}/choose", body)
    assert after["phase_number"] == before["phase_number"] + 1
    assert after["seats"][0]["velocity"] != before["seats"][0]["velocity"]


def test_a_computer_still_waits_to_be_asked(ask):
    found = sample(
        lambda reply: (
            reply.get("mode") == "computer" and reply["to_move"] == "RED" and reply["next"]
        )
    )
    match = found["reply"]
    for action in "roll", "computer":
        assert match["next"] == action
        match = ask(found["cookie"], f"{found['path']}/{action}", {"revision": match["revision"]})
    assert match["plies"] == found["reply"]["plies"] + 1


def test_the_original_interface_plays_on_with_its_pawn_ids(ask):
    game = sample(lambda reply: reply.get("selected"))
    (row, col), (to_row, to_col) = game["reply"]["selected"], game["reply"]["valid_moves"][0]
    state = ask(game["cookie"], "/api/move", {"row": to_row, "col": to_col})
    assert state["board"][to_row][to_col] == game["reply"]["board"][row][col]


def test_a_damaged_game_is_named_and_left_and_the_others_come_over(database_url, make_app, caplog):
    bad = next(row["id"] for row in TABLES["creator_page_entries"] if "/game-" in row["id"])
    spoil = f"""UPDATE creator_page_entries SET value = '{{"version": 1}}' WHERE id = '{bad}'"""
    restore(database_url, spoil)
    store = SqlStore(database_url)
    make_app(store=store)
    key = bad.partition("/")[2]
    assert key in caplog.text
    assert list(store.for_page("creation.old").entries()) == [key]


def test_creations_games_wait_until_it_is_installed(database_url, make_app):
    restore(database_url)
    make_app(store=SqlStore(database_url), registry=cc.discover(disable=["game_creation"]))
    store = SqlStore(database_url)
    keys = list(store.for_page("creation.old").entries())
    assert len(keys) == sum("/game-" in row["id"] for row in TABLES["creator_page_entries"]) > 0
    store.for_page("creation").put("game-new", "not for adoption", 0)
    make_app(store=store)
    assert {store.get(key.removeprefix("game-")).game for key in keys} == {"creation"}
    assert not store.for_page("creation.old").entries()
    assert store.for_page("creation").get("game-new")


def test_the_cookies_of_schema_5_keep_their_players(database_url, make_app):
    restore(database_url, samples=RELEASED / "7fd28fc")
    app = make_app(store=SqlStore(database_url))
    released = json.loads((RELEASED / "7fd28fc/players.json").read_bytes())

    def holding(cookie):
        (visitor := Visitor(app)).client.set_cookie(*cookie.split("="))
        return visitor

    def revisions(visitor):
        listed = visitor.get("matches")["matches"]
        return {each["id"]: visitor.get(f"matches/{each['id']}")["revision"] for each in listed}

    browsers = {about: holding(was["cookie"]) for about, was in released["browsers"].items()}
    for about, browser in browsers.items():
        own = [each["name"] for each in browser.get("catalogue")["formations"] if each["own"]]
        found = {"profile": browser.get("profile"), "revisions": revisions(browser)}
        found |= {"formations": own, "muted": browser.get("player")["switches"]["muted"]}
        assert found.items() <= released["browsers"][about].items(), about
    assert Visitor(app).post("profile/sign-in", code=released["recovery_code"])["name"] == "Ann"
    for path in "profile/sign-out", "profile/return":
        browsers["signed in"].post(path)
    assert list(revisions(browsers["signed in"])) == [released["waiting_match"]]
    browsers["signed out"].post("profile", name="Tom")
    assert holding(released["copy_from_before_signing_out"]).get("profile") == {"name": None}
