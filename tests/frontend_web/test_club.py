"""The owner's routes: the roster, its codes, names, and a closed server."""

import re
import time

import pytest
import sqlalchemy as sa
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from creator_frontend_web import api
from creator_frontend_web.club.routes import routes
from creator_frontend_web.original import routes as original
from creator_store import accounts, sign_in
from creator_store.store import SqlStore
from live_server import running
from web_seat import Visitor

LINK = {"formation": "shape_LINE", "opponent": "link", "public": True}
PAGE = {"Accept": "text/html"}
WRONG, TAKEN, REFUSED = (403, "forbidden"), (409, "name_taken"), (409, "refused")


def signed_in(app, code):
    (visitor := Visitor(app)).post("profile/sign-in", code=code)
    return visitor


def owner_of(app):
    return signed_in(app, sign_in.new_owners_link(app.site.store.database, time.time()))


def enrol(owner, names, **more):
    reply = owner.post("club/roster", names=names, **more)
    return {card["name"]: card["code"] for card in reply["players"]}


def listed(owner):
    return {each["name"]: each for each in owner.get("club")["players"]}


def path_of(owner, name):
    return f"club/players/{listed(owner)[name]['id']}"


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def owner(app):
    return owner_of(app)


def test_a_list_makes_players_once_and_hands_out_nobodys_account(make_app, database_url):
    owner = owner_of(app := make_app(store=SqlStore(database_url)))
    Visitor(app, "Cy")
    for names, told in {
        "Ann\n\nann": "Line 3: ann is on line 1 too",
        "Ann\nCY": "Line 2: A player called CY is here already",
        "Ann\nLevel 8": "Line 2: .* The game itself",
    }.items():
        reply = owner.client.post("/api/v1/club/roster", json={"names": names})
        assert (reply.status_code, bool(re.match(told, reply.json["error"]))) == (400, True)
        assert reply.json["line"] == len(names.split("\n"))
    assert list(listed(owner)) == ["Cy"]
    codes = enrol(owner, "Ann\nBob", key="k" * 16)
    assert enrol(owner, "Ann\nBob", key="k" * 16) == codes
    assert enrol(owner_of(app), "Ann\nBob", key="k" * 16) == {}
    again = owner.post("club/roster", names="Ann\nBob\nDi")
    assert ([it["name"] for it in again["players"]], again["already"]) == (["Di"], ["Ann", "Bob"])
    ann = signed_in(app, codes["Ann"])
    assert ann.get("profile")["name"] == "Ann"
    seen = {name: (it["on_roster"], bool(it["seen"])) for name, it in listed(owner).items()}
    assert [seen[name] for name in ("Ann", "Bob", "Cy")] == [(1, 1), (1, 0), (0, 1)]
    owner.post("club/access", closed=True)
    assert Visitor(app).refusal("matches") == (403, "closed")
    assert signed_in(app, codes["Bob"]).get("matches")["matches"] == []


@pytest.mark.slow
def test_an_accent_does_not_put_a_name_last(owner):
    enrol(owner, "Zoe\nÁngel\nBea")
    assert list(listed(owner)) == ["Ángel", "Bea", "Zoe"]


@pytest.mark.slow
def test_a_school_in_a_file_is_past_no_limit(make_app, monkeypatch):
    monkeypatch.setenv("CREATOR_MAX_NAMES", "5")
    owner = owner_of(make_app())
    names = [f"Zoë Müller {number}" for number in range(400)]
    for encoding in "utf-8-sig", "cp1252", "utf-16":
        content = "\r\n".join(["Name", *names]).encode(encoding)
        text = owner.client.post("/api/v1/club/roster/file", data=content).json["names"]
        owner.post("club/roster", names=text)
    players = listed(owner)
    assert set(players) == set(names)
    short = owner.post("club/codes", players=[it["id"] for it in players.values()], short=True)
    assert len({card["code"] for card in short["players"]}) == 400
    workbook = owner.client.post("/api/v1/club/roster/file", data=b"PK\x03\x04")
    assert "Save it as CSV" in workbook.json["error"]


def test_only_the_owner_reaches_it_or_sees_its_link(app, owner):
    pupil = signed_in(app, enrol(owner, "Ann")["Ann"])
    id, match = listed(owner)["Ann"]["id"], pupil.post("matches", **LINK)
    body = {"names": "Eve", "closed": True, "players": [id], "name": "Eve"}
    for other in pupil, Visitor(app):
        for route in routes:
            path = api.ROOT + route.path.format(id=id, match_id=match["id"])
            assert other.client.open(path, method=route.method, json=body).status_code == 403, path
        assert other.client.get("/club/", headers=PAGE).status_code == 403
        assert 'href="/club"' not in other.client.get("/lobby").text
    assert 'href="/club"' in owner.client.get("/lobby").text
    assert owner.client.get("/club").status_code == 200


def test_a_short_code_lasts_a_quarter_of_an_hour_and_a_new_card_ends_the_old(app, owner):
    card, ids = enrol(owner, "Ann")["Ann"], [listed(owner)["Ann"]["id"]]
    [short] = (it["code"] for it in owner.post("club/codes", players=ids, short=True)["players"])
    with app.site.store.database.reading() as connection:
        later = [sign_in.opened_by(connection, short, time.time() + s) for s in (800, 901)]
    assert later == [*ids, None]
    ann = signed_in(app, short.lower().replace("-", " "))
    for code, told in (short, "has been used"), ("AAAA-AAAA", "is wrong"):
        reply = Visitor(app).client.post("/api/v1/profile/sign-in", json={"code": code})
        assert (reply.status_code, told in reply.json["error"]) == (403, True)
    signed_in(app, card)
    [new] = owner.post("club/codes", players=ids, sign_out=True)["players"]
    assert Visitor(app).refusal("profile/sign-in", code=card) == WRONG
    assert ann.get("profile")["name"] is None
    assert signed_in(app, new["code"]).get("profile")["name"] == "Ann"


@pytest.mark.slow
def test_a_class_at_one_address_is_not_locked_out_by_a_slip_each(app, owner):
    code = enrol(owner, "Ann")["Ann"]
    for _ in range(12):
        (pupil := Visitor(app)).client.get("/welcome")
        assert pupil.refusal("profile/sign-in", code="AAAA-AAAA") == WRONG
    assert pupil.post("profile/sign-in", code=code)["name"] == "Ann"


@pytest.mark.slow
def test_a_rude_name_does_not_come_back(app, owner):
    rude, worse = Visitor(app, "Rude"), Visitor(app, "Worse")
    owner.post(path_of(owner, "Rude"), name="Ann", locked=True)
    assert rude.get("profile")["locked"]
    assert rude.refusal("profile", name="Ruder") == (409, "refused")
    assert worse.refusal("profile", name="r u d e") == TAKEN
    owner.post(f"{path_of(owner, 'Worse')}/remove", bar_name=True)
    assert worse.refusal("profile", name="Worse") == TAKEN
    owner.post(path_of(owner, "Ann"), locked=False)
    assert rude.post("profile", name="Anna")["name"] == "Anna"


def test_the_rosters_names_are_locked_until_the_owner_unlocks_one(app, owner):
    ann, cy = signed_in(app, enrol(owner, "Ann")["Ann"]), Visitor(app, "Cy")
    owner.post(path_of(owner, "Cy"), on_roster=True)
    assert ann.refusal("profile", name="Rude") == cy.refusal("profile", name="Rude") == REFUSED
    assert enrol(owner, "Ann\nCy") == {}
    owner.post(path_of(owner, "Ann"), locked=False)
    assert ann.post("profile", name="Annie")["name"] == "Annie"


def test_nobody_is_offered_the_challenge_of_one_who_is_shut_out(make_app, database_url):
    owner = owner_of(app := make_app(store=SqlStore(database_url)))
    ann, cy = signed_in(app, enrol(owner, "Ann")["Ann"]), Visitor(app, "Cy")
    made = cy.post("matches", **LINK), cy.post("matches", formation="shape_LINE", invite="Ann")
    before = {"lobby": ann.get("lobby")["revision"], "inbox": ann.get("inbox")["revision"]}
    owner.post("club/access", closed=True)
    for path, revision in before.items():
        assert ann.get(f"{path}?after={revision}&wait=0")["challenges"] == []
    for match in made:
        assert ann.refusal(f"matches/{match['id']}/join", revision=0) == REFUSED
    owner.post(path_of(owner, "Cy"), on_roster=True)
    assert [len(ann.get(path)["challenges"]) for path in before] == [1, 1]
    ann.act(made[0], "join")


def test_no_word_of_the_products_is_a_new_name_but_an_old_one_still_signs_in(app):
    visitor, store = Visitor(app), app.site.store
    words = "Blue", "r e d", "Level 8", "A former player", "The computer", "South", "North 2"
    for name in *words, *(each.name for each in app.site.registry.ladder()):
        assert visitor.refusal("profile", name=name) == TAKEN, name
    with store.database.writing(alone=True) as connection:
        accounts.create(connection, "old", "Blue", "code", store.room)
    assert signed_in(app, "code").post("profile", name="Blue")["name"] == "Blue"
    assert visitor.post("profile", name="Bluebell North")["name"] == "Bluebell North"


@pytest.mark.slow
def test_the_owner_sees_matches_and_takes_down_only_a_challenge(app, owner):
    ann, nameless = Visitor(app, "Ann"), Visitor(app)
    challenge, taken = Visitor(app).post("matches", **LINK), nameless.post("matches", **LINK)
    taken = ann.act(taken, "join")
    assert [(it["id"], it["name"]) for it in owner.get("club")["challenges"]] == [
        (challenge["id"], None)
    ]
    assert owner.refusal(f"club/challenges/{taken['id']}/remove") == (409, "refused")
    for _ in range(2):
        assert owner.post(f"club/challenges/{challenge['id']}/remove")["challenges"] == []
    assert ann.get("lobby")["challenges"] == []
    record = owner.get(path_of(owner, "Ann"))
    assert (record["matches"][0]["url"], record["unfinished"]) == (None, 1)
    ann.act(ann.move(nameless.move(taken)), "resign")
    [match] = owner.get(path_of(owner, "Ann"))["matches"]
    assert (match["url"], listed(owner)["Ann"]["matches"]) == (f"/match/{taken['id']}/review", 1)
    assert match["status"] == "Blue wins by resignation"


def test_a_closed_server_answers_a_stranger_only_with_the_way_in(app, owner):
    code, cy = enrol(owner, "Ann")["Ann"], Visitor(app)
    cys_code = cy.post("profile", name="Cy")["recovery_code"]
    owner.post("club/access", closed=True)
    every = [(it.method, api.ROOT + it.path) for it in api.endpoints(app.site.host)]
    every += [(it.method, it.path) for it in original.routes]
    answered = {
        f"{method} {path.removeprefix(api.ROOT)}"
        for method, path in every
        if cy.client.open(path, method=method).json.get("code") != "closed"
    }
    signing = (f"POST /profile/{each}" for each in ("preview", "sign-in", "sign-out", "discard"))
    assert answered == {"GET /health", "GET /profile", *signing}
    for path in "/", "/pages/creation/", "/club", "/match/any":
        page = cy.client.get(path, headers=PAGE)
        assert (page.status_code, "The code on your card" in page.text) == (403, True)
    assert cy.client.get("/static/js/dom.js").status_code == 200
    assert cy.refusal("profile/sign-in", code=cys_code) == (403, "closed")
    ann = signed_in(app, code)
    ann.post("matches")
    owner.post(path_of(owner, "Cy"), on_roster=True)
    owner.post(path_of(owner, "Ann"), on_roster=False)
    signed_in(app, cys_code).post("matches")
    assert ann.refusal("matches") == (403, "closed")


@pytest.mark.slow
def test_closing_adds_no_query_to_a_turn_and_a_visit_is_written_once(make_app, monkeypatch):
    owner = owner_of(app := make_app(1, 1, 1))
    app.site.upkeep.stop()
    ann, database = signed_in(app, enrol(owner, "Ann")["Ann"]), app.site.store.database
    match = ann.move(ann.post("matches", opponent="human"))
    asked, fetch = [], database.fetch

    def spy(query: sa.Executable, **values):
        asked.append(query)
        return fetch(query, **values)

    monkeypatch.setattr(database, "fetch", spy)
    monkeypatch.setattr("creator_frontend_web.serving.last_visits._SECONDS", 10**10)
    turns, visits = [], set()
    for closed in False, True:
        owner.post("club/access", closed=closed)
        asked.clear()
        match = ann.move(match)
        turns.append(list(asked))
        visits.add(listed(owner)["Ann"]["seen"])
    assert len(turns[0]) == len(turns[1]) > 0
    assert len(visits) == 1


@pytest.mark.slow
def test_another_process_drops_those_who_are_connected(make_app, database_url):
    here, there = (make_app(store=SqlStore(database_url)) for _ in range(2))
    owner, stranger = owner_of(here), Visitor(there)
    codes = enrol(owner, "Ann\nBob")
    ann, match = signed_in(there, codes["Ann"]), stranger.post("matches", **LINK)
    with running(there) as port:

        def socket_of(visitor):
            address = f"ws://127.0.0.1:{port}/api/v1/matches/{match['id']}/live"
            return connect(address, additional_headers={"Cookie": visitor.cookies}, proxy=None)

        def read_until_closed(socket):
            with pytest.raises(ConnectionClosed):
                [socket.recv(30) for _ in range(6)]

        with socket_of(stranger) as strangers, socket_of(ann) as anns:
            owner.post("club/access", closed=True)
            read_until_closed(strangers)
            with pytest.raises(InvalidStatus):
                socket_of(stranger)
            assert anns.ping().wait(30)
            assert signed_in(here, codes["Bob"]).copy(there).get("lobby")["challenges"] == []
            owner.post(path_of(owner, "Ann"), on_roster=False)
            read_until_closed(anns)
    owner.post("club/access", closed=False)
    stranger.post("matches")
