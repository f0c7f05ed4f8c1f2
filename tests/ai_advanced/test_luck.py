import pytest
from luck import blue_luck

import creator_core as cc
from setups import position


@pytest.mark.parametrize(("team", "sign"), [(cc.Team.BLUE, 1), (cc.Team.RED, -1)])
def test_luck_averages_nothing_over_the_rolls(registry, team, sign):
    # Either side wins with a 4 or more.
    momentum, before = registry.variants["momentum"], position("h8 i4", "h9 i13", to_move=team)
    luck = [blue_luck([cc.PlayedTurn(before, roll, None, before)], momentum) for roll in cc.ROLLS]
    assert sum(luck) == pytest.approx(0, abs=1e-6)
    assert sign * luck[0] < 0 < sign * luck[3]
