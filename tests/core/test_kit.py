import itertools
import random
import sys
import threading
import time

import pytest

import creator_core as cc
from creator_core.testing import CheckError, check_agent, check_formation, check_variant
from setups import PAIR

BUILT_IN = cc.discover(disable=["user_formations"])


@pytest.mark.parametrize("id", BUILT_IN.agents)
@pytest.mark.slow
def test_every_built_in_agent_passes(registry, id):
    check_agent(registry.agents[id], timeout=60)


@pytest.mark.parametrize("id", BUILT_IN.variants)
def test_every_built_in_variant_passes(registry, id):
    check_variant(registry.variants[id])


@pytest.mark.slow
def test_every_built_in_formation_passes(registry):
    for formation in registry.formations.values():
        check_formation(formation, finishes_under=registry.variants["momentum"])


def agent(choose=lambda turn: turn.moves[0], finish=lambda ending: None):
    methods = {"choose": staticmethod(choose), "finish": staticmethod(finish)}
    return type("Broken", (), methods)


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (agent(lambda turn: cc.Move.parse("a1-a16")), "chose the illegal move a1-a16"),
        (agent(lambda turn: cc.Variant().legal_moves(turn.position, turn.roll)[0]), "illegal"),
        (agent(lambda turn: None), "returned None"),
        (agent(lambda turn: 1 / 0), "raised ZeroDivisionError"),
        (agent(lambda turn: sys.exit()), "tried to exit"),
        (agent(lambda turn, own=random.Random(1): own.choice(turn.moves)), "only on turn.rng"),  # noqa: B008
        (agent(lambda turn: turn.memory.update(x={1}) or turn.moves[0]), "not JSON"),
        (agent(lambda turn: turn.memory.update(x="x" * 10**5) or turn.moves[0]), "past 64 kB"),
        (agent(finish=lambda ending: 1 / 0), "raised ZeroDivisionError"),
        (
            agent(lambda turn: time.sleep(1.2 if turn.seconds else 0) or turn.moves[0]),
            "turn.seconds",
        ),
    ],
)
def test_a_broken_agent_fails(broken, fault):
    with pytest.raises(CheckError, match=rf"(?s)^Broken .*{fault}.*Position\.parse"):
        check_agent(broken, formations=[PAIR])


def test_an_agent_that_never_answers_fails():
    release = threading.Event()
    with pytest.raises(CheckError, match=r"took longer than 0\.2 s"):
        check_agent(agent(lambda turn: release.wait()), timeout=0.2)
    release.set()


def variant(**changes):
    texts = {"id": "broken", "name": "Broken", "summary": "Wrong.", "rules": ["Wrong."]}
    return type("Broken", (cc.Variant,), texts | changes)()


def after_moving(change):
    return variant(apply=lambda self, p, move: change(cc.Variant.apply(self, p, move)))


def with_moves(change, **others):
    def legal_moves(self, position, roll):
        return change(list(cc.Variant().legal_moves(position, roll)))

    return variant(legal_moves=legal_moves, **others)


counter = itertools.count()


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        (cc.Variant, "not an instance"),
        (variant(id="classic"), "needs its own `id`"),
        (variant(rules="One string."), "list of paragraphs"),
        (variant(outcome=lambda *_: cc.Outcome(None, "x")), "before it starts"),
        (variant(outcome=lambda *_: "won"), "not an Outcome"),
        (variant(outlook=lambda *_: "quick"), "no Outlook"),
        (variant(marks=lambda *_: ["a1"]), "no Mark"),
        (variant(notice=lambda *_: None), "not text"),
        (variant(refusal=lambda *_: ""), "no reason"),
        (variant(moves_by_roll=lambda *_: dict.fromkeys(cc.ROLLS, ())), "at odds"),
        (with_moves(lambda moves: []), "never allows a move"),
        (with_moves(lambda moves: moves * 2), "twice"),
        (with_moves(lambda moves: moves[next(counter) % 2 :]), "when asked again"),
        (with_moves(lambda moves: [cc.Move.parse("a8-a9")]), "that the mover lacks"),
        (with_moves(list, protected=lambda *_: 2**256 - 1), "a protected pawn"),
        (after_moving(lambda p: None), "not a Position"),
        (after_moving(lambda p: p.replace(red_mask=p.blue_mask)), "two pawns on one square"),
        (after_moving(lambda p: p.replace(red_mask=p.red_mask << 1)), "off the board"),
        (after_moving(lambda p: p.replace(reserves=(1, 0))), "33 pawns"),
        (after_moving(lambda p: p.replace(losses=(next(counter), 0))), "keep no state"),
        (after_moving(lambda p: p.replace(formation=PAIR)), "changes the formation"),
        (after_moving(lambda p: p.replace(turn_count=0)), "does not count the turn"),
        (
            variant(start=lambda _, f: cc.Variant().start(f).replace(turn_count=next(counter))),
            "when it is replayed",
        ),
    ],
)
def test_a_broken_variant_fails(broken, fault):
    with pytest.raises(CheckError, match=fault):
        check_variant(broken)


@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        ([[1]], "not a Formation"),
        (cc.Formation.from_grid("a,b", "Comma", ["#"]), "has a comma"),
        (cc.Formation.from_grid("two", "Two\nlines", ["#"]), "one line"),
        (cc.Formation.from_grid("block", "Block", ["#####"] * 4), "share 20 squares"),
    ],
)
def test_a_broken_formation_fails(broken, fault):
    with pytest.raises(CheckError, match=fault):
        check_formation(broken, finishes_under=cc.Variant())
