import json
from concurrent.futures import ThreadPoolExecutor

import creator_core as cc
from creator_frontend_web.serving import watching
from web_client import WebClient
from web_seat import Seat


def friends(app):
    host = Seat(app, opponent="link")
    guest = Seat(app, visiting=host.match["id"])
    guest.act("join")
    host.look()
    return host, guest


def test_the_first_to_accept_takes_the_seat_and_later_visitors_watch(make_app):
    app = make_app(3)
    host = Seat(app, opponent="link", side="RED")
    assert WebClient(app).get(f"/match/{host.match['id']}").status_code == 200
    first, second = (Seat(app, visiting=host.match["id"]) for _ in range(2))
    assert (first.match["can_join"], host.match["can_join"], host.match["next"]) == (
        True,
        False,
        None,
    )
    assert host.refusal("join") == host.refusal("roll") == (409, "refused")
    assert first.act("join")["next"] == "roll"
    assert second.attempt("join").json["code"] == "stale"
    second.look(), host.look()
    assert second.refusal("join") == host.refusal("roll") == (409, "refused")
    for action in "roll", "move", "resign", "undo", "offer", "computer", "replace":
        assert second.refusal(action) == (403, "forbidden")
    assert first.act("roll")["destinations"]
    assert not host.look()["destinations"]
    assert host.refusal("move", move="a2-a3") == (409, "refused")


def test_no_reply_holds_a_secret(make_app):
    app = make_app()
    host, guest = friends(app)
    secrets = [seat.client.get_cookie("creator_visitor").value for seat in (host, guest)]
    for path in host.url, f"{host.url}/record", f"{host.url}/turns", "/api/v1/matches":
        reply = guest.client.get(path)
        assert reply.status_code == 200
        assert not any(secret in reply.text for secret in secrets)


def test_a_long_poll_brings_the_opponents_action(make_app, monkeypatch):
    host, guest = friends(make_app(3))
    news = f"{guest.url}?after={guest.match['revision']}"
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(guest.client.get, news)
        host.act("roll")
        assert waiting.result().json["roll"] == 3
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.01)
    assert guest.client.get(f"{guest.url}?after={host.match['revision']}").status_code == 204
    assert guest.client.get(f"{guest.url}?after=soon").status_code == 400


def test_between_people_there_is_no_advice_until_the_end_and_no_undo_by_link(make_app):
    host, guest = friends(make_app(3))
    host.act("roll")
    assert not host.match["can_hint"]
    for question in "hint", "chances", "review":
        assert host.client.get(f"{host.url}/{question}").status_code == 403
    host.act("move", move="h2-h5")
    assert host.refusal("undo") == (409, "refused")
    assert host.act("resign")["can_analyse"]
    assert guest.client.get(f"{guest.url}/review").json["turns"][0]["grade"] in cc.GRADES


def test_a_rematch_swaps_the_seats_and_is_made_once(make_app):
    host, guest = friends(make_app())
    assert host.refusal("offer", kind="rematch") == (409, "refused")
    host.act("resign")
    assert host.refusal("rematch") == (404, "no_route")
    assert host.act("offer", kind="rematch")["rematch"] is None
    guest.look()
    sequel = guest.act("accept")["rematch"]
    assert guest.refusal("offer", kind="rematch") == (409, "refused")
    match = guest.client.get(f"/api/v1/matches/{sequel}").json
    assert (match["sides"]["BLUE"]["yours"], match["mode"], match["next"]) == (True, "link", "roll")
    listed = host.client.get("/api/v1/matches").json["matches"]
    assert sorted(each["result"] for each in listed) == ["", "You resigned."]


def test_undo_replays_the_dice_and_no_download_shows_them(make_app):
    seat = Seat(make_app(3, 5), opponent="basic")
    seat.act("roll")
    hint = seat.client.get(f"{seat.url}/hint").json["move"]
    seat.act("move", move=f"{hint['origin']}-{hint['destination']}")
    seat.act("roll")
    seat.act("computer")
    assert [turn["roll"] for turn in seat.client.get(f"{seat.url}/turns").json["turns"]] == [3, 5]
    past = seat.client.get(f"{seat.url}?at=1").json
    assert (past["ply"], past["plies"], past["next"]) == (1, 2, None)
    assert (seat.act("undo")["ply"], seat.match["roll"]) == (0, 3)
    assert "undone" not in seat.client.get(f"{seat.url}/record").text
    assert seat.match["sides"]["RED"]["rolls"] == [0] * 6
    seat.act("move", move="a2-a3")
    assert seat.act("roll")["roll"] == 5


def test_a_record_opens_and_one_whose_agent_is_gone_can_go_on(make_app, root):
    app, record = make_app(2), json.loads((root / "tests/core/data/match-v1.json").read_text())
    record |= {"turns": record["turns"][:1], "outcome": None}
    record["players"]["RED"]["agent"] = "gone"
    seat = Seat(app)
    seat.match = seat.client.post("/api/v1/matches/import", json=record).json
    seat.url = f"/api/v1/matches/{seat.match['id']}"
    seat.act("roll")
    assert "needs the agent 'gone'" in seat.attempt("computer").json["error"]
    seat.act("replace", agent="basic")
    assert seat.act("computer")["ply"] == 2
    bad = seat.client.post("/api/v1/matches/import", json=record | {"turns": ["1 a2-a9"]})
    assert (bad.status_code, "Turn 1" in bad.json["error"]) == (400, True)


def test_a_match_whose_variant_is_gone_says_which_it_needs(make_app):
    seat = Seat(make_app(), variant="momentum")
    poorer = WebClient(make_app(registry=cc.discover(disable=["variants_builtin"])))
    poorer.set_cookie("creator_visitor", seat.client.get_cookie("creator_visitor").value)
    reply = poorer.get(seat.url)
    assert (reply.status_code, reply.json["code"]) == (409, "needs_plugin")
    assert "'momentum'" in poorer.get("/api/v1/matches").json["matches"][0]["result"]


def test_a_drawn_formation_plays_and_changes_nothing_for_others(make_app):
    app = make_app()
    client, before = WebClient(app), WebClient(app).get("/api/v1/catalogue").json
    drawn = client.post("/api/v1/formations/preview", json={"grid": [[1], [1]], "name": "Ø"}).json
    assert (drawn["shared"], drawn["rules"]["variant"]) == (["h8", "h9"], "momentum")
    assert Seat(app, custom=drawn["text"]).match["formation"]["name"] == "Ø"
    assert client.get("/api/v1/catalogue").json == before
    for body in {"grid": [[0]]}, {"grid": 3}, {"grid": [[[]]]}, {"text": "x"}, {"name": "\ud800"}:
        assert client.post("/api/v1/formations/preview", json=body).status_code == 400


def test_the_rulebooks_example_shows_a_variants_marks(make_app):
    variants = WebClient(make_app()).get("/api/v1/catalogue").json["variants"]
    assert [each["id"] for each in variants if each["example"]["marks"]] == ["momentum"]


def test_the_server_rolls_only_for_a_friend_who_asked_for_it(make_app):
    host, guest = friends(make_app(3, 2, 5, 1))
    host.act("roll")
    assert host.act("move", move="a2-a3", auto_roll=True)["roll"] is None
    guest.look(), guest.act("roll")
    assert guest.act("move", move="a15-a14")["roll"] == 5
    host.look()
    assert host.act("move", move="a3-a4")["roll"] is None
