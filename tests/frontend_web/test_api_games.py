"""The API's matches are those of any game."""

import json
import re
from typing import ClassVar, TypedDict

import msgspec
import pytest

import creator_core as cc
from creator_core.frontend import SharedKeys
from creator_frontend_web import api
from released_games import NIM
from toy_game import BY_LINK, Race, Throw, with_game
from web_seat import Visitor

BOT = "class Bot:\n    def choose(self, turn):\n        return turn.moves[0]\n"
CREATION = {"game": "creation", "size": [5, 5], "life": 5, "seats": ["here", "link"]}


def joined(app, **settings):
    ann, bob = Visitor(app), Visitor(app)
    return ann, bob, bob.act(ann.post("matches", **settings), "join")


def test_a_game_of_the_released_manual_gets_all_that_the_host_gives(make_app, with_plugin):
    ann, bob, match = joined(make_app(**with_plugin(NIM)), game="nim")
    assert match.keys() == SharedKeys.__annotations__.keys() | {"sticks"}
    assert ann.refusal(f"matches/{match['id']}/take", count=1) == (400, "invalid")
    assert ann.refusal(f"matches/{match['id']}/take", revision=0) == (409, "stale")
    match = bob.act(ann.act(match, "take", count=2), "resign")
    [listed] = ann.get("matches")["matches"]
    assert (listed["state"], listed["ply"]) == ("First wins by resignation", 1)
    record = ann.client.get(listed["record"])
    assert record.json["view"]["sticks"] == 3
    refusal = ann.client.post("/api/v1/matches/import", data=record.data)
    assert "not a record that any installed game reads" in refusal.json["error"]


@pytest.mark.slow
def test_creations_record_keeps_a_choice_secret_and_is_imported(make_app):
    ann, bob, match = joined(make_app(), **CREATION, clock={"initial": 300})
    path = f"matches/{match['id']}"
    for seat, player in enumerate((ann, bob)):
        shown = player.post(f"{path}/choose", seat=seat, phase_number=0, choice="coast")
    before = bob.get(f"{path}/record")
    ann.post(f"{path}/choose", seat=0, phase_number=shown["phase_number"], choice="n")
    after = bob.get(f"{path}/record")
    assert after | {"view": None} == before | {"view": None}
    copy = bob.client.post("/api/v1/matches/import", data=json.dumps(after))
    assert (copy.status_code, copy.json["game"], copy.json["mode"]) == (201, "creation", "local")
    assert copy.json["log"] == shown["log"]
    for key, value in ("phases", [1]), ("life", 10**30), ("seed", 10**30), ("size", None):
        reply = bob.client.post("/api/v1/matches/import", data=json.dumps(after | {key: value}))
        assert (reply.status_code, reply.json["code"]) == (400, "invalid")


@pytest.mark.parametrize("key", ["opponent", "player"])
@pytest.mark.parametrize("name", ["cmd:true", "bot.py:Bot"])
def test_a_request_names_no_command_or_file(make_app, key, name):
    assert Visitor(make_app()).refusal("matches", **{key: name}) == (400, "invalid")


def test_no_game_can_name_an_action_as_a_route_is_named(make_app):
    host = make_app().site.host
    actions = {name for game in host.games.values() for name in game.actions}
    posted = (each.path for each in api.endpoints(host) if each.method == "POST")
    found = (re.fullmatch(r"/matches/{match_id}/([^/]+)", path) for path in posted)
    names = {each[1] for each in found if each} - actions
    assert {"remove", "computer", "join"} <= names
    for name in names:
        assert name in type("Named", (Race,), {"actions": {name: Throw}}).declaration_fault()


def test_a_broken_game_fails_alone(make_app, registry):
    class Hiding(Race):
        actions: ClassVar = {"remove": Throw}

    ann = Visitor(make_app(registry=with_game(registry, lambda *given: Hiding(*given))))
    assert ann.refusal("matches", game="race") == (409, "needs_plugin")
    assert "race" not in [game["id"] for game in ann.get("catalogue")["games"]]
    assert ann.act(ann.post("matches"), "roll")["roll"]


class Odd(TypedDict):
    either: Throw | SharedKeys


def test_the_document_has_each_games_types(make_app, registry):
    with pytest.raises(TypeError):
        msgspec.json.schema(Odd)
    games = with_game(with_game(registry, Race), type("Odd", (Race,), {"view_type": Odd}), "odd")
    ann = Visitor(make_app(registry=games))
    schemas = ann.get("openapi.json")["components"]["schemas"]
    assert len(schemas["Match"]["anyOf"]) == 4
    for name, settings in [
        ("CreatorMatch", {}),
        ("CreationMatch", CREATION),
        ("RaceMatch", {"game": "race", **BY_LINK}),
    ]:
        assert sorted(ann.post("matches", **settings)) == schemas[name]["required"]
    entry = schemas["Listed"]
    for listed in ann.get("matches")["matches"]:
        assert set(entry["required"]) <= listed.keys() <= entry["properties"].keys()


def test_the_lobby_has_a_games_own_keys_and_the_hosts_count(make_app, registry):
    app = make_app(registry=with_game(registry, Race))
    ann, _, match = joined(app, game="race", public=True, **BY_LINK)
    ann.act(match, "throw", dice=1)
    Visitor(app).post("matches", opponent="link", public=True, variant=cc.Variant.id)
    lobby = ann.get("lobby")
    assert [(each["title"], each["turns"]) for each in lobby["matches"]] == [("Race", 1)]
    [challenge] = lobby["challenges"]
    assert (challenge["formation"]["id"], challenge["variant_name"]) == ("shape_LINE", "Classic")


def test_a_server_leaves_a_computer_that_it_was_not_given_to_the_desktop(
    make_app, registry, tmp_path
):
    (bot := tmp_path / "bot.py").write_text(BOT)
    name, app = f"{bot}:Bot", make_app()
    ann = Visitor(app)
    player = app.site.store.get(ann.post("matches")["id"]).starter
    with cc.AgentRunner(1, admitted=[name]) as runner:
        desktop = cc.Host(registry.admitting(name), runner, app.site.store)
        id = desktop.start("creator", {"opponent": name}, player, auto=True).id
        match = ann.move(ann.get(f"matches/{id}"))
        assert "started with that name" in match["failure"]
        refusal = ann.refusal(f"matches/{id}/computer", revision=match["revision"])
        assert refusal == (503, "agent_failed")
        for taken_up in app.site.upkeep.look():
            taken_up.result()
        assert (app.site.upkeep.look(), desktop.open(id).revision) == ([], match["revision"])
        desktop.catch_up(id).result()
    match = ann.get(f"matches/{id}")
    assert (match["failure"], match["plies"], match["next"]) == ("", 2, "roll")
