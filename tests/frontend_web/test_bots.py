import io
import json
import zipfile

import pytest

from creator_frontend_web import api
from creator_store import schema
from web_seat import Visitor, bot_of, owner_of

LINE = {"formation": "shape_LINE", "variant": "momentum"}


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def ann(app):
    return Visitor(app, "Ann")


@pytest.fixture
def bot(ann):
    return bot_of(ann, "Deep")


def won_by_resignation(winner, loser, name, **terms):
    match = winner.post("matches", invite=name, **LINE, **terms)
    match = loser.act(match, "join")
    return loser.act(loser.move(winner.move(match)), "resign")


def test_a_token_signs_its_bot_in_and_is_stored_only_as_a_hash(app, ann, bot):
    assert bot.get("profile").items() >= {"name": "Deep", "bot": True}.items()
    assert "Set-Cookie" not in bot.client.post("/api/v1/matches", json={}).headers
    assert ann.get("players?name=deep").items() >= {"bot": True, "maker": "Ann"}.items()
    with app.site.store.database.reading() as connection:
        tables = schema.metadata.tables.values()
        stored = repr([connection.execute(each.select()).all() for each in tables])
    assert bot.token not in stored + json.dumps(ann.get("profile/bots"))


def test_a_token_is_neither_a_cookie_nor_a_code(app, bot):
    (other := Visitor(app)).client.set_cookie("creator_visitor", bot.token)
    assert other.get("profile") == {"name": None}
    assert other.refusal("profile/sign-in", code=bot.token) == (403, "forbidden")


def test_a_bot_needs_a_maker_with_a_name_and_a_name_that_is_free(app, ann):
    assert Visitor(app).refusal("profile/bots", name="Deep") == (403, "forbidden")
    for name in "ann", "Level 8", "[BOT] Ann":
        assert ann.refusal("profile/bots", name=name) == (409, "name_taken")
    assert Visitor(app).refusal("profile", name="[bot]Eve") == (409, "name_taken")
    for number in range(10):
        ann.post("profile/bots", name=f"Bot {number}")
    assert ann.refusal("profile/bots", name="More") == (429, "too_many")


@pytest.mark.slow
def test_a_token_can_only_play(app, bot):
    match = bot.post("matches", opponent="human")
    allowed = set()
    for each in api.endpoints(app.site.host):
        path = each.path.replace("{match_id}", match["id"]).replace("{", "").replace("}", "")
        reply = bot.client.open(f"/api/v1{path}", method=each.method)
        if reply.status_code != 403 and each.method == "POST":
            allowed.add(each.path.removeprefix("/matches/{match_id}/"))
        assert reply.status_code == 403 or not any(
            part in each.path for part in ("/profile/", "club", "formations", "review", "hint")
        )
    actions = {name for game in app.site.host.games.values() for name in game.actions}
    hosts = {"join", "offer", "accept", "decline", "abort", "publish", "computer", "/matches"}
    assert allowed == actions | hosts
    assert {bot.client.get(path).status_code for path in ("/", "/club", "/api/state")} == {403}


@pytest.mark.parametrize("change", ["revoke", "token", "delete"])
def test_an_ended_token_is_refused_and_only_the_maker_or_the_owner_ends_it(app, ann, bot, change):
    assert Visitor(app, "Bob").refusal(f"profile/bots/{change}", name="Deep") == (403, "forbidden")
    assert ann.refusal(f"profile/bots/{change}", name="Bob") == (404, "no_player")
    reply = ann.post(f"profile/bots/{change}", name="Deep")
    assert bot.refusal("matches") == (401, "wrong_token")
    if change == "token":
        assert Visitor(app, token=reply["token"]).get("profile")["name"] == "Deep"
    else:
        assert [each["revoked"] for each in reply["bots"]] == [True] * (change == "revoke")


def test_a_wrong_token_is_not_taken_for_its_senders_cookie(ann):
    reply = ann.client.get("/api/v1/profile", headers={"Authorization": "Bearer nonsense"})
    assert (reply.status_code, reply.headers["WWW-Authenticate"]) == (401, "Bearer")
    behind_a_login = ann.client.get("/api/v1/profile", headers={"Authorization": "Basic YTpi"})
    assert behind_a_login.json["name"] == "Ann"


def test_a_bot_is_marked_wherever_it_is_named(ann, bot):
    match = ann.post("matches", invite="Deep", **LINE)
    assert match["invitee"] == ann.get("inbox")["matches"][0]["opponents"][0] == "[bot] Deep"
    match = bot.act(match, "join")
    assert (match["names"]["RED"], match["labels"]["RED"]) == ("Deep", "[bot] Deep")
    match = ann.act(bot.move(ann.move(match)), "resign")
    assert match["status"].startswith("[bot] Deep")
    assert ann.get("matches")["matches"][0]["opponent"] == "[bot] Deep"
    assert "[bot] Deep" in json.dumps(ann.get(f"matches/{match['id']}/record"))
    assert ann.get(f"matches/{match['id']}/people")["players"]["RED"]["bot"]


def test_people_and_bots_are_rated_apart(app, ann, bot):
    assert not won_by_resignation(ann, bot, "Deep", rated=True)["rated"]
    assert not won_by_resignation(bot, ann, "Ann", rated=True)["rated"]
    for maker, taker in (ann, bot), (bot, ann):
        match = maker.post("matches", opponent="link", rated=True, **LINE)
        assert taker.refusal(f"matches/{match['id']}/join", revision=0) == (409, "refused")
    assert ann.get("profile")["games"] == bot.get("profile")["games"] == 0
    won_by_resignation(bot, bot_of(ann, "Shallow"), "Shallow", rated=True)
    won_by_resignation(ann, Visitor(app, "Bob"), "Bob", rated=True)
    for query, names in ("", ["Ann", "Bob"]), ("?bots=true", ["Deep", "Shallow"]):
        leaders = ann.get(f"leaderboard{query}")["players"]
        assert [(each["place"], each["name"]) for each in leaders] == list(enumerate(names, 1))


def test_a_bot_leaves_a_persons_open_challenge_to_people(ann, bot):
    match = ann.post("matches", opponent="link", public=True)
    assert bot.refusal(f"matches/{match['id']}/join", revision=0) == (409, "refused")


def test_the_lobby_lists_a_bot_while_it_watches_its_inbox(ann, bot):
    assert ann.get("lobby")["bots"] == []
    bot.client.get("/api/v1/inbox?after=0&wait=0")
    assert [each["name"] for each in ann.get("lobby")["bots"]] == ["Deep"]
    assert ann.get("profile/bots")["bots"][0]["online"]
    assert not ann.post("profile/bots/revoke", name="Deep")["bots"][0]["online"]
    assert ann.get("lobby")["bots"] == []


def test_a_match_of_bots_that_does_not_end_is_stopped_with_no_result(ann, bot, monkeypatch):
    monkeypatch.setattr("creator_core._host.bots.MOST_TURNS", 2)
    other = bot_of(ann, "Shallow")
    for player, name in (other, "Shallow"), (ann, "Ann"):
        match = player.act(bot.post("matches", invite=name, rated=True, **LINE), "join")
        match = player.move(bot.move(match))
        assert match["aborted"] == ("is stopped" in match["remark"]) == (player is other)
    assert bot.get("profile")["games"] == 0


def test_its_maker_or_the_owner_enters_it_and_its_pairing_with_a_person_is_unrated(app, ann, bot):
    bob = Visitor(app, "Bob")
    cup = bob.post("tournaments", name="Cup", system="round-robin", rated=True, **LINE)
    path = f"tournaments/{cup['id']}"
    assert bob.refusal(f"{path}/join", bot="Deep") == bot.refusal(f"{path}/join")
    ann.post(f"{path}/join", bot="Deep")
    assert Visitor(app).refusal(f"{path}/withdraw", bot="Deep") == (403, "forbidden")
    assert ann.post(f"{path}/withdraw", bot="Deep")["standings"] == []
    [line] = owner_of(app).post(f"{path}/join", bot="Deep")["standings"]
    assert (line["name"], line["label"], line["bot"]) == ("Deep", "[bot] Deep", True)
    bob.post(f"{path}/join")
    [pairing] = bob.post(f"{path}/next")["pairings"]
    [entry] = bot.get("inbox")["matches"]
    assert (entry["id"], entry["rated"]) == (pairing["match"], False)
    code = ann.post("profile/link")["code"]
    assert bob.refusal(f"{path}/screen", pairing=pairing["id"], code=code) == (409, "refused")
    assert '"[bot] Deep"' in bob.client.get(f"/api/v1/{path}/standings.csv").text


def test_a_closed_server_lets_a_bot_in_with_its_maker(app, ann, bot):
    owner = owner_of(app)
    own = bot_of(owner, "House")
    ids = {each["name"]: each["id"] for each in owner.post("club/access", closed=True)["players"]}
    assert bot.refusal("matches") == (403, "closed")
    assert own.get("inbox")["named"]
    assert owner.refusal(f"club/players/{ids['Deep']}", on_roster=True) == (409, "refused")
    assert owner.refusal("club/codes", players=[ids["Deep"]]) == (409, "refused")
    owner.post(f"club/players/{ids['Ann']}", on_roster=True)
    assert bot.get("inbox")["named"]


def test_a_players_bots_are_in_their_download_and_go_with_them(app, ann, bot):
    with zipfile.ZipFile(io.BytesIO(ann.client.get("/api/v1/profile/data").data)) as archive:
        assert [each["name"] for each in json.loads(archive.read("player.json"))["bots"]] == [
            "Deep"
        ]
    match = bot.act((bob := Visitor(app, "Bob")).post("matches", invite="Deep"), "join")
    ann.post("profile/delete", name="Ann")
    assert bot.refusal("matches") == (401, "wrong_token")
    assert bob.get(f"matches/{match['id']}")["aborted"]
    assert bob.post("profile/bots", name="Deep")["token"]
