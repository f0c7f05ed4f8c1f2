"""A game's fault stays its own, and is named."""

import io
import json
import zipfile
from pathlib import Path
from typing import ClassVar, TypedDict

from toy_game import BY_LINK, Race, with_game
from web_seat import Visitor


class Odd(TypedDict):
    where: Path


def test_a_type_that_has_no_schema_leaves_the_reference_whole(make_app, registry):
    class Typed(Race):
        view_type = turn_type = summary_type = Odd
        actions: ClassVar = {**Race.actions, "go": Odd}

    ann = Visitor(make_app(registry=with_game(registry, Typed, "typed")))
    assert "/matches/{match_id}/go" in ann.get("openapi.json")["paths"]
    assert ann.client.get("/api/v1/").status_code == 200


def test_a_view_that_raises_is_named_and_keeps_nobody_from_their_data(make_app, registry, caplog):
    class Blind(Race):
        def view(self, match, player):
            raise KeyError("a secret card")

    ann = Visitor(make_app(registry=with_game(registry, Blind, "blind")))
    sound = ann.post("matches")["id"]
    reply = ann.client.post("/api/v1/matches", json={"game": "blind", **BY_LINK})
    assert (reply.json["code"], "(plugin " in reply.text) == ("page_failed", True)
    assert ("secret card" in reply.text, "secret card" in caplog.text) == (False, True)
    archive = zipfile.ZipFile(io.BytesIO(ann.client.get("/api/v1/profile/data").data))
    assert f"matches/{sound}.json" in archive.namelist()
    assert len(json.loads(archive.read("player.json"))["unreadable_matches"]) == 1


def test_a_mistyped_key_of_a_clock_is_refused(make_app):
    clock = {"initial": 60, "incremnt": 5}
    reply = Visitor(make_app()).client.post("/api/v1/matches", json={"clock": clock})
    assert (reply.status_code, '"incremnt"' in reply.json["error"]) == (400, True)
