import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import creator_core as cc
from creator_store.store import SqlStore
from web_client import WebClient
from web_seat import Seat


def catalogue_of(app):
    return WebClient(app).get("/api/v1/catalogue").json


def test_the_catalogue(make_app, flaky_agent, registry):
    catalogue = catalogue_of(make_app(**flaky_agent))
    assert [each["id"] for each in catalogue["formations"]] == list(registry.formations)
    assert {each["id"] for each in catalogue["agents"]} & {"flaky", "baseline"} == {"flaky"}


def test_a_match_that_names_nothing_is_a_newcomers(make_app, registry):
    seat = Seat(make_app())
    choices = seat.client.get("/api/v1/player").json["choices"]
    assert seat.match["formation"]["id"] == choices["formation"] == "shape_LINE"
    assert seat.match["sides"]["RED"]["name"] == registry.opponent(choices["opponent"]).name


def test_without_agents_the_opponent_is_a_friend(make_app, registry, monkeypatch):
    providers = {registry.agents.provider(agent) for agent in registry.agents}
    monkeypatch.setenv("CREATOR_DISABLE_PLUGINS", ",".join(providers))
    assert Seat(make_app(registry=cc.discover())).match["mode"] == "local"


@pytest.mark.parametrize("key", ["formation", "variant", "opponent", "side"])
@pytest.mark.parametrize("value", ["missing", 3])
def test_bad_choices(make_app, key, value):
    reply = WebClient(make_app()).post("/api/v1/matches", json={key: value})
    assert (reply.status_code, reply.json["code"]) == (400, "invalid")


def test_a_round_against_the_computer(make_app):
    seat = Seat(make_app(1, 5))
    assert (seat.match["next"], seat.match["destinations"]) == ("roll", {})
    assert seat.refusal("move", move="e2-e3") == (409, "refused")
    rolled = seat.act("roll")
    assert (rolled["next"], rolled["roll"]) == ("move", 1)
    assert sum(map(len, rolled["destinations"].values())) == 46
    assert rolled["target"] == rolled["sides"]["BLUE"]["target"]
    assert seat.refusal("computer") == (409, "refused")
    assert seat.refusal("move", move="e2-e6") == (409, "refused")
    assert seat.refusal("move", move="nonsense") == (400, "invalid")

    moved = seat.act("move", move="e2-e3")
    assert moved["last"]["move"] == {"origin": "e2", "destination": "e3"}
    assert moved["target"] == moved["sides"]["RED"]["target"]
    assert seat.refusal("computer") == (409, "refused")
    assert seat.act("roll")["next"] == "computer"
    assert seat.refusal("move", move="e15-e14") == (409, "refused")
    answered = seat.act("computer")
    assert (answered["last"]["team"], answered["last"]["roll"], answered["ply"]) == ("RED", 5, 2)


def test_resigning_gives_up_ones_own_side(make_app):
    seat = Seat(make_app(), side="RED")
    assert [side["yours"] for side in seat.match["sides"].values()] == [False, True]
    ended = seat.act("resign")
    assert (ended["outcome"], ended["next"]) == ({"winner": "BLUE", "reason": "resignation"}, None)
    assert seat.refusal("roll") == seat.refusal("resign") == (409, "refused")


def test_at_one_screen_the_side_to_move_resigns(make_app):
    seat = Seat(make_app(), opponent="human")
    seat.act("roll")
    seat.act("move", move="e2-e3")
    assert seat.act("resign")["outcome"]["winner"] == "BLUE"


def test_an_action_names_its_revision(make_app):
    seat = Seat(make_app())
    seat.act("roll")
    assert seat.refusal("move", move="e2-e3", revision=0) == (409, "stale")
    assert seat.refusal("move", move="e2-e3", revision=None) == (400, "invalid")


def test_a_visitor_keeps_the_seats_of_earlier_matches(make_app):
    seat = Seat(make_app())
    seat.client.post("/api/v1/matches")
    seat.act("roll")


def test_others_only_watch(make_app):
    app = make_app()
    seat = Seat(app)
    seat.act("roll")
    for stranger in (WebClient(app), Seat(app).client):
        seen = stranger.get(seat.url).json
        assert (seen["next"], seen["resigns_as"], seen["destinations"]) == (None, None, {})
        for action in ("roll", "move", "computer", "resign"):
            assert stranger.post(f"{seat.url}/{action}", json={"revision": 1}).status_code == 403


def test_another_site_cannot_act(make_app):
    seat = Seat(make_app())
    headers = {"Origin": "http://elsewhere.example"}
    reply = seat.client.post(f"{seat.url}/resign", json={"revision": 0}, headers=headers)
    assert reply.status_code == 403


def test_of_simultaneous_copies_of_a_move_one_succeeds(make_app):
    copies = 8
    all_ready = threading.Barrier(copies)

    class RacingStore(SqlStore):
        def swap(self, match, **more):
            if match.turns:
                all_ready.wait(timeout=60)
            return super().swap(match, **more)

    seat = Seat(make_app(store=RacingStore()))
    seat.act("roll")
    with ThreadPoolExecutor(copies) as pool:
        replies = list(pool.map(lambda _: seat.attempt("move", move="e2-e3"), range(copies)))
    assert sorted(reply.status_code for reply in replies) == [200] + [409] * (copies - 1)
    assert {reply.json.get("match", reply.json)["ply"] for reply in replies} == {1}


def test_a_failed_agent_is_asked_again_and_remembers(make_app, flaky_agent):
    store = SqlStore()
    seat = Seat(make_app(store=store, **flaky_agent), opponent="flaky", side="RED")
    roll = seat.act("roll")["roll"]
    assert seat.refusal("computer") == (503, "agent_failed")
    assert seat.act("computer")["last"]["roll"] == roll
    seat.act("roll")
    seat.act("move", move="e15-e14")
    seat.act("roll")
    seat.act("computer")
    visitor = store.get(seat.match["id"]).starter
    assert store.get_memory(visitor, "flaky").memory == {"moves": 2}


def test_pages_have_a_strict_policy_and_a_missing_match_is_404(make_app):
    seat = Seat(make_app())
    for path, status in {"/": 200, f"/match/{seat.match['id']}": 200, "/match/gone": 404}.items():
        with seat.client.get(path) as page:
            assert (page.status_code, page.mimetype) == (status, "text/html")
            assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
    assert seat.client.get("/api/v1/matches/gone").json["code"] == "no_match"


@pytest.mark.parametrize("settings", [{}, {"game": "creation", "seats": ["here", "link"]}])
def test_a_new_match_refuses_an_unknown_key_by_name(make_app, settings):
    client = WebClient(make_app())
    reply = client.post("/api/v1/matches", json={**settings, "oponent": "link"})
    assert (reply.status_code, '"oponent"' in reply.json["error"]) == (400, True)
    original = {"pattern": "letter_A.json", "oponent": "link"}
    assert client.post("/api/new", json=original).status_code == 200
