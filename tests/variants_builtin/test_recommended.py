"""Classic is recommended, and rated, only where it is measured to end in good time."""

import json

import playability
import pytest

import creator_core as cc

FIRST_OPPONENT = "advanced:level=1"
SMILEY = cc.Formation.from_grid("smiley", "Smiley", [".#.#.", ".....", "#...#", ".###."])


def recommended(registry, formation, *players):
    return registry.rules_for(formation, cc.RECOMMENDED, *players)


def classic_on(registry, *players):
    return {
        id
        for id, formation in registry.formations.items()
        if recommended(registry, formation, *players).variant.id == "classic"
    }


@pytest.mark.parametrize(("opponent", "kind"), [("basic", "greedy"), ("human", "searching")])
def test_classic_is_recommended_where_95_of_100_games_ended_in_time(registry, opponent, kind):
    rows = json.loads(playability.measurements_file(cc.Variant()).read_bytes())["formations"]
    suiting = {
        cc.Formation.parse(text).id
        for text, row in rows.items()
        if row[kind]["games"] == 100 and row[kind]["in_time"] >= 95
    }
    assert classic_on(registry, "human", opponent) == suiting


def test_the_first_match_is_the_one_exception(registry):
    assert classic_on(registry, "human", FIRST_OPPONENT) == {"shape_LINE"}
    assert classic_on(registry, "human", "advanced:level=2") == set()
    assert classic_on(registry, FIRST_OPPONENT, FIRST_OPPONENT) == set()


@pytest.mark.parametrize(("in_time", "suggestion"), [(94, "momentum"), (95, None)])
def test_the_line_is_at_95(tmp_path, in_time, suggestion):
    result = {"games": 100, "in_time": in_time, "finished": 100, "median_turns": 50}
    rows = {str(SMILEY): {"greedy": result, "searching": result}}
    data = {"version": 1, "max_turns": 400, "suggestion": "momentum", "formations": rows}
    (tmp_path / "classic.json").write_text(json.dumps(data))
    variant = type("Measured", (cc.Variant,), {"measurements": tmp_path})()
    assert variant.outlook(SMILEY).suggestion == suggestion


@pytest.mark.parametrize("opponent", ["basic", "human", FIRST_OPPONENT])
def test_an_estimate_gives_classic_neither_a_recommendation_nor_minutes(registry, opponent):
    for drawing in SMILEY, cc.Formation.from_grid("bar", "Bar", ["####"]):
        rules = recommended(registry, drawing, "human", opponent)
        assert rules.reason == "Momentum, because under Classic this match is not known to end."
        assert "min" not in registry.rules_for(drawing, "classic", "human", opponent).length


def test_a_match_that_drags_is_not_called_short(registry):
    line = registry.formations["shape_LINE"]
    assert registry.rules_for(line, "classic", "human", "human").length == "about 45 min"
    assert recommended(registry, line, "human", "human").reason.endswith("can drag on.")


def test_a_measurement_that_stopped_early_says_how_many_games_it_had(registry):
    outlook = cc.Variant().outlook(registry.formations["letter_A"], searching=True)
    assert outlook.description == "When both sides defend, 0 of 6 games ended within 400 turns."


def test_between_people_the_recommended_rules_can_be_rated_and_classic_cannot(registry):
    game = registry.games["creator"].create(registry, None, None)
    for formation in *registry.formations.values(), SMILEY:
        usual, _ = game.start({"formation": formation, "opponent": "link"})
        assert (usual.variant.id, game.rating_refusal(usual)) == ("momentum", "")
        assert game.rating_refusal(cc.Table(formation, cc.Variant())).endswith("choose momentum")
