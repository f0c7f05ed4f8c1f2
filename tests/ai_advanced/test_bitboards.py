import pytest
from hypothesis import given
from hypothesis import strategies as st

import creator_core as cc
from creator_ai_advanced.bitboards import count, pack, reach


def boards(*masks):
    return pack(b"".join(mask.to_bytes(32, "little") for mask in masks), 1)


@pytest.mark.parametrize("distances", [lambda roll: range(1, roll + 1), lambda roll: (2 * roll,)])
@given(st.lists(st.sets(st.sampled_from(cc.SQUARES), max_size=6), min_size=1, max_size=3))
def test_reach_agrees_with_the_engine(distances, sets):
    masks = [cc.mask_of(squares) for squares in sets]
    reached = reach(boards(*masks), [frozenset(distances(roll)) for roll in cc.ROLLS])
    for roll, found in zip(cc.ROLLS, reached, strict=True):
        expected = [cc.MoveSet.straight(mask, distances(roll), ~0).reach() for mask in masks]
        assert (found == boards(*expected)).all()
        assert count(found)[0].tolist() == [mask.bit_count() for mask in expected]
