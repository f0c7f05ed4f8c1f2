"""The lobby, ratings, presence and invitations."""

import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from creator_frontend_web.people.leaving import delete_player
from creator_frontend_web.serving import network
from creator_frontend_web.serving.clients import Client
from creator_frontend_web.serving.presence import Presence
from creator_store.limits import Limits
from creator_store.store import SqlStore
from waiting import eventually
from web_client import WebClient
from web_seat import Visitor

LINK = {"formation": "shape_LINE", "opponent": "link"}


@pytest.fixture
def app(make_app, database_url):
    return make_app(store=SqlStore(database_url))


def listed(visitor):
    lobby = visitor.get("lobby")
    return {key: [each["id"] for each in lobby[key]] for key in ("challenges", "matches")}


def rated_match(first, second, **more):
    return second.act(first.post("matches", **LINK, rated=True, **more), "join")


def test_the_lobby_lists_a_public_match_from_its_challenge_to_its_end(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app)
    private = ann.post("matches", **LINK)
    match = ann.post("matches", **LINK, public=True, clock={"initial": 300, "increment": 5})
    [entry] = bob.get("lobby")["challenges"]
    assert (entry["id"], entry["players"][0]["name"]) == (match["id"], "Ann")
    assert (entry["clock"]["name"], entry["yours"]) == ("5 min + 5 s a move", False)
    match = bob.act(entry, "join")
    assert listed(bob) == {"challenges": [], "matches": [match["id"]]}
    bob.act(match, "resign")
    assert listed(bob) == {"challenges": [], "matches": []}
    private = ann.act(private, "publish")
    assert listed(bob)["challenges"] == [private["id"]]
    assert ann.act(private, "abort")["outcome"] == {"winner": None, "reason": "aborted"}
    assert listed(bob) == {"challenges": [], "matches": []}
    assert ann.get(f"matches/{private['id']}/record")["outcome"] is None


def test_one_visitor_cannot_fill_the_lobby(make_app, database_url):
    app = make_app(store=SqlStore(database_url, Limits(max_challenges_per_visitor=1)))
    ann, bob = Visitor(app), Visitor(app)
    first, private = ann.post("matches", **LINK, public=True), ann.post("matches", **LINK)
    assert ann.refusal("matches", **LINK, public=True) == (429, "too_many")
    publish = f"matches/{private['id']}/publish"
    assert ann.refusal(publish, revision=private["revision"]) == (429, "too_many")
    theirs = bob.post("matches", **LINK, public=True)
    Visitor(app).act(first, "join")
    ann.act(private, "publish")
    assert set(listed(bob)["challenges"]) == {theirs["id"], private["id"]}


def test_one_address_cannot_push_others_out_of_the_lobby(make_app):
    app = make_app()
    ann, bob, flood = Visitor(app), Visitor(app), WebClient(app, use_cookies=False)
    ann.client.address = "192.0.2.1"
    elsewhere, waiting = (each.post("matches", **LINK, public=True)["id"] for each in (ann, bob))
    posted = [flood.post("/api/v1/matches", json={**LINK, "public": True}) for _ in range(101)]
    assert [each.status_code for each in posted] == [201] * 99 + [429] * 2
    assert waiting in listed(bob)["challenges"]
    shown = listed(Visitor(app))["challenges"]
    assert (len(shown), {elsewhere, waiting} <= set(shown)) == (50, True)


def test_removing_a_challenge_from_ones_list_withdraws_it(app):
    ann, bob = Visitor(app), Visitor(app)
    begun = bob.act(ann.post("matches", **LINK, public=True), "join")
    challenge = ann.post("matches", **LINK, public=True)
    assert bob.refusal(f"matches/{challenge['id']}/remove") == (403, "forbidden")
    assert listed(bob)["challenges"] == [challenge["id"]]
    for match in begun, challenge:
        ann.post(f"matches/{match['id']}/remove")
    assert listed(bob) == {"challenges": [], "matches": [begun["id"]]}
    assert ann.get(f"matches/{challenge['id']}")["aborted"]
    store, only_hidden = app.site.store, ann.post("matches", **LINK, public=True)
    store.set_listed(store.get(only_hidden["id"]).starter, only_hidden["id"], listed=False)
    assert listed(bob)["challenges"] == []


def test_sitting_down_withdraws_both_players_other_challenges_but_for_slow_ones(app):
    ann, bob = Visitor(app), Visitor(app)
    taken, _, _ = (each.post("matches", **LINK, public=True) for each in (ann, ann, bob))
    slow = ann.post("matches", **LINK, public=True, clock={"days": 3})
    private = ann.post("matches", **LINK)
    bob.act(taken, "join")
    assert listed(bob) == {"challenges": [slow["id"]], "matches": [taken["id"]]}
    assert ann.get(f"matches/{private['id']}")["outcome"] is None
    live = bob.post("matches", **LINK, public=True)
    bob.act(slow, "join")
    assert listed(bob)["challenges"] == [live["id"]]


def test_a_challenge_that_another_server_has_just_withdrawn_does_not_begin(
    app, make_app, database_url, monkeypatch
):
    ann, store = Visitor(app), app.site.store
    late, early, third = (ann.post("matches", **LINK, public=True) for _ in range(3))
    elsewhere, swap = Visitor(make_app(store=SqlStore(database_url))), store.swap

    def overtaken(*stored, **more):
        elsewhere.act(early, "join")
        return swap(*stored, **more)

    monkeypatch.setattr(store, "swap", overtaken)
    assert Visitor(app).refusal(f"matches/{late['id']}/join", revision=0) == (409, "stale")
    assert listed(ann) == {"challenges": [], "matches": [early["id"]]}
    assert [ann.get(f"matches/{each['id']}")["aborted"] for each in (late, third)] == [True] * 2


def test_deleting_ones_data_during_the_second_turn_ends_the_match(app, monkeypatch):
    ann, bob = Visitor(app, "Ann"), Visitor(app)
    match = bob.act(ann.post("matches", **LINK), "join")
    site, id = app.site, match["id"]
    owners, swap = site.host.open(id).owners, site.store.swap

    def play(team):
        table = site.host.act(id, owners[team], "roll").state
        site.host.act(id, owners[team], "move", {"move": str(table.view().moves[0])})

    def overtaken(*stored, **more):
        monkeypatch.setattr(site.store, "swap", swap)
        play("RED")
        return swap(*stored, **more)

    play("BLUE")
    monkeypatch.setattr(site.store, "swap", overtaken)
    assert delete_player(site.host, site.store, owners["BLUE"]) == 1
    assert bob.get(f"matches/{id}")["outcome"] == {"winner": "RED", "reason": "resignation"}


def test_a_challenger_who_waits_in_the_lobby_is_present(app):
    ann, bob = Visitor(app), Visitor(app)
    ann.post("matches", **LINK, public=True)
    assert not bob.get("lobby")["challenges"][0]["present"]
    ann.get("lobby")
    assert bob.get("lobby")["challenges"][0]["present"]


def test_a_finished_match_shows_the_ratings_that_it_left(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    path = f"matches/{bob.act(rated_match(ann, bob), 'resign')['id']}/people"
    then = ann.get(path)["players"]
    ann.act(rated_match(ann, bob), "resign")
    assert ann.get(path)["players"] == then
    assert then["BLUE"]["rating"] == 1500 + then["BLUE"]["change"] != ann.get("profile")["rating"]


def test_creation_is_in_the_lobby_with_its_clock(app):
    settings = {"game": "creation", "size": [5, 5], "life": 5, "seats": ["here", "link"]}
    Visitor(app).post("matches", **settings, public=True, clock={"days": 3})
    [entry] = Visitor(app).get("lobby")["challenges"]
    assert (entry["url"], entry["players"]) == (f"/pages/creation/games/{entry['id']}", [None])
    assert Visitor(app).act(entry, "join")["clock"]["left"] == {"South": 259_200, "North": 259_200}


def test_of_several_who_accept_at_once_one_plays(app):
    match = Visitor(app).post("matches", **LINK, public=True)

    def accept(_):
        return Visitor(app).refusal(f"matches/{match['id']}/join", revision=match["revision"])[0]

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(accept, range(6))) == [200] + [409] * 5


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"opponent": "basic", "public": True}, "by link"),
        ({"opponent": "human", "rated": True}, "by link"),
        ({**LINK, "variant": "classic", "rated": True}, "in good time; choose momentum"),
        (
            {
                "game": "creation",
                "size": [5, 5],
                "life": 5,
                "seats": ["here", "link"],
                "rated": True,
            },
            "no ratings",
        ),
        ({**LINK, "clock": {"initial": 9, "increment": 0}}, "from 10"),
        ({**LINK, "clock": "5+3"}, "clock"),
    ],
)
def test_terms_that_cannot_be_had_are_refused_with_the_reason(make_app, body, words):
    reply = Visitor(make_app(), "Ann").client.post("/api/v1/matches", json=body)
    assert (reply.status_code, words in reply.json["error"]) == (400, True)


def test_a_rated_match_is_between_names_and_has_no_takeback_or_advice(app):
    ann, nameless = Visitor(app, "Ann"), Visitor(app)
    assert nameless.refusal("matches", **LINK, rated=True) == (400, "invalid")
    match = ann.post("matches", **LINK, rated=True)
    path = f"matches/{match['id']}"
    assert nameless.refusal(f"{path}/join", revision=0) == (403, "forbidden")
    match = ann.move(Visitor(app, "Bob").act(match, "join"))
    assert match["can_offer"] == ["draw"]
    assert ann.refusal(f"{path}/offer", revision=match["revision"], kind="takeback")[0] == 409
    assert ann.client.get(f"/api/v1/{path}/chances").status_code == 403


def test_results_move_ratings_once_and_only_rated_ones(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    bob.act(rated_match(ann, bob), "abort")
    assert ann.get("leaderboard")["players"] == []
    match = bob.act(rated_match(ann, bob), "resign")
    first, second = board = ann.get("leaderboard")["players"]
    assert (first["name"], first["games"], first["provisional"]) == ("Ann", 1, True)
    assert first["rating"] - 1500 == 1500 - second["rating"] > 0
    change = ann.get(f"matches/{match['id']}/people")["players"]["BLUE"]["change"]
    assert change == first["rating"] - 1500

    record = json.dumps(ann.get(f"matches/{match['id']}/record"))
    assert not ann.client.post("/api/v1/matches/import?rated=true", data=record).json["rated"]
    assert ann.get("leaderboard")["players"] == board

    match = bob.act(ann.act(rated_match(ann, bob), "offer", kind="draw"), "accept")
    sequel = bob.act(ann.act(match, "offer", kind="rematch"), "accept")["rematch"]
    assert ann.get(f"matches/{sequel}")["rated"]
    draw, win = bob.get("players?name=ANN")["results"]
    assert (draw["score"], draw["change"] < 0, win["opponent"], win["match"]) == (
        0.5,
        True,
        "Bob",
        None,
    )


def test_a_rating_is_provisional_for_ten_matches(make_app):
    app = make_app()
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    for number in range(10):
        assert ann.get("profile")["provisional"]
        (ann, bob)[number % 2].act(rated_match(ann, bob), "resign")
    assert not ann.get("profile")["provisional"]


def test_a_match_does_not_end_unless_it_is_rated_with_that(app, monkeypatch):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    match = rated_match(ann, bob)
    with monkeypatch.context() as patch:
        patch.setattr("creator_store.ratings._MODEL", None)
        assert bob.refusal(f"matches/{match['id']}/resign", revision=match["revision"])[0] == 500
    assert ann.get(f"matches/{match['id']}")["outcome"] is None
    bob.act(match, "resign")
    assert ann.get("profile")["games"] == 1


def test_a_rematch_under_rules_that_can_no_longer_be_rated_is_unrated(make_app, monkeypatch):
    app = make_app()
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    match = bob.act(rated_match(ann, bob), "resign")
    game = type(app.site.host.game("creator"))
    monkeypatch.setattr(game, "rating_refusal", lambda *_: "it drags")
    sequel = bob.act(ann.act(match, "offer", kind="rematch"), "accept")["rematch"]
    assert not ann.get(f"matches/{sequel}")["rated"]


def test_matches_that_end_together_all_count(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    matches = [rated_match(*pair) for pair in [(ann, bob), (bob, ann)] * 3]

    def resign(match):
        return ann.copy().refusal(f"matches/{match['id']}/resign", revision=match["revision"])[0]

    with ThreadPoolExecutor(6) as pool:
        assert sorted(pool.map(resign, matches * 2)) == [200] * 6 + [409] * 6
    page = bob.get("players?name=Bob")
    assert (page["games"], page["rating"]) == (6, 1500 + sum(r["change"] for r in page["results"]))


def test_results_outlive_their_matches(make_app, database_url):
    days = [0]
    app = make_app(
        store=SqlStore(
            database_url, Limits(max_idle_days=90), lambda: time.time() + days[0] * 86_400
        )
    )
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    match = bob.act(rated_match(ann, bob), "resign")
    assert ann.get("players?name=Ann")["results"][0]["match"] == match["id"]
    days[0] = 91
    ann.post("matches")
    [result] = ann.get("players?name=Ann")["results"]
    assert (result["match"], result["score"], result["opponent"]) == (None, 1, "Bob")


@pytest.mark.slow
def test_the_server_drops_a_flag_by_itself_and_rates_the_match(app):
    ann, bob = Visitor(app, "Ann"), Visitor(app, "Bob")
    match = bob.move(ann.move(rated_match(ann, bob, clock={"initial": 10, "increment": 0})))
    eventually(lambda: ann.get("leaderboard")["players"])
    assert ann.get(f"matches/{match['id']}")["outcome"] == {"winner": "RED", "reason": "time"}


def test_presence_crosses_processes_and_ends_with_the_connection_or_the_process(database_url):
    now, heard = [0.0], []
    stores = SqlStore(database_url), SqlStore(database_url)
    here, there = (Presence(store.database, lambda: now[0]) for store in stores)
    match = SimpleNamespace(id="m", public=False, owners={"BLUE": "ann", "RED": "bob"})
    match.notes = SimpleNamespace(screen="")

    def arrive(process, player, on_company=bool):
        place = ExitStack()
        place.enter_context(process.following("m", Client(player, ""), on_company, bool))
        return place

    def wait(seconds, *running):
        for _ in range(seconds):
            now[0] += 1
            for process in running:
                process.exchange()

    _watcher = arrive(here, None, lambda: heard.append(here.seats_present(match)))
    ann, _bob = arrive(there, "ann"), arrive(there, "bob")
    wait(30, there, here)
    ann.close()
    wait(4, there, here)
    assert heard == [["BLUE", "RED"]]
    wait(2, there, here)
    wait(13, here)
    assert heard == [["BLUE", "RED"], ["RED"], []]
    for store in stores:
        store.database.close()


def test_a_player_who_polls_is_there(make_app):
    app = make_app()
    ann, bob = Visitor(app), Visitor(app)
    path = f"matches/{bob.act(ann.post('matches', **LINK), 'join')['id']}"
    assert ann.get(f"{path}/people")["present"] == []
    bob.client.get(f"/api/v1/{path}?after=1&wait=0")
    assert ann.get(f"{path}/people")["present"] == ["RED"]


def test_a_link_is_given_at_the_address_that_the_network_reaches(make_app):
    app = make_app()
    local, public = "http://127.0.0.1:8000/match/x#y", "https://club.example/match/x"

    def shared(url):
        reply = Visitor(app).post("share", url=url)
        assert reply["qr"][0].startswith("11111110")
        return reply["url"], reply["reachable"]

    assert [shared(local), shared(public)] == [(local, False), (public, True)]
    app.site.network_host = "192.168.1.5:8000"
    assert shared(local) == ("http://192.168.1.5:8000/match/x#y", True)
    assert shared(public) == (public, True)


def test_the_home_networks_address_comes_before_a_containers(monkeypatch):
    def adapter(name, ip):
        return SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)])

    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1"}
    found |= {"eth0": "169.254.3.4", "eth1": "10.0.0.7", "wlan0": "192.168.1.5"}
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter(*each) for each in found.items()])
    assert network.network_addresses() == ["192.168.1.5", "10.0.0.7", "192.168.56.1", "172.17.0.1"]
    local = ["localhost", "game.localhost", "127.0.1.1", "::1", "0.0.0.0"]
    others = ["192.168.1.127", "localhost.example", "127.example", "2001:db8::1"]
    assert list(filter(network.is_this_computer, local + others)) == local
