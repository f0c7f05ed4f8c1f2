import random

import attrs
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import creator_core as cc
from coded_variants import CODED, DECLARED, Counted
from creator_core import arrays
from creator_core.testing._samples import AWKWARD_FORMATIONS, seeded_table, turns_of
from creator_variants_builtin.historical import Exact
from creator_variants_builtin.momentum import Momentum
from setups import crowded_positions, mask, position

BLUE, RED = cc.Team
BUILT_IN = ["classic", "momentum", "exact", "three-quarters", "adjudicated"]
OTHERS = {kind.__name__: kind() for kind in [*DECLARED, *CODED]}


@pytest.fixture(scope="module", params=[*BUILT_IN, *OTHERS])
def variant(request, registry):
    return OTHERS.get(request.param) or registry.variants[request.param]


def test_every_built_in_variant_is_held_to_the_engine(registry):
    ours = (
        id for id, each in registry.variants.items() if type(each).__module__.startswith("creator")
    )
    assert set(ours) == set(BUILT_IN)


def masks(boards):
    """For each position, its masks."""
    flags = arrays.unpack(boards).reshape(boards.shape[-1], -1, 256)
    return [[sum(1 << int(at) for at in np.flatnonzero(one)) for one in each] for each in flags]


def hold_to_the_engine(variant, starts, rng):
    """Compare every answer of the kernel, and give the positions that were reached."""
    kernel = arrays.Kernel(variant)
    packed = kernel.pack(starts)
    assert masks(kernel.protected(packed)) == [
        [variant.protected(start, roll) for roll in cc.ROLLS] for start in starts
    ]
    legal = [variant.moves_by_roll(start) for start in starts]
    for moves in legal[0].values():
        assert arrays.Moves.of(moves).listed() == list(moves)
    if "legal_moves" not in kernel.rules.coded:
        rolls = [rng.choice(cc.ROLLS) for _ in starts]
        steps = arrays.unpack(kernel.legal_steps(packed, np.array(rolls)))
        for found, by_roll, roll in zip(steps, legal, rolls, strict=True):
            lengths, directions, origins = np.nonzero(found)
            ends = arrays.DESTINATIONS[lengths, origins, directions]
            assert sorted(zip(origins, ends, strict=True)) == sorted(by_roll[roll].index_pairs())

    tried = []
    for start, by_roll in zip(starts, legal, strict=True):
        own, enemy = start.occupancy(start.to_move), start.occupancy(start.to_move.opponent)
        straight = cc.MoveSet.straight(own | enemy, range(1, 9), ~0)
        wanted = ~0, enemy, start.held_mask(start.to_move.opponent)
        wanted += (start.formation.target_mask(start.to_move),)
        pools = [straight, *(by_roll[6].restricted(destinations=each) for each in wanted)]
        moves = [rng.choice(pool) for pool in pools if pool for _ in range(2)]
        tried.append([None, cc.Move(*rng.choices(cc.SQUARES, k=2)), *moves])
    moves = arrays.Moves.joined(arrays.Moves.of(each, at) for at, each in enumerate(tried))
    allowed = kernel.allows(packed, moves)
    assert allowed.T.tolist() == [
        [move in each if move else not each for each in legal[at].values()]
        for at, move in zip(moves.at, moves.listed(), strict=True)
    ]

    moves = moves.take(allowed.any(axis=0))
    expected = [
        variant.apply(starts[at], move) if move else variant.pass_turn(starts[at])
        for at, move in zip(moves.at, moves.listed(), strict=True)
    ]
    after = kernel.apply(packed, moves)
    assert list(after) == expected
    assert list(after.turned()) == [p.replace(to_move=p.to_move.opponent) for p in expected]
    assert list(attrs.evolve(packed, originals=None)) == list(
        attrs.evolve(kernel.pack(starts), originals=None)
    ), "applying changed the positions that it was given"
    outcomes = [variant.outcome(each) for each in expected]
    over, winners = kernel.outcomes(after)
    assert over.tolist() == [outcome is not None for outcome in outcomes]
    assert winners.tolist() == [{BLUE: 1, RED: -1}.get(o and o.winner, 0) for o in outcomes]
    return expected


def test_it_plays_lively_games_as_the_engine_does(variant):
    tables = [seeded_table(formation, variant, 1) for formation in AWKWARD_FORMATIONS]
    games = [[turn.position for turn in turns_of(table, 70)] for table in tables]
    starts = [start for game in games for start in game[::-4]]
    reached = hold_to_the_engine(variant, starts, random.Random(0))
    assert any(variant.outcome(each) for each in reached)
    assert any(each.losses != (0, 0) for each in reached)


@pytest.mark.slow
@settings(max_examples=6)
@given(st.lists(crowded_positions(), min_size=3, max_size=3), st.integers(0, 99))
def test_it_returns_pawns_and_reserves_as_the_engine_does(variant, starts, seed):
    hold_to_the_engine(variant, starts, random.Random(seed))


def test_it_passes_as_the_engine_does(variant):
    starts = [position("", "h9", reserves=(2, 1)), position("a1", "", to_move=RED, turn_count=399)]
    assert len(hold_to_the_engine(variant, starts, random.Random(0))) == 2


def test_a_full_home_keeps_the_victim_waiting_and_lets_two_in_later():
    kernel, home = arrays.Kernel(cc.Variant()), cc.mask_of(RED.home)
    full = position("h5", "h6").replace(red_mask=home | mask("h6"))
    roomy = full.replace(red_mask=full.red_mask ^ mask("a15 b15 c15"), reserves=(0, 2))
    capture = [cc.Move.parse("h5-h6")]
    moves = arrays.Moves.joined(arrays.Moves.of(capture, at) for at in range(2))
    after = kernel.apply(kernel.pack([full, roomy]), moves)
    assert [(p.red_mask, p.reserves) for p in after] == [
        (home, (0, 1)),
        (home ^ mask("c15"), (0, 1)),
    ]


@pytest.mark.parametrize("distances", [lambda roll: range(1, roll + 1), lambda n: (2 * n + 3,)])
@settings(max_examples=25)
@given(st.lists(st.sets(st.sampled_from(cc.SQUARES), max_size=6), min_size=1, max_size=3))
def test_reach_agrees_with_the_engine(distances, sets):
    given = [cc.mask_of(squares) for squares in sets]
    boards = arrays.pack(given)[0]
    expected = [[cc.MoveSet.straight(m, distances(r), ~0).reach() for r in cc.ROLLS] for m in given]
    reached = arrays.reach(boards, [distances(roll) for roll in cc.ROLLS])
    assert masks(reached) == expected
    assert arrays.count(reached).T.tolist() == [[m.bit_count() for m in row] for row in expected]
    assert masks(arrays.mirrored(boards)) == [[cc.mask_of(s.mirrored() for s in x)] for x in sets]


def test_a_whole_board_counts_256():
    assert arrays.count(arrays.pack([~0])).item() == 256


def test_the_built_in_variants_are_data_but_for_the_adjudication(registry):
    coded = {id: set(registry.variants[id].rule_data().coded) for id in BUILT_IN}
    assert coded == {**{id: set() for id in BUILT_IN}, "adjudicated": {"outcome"}}


@pytest.mark.parametrize("kind", [*DECLARED, *CODED])
def test_the_data_names_what_it_leaves_out(kind):
    assert kind().rule_data().coded == CODED.get(kind, set())


def test_variants_combine_and_undo_rules_by_inheritance():
    class Both(Momentum, Exact): ...

    class Unshielded(Momentum):
        protected = cc.Variant.protected

    both, unshielded = Both().rule_data(), Unshielded().rule_data()
    assert (both.shield, both.distances[5]) == (Momentum().protected, (6,))
    assert (unshielded.shield, unshielded.coded) == (None, set())


def test_two_variants_of_one_class_keep_their_own_rules_even_if_equal():
    @attrs.define
    class Limited(cc.Variant):
        longest: int = attrs.field(eq=False)

        def distances(self, roll):
            return range(1, min(roll, self.longest) + 1)

    assert [arrays.Kernel(Limited(n)).rules.distances[5] for n in (1, 2)] == [(1,), (1, 2)]


def test_a_variant_keeps_what_its_own_positions_hold():
    kernel = arrays.Kernel(Counted())
    packed = kernel.pack([position("h5", "h12")])
    for move in "h5-h6", "h12-h11":
        packed = kernel.apply(packed, arrays.Moves.of([cc.Move.parse(move)]))
    assert packed[0].travelled == 2


def test_moves_that_are_no_steps_are_refused_by_name():
    kernel = arrays.Kernel(OTHERS["Knights"])
    with pytest.raises(cc.CreatorError, match="The Knights rules have their own legal_moves"):
        kernel.legal_steps(kernel.pack([position("h5", "h12")]), np.array([1]))
