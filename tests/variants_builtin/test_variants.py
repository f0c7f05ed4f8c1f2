import pytest
from hypothesis import given
from hypothesis import strategies as st

import creator_core as cc
from creator_variants_builtin.historical import Adjudicated, Exact, ThreeQuarters
from creator_variants_builtin.momentum import Momentum
from setups import PAIR, crowded_positions, match_at, play_out, position

BLUE, RED = cc.Team
# BLUE's target is f8 to j8; RED's is f9 to j9.
LINE = cc.Formation.from_grid("line", "Line", ["#####"])
rolls = st.sampled_from(cc.ROLLS)


def two_behind(turn_count):
    return position("f8 g8 h8 a8", "f9 e8 a9", LINE, to_move=RED, turn_count=turn_count)


def test_on_turn_45_two_points_behind_needs_a_five_even_from_the_next_square():
    start, capture = two_behind(45), cc.Move.parse("e8xf8")
    legal = [roll for roll, moves in Momentum().moves_by_roll(start).items() if capture in moves]
    assert legal == [5, 6]
    assert Momentum().capture_roll(start, capture.destination) == 5
    match = match_at(start, [4], Momentum())
    match.roll()
    with pytest.raises(cc.IllegalMoveError, match=r"^shielded: you need a 5$"):
        match.play(capture)
    assert match.play(cc.Move.parse("a9xa8")).captured


def test_the_view_shows_the_shields_and_the_roll_that_breaks_them():
    record = cc.Record(match_at(two_behind(45), [], Momentum()))
    view = cc.Table.from_record(record).view()
    marks = [f"{mark.square} {mark.kind} {mark.label}" for mark in view.marks]
    assert marks == ["f8 shield 5", "g8 shield 5", "h8 shield 5"]
    assert view.notice == (
        "BLUE is ahead, and so gets shields. "
        "To capture a pawn with a shield, RED must roll at least 5."
    )
    assert Momentum().notice(Momentum().start(view.position.formation)) == ""


def test_above_six_no_roll_breaks_the_shield():
    start, capture = two_behind(80), cc.Move.parse("e8xf8")
    assert Momentum().capture_roll(start, capture.destination) is None
    assert Momentum().refusal(start, 6, capture) == "shielded: no roll is high enough"


@given(crowded_positions(), st.integers(0, 130), rolls, st.randoms())
def test_momentum_forbids_exactly_the_shielded_captures(start, turn_count, roll, rng):
    middle = rng.sample(cc.SQUARES[96:160], 16)
    start = start.replace(
        blue_mask=cc.mask_of(middle[:8]), red_mask=cc.mask_of(middle[8:]), turn_count=turn_count
    )
    mover, other = start.to_move, start.to_move.opponent
    deficit = start.score(other) - start.score(mover)
    shielded = set(start.pawns(other)) & set(start.formation.targets(other))
    if deficit <= 0 or roll >= 1 + deficit + turn_count // 20:
        shielded = set()
    expected = [m for m in cc.Variant().legal_moves(start, roll) if m.destination not in shielded]
    assert list(Momentum().legal_moves(start, roll)) == expected


def mirrored(start):
    blue, red = (cc.mask_of(at.mirrored() for at in start.pawns(team)) for team in (RED, BLUE))
    counts = start.reserves[::-1], start.losses[::-1]
    return cc.Position(
        start.formation, blue, red, start.to_move.opponent, start.turn_count, *counts
    )


@given(crowded_positions(), rolls)
def test_under_momentum_the_sides_are_mirror_images(start, roll):
    enemies = start.occupancy(start.to_move.opponent)
    for move in Momentum().legal_moves(start, roll).restricted(destinations=enemies)[:5]:
        reflection = cc.Move(move.origin.mirrored(), move.destination.mirrored())
        after = Momentum().apply(start, move)
        assert Momentum().apply(mirrored(start), reflection) == mirrored(after)


@given(crowded_positions(), rolls)
def test_an_exact_move_is_as_long_as_the_roll(start, roll):
    expected = [move for move in cc.Variant().legal_moves(start, roll) if move.distance == roll]
    assert list(Exact().legal_moves(start, roll)) == expected


def test_three_quarters_of_five_is_four():
    match = match_at(position("f8 g8 h8 i7", "a16", LINE), [1], ThreeQuarters())
    assert match.outcome is None
    match.roll()
    match.play(cc.Move.parse("i7-i8"))
    assert (match.winner, match.position.turn_count) == (BLUE, 0)


@pytest.mark.parametrize(("move", "winner"), [("h10-h9", None), ("h10-h11", BLUE)])
def test_adjudication_comes_when_the_count_reaches_400(move, winner):
    match = match_at(position("h8", "h10", PAIR, to_move=RED, turn_count=399), [1], Adjudicated())
    match.roll()
    match.play(cc.Move.parse(move))
    assert match.outcome == cc.Outcome(winner, "adjudication")


@pytest.mark.parametrize("id", ["momentum", "exact", "three-quarters", "adjudicated"])
def test_agents_and_records_work_under_each_variant(registry, id):
    formation, variant = registry.formations["shape_DIAMOND"], registry.variants[id]
    table = cc.Table(formation, variant, dice=cc.SeededDice(2), seed=2)
    play_out(table, dict.fromkeys(cc.Team, registry.agents["basic"].create()))
    loaded = cc.Record.loads(table.record().dumps(), registry.variants).match
    assert table.outcome
    assert (loaded.variant, loaded.position, loaded.outcome) == (
        variant,
        table.position,
        table.outcome,
    )
