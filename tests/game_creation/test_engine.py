import json
import random

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from creator_game_creation import engine
from creator_game_creation.engine import Box, CreationError, Outcome, Phase, Player, Sphere
from creator_game_creation.engine.vectors import read_square as at
from creator_game_creation.game import Game

REST = (0, 0)


def board(*players, sphere=None, blocks="", size=(5, 5), phase=Phase.MOVEMENT):
    """Each player is (square, velocity[, life]); a lone one gets an opponent on its porch."""
    start = engine.start(Box(size, max(2, len(players))))
    placed = [Player(at(square), velocity, *(life or [5])) for square, velocity, *life in players]
    ball = Sphere(at(sphere[0]), sphere[1]) if sphere else Sphere(size, (0,) * len(size))
    everyone = (*placed, *start.players[len(placed) :])
    return engine.State(start.box, everyone, ball, frozenset(map(at, blocks.split())), phase)


def play(state, *texts):
    choices = {seat: engine.parse_choice(text, state, seat) for seat, text in enumerate(texts)}
    return engine.resolve(state, choices)[0]


def where(thing):
    return f"{engine.square_text(thing.square)} {engine.velocity_text(thing.velocity)}"


def squares_visited(state, steer, turns):
    visited = []
    for text in [steer, *["pass"] * (turns - 1)]:
        state = play(play(state, text))
        visited.append(where(state.players[0]))
    return visited


def sphere_phase(*players, **options):
    state, events = engine.resolve(board(*players, phase=Phase.ACTION, **options), {})
    return state, [event.text for event in events]


def test_a_player_coasts_at_the_velocity_reached():
    assert squares_visited(board(("a1", REST)), "e", 4) == ["b1 1e", "c1 1e", "d1 1e", "e1 1e"]
    large = board(("b1", (1, 0)), size=(11, 11))
    assert squares_visited(large, "NE", 3) == ["d2 2e1n", "f3 2e1n", "h4 2e1n"]
    assert squares_visited(board(("d2", (2, 1)), size=(11, 11)), "s", 1) == ["f2 2e"]


@pytest.mark.parametrize(("velocity", "life"), [((0, 1), 5), ((1, 1), 5), ((-2, 3), 2)])
def test_a_wall_stops_a_player_and_costs_any_speed_above_one(velocity, life):
    player = play(board(("b5", velocity))).players[0]
    assert (where(player), player.life) == ("b5 at rest", life)


def test_the_range_of_a_block_is_the_players_speed():
    def creatable(velocity):
        state = board(("a1", velocity), phase=Phase.ACTION)
        return {c.square for c in engine.legal_choices(state, 0) if isinstance(c, engine.Create)}

    assert creatable(REST) == set()
    assert creatable((1, -4)) == Box().squares() - {at("a1"), at("e5")}


def test_the_sphere_bounces_and_goes_on():
    state, texts = sphere_phase(sphere=("a2", (-3, 1)))
    assert where(state.sphere) == "c3 3e1n"
    assert texts[0] == "The sphere bounces off the west wall."


def test_the_sphere_stops_at_a_player_and_hands_over_its_velocity():
    state, _ = sphere_phase(("c1", (1, 0)), sphere=("c3", (0, -2)))
    assert (where(state.sphere), where(state.players[0])) == ("c2 at rest", "c1 1e2s")
    assert state.players[0].life == 3


def test_the_gates_owner_wins_unless_someone_is_on_the_porch():
    assert sphere_phase(("a1", REST), sphere=("c2", (0, -2)))[0].outcome == Outcome(0, "gate")
    guarded, _ = sphere_phase(sphere=("c2", (0, -2)))
    assert (guarded.outcome, guarded.players[0].life) == (None, 3)


@pytest.mark.parametrize(
    ("players", "after"),
    [
        ([("a2", (3, 0)), ("d2", (-2, 0))], ["b2 2w", "d2 3e"]),
        ([("b2", (1, 0)), ("c2", REST)], ["b2 at rest", "c2 1e"]),
        ([("a2", (2, 0)), ("b2", (1, 0))], ["a2 1e", "b2 2e"]),
        ([("b2", (1, 0)), ("c2", (-1, 0))], ["b2 1w", "c2 1e"]),
        ([("b2", (1, 0)), ("c2", (1, 0))], ["c2 1e", "d2 1e"]),
        ([("c2", (3, 0)), ("e2", REST)], ["d2 at rest", "e2 3e"]),
        ([("a2", (1, 0)), ("c2", (-1, 0)), ("b1", (0, 1))], ["a2 1w", "c2 1n", "b1 1e"]),
    ],
)
def test_players_who_meet_bounce(players, after):
    state = play(board(*players))
    assert [where(player) for player in state.players] == after
    assert {player.life for player in state.players} == {5}


@pytest.mark.parametrize(
    ("sphere", "options", "after"),
    [
        (("b1", (1, -1)), {}, "c1 1e1n"),
        (("c1", (1, -1)), {}, "d1 1e1n"),
        (("b2", (1, 1)), {"blocks": "c3"}, "b2 1w1s"),
        (("b2", (1, 1)), {"blocks": "c3 c2"}, "b3 1w1n"),
        (("b2", (1, 1)), {"blocks": "b3 c2"}, "c3 1e1n"),
        (("a2/2", (-1, 1, 1)), {"blocks": "a3/3", "size": (5, 5, 5)}, "a2/2 1e1s1d"),
    ],
)
def test_bounces_off_gates_corners_and_edges(sphere, options, after):
    assert where(sphere_phase(sphere=sphere, **options)[0].sphere) == after


def test_a_bounce_into_a_player_hits_with_the_reversed_velocity():
    assert where(sphere_phase(("a3", REST), sphere=("a2", (-1, 1)))[0].players[0]) == "a3 1e1n"


def test_only_a_straight_step_passes_a_gate():
    assert where(play(board(("c0", REST)), "ne").players[0]) == "c0 at rest"
    assert where(play(board(("b1", REST)), "se").players[0]) == "b1 at rest"
    assert where(play(board(("c5", REST), ("a1", REST)), "n").players[0]) == "c6 1n"


def test_a_dead_players_gate_is_wall_once_its_porch_is_empty():
    dead, others = ("c0", REST, 0), [("a1", REST), ("a2", REST)]
    assert where(sphere_phase(dead, *others, sphere=("c1", (0, -1)))[0].sphere) == "c1 1n"
    occupied, _ = sphere_phase(dead, ("c0", REST), others[0], sphere=("c1", (0, -1)))
    assert occupied.players[1].life == 4


def test_the_last_one_alive_wins_and_dying_together_draws():
    doomed = ("a1", (-2, 0), 2)
    assert play(board(doomed)).outcome == Outcome(1, "survival")
    assert play(board(doomed, ("a2", (-3, 0), 1))).outcome.winner is None


def test_wills_add_up_and_two_creations_make_one_block():
    state = board(("b2", (1, 0)), ("d2", (1, 0)), sphere=("c3", REST), phase=Phase.ACTION)
    assert where(play(state, "will n", "Will NE").sphere) == "d5 1e2n"
    assert play(state, "create c1", "CREATE C1").blocks == {at("c1")}


def test_seats_take_the_walls_in_order_and_share_them():
    def porches(size, players):
        return " ".join(engine.square_text(gate.porch) for gate in Box(size, players).gates)

    assert porches((5, 5), 4) == "c0 c6 @3 f3"
    assert porches((7, 5), 7) == "c0 c6 @2 h3 e0 e6 @4"
    assert porches((5, 5, 3), 7) == "b0/2 c6/2 @3/2 f3/2 c3/0 c3/4 d0/2"


@pytest.mark.parametrize("options", [((4, 5),), ((27, 5),), ((5,),), ((5, 5), 9), ((5, 5), 2, 0)])
def test_a_box_that_is_not_allowed_is_refused(options):
    with pytest.raises(CreationError):
        Box(*options)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ne", "action phase"),
        ("create e1", "3 squares away"),
        ("create b2", "South is on b2"),
        ("create z9", "outside"),
        ("destroy a1", "no block"),
        ("create", "which square"),
        ("Create a block.", "which square"),
        ("will s", "next to it"),
        ("will ns", "one letter for each axis"),
        ("will u", "n, s, e, w, such"),
    ],
)
def test_a_slip_is_explained(text, cause):
    with pytest.raises(CreationError, match=cause):
        engine.parse_choice(text, board(("b2", (1, 0)), phase=Phase.ACTION), 0)


@st.composite
def busy_states(draw, players=st.integers(2, 8)):  # noqa: B008
    size = draw(st.lists(st.sampled_from([3, 5, 7]), min_size=2, max_size=3))
    box, rng = Box(size, draw(players)), random.Random(draw(st.integers(0, 2**32)))
    inside = rng.sample(sorted(box.squares()), min(size[0] * size[1], box.players + 6))

    def velocity():
        return tuple(rng.choice([-2, -1, 0, 0, 1, 2, 3]) for _ in size)

    everyone = [
        Player(gate.porch if rng.random() < 0.2 else inside.pop(), velocity(), rng.randint(1, 30))
        for gate in box.gates
    ]
    sphere = Sphere(inside.pop(), velocity())
    return engine.State(box, tuple(everyone), sphere, frozenset(inside[: rng.randint(0, 5)]))


def random_phases(state, rng, count=16):
    while count and not state.outcome:
        choices = {seat: rng.choice(engine.legal_choices(state, seat)) for seat in state.living}
        after, events = engine.resolve(state, choices)
        yield state, choices, after, events
        state, count = after, count - 1


@settings(max_examples=250)
@given(busy_states(), st.integers(0, 99))
def test_nothing_overlaps_escapes_or_heals(start, seed):
    porches = {gate.porch for gate in start.box.gates}
    for before, choices, after, events in random_phases(start, random.Random(seed)):
        things = [*(after.players[seat].square for seat in after.living), after.sphere.square]
        assert len({*things, *after.blocks}) == len(things) + len(after.blocks)
        assert all(start.box.contains(square) or square in porches for square in things)
        assert all(map(start.box.contains, after.blocks))
        assert all(
            new.life <= old.life for old, new in zip(before.players, after.players, strict=True)
        )
        assert all(event.text.endswith(".") and " ." not in event.text for event in events)
        for seat, choice in choices.items():
            assert engine.parse_choice(str(choice), before, seat) == choice


@settings(max_examples=250)
@given(busy_states(st.just(2)), st.integers(0, 99))
def test_swapping_the_seats_and_mirroring_the_board_mirrors_the_outcome(start, seed):
    def flip(vector, edge=0):
        return (vector[0], edge - vector[1], *vector[2:])

    def mirror(thing):
        edges = {"square": start.box.size[1] + 1, "velocity": 0, "change": 0}
        fields = {
            key: flip(getattr(thing, key), edge)
            for key, edge in edges.items()
            if hasattr(thing, key)
        }
        return attrs.evolve(thing, **fields)

    def mirrored(state):
        outcome = state.outcome
        if outcome and outcome.winner is not None:
            outcome = Outcome(1 - outcome.winner, outcome.reason)
        return attrs.evolve(
            state,
            players=tuple(map(mirror, state.players[::-1])),
            sphere=mirror(state.sphere),
            blocks=frozenset(flip(block, start.box.size[1] + 1) for block in state.blocks),
            outcome=outcome,
        )

    for before, choices, after, _ in random_phases(start, random.Random(seed)):
        swapped = {1 - seat: mirror(choice) for seat, choice in choices.items()}
        assert engine.resolve(mirrored(before), swapped)[0] == mirrored(after)


SAVED = {
    "format": "creation-game",
    "version": 1,
    "size": [5, 5],
    "life": 5,
    "seats": ["human", "easy"],
    "seed": 7,
    "phases": [["n", "s"], ["create b2", "pass"]],
    "pending": ["e", None],
}


def test_a_version_1_game_opens_with_its_secret_choice_unrevealed():
    game = Game.from_json(SAVED)
    assert (game.waiting_for, where(game.state.players[0])) == ((1,), "c1 1n")
    assert json.loads(json.dumps(game.to_json())) == {**SAVED, "version": 2}
    assert [state for state, _ in game.replay()][-1] == game.state
    with pytest.raises(CreationError, match="already chosen"):
        game.choose(0, engine.Steer(REST))
    assert where(game.choose(1, engine.Steer(REST)).state.players[0]) == "d2 1e1n"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"version": 3}, "version 3"),
        ({"phases": [{"resigns": 5}]}, "not in the game"),
        ({"phases": [["n", "s"], ["create e5", "pass"]]}, "turn 1, action phase: e5 is 4 squares"),
        ({"phases": [["n", None]]}, "a choice is missing"),
        ({"size": [5, "5"]}, "whole numbers"),
        ({"seats": ["human", "oracle"]}, "oracle"),
        ({"pending": 3}, "one entry for each seat"),
    ],
)
def test_a_damaged_game_is_refused(change, cause):
    with pytest.raises(CreationError, match=cause):
        Game.from_json(SAVED | change)


def test_wills_that_cancel_say_where_the_sphere_rests():
    state = board(("b2", REST), ("d2", REST), sphere=("c3", REST), phase=Phase.ACTION)
    _, events = engine.resolve(state, {0: engine.Will((0, 1)), 1: engine.Will((0, -1))})
    assert events[-1].text == "The sphere rests on c3."
