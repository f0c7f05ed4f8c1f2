"""Creation is worded for each reader, from what is stored."""

import json
import random
import re

import attrs
import pytest

import creator_core as cc
import pseudo
from creator_core.frontend import match_json
from creator_game_creation import engine

ENGLISH_WORD = re.compile(r"[A-Za-z]{2}")
READ = {"label", "words", "title", "goal", "outcome", "block_names", "status"}


@pytest.fixture
def host(registry):
    with cc.AgentRunner() as runner:
        yield cc.Host(registry, runner, cc.LocalStore(), seed=1)


def start(host, size=(5, 5), players=2):
    return host.start("creation", {"size": size, "life": 5, "seats": ["here"] * players}, "ann")


def choose(host, match, pick):
    view = match_json(match, "ann")
    moment = {"seat": view["chooser"], "phase_number": view["phase_number"]}
    return host.act(match.id, "ann", "choose", {**moment, "choice": pick(view["options"])["text"]})


def from_a_database(host, match, edit=lambda turn: turn, **snapshot):
    stored = host.store.get(match.id)
    turns = [edit(turn) for turn in json.loads(json.dumps(stored.turns[:]))]
    return host.resume(attrs.evolve(stored, turns=turns, snapshot={**stored.snapshot, **snapshot}))


def texts(value, key=""):
    if isinstance(value, dict):
        return [text for name, part in value.items() for text in texts(part, name)]
    if isinstance(value, list):
        return [text for part in value for text in texts(part, key)]
    return [value] if key in READ and isinstance(value, str) else []


@pytest.mark.slow
def test_no_english_is_left_in_a_view_or_in_its_stored_history(host, registry, tmp_path):
    pseudo.write_catalogue(path := tmp_path / "qps.po", registry)
    language = cc.Language("qps", "Pseudo", "", cc.LanguageSpec("pseudo", "qps", path))
    rng = random.Random(1)
    for size, players in ((5, 5), 2), ((3, 3), 6), ((3, 3, 3), 7):
        match = start(host, size, players)
        while not match.outcome:
            match = choose(host, match, rng.choice)
            read = from_a_database(host, match)
            shown = texts([match_json(read, "ann"), read.game.summary(read, "ann")])
            assert [text for text in shown if ENGLISH_WORD.search(language.word(text))] == []
        assert len(match.state.history) > 2


def test_a_step_of_version_1_shows_its_english_and_play_goes_on(host):
    match = start(host)
    for _ in "SN":
        match = choose(host, match, lambda options: options[0])

    def as_released(turn):
        return [*turn[:6], ["South stays put."], *turn[7:9]]

    old = from_a_database(host, match, as_released, version=1).state
    entry = old.history[0].log_entry()
    assert (entry["title"], entry["words"]) == ("Turn 1, movement", "South stays put.")
    later = old.choose(0, engine.Steer((0, 1))).choose(1, engine.Steer((0, 0)))
    assert later.history[-1].story[0] == "South moves to c1, going north at speed 1."
    with pytest.raises(cc.MissingPluginError, match="newer Creator"):
        from_a_database(host, match, version=3)
