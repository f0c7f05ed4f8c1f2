import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import creator_core as cc
from setups import PAIR, crowded_positions, formations

squares = st.sampled_from(cc.SQUARES)


def test_a1_is_the_top_left_and_p16_the_bottom_right():
    assert cc.Square.parse("a1") == cc.Square(0, 0)
    assert cc.Square.parse(" P16 ") == cc.Square(15, 15)
    move = cc.Move.parse("e2-e6")
    assert (move.origin, move.destination) == (cc.Square(1, 4), cc.Square(5, 4))


@pytest.mark.parametrize("text", ["e2xe6", "E2-E6", "e2e6", " e2 e6 ", "e2 - e6"])
def test_a_move_can_be_written_in_several_ways(text):
    assert str(cc.Move.parse(text)) == "e2-e6"


@pytest.mark.parametrize("text", ["", "e2", "q1-a1", "a0-a1", "a17-a1", "a01-a2", "e2-e6-e7"])
def test_an_unreadable_move_is_a_notation_error(text):
    with pytest.raises(cc.NotationError):
        cc.Move.parse(text)


@given(squares, squares)
def test_squares_and_moves_read_back(origin, destination):
    move = cc.Move(origin, destination)
    assert cc.Square.parse(str(origin)) == origin
    assert cc.Move.parse(str(move)) == move


@given(crowded_positions(), formations(), st.integers(0, 999), st.integers(0, 999))
def test_positions_and_formations_read_back(position, formation, blue_losses, red_losses):
    position = position.replace(formation=formation, losses=(blue_losses, red_losses))
    assert cc.Formation.parse(str(formation)) == formation
    for copy in cc.Position.parse(str(position)), pickle.loads(pickle.dumps(position)):
        assert copy == position
        assert hash(copy) == hash(position)


@pytest.mark.parametrize(
    "damage", [("/16/", "/15/"), ("BLUE", "GREEN"), (":11", ":00"), ("R ", " ")]
)
def test_a_damaged_position_is_a_notation_error(damage):
    with pytest.raises(cc.NotationError):
        cc.Position.parse(str(cc.Variant().start(PAIR)).replace(*damage, 1))


def test_the_grid_is_centred_with_its_empty_rows_and_mirrored_for_red():
    formation = cc.Formation.from_grid("x", "X", ["#......", *["......."] * 6])
    assert formation.targets(cc.Team.BLUE) == (cc.Square(4, 4),)
    assert formation.targets(cc.Team.RED) == (cc.Square(11, 4),)
    assert formation.shared == ()


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ([], "no cells"),
        ([[0, 0]], "no cells"),
        ([[1] * 11] * 3, "33 cells"),
        ([[1]] * 13, "home row"),
        ([[1] * 17], "off the board"),
        ([[1, 1], [1]], "row 2 is 1 wide"),
        ([[2]], "2 is neither"),
        ([1, 0], "list of rows"),
    ],
)
def test_a_formation_that_cannot_be_played_is_refused(grid, cause):
    with pytest.raises(cc.FormationError, match=cause):
        cc.Formation.from_grid("x", "X", grid)


def test_the_drawing_outlines_only_the_target_of_the_side_to_move():
    start = cc.Variant().start(PAIR)
    for team, row in (cc.Team.BLUE, " 8"), (cc.Team.RED, " 9"):
        lines = cc.draw_board(start.replace(to_move=team)).splitlines()
        assert [line[:2] for line in lines if "[" in line] == [row]
