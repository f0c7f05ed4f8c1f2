"""Long match records for the web benchmarks to import."""

import json
import random

from web_session import Json

import creator_core as cc

# Each side steps out and back, which restores the opening position.
_IDLE_TURNS = ["1 a2-a3", "1 a15-a14", "1 a3-a2", "1 a14-a15"]


def random_record(turns: int) -> Json:
    """The record of an unfinished classic match of random moves, between two people."""
    registry, rng = cc.discover(), random.Random(turns)
    formation, variant = registry.formations["letter_A"], registry.variants["classic"]
    table = cc.Table(formation, variant, dice=cc.SeededDice(turns), seed=turns)
    while len(table.history) < turns:
        table.roll()
        if table.pending_roll:
            table.play(rng.choice(table.turn().moves))
    return dict(json.loads(table.record().dumps()))


def lengthened(record: Json, turns: int) -> Json:
    """The same position and latest turns, after `turns` turns or up to three more."""
    rounds = -((len(record["turns"]) - turns) // len(_IDLE_TURNS))
    return {**record, "turns": _IDLE_TURNS * rounds + record["turns"]}


def compact(record: Json) -> bytes:
    """A record in as few bytes as JSON allows."""
    return json.dumps(record, separators=(",", ":")).encode()
