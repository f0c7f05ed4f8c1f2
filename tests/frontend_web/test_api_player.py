import pytest

import creator_core as cc
from creator_frontend_web.serving.limits import ServerLimits
from creator_store.store import SqlStore
from web_client import WebClient
from web_seat import Seat

DOT = "custom:Dot:1"


@pytest.fixture
def app(make_app, database_url):
    return make_app(*[6] * 20, store=SqlStore(database_url))


def win(seat):
    seat.act("roll")
    return seat.act("move", move="h2-h8")


def beaten(app, seat):
    site = app.site
    player = site.store.get(seat.match["id"]).starter
    (tile,) = cc.PlayerStore(site.host, player).tiles(
        cc.Choices.first(site.registry), [cc.Formation.parse(DOT)]
    )
    return tile.beaten and tile.beaten.id


def test_choices_are_kept_for_their_visitor_alone(app):
    ann, bob = WebClient(app), WebClient(app)
    first = bob.get("/api/v1/player").json["choices"]
    assert (first["formation"], first["variant"]) == ("shape_LINE", "recommended")
    ann.post("/api/v1/player/choices", json={"formation": "letter_A"})
    ann.post("/api/v1/player/choices", json={"opponent": "link"})
    refused = ann.post("/api/v1/player/choices", json={"opponent": "nobody", "side": "RED"})
    assert refused.json["code"] == "invalid"
    chosen = {**first, "formation": "letter_A", "opponent": "link"}
    assert ann.get("/api/v1/player").json["choices"] == chosen
    assert bob.get("/api/v1/player").json["choices"] == first


def test_the_mute_is_kept_for_its_visitor_alone(make_app):
    app = make_app()
    ann, bob = WebClient(app), WebClient(app)
    ann.post("/api/v1/player/switches", json={"muted": True, "other": True})
    assert ann.post("/api/v1/player/switches", json={"muted": "no"}).status_code == 400
    assert ann.get("/api/v1/player").json["switches"]["muted"]
    assert bob.get("/api/v1/player").json["switches"] == {"muted": False, "chances_bar": False}


def test_a_match_starts_under_the_rules_that_the_gallery_recommends(make_app):
    app = make_app()
    gallery = WebClient(app).get("/api/v1/gallery?variant=recommended&opponent=basic").json
    for formation, variant in ("letter_A", "momentum"), ("symbol_QUESTION", "classic"):
        assert gallery["rules"][gallery["formations"][formation]]["variant"] == variant
        for named in {"variant": "recommended"}, {}:
            asked = {"formation": formation, "opponent": "basic", **named}
            match = WebClient(app).post("/api/v1/matches", json=asked).json
            assert match["variant"]["id"] == variant


def test_an_unaided_win_is_kept_and_leads_to_the_next_step(app):
    seat = Seat(app, custom=DOT, opponent="basic")
    finale = win(seat)["finale"]
    assert (finale["headline"], finale["lit"]) == ("You win", ["h8"])
    assert Seat(app, visiting=seat.match["id"]).match["finale"]["headline"] == "Blue wins"
    assert beaten(app, seat) == "basic"
    assert WebClient(app).post(f"{seat.url}/climb").status_code == 409
    following = seat.client.post(f"{seat.url}/climb").json
    assert following["sides"]["RED"]["name"] == finale["next_opponent"]["name"]
    assert (finale["onward"], following["formation"]["name"]) == ("Next: Dot, Level 5", "Dot")
    step = seat.client.post("/api/v1/journey/play").json
    assert seat.client.get("/api/v1/journey").json["next"]["match"] == step["id"]
    strength = seat.client.get("/api/v1/strength").json
    assert (strength["rough"], strength["scores"][-1]["text"]) == (True, "Won 1, lost 0")


def test_a_visitor_with_no_cookie_is_shown_the_first_step_and_can_play_it(app):
    client = WebClient(app)
    assert client.get("/api/v1/strength").json["rating"] is None
    assert client.get("/api/v1/journey").json["next"]["formation"] == "shape_LINE"
    assert len({client.post("/api/v1/journey/play").json["id"] for _ in range(2)}) == 1


@pytest.mark.parametrize("question", ["hint", "chances", "review"])
def test_advice_stops_a_win_from_counting_and_leaves_the_revision(make_app, question):
    app = make_app(6)
    seat = Seat(app, custom=DOT, opponent="basic")
    seat.act("roll")
    assert seat.client.get(f"{seat.url}/{question}").status_code == 200
    assert seat.act("move", move="h2-h8")["finale"]["headline"] == "You win"
    assert beaten(app, seat) is None


def test_an_unfinished_match_comes_first_however_old_and_removing_hides_it_for_one(app):
    ann = Seat(app, opponent="link")
    bob = Seat(app, visiting=ann.match["id"])
    bob.act("join")
    for _ in range(12):
        newer = ann.client.post("/api/v1/matches", json={"opponent": "human"}).json
        ann.client.post(f"/api/v1/matches/{newer['id']}/resign", json={"revision": 0})

    def page(seat, number):
        listing = seat.client.get(f"/api/v1/matches?page={number}").json
        return [match["state"] for match in listing["matches"]], listing["more"]

    ended = ["Red wins by resignation."]
    assert [page(ann, 1), page(ann, 2)] == [(["Your turn", *ended * 11], True), (ended, False)]
    assert WebClient(app).post(f"{ann.url}/remove").status_code == 403
    assert ann.client.post(f"{ann.url}/remove").json["removed"]
    assert [page(ann, 1), page(bob, 1)] == [(ended * 12, False), (["Their turn"], False)]
    ann.client.post(f"{ann.url}/restore")
    assert page(ann, 1)[0][0] == "Your turn"


def test_one_address_cannot_push_out_everyone_s_progress(make_app):
    app = make_app(limits=ServerLimits(max_profiles=8))

    def choose(address):
        client, where = WebClient(app), {"REMOTE_ADDR": address}
        reply = client.post("/api/v1/player/choices", json={"side": "RED"}, environ_base=where)
        return client, reply.status_code

    ann, _ = choose("192.0.2.1")
    assert [choose("192.0.2.2")[1] for _ in range(9)].count(429) == 4
    assert ann.get("/api/v1/player").json["choices"]["side"] == "RED"
    crowded = WebClient(app).post("/api/v1/matches", environ_base={"REMOTE_ADDR": "192.0.2.2"})
    assert crowded.status_code == 201


def test_a_damaged_profile_is_set_aside(app):
    client, database = WebClient(app), app.site.store.database
    client.post("/api/v1/player/choices", json={"side": "RED"})
    with database.writing() as connection:
        connection.exec_driver_sql("UPDATE creator_profiles SET profile = '[1'")
    assert client.get("/api/v1/player").json["choices"]["side"] == "BLUE"
    assert client.post("/api/v1/player/choices", json={"side": "RED"}).status_code == 200


def test_a_lesson_is_judged_by_the_server_and_kept_once_solved(make_app):
    client = WebClient(make_app())

    def attempt(**body):
        return client.post("/api/v1/exercises/move", json=body).json

    assert attempt()["board"]["destinations"]["h2"]
    wrong = attempt(move="a2-a3")
    assert (wrong["verdict"]["correct"], wrong["moves"]) == (False, [])
    right = attempt(move="h2-h6")
    assert [frame["last"]["notation"] for frame in right["verdict"]["frames"]] == [
        "h2-h6",
        "h15-h12",
    ]
    assert attempt(moves=["a2-a3"], move="h6-j8")["code"] == "refused"
    assert not client.get("/api/v1/player").json["lessons"][0]["solved"]
    assert attempt(moves=right["moves"], move="h6-j8")["solved"]
    assert client.get("/api/v1/player").json["lessons"][0]["solved"]


def test_redo_brings_the_computer_s_reply_back(make_app):
    seat = Seat(make_app())
    seat.act("roll")
    for action, details in ("move", {"move": "a2-a3"}), ("roll", {}), ("computer", {}):
        last = seat.act(action, **details)["last"]
    assert seat.act("undo")["can_redo"]
    assert seat.act("redo")["last"] == last
    assert seat.refusal("redo") == (409, "refused")


def test_the_sounds_are_served(make_app):
    reply = WebClient(make_app()).get("/sounds/move.wav")
    assert (reply.mimetype, reply.data) == ("audio/wav", cc.sound("move"))


def test_only_its_player_is_warned_of_help_and_can_agree_to_it(app):
    seat = Seat(app, custom=DOT, opponent="basic")
    url, accept, stranger = f"{seat.url}/uncounted", f"{seat.url}/help/accept", WebClient(app)
    assert stranger.get(url).json == {"text": "", "warning": ""}
    assert stranger.post(accept).status_code == 403
    assert "will not count" in seat.client.get(url).json["warning"]
    agreed = {"text": "A win in this match will not count.", "warning": ""}
    assert seat.client.post(accept).json == seat.client.get(url).json == agreed
    win(seat)
    assert beaten(app, seat) is None
