import datetime

import attrs
import pytest

import creator_core as cc
from coached import blundered, decided, puzzles
from creator_core._plugins.catalogue import Catalogue
from creator_store.limits import Limits
from creator_store.store import SqlStore
from web_client import WebClient
from web_seat import Seat


def opened(app, table):
    seat = Seat(app, opponent="basic")
    seat.match = seat.client.post("/api/v1/matches/import", data=table.record().dumps()).json
    seat.url = f"/api/v1/matches/{seat.match['id']}"
    return seat


def get(seat, route, **query):
    return seat.client.get(f"{seat.url}/{route}", query_string=query)


def test_a_study_and_its_analysis(make_app, registry):
    app = make_app()
    seat = opened(app, blundered(registry))
    study = get(seat, "study", at=0).json
    assert (study["board"]["roll"], study["played"]["notation"]) == (4, "a1-a2")
    best, *others = get(seat, "analysis", at=0).json["candidates"]
    assert (best["move"]["destination"], best["chance"]) == ("j8", 1)
    assert {"origin": "a1", "destination": "a2"} in [each["move"] for each in others]

    line = {"at": 0, "line": "1 j4-j5,1 p16-p15", "roll": 3}
    assert "j8" in get(seat, "study", **line).json["board"]["destinations"]["j5"]
    assert (
        get(seat, "analysis", **line)
        .json["chances"]["caption"]
        .startswith("Your chance of winning")
    )
    for query, status in ({"line": "1 j4-j8"}, 409), ({"line": "?"}, 400), ({"roll": 7}, 400):
        assert get(seat, "study", at=0, **query).status_code == status
    before = seat.match
    assert seat.look() == before
    watcher = Seat(app, visiting=seat.match["id"])
    assert {get(watcher, route).status_code for route in ("study", "analysis", "decided")} == {403}


def test_a_review_outlives_the_server_within_its_limit(
    make_app, registry, database_url, monkeypatch
):
    store = SqlStore(database_url, Limits(max_reviews=1))
    app = make_app(store=store)
    first, second = (opened(app, blundered(registry)) for _ in range(2))
    get(first, "review")
    whole = get(second, "review").json
    assert store.reviews.get(first.match["id"]) == ""

    monkeypatch.delattr(cc.AgentRunner, "review")
    second.client.app = make_app(store=SqlStore(database_url))
    assert get(second, "review", **{"from": 1}).json == {**whole, "turns": whole["turns"][1:]}
    store.reviews.put("gone", "text")
    assert store.reviews.get("gone") == ""


def test_a_retry_keeps_its_answer_until_asked(make_app, registry):
    seat = opened(make_app(), blundered(registry))
    url = f"{seat.url}/retry/1"
    assert seat.client.post(url).status_code == 409
    assert get(seat, "review", **{"from": 0}).json["retries"][0] == 1
    assert seat.client.post(url).json["hint"] is None
    assert seat.client.post(url, json={"reveal": True}).json["hint"]["destination"] == "j8"
    solved = [seat.client.post(url, json={"move": m}).json["solved"] for m in ("a1-b1", "j4-j8")]
    assert solved == [False, True]
    assert get(seat, "review").json["retried"] == [1]


def test_a_quick_finish_is_driven_turn_by_turn(make_app, registry):
    seat = opened(make_app(), decided(registry))
    assert seat.match["may_be_decided"]
    assert get(seat, "decided").json["leader"] == "BLUE"
    assert seat.act("finish")["next"] == "finish"
    assert seat.refusal("finish", revision=0) == (409, "stale")
    assert seat.act("stop")["next"] == "move"
    while not seat.act("finish")["outcome"]:
        assert seat.match["prompt"].startswith("Quick finish")
    assert get(seat, "record").json["tags"] == {"quick_finish": "1-"}
    assert seat.refusal("finish") == (409, "refused")


def test_a_match_that_is_open_is_not_finished(make_app):
    seat = Seat(make_app(), opponent="basic")
    assert get(seat, "decided").json == {"leader": None, "text": ""}
    assert seat.refusal("finish") == (409, "refused")


@pytest.mark.parametrize(
    ("tries", "result"),
    [([{"move": "h2-h8"}], True), ([{"reveal": True}, {"move": "h2-h8"}], False)],
)
def test_a_puzzle_is_checked_on_the_server(make_app, registry, tries, result):
    installed = attrs.evolve(registry, exercises=Catalogue("exercises", puzzles(3), {}))
    client = WebClient(make_app(registry=installed))
    assert client.get("/api/v1/puzzles").json["daily"]["result"] is None
    fresh = client.post("/api/v1/exercises/p0").json
    assert (fresh["hint"], fresh["theme"], fresh["difficulty"]) == (None, "", 3)
    for body in tries:
        assert client.post("/api/v1/exercises/p0", json=body).json["theme"] == "Fill"
    assert client.get("/api/v1/puzzles").json["daily"]["result"] is result
    assert client.get("/api/v1/puzzles").json["streak"] == int(result)


@pytest.fixture
def puzzler(make_app, registry):
    exercises = Catalogue("exercises", puzzles(*range(1, 41)), {})
    return WebClient(make_app(registry=attrs.evolve(registry, exercises=exercises)))


def test_the_day_is_the_player_s_as_far_as_a_time_zone_allows(puzzler):
    def daily(day):
        return puzzler.get(f"/api/v1/puzzles?today={day}").json["daily"]["id"]

    now = datetime.datetime.now(datetime.UTC)
    west, east = ((now + datetime.timedelta(hours=zone)).date() for zone in (-12, 14))
    assert daily("0001-01-01") == daily(west) != daily(east) == daily("9999-12-31")
    assert puzzler.get("/api/v1/puzzles?today=soon").status_code == 400
    puzzler.post(f"/api/v1/exercises/{daily(west)}", json={"move": "h2-h8", "today": str(west)})
    seen = [puzzler.get(f"/api/v1/puzzles?today={day}").json for day in (west, east)]
    assert [each["daily"]["solved"] for each in seen] == [True, False]
    assert seen[0]["streak"] == 1


def test_show_me_explains_and_the_puzzle_stays_missed_until_a_clean_try(puzzler):
    shown = puzzler.post("/api/v1/exercises/p0", json={"reveal": True}).json
    assert (shown["explanation"]["reason"], shown["slipped"]) == ("It fills h8.", True)
    for slipped, missed in (True, ["p0"]), (False, []):
        puzzler.post("/api/v1/exercises/p0", json={"move": "h2-h8", "slipped": slipped})
        assert puzzler.get("/api/v1/puzzles").json["missed"] == missed


@pytest.mark.slow
def test_a_wrong_move_in_a_puzzle_is_told_its_cost(make_app):
    client = WebClient(make_app())
    reply = client.post("/api/v1/exercises/puzzle-4fd549dd", json={"move": "f12-f7"}).json
    assert "from 74% to 59%" in reply["verdict"]["text"]
    assert (reply["verdict"]["tried"]["origin"], reply["slipped"]) == ("f12", True)


def test_a_move_that_a_busy_server_refuses_spoils_no_puzzle(make_app, registry, monkeypatch):
    installed = attrs.evolve(registry, exercises=Catalogue("exercises", puzzles(3), {}))
    client = WebClient(app := make_app(registry=installed))
    before = client.get("/api/v1/puzzles").json
    monkeypatch.setattr(app.site.questions, "_capacity", 0)
    refused = client.post("/api/v1/exercises/p0", json={"move": "h2-h3"})
    assert (refused.status_code, refused.json["code"]) == (503, "busy")
    assert client.get("/api/v1/puzzles").json == before
    client.post("/api/v1/exercises/p0", json={"move": "h2-h8"})
    after = client.get("/api/v1/puzzles").json
    assert (after["daily"]["result"], after["missed"], after["streak"]) == (True, [], 1)
