import json

import pytest

import creator_core as cc
from creator_frontend_web.serving.limits import ServerLimits
from web_client import WebClient

ACTIONS = ["/api/roll", "/api/select", "/api/move", "/api/ai"]
POSTS = ["/api/new", *ACTIONS]
FOREIGN = {"Origin": "http://elsewhere.example"}


def start(app, pattern="shape_LINE.json", **choices):
    client = WebClient(app)
    assert client.post("/api/new", json={"pattern": pattern, **choices}).status_code == 200
    return client


def post(client, action, *square):
    body = dict(zip(("row", "col"), square, strict=False))
    reply = client.post(f"/api/{action}", json=body)
    assert reply.status_code == 200, reply.json
    return reply.json


def play(client, origin, destination):
    post(client, "roll")
    post(client, "select", *origin)
    return post(client, "move", *destination)


def refused(client, status, path, **request):
    before = client.get("/api/state").json
    reply = client.post(path, **request)
    assert reply.status_code == status
    assert reply.headers["Cache-Control"] == "no-store"
    assert client.get("/api/state").json == before
    if status == 409:
        assert reply.json["state"] == before
    return reply.json["error"]


def test_health(make_app):
    reply = WebClient(make_app()).get("/health")
    assert reply.json == {"status": "ok", "service": "creator"}
    assert reply.headers["Cache-Control"] == "no-store"


def test_patterns_are_sorted_by_file(make_app, registry):
    patterns = WebClient(make_app()).get("/api/patterns").json
    assert patterns[0] == {"file": "letter_A.json", "name": "A", "size": 7}
    assert [each["file"] for each in patterns] == sorted(f"{id}.json" for id in registry.formations)


def test_each_cookie_has_its_own_match(make_app):
    app = make_app()
    first, second = start(app), start(app)
    post(first, "roll")
    assert second.get("/api/state").json["dice"] is None
    reply = WebClient(app).get("/api/state")
    assert (reply.status_code, reply.json) == (200, {"needs_new_game": True})


def test_every_key_of_a_new_state(make_app, registry):
    formation = registry.formations["letter_A"]
    state = start(make_app(), "letter_A.json", unknown=1).get("/api/state").json
    assert state.pop("board") == [
        *([{"team": "BLUE", "id": 16 * row + col} for col in range(16)] for row in (0, 1)),
        *[[None] * 16] * 12,
        *([{"team": "RED", "id": 16 * row + col} for col in range(16)] for row in (2, 3)),
    ]
    assert state == {
        "turn": "BLUE",
        "winner": None,
        "mode": "human",
        "variant": "classic",
        "turn_count": 0,
        "game_over": False,
        "ai_turn": False,
        "phase": "WAITING_FOR_ROLL",
        "dice": None,
        "pattern": {"name": "A", "size": 7, "grid": [list(row) for row in formation.grid]},
        "targets": [[at.row, at.col] for at in formation.targets(cc.Team.BLUE)],
        "selected": None,
        "valid_moves": [],
        "blue_captures_suffered": 0,
        "red_captures_suffered": 0,
    }


@pytest.mark.parametrize(
    ("options", "secure"),
    [
        ({}, False),
        ({"base_url": "https://localhost"}, True),
        ({"headers": {"X-Forwarded-Proto": "https"}}, True),
    ],
)
def test_the_cookie(make_app, options, secure):
    client = WebClient(make_app())
    client.post("/api/new", json={"pattern": "letter_A.json"}, **options)
    cookie = client.get_cookie("creator_session")
    assert (cookie.http_only, cookie.same_site, cookie.secure) == (True, "Lax", secure)


def test_a_turn_goes_through_its_phases(make_app):
    client = start(make_app(1), "letter_A.json")
    rolled = post(client, "roll")
    assert (rolled["phase"], rolled["dice"]) == ("WAITING_FOR_SELECTION", 1)
    boxed_in = post(client, "select", 0, 0)
    assert (boxed_in["selected"], boxed_in["valid_moves"]) == ([0, 0], [])
    switched = post(client, "select", 1, 4)
    assert (switched["phase"], switched["selected"]) == ("WAITING_FOR_MOVE", [1, 4])
    assert switched["valid_moves"] == [[2, 3], [2, 4], [2, 5]]
    moved = post(client, "move", 2, 4)
    assert (moved["board"][1][4], moved["board"][2][4]) == (None, {"team": "BLUE", "id": 20})
    assert (moved["turn"], moved["turn_count"], moved["phase"]) == ("RED", 1, "WAITING_FOR_ROLL")
    assert (moved["dice"], moved["selected"], moved["valid_moves"]) == (None, None, [])
    assert moved["targets"] == sorted([15 - row, col] for row, col in rolled["targets"])
    assert moved["pattern"] == rolled["pattern"]


def test_a_captured_pawn_keeps_its_id(make_app):
    client = start(make_app(6, 6, 1))
    play(client, (1, 3), (7, 3))
    play(client, (14, 3), (8, 3))
    state = play(client, (7, 3), (8, 3))
    assert (state["board"][8][3]["id"], state["board"][14][3]["id"]) == (19, 35)
    assert (state["blue_captures_suffered"], state["red_captures_suffered"]) == (0, 1)


def test_the_computer_takes_two_calls_and_never_moves_unasked(make_app):
    client = start(make_app(3, 5), mode="basic")
    assert "not the computer's turn" in refused(client, 409, "/api/ai")
    waiting = play(client, (1, 4), (4, 4))
    assert (waiting["mode"], waiting["ai_turn"], waiting["dice"]) == ("basic", True, None)
    for path in ("/api/roll", "/api/select", "/api/move"):
        assert "computer's turn" in refused(client, 409, path, json={"row": "bad"})
    rolled = post(client, "ai")
    assert (rolled["dice"], rolled["ai_turn"], rolled["board"]) == (5, True, waiting["board"])
    moved = post(client, "ai")
    assert (moved["turn"], moved["ai_turn"], moved["turn_count"]) == ("BLUE", False, 2)
    assert moved["board"] != waiting["board"]


def test_a_failing_agent_keeps_its_roll(make_app, flaky_agent):
    client = start(make_app(3, 5, **flaky_agent), mode="flaky")
    play(client, (1, 4), (4, 4))
    post(client, "ai")
    assert "out of ideas" in refused(client, 503, "/api/ai")
    assert post(client, "ai")["turn"] == "BLUE"


def test_a_win_ends_the_match(make_app):
    client = start(make_app(*[6] * 9))
    *first, (last_row, last_col) = client.get("/api/state").json["targets"]
    for spare, (row, col) in enumerate(first):
        play(client, (1, col), (row, col))
        play(client, (14, spare), (13, spare))
    won = play(client, (1, last_col), (last_row, last_col))
    assert (won["winner"], won["turn"], won["game_over"]) == ("BLUE", "BLUE", True)
    assert (won["phase"], won["turn_count"], won["ai_turn"]) == (None, 8, False)
    for path in ACTIONS:
        assert "over" in refused(client, 409, path, json={"row": "bad"})


def test_passes_and_a_draw(make_app, odd_variant):
    client = start(make_app(1, 1, 1, **odd_variant), variant="odd")
    passed = post(client, "roll")
    assert (passed["turn"], passed["phase"], passed["dice"]) == ("RED", "WAITING_FOR_ROLL", None)
    post(client, "roll")
    drawn = post(client, "roll")
    assert (drawn["game_over"], drawn["winner"], drawn["phase"]) == (True, None, None)


def test_what_the_rules_refuse(make_app):
    client = start(make_app(2))
    own = {"row": 1, "col": 4}
    assert "roll" in refused(client, 409, "/api/select", json=own)
    assert "roll" in refused(client, 409, "/api/move", json=own)
    post(client, "roll")
    assert "already rolled" in refused(client, 409, "/api/roll")
    assert "select" in refused(client, 409, "/api/move", json={"row": 2, "col": 4})
    post(client, "select", 1, 4)
    for row in (7, 14):
        assert "no pawn" in refused(client, 409, "/api/select", json={"row": row, "col": 4})
    assert "you rolled 2" in refused(client, 409, "/api/move", json={"row": 4, "col": 4})


@pytest.mark.parametrize(
    "choices",
    [
        {"pattern": None},
        {"pattern": ["letter_A.json"]},
        {"pattern": "letter_A"},
        {"pattern": "missing.json"},
        {"mode": "missing"},
        {"mode": {}},
        {"variant": "missing"},
    ],
)
def test_a_bad_new_match_leaves_the_old_one(make_app, choices):
    refused(start(make_app()), 400, "/api/new", json={"pattern": "letter_A.json", **choices})


@pytest.mark.parametrize("value", [-1, 16, True, 1.0, "1", None, [1]])
def test_coordinates_are_checked_before_the_rules(make_app, value):
    client = start(make_app())
    for path in ("/api/select", "/api/move"):
        refused(client, 400, path, json={"row": value, "col": 1})
        refused(client, 400, path, json={"row": 1, "col": value})


@pytest.mark.parametrize("path", POSTS)
def test_the_order_of_checks(make_app, path):
    client = WebClient(make_app())
    refused(client, 404, f"{path}x", data="[" * 4097, headers=FOREIGN)
    refused(client, 403, path, data="[" * 4097, headers=FOREIGN)
    refused(client, 413, path, data="[" * 4097)
    for body in ("[" * 4096, "[]", "null", "3", b"\xff"):
        refused(client, 400, path, data=body)
    refused(client, 400 if path == "/api/new" else 404, path, json={"row": "bad"})


@pytest.mark.parametrize("origin", ["null", "http://localhost:81", "http://[", ""])
def test_other_origins_are_refused(make_app, origin):
    refused(start(make_app()), 403, "/api/roll", headers={"Origin": origin})


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"data": "{}".ljust(4096)},
        {"data": json.dumps({"a": 1}), "content_type": "application/x-www-form-urlencoded"},
        {"headers": {"Origin": "https://localhost"}},
    ],
)
def test_requests_that_are_fine(make_app, options):
    assert start(make_app()).post("/api/roll", **options).status_code == 200


def test_a_wrong_method_is_an_unknown_route(make_app):
    reply = start(make_app()).get("/api/roll")
    assert (reply.status_code, reply.json["code"]) == (404, "no_route")


def test_a_full_server_refuses_newcomers_but_not_a_restart(make_app):
    app = make_app(limits=ServerLimits(max_matches=1))
    seated, body = start(app), {"pattern": "letter_A.json"}
    assert "limit" in refused(WebClient(app), 503, "/api/new", json=body)
    assert seated.post("/api/new", json=body).json["pattern"]["name"] == "A"
