import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import creator_core as cc
import reference_rules as reference
from setups import PAIR, crowded_positions, mask, match_at, position

BLUE, RED = cc.Team
CLASSIC = cc.Variant()
rolls = st.sampled_from(cc.ROLLS)
squares = st.sampled_from(cc.SQUARES)


def test_the_number_of_opening_moves():
    moves = CLASSIC.moves_by_roll(CLASSIC.start(PAIR))
    assert [len(moves[roll]) for roll in cc.ROLLS] == [46, 134, 218, 298, 374, 446]


def test_every_recorded_game_replays(shared_data):
    games = [json.loads(line) for line in (shared_data / "games.jsonl").read_text().splitlines()]
    assert games
    for game in games:
        formation = cc.Formation.from_grid("recorded", game["formation"], game["grid"])
        match = cc.Match(formation, CLASSIC, cc.ScriptedDice(turn[0] for turn in game["turns"]))
        for _, *ends, count in game["turns"]:
            match.roll()
            assert len(match.legal_moves()) == count
            match.play(cc.Move(cc.Square(*ends[:2]), cc.Square(*ends[2:])))
        end = match.position
        assert list(end.rows) == game["final"]
        assert {team: end.reserve(team) for team in cc.Team} == game["reserve"]
        assert {team: end.captures_suffered(team) for team in cc.Team} == game["captures_suffered"]
        assert match.winner == game["winner"]


@given(crowded_positions(), rolls)
def test_the_moves_are_those_of_the_obvious_generator(start, roll):
    moves = CLASSIC.legal_moves(start, roll)
    expected = reference.legal_moves(reference.board_of(start), start.to_move[0], roll)
    assert sorted(map(reference.pair, moves)) == sorted(expected)
    assert [moves[index] for index in range(len(moves))] == list(moves)
    assert moves[-1] == moves[:][-1]
    assert all(move in moves for move in moves)


@settings(max_examples=150)
@given(crowded_positions(), st.lists(rolls, min_size=1, max_size=12), st.randoms())
def test_play_matches_the_obvious_rules_and_keeps_32_pawns(start, dice, rng):
    match = match_at(start, dice)
    board = reference.board_of(start)
    reserve = {team[0]: start.reserve(team) for team in cc.Team}
    for _ in dice:
        match.roll()
        enemies = match.position.occupancy(match.position.to_move.opponent)
        captures = match.legal_moves().restricted(destinations=enemies)
        move = rng.choice(captures if captures and rng.random() < 0.8 else match.legal_moves())
        turn = match.play(move)
        returned_to, entered = reference.play(board, reserve, *reference.pair(move))
        assert reference.board_of(match.position) == board
        assert turn.returned_to == (returned_to and cc.Square(*returned_to))
        assert [(team[0], (at.row, at.col)) for team, at in turn.entered] == entered
        assert (
            cc.PlayedTurn.from_json(json.loads(json.dumps(turn.to_json())), start.formation) == turn
        )
        for team in cc.Team:
            assert match.position.reserve(team) == reserve[team[0]]
            assert len(match.position.pawns(team)) + match.position.reserve(team) == 32


@given(crowded_positions(), rolls, squares, squares)
def test_a_move_is_refused_exactly_when_illegal_and_then_changes_nothing(start, roll, origin, to):
    match = match_at(start, [roll])
    match.roll()
    legal = reference.legal_moves(reference.board_of(start), start.to_move[0], roll)
    for move in cc.Move(origin, to), cc.Move(start.pawns(start.to_move)[origin.col], to):
        assert (move in match.legal_moves()) == (reference.pair(move) in legal)
        if reference.pair(move) not in legal:
            with pytest.raises(cc.IllegalMoveError):
                match.play(move)
            assert (match.position, match.pending_roll, len(match.history)) == (start, roll, 0)


@given(crowded_positions(), rolls, st.integers(0, 2**256 - 1), st.integers(0, 2**256 - 1))
def test_a_move_set_answers_as_its_moves_do(start, roll, origins, landing):
    moves = CLASSIC.legal_moves(start, roll)
    for same in moves, cc.MoveSet.of(list(moves)):
        kept = {m for m in moves if m.origin.mask & origins and m.destination.mask & landing}
        assert set(same.restricted(origins=origins, destinations=landing)) == kept
        assert same.reach(origins) == cc.mask_of(
            m.destination for m in moves if m.origin.mask & origins
        )
        pairs = {(o, d) for o, ends in same.destinations().items() for d in ends}
        assert pairs == {(move.origin, move.destination) for move in moves}


def test_steps_longer_than_a_die_do_not_wrap_round_the_board():
    moves = cc.MoveSet.straight(mask("a1 p2"), range(1, 16), ~0)
    assert all(move.is_straight and move in moves for move in moves)
    assert len(moves) == 45 + 45


def test_a_victim_on_a_full_home_row_takes_the_square_that_the_capturer_left():
    home = cc.mask_of(RED.home)
    start = cc.Position(PAIR, mask("c15"), home ^ mask("c15") | mask("h12"))
    match = match_at(start, [1])
    match.roll()
    turn = match.play(cc.Move.parse("c15xd15"))
    assert turn.returned_to == cc.Square.parse("c15")
    assert len(match.position.pawns(RED)) == 32


def test_with_no_room_at_home_the_victim_waits_and_enters_after_its_own_move():
    match = match_at(cc.Position(PAIR, mask("a14"), cc.mask_of(RED.home)), [1, 1])
    match.roll()
    capture = match.play(cc.Move.parse("a14xa15"))
    assert capture.describe().endswith("capturing a pawn. It joined the reserve.")
    assert (match.position.reserve(RED), match.position.captures_suffered(RED)) == (1, 1)
    match.roll()
    assert match.play(cc.Move.parse("p15-p14")).entered == ((RED, cc.Square.parse("p15")),)
    assert match.position.reserve(RED) == 0


def test_the_winning_move_keeps_the_turn_and_the_count():
    match = match_at(position("h8 i5", "a16", turn_count=10), [3])
    match.roll()
    match.play(cc.Move.parse("i5-i8"))
    assert match.outcome == cc.Outcome(BLUE, "formation")
    assert (match.position.to_move, match.position.turn_count) == (BLUE, 10)
    with pytest.raises(cc.OutOfTurnError, match="over"):
        match.roll()


def test_with_no_legal_move_the_turn_passes_and_nothing_else_happens():
    start = position("", "a16", reserves=(3, 0))
    match = match_at(start, [4])
    assert match.roll() == 4
    assert match.position == start.replace(to_move=RED, turn_count=1)
    assert (match.pending_roll, str(match.history[0])) == (None, "4 pass")


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("e2-e7", "e2-e7 is 5 squares; you rolled 3"),
        ("e2-f4", "not along a row"),
        ("e1-e2", "your own pawn is on e2"),
        ("e15-e14", "BLUE has no pawn on e15"),
        ("e2-e2", "at least one square"),
    ],
)
def test_a_refusal_names_its_cause(move, reason):
    match = cc.Match(PAIR, dice=cc.ScriptedDice([3]))
    match.roll()
    with pytest.raises(cc.IllegalMoveError, match=reason):
        match.play(cc.Move.parse(move))
