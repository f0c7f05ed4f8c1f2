"""Creation's computer player, in positions where the right choice is plain."""

import random

import attrs
import pytest

from creator_game_creation import engine
from creator_game_creation.computer import LEVELS, choose
from creator_game_creation.computer.candidates import actions
from creator_game_creation.engine import Box, Create, Destroy, Phase, Player, Sphere, State, Will

each_level = pytest.mark.parametrize("level", LEVELS)
REST = (0, 0)
ON_PORCH = Player((3, 6), REST, 5)


def position(south, sphere, *, north=ON_PORCH, blocks=(), phase=Phase.ACTION, turn=1):
    return State(Box(), (south, north), sphere, frozenset(blocks), phase, turn)


def picks(level, state):
    """All that South chooses, over several seeds."""
    return {choose(level, state, 0, random.Random(seed)) for seed in range(8)}


def play(players, seed, box=None, turns=40):
    """The last state and every phase's choices. A player of None stands still."""
    state, rng, record = engine.start(box or Box()), random.Random(seed), []
    while state.outcome is None and state.turn <= turns:
        choices = {s: choose(players[s], state, s, rng) for s in state.living if players[s]}
        for seat, choice in choices.items():
            engine.check_choice(state, seat, choice)
        record.append(choices)
        state, _ = engine.resolve(state, choices)
    return state, record


@each_level
def test_brakes_before_a_wall(level):
    state = position(Player((4, 2), (2, 0), 5), Sphere((1, 5), REST), phase=Phase.MOVEMENT)
    assert engine.trace(state, 0, REST).damage == 2
    assert {choice.change[0] for choice in picks(level, state)} == {-1}


@each_level
def test_brakes_for_a_wall_that_is_two_turns_away(level):
    players = (Player((18, 3), (4, 0), 5), Player((13, 26), REST, 5))
    state = State(Box((25, 25)), players, Sphere((25, 20), REST))
    assert {choice.change[0] for choice in picks(level, state)} == {-1}


@each_level
@pytest.mark.parametrize("turn", [1, 500])
def test_wills_the_sphere_out_of_its_own_gate(level, turn):
    state = position(Player((2, 2), REST, 5), Sphere((3, 1), (1, 0)), turn=turn)
    assert picks(level, state) == {Will((-1, -1))}


@each_level
def test_creates_a_block_to_stop_the_rivals_win(level):
    north = Player((1, 1), REST, 5)
    state = position(Player((5, 5), (2, 0), 5), Sphere((3, 4), (0, 2)), north=north)
    assert picks(level, state) == {Create((3, 5))}


@each_level
def test_destroys_the_block_that_stops_its_own_win(level):
    state = position(Player((1, 1), (-2, 0), 5), Sphere((3, 2), (0, -2)), blocks=[(3, 1), (1, 2)])
    assert picks(level, state) == {Destroy((3, 1))}


def test_hard_expects_the_rival_to_act():
    # North's will would send the sphere out. Only a will with some south in it can cancel that.
    north = Player((4, 4), REST, 5)
    state = position(Player((2, 4), REST, 5), Sphere((3, 5), REST), north=north)
    for choice in picks("hard", state):
        assert engine.resolve(state, {0: choice, 1: Will((0, 1))})[0].outcome is None


@each_level
def test_mixes_equal_choices(level):
    state = position(
        Player((3, 1), (0, 1), 5),
        Sphere((3, 3), REST),
        north=Player((3, 5), (0, -1), 5),
        phase=Phase.MOVEMENT,
    )
    assert len(picks(level, state)) > 1


@each_level
def test_a_seed_repeats_a_game(level):
    assert play((level, "easy"), 5, turns=8) == play((level, "easy"), 5, turns=8)


@each_level
@pytest.mark.parametrize("seat", [0, 1])
def test_beats_a_player_who_stands_still(level, seat):
    state, _ = play((None, level) if seat else (level, None), seat)
    assert state.outcome.winner == seat


@pytest.mark.slow
def test_hard_beats_easy():
    wins = 0
    for seed in range(10):
        state, _ = play(("easy", "hard") if seed % 2 else ("hard", "easy"), seed)
        wins += state.outcome is not None and state.outcome.winner == seed % 2
    assert wins >= 7


@pytest.mark.parametrize(
    "box", [Box((3, 3), 8, 1), Box((3, 5, 3), 3), Box((25, 25, 25), 8)], ids=lambda b: str(b.size)
)
def test_chooses_legally_in_any_box(box):
    _, record = play(("hard", *["easy"] * 7), 1, box, turns=2)
    assert set(record[0]) == set(range(box.players))


def test_weighs_few_actions_when_thousands_are_legal():
    state = engine.start(Box((25, 25, 25), 8))
    fast = Player((12, 13, 13), (12, 0, 0), 5)
    state = attrs.evolve(
        state,
        players=(fast, *state.players[1:]),
        sphere=Sphere((13, 13, 13), (0, 9, 2)),
        blocks=frozenset((column, 2, 2) for column in range(1, 26)),
        phase=Phase.ACTION,
    )
    legal, weighed = set(engine.legal_choices(state, 0)), actions(state, 0, 1)
    assert len(legal) > 10_000
    assert len(weighed) <= 33
    assert set(weighed) <= legal


def test_refuses_what_it_cannot_play():
    state, rng = engine.start(Box()), random.Random(0)
    with pytest.raises(engine.CreationError, match="easy or hard, not 'medium'"):
        choose("medium", state, 0, rng)
    with pytest.raises(engine.CreationError, match="not in the game"):
        choose("easy", state, 2, rng)
    with pytest.raises(engine.CreationError, match="over"):
        choose("easy", play(("easy", None), 0)[0], 0, rng)
