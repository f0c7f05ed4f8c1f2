"""Each reader of a match is told of a side by one name, in messages that can be translated."""

import json
import re

import pytest

import creator_core as cc
from creator_core._host.memory_store import MemoryStore
from creator_core.frontend import match_json


@pytest.fixture
def host(registry):
    with cc.AgentRunner() as runner:
        yield cc.Host(registry, runner, MemoryStore(), dice=cc.ScriptedDice([6] * 9))


@pytest.fixture
def match(host):
    """BLUE has lost a pawn, and RED leads on a shape of two squares."""
    settings = {"custom": "custom:Pair:11", "variant": "momentum", "opponent": "link"}
    match = host.act(host.start("creator", settings, "ann").id, "bob", "join")
    for player, move in ("ann", "h2-h8"), ("bob", "h15-h9"), ("ann", "h8-h7"), ("bob", "i15-i10"):
        host.act(match.id, player, "roll")
        match = host.act(match.id, player, "move", {"move": move})
    return match


@pytest.mark.parametrize(
    ("reader", "labels", "last", "warning", "notice"),
    [
        (
            "ann",
            ["You", "Red"],
            "Red rolled 6",
            "Red is one",
            "Red is ahead.*, you must",
        ),
        (
            "bob",
            ["Blue", "You"],
            "You rolled 6",
            "You are one",
            "You are ahead.*, Blue must",
        ),
        (
            None,
            ["Blue", "Red"],
            "Red rolled 6",
            "Red is one",
            "Red is ahead.*, Blue must",
        ),
    ],
)
def test_each_reader_has_their_own_names(match, reader, labels, last, warning, notice):
    shown = match_json(match, reader)
    assert [side["label"] for side in shown["sides"].values()] == labels
    said = shown["last"]["description"], shown["warning"], shown["notice"]
    assert all(map(re.match, (last, warning, notice), said)), said
    assert all(isinstance(text, cc.Message) for text in (*said, shown["prompt"]))


def test_a_refusal_and_the_ending_are_said_to_you(host, match):
    host.act(match.id, "ann", "roll")
    with pytest.raises(cc.IllegalMoveError, match=r"^you have no pawn on h9$"):
        host.act(match.id, "ann", "move", {"move": "h9-h8"})
    match = host.act(match.id, "ann", "resign")
    finales = [match_json(match, reader)["finale"] for reader in ("ann", "bob", None)]
    assert [(each["headline"], each["detail"]) for each in finales] == [
        ("You lose", "You resigned."),
        ("You win", "You win by resignation."),
        ("Red wins", "Red wins by resignation."),
    ]
    listed = [match.game.summary(match, reader)["result"] for reader in ("ann", "bob", "")]
    assert listed == [each["detail"] for each in finales]


def test_a_list_names_the_winner_once(host):
    match = host.start("creator", {"custom": "custom:Dot:1", "opponent": "link"}, "ann")
    for player, action in ("bob", "join"), ("ann", "roll"):
        host.act(match.id, player, action)
    match = host.act(match.id, "ann", "move", {"move": "h2-h8"})
    listed = [match.game.summary(match, reader)["status"] for reader in ("ann", "bob", "")]
    assert listed == ["You won", "You lost", "Blue wins by completing the formation"]


def test_counters_show_only_what_there_is(registry):
    formation, rules = registry.formations["shape_LINE"], cc.Variant()
    start = rules.start(formation)
    start = start.replace(blue_mask=start.blue_mask - 1, reserves=(1, 0), losses=(2, 0))
    sides = cc.Table(formation, rules, start=start).view().sides
    assert [side.counters for side in sides.values()] == ["Reserve 1", ""]


def test_a_computers_name_is_stored_in_english_and_read_as_the_ladders(host, registry):
    rung = registry.ladder()[0]
    match = host.open(host.start("creator", {"opponent": rung.id}, "ann").id)
    snapshot = match.state.snapshot()
    assert type(snapshot["players"][1]["name"]) is str
    resumed = match.game.resume(json.loads(json.dumps(snapshot)), [])
    assert isinstance(resumed.players[cc.Team.RED].name, cc.Message) == isinstance(
        rung.name, cc.Message
    )
