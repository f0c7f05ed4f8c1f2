import json

import pytest

import creator_core as cc
from setups import PAIR

BLUE, RED = cc.Team
COMPUTER = cc.Player("basic", "Basic")


def table_after(moves, rolls, variant=None, **players):
    table = cc.Table(PAIR, variant or cc.Variant(), dice=cc.ScriptedDice(rolls), seed=1, **players)
    for move in moves.split():
        table.roll()
        table.play(cc.Move.parse(move))
    return table


def names(squares):
    return " ".join(map(str, squares))


def test_the_view_outlines_the_target_of_the_side_to_move():
    table = table_after("h2-h8", [6, 2])
    assert names(table.view(0).target) == "h8 i8"
    view = table.view()
    assert names(view.target) == "h9 i9"
    assert (view.status, view.destinations) == ("RED to roll.", {})
    assert (names(view.sides[BLUE].held), view.sides[BLUE].needed) == ("h8", 2)
    assert view.warning == "BLUE is one square from winning."
    table.roll()
    assert names(table.view().destinations[cc.Square.parse("a15")]) == "a13 c13 a14 b14"


def test_nobody_is_offered_the_computers_moves_or_those_of_the_past():
    table = table_after("h2-h8", [6, 2], red=COMPUTER)
    table.roll()
    assert table.agent_to_move == "basic"
    assert table.view().status == "Basic (RED) rolled 2 and is thinking."
    assert table.view().prompt(["BLUE"], failed=True) == "Basic is stuck."
    assert table.view().destinations == table.view(0).destinations == {}


def test_undo_returns_to_my_last_turn_and_replays_the_same_dice():
    table = table_after("a2-a3 a15-a14", [5, 2, 3], red=COMPUTER)
    table.roll()
    revision = table.revision
    table.undo()
    assert (len(table.history), table.pending_roll, table.revision) == (0, 5, revision + 1)
    assert table.view().sides[RED].rolls == (0,) * 6
    table.play(cc.Move.parse("b2-b7"))
    assert table.roll() == 2
    table.play(cc.Move.parse("a15-a13"))
    assert table.roll() == 3
    assert table.view().sides[RED].rolls == (0, 1, 0, 0, 0, 0)


def test_at_one_screen_undo_takes_back_one_move():
    table = table_after("a2-a3 a15-a14", [5, 2])
    table.undo()
    assert (table.position.to_move, table.pending_roll) == (RED, 2)


def test_undo_reaches_back_over_a_pass():
    class RedStuck(cc.Variant):
        def legal_moves(self, position, roll):
            return super().legal_moves(position, roll) if position.to_move is BLUE else []

    table = table_after("a2-a3", [5, 2], RedStuck())
    table.roll()
    assert table.view().status == "RED rolled 2, had no legal move and passed. BLUE to roll."
    table.undo()
    table.play(cc.Move.parse("b2-b3"))
    assert table.roll() == 2


def test_there_is_no_undo_of_the_computers_opening_or_after_the_end():
    opened = table_after("a2-a3", [5], blue=COMPUTER)
    won = table_after("h2-h8 a15-a14 i2-i8", [6, 1, 6])
    for table in opened, won:
        assert not table.view().can_undo
        with pytest.raises(cc.OutOfTurnError):
            table.undo()


def test_a_table_resumes_without_reading_its_turns():
    class Unreadable(list):
        def __getitem__(self, index):
            raise AssertionError("a stored turn was read")

    table = table_after("a2-a3 a15-a14 a3-a4", [5, 2, 3, 4], red=COMPUTER)
    table.roll()
    table.undo()
    snapshot = json.loads(json.dumps(table.snapshot()))
    variants = {"classic": table.variant}
    assert cc.Table.resume(snapshot, list(table.history), variants).view() == table.view()
    resumed = cc.Table.resume(snapshot, Unreadable(table.history), variants, cc.ScriptedDice([]))
    assert resumed.turn().rng.random() == table.turn().rng.random()
    resumed.play(cc.Move.parse("b2-b3"))
    assert (resumed.roll(), resumed.history.kept, len(resumed.history)) == (4, 2, 3)


def test_a_snapshot_whose_variant_is_gone_says_which_it_needs():
    with pytest.raises(cc.UnknownIdError, match="needs the variant 'classic'"):
        cc.Table.resume(table_after("", []).snapshot(), [], {})


def test_a_rematch_swaps_the_sides():
    assert table_after("", [], red=COMPUTER).rematch().players == {BLUE: COMPUTER, RED: cc.Player()}


def test_a_table_from_its_record_looks_the_same():
    table = table_after("a2-a3 a15-a14", [5, 2], red=COMPUTER)
    record = cc.Record.loads(table.record().dumps(), {"classic": table.variant})
    assert cc.Table.from_record(record).view() == table.view()


def test_the_result_names_the_winner():
    table = table_after("", [], red=COMPUTER)
    table.resign(BLUE)
    assert table.view().status == "Basic (RED) wins by resignation."


@pytest.mark.parametrize("red", [cc.Player(), cc.Player("basic", "Basic")], ids=["people", "agent"])
def test_redo_retraces_each_undo_across_a_snapshot_until_another_move_is_made(registry, red):
    table = cc.Table(registry.formations["letter_A"], cc.Variant(), red=red, dice=cc.SeededDice(4))
    for _ in range(7):
        table.roll()
        table.play(table.turn().moves[0])
    table.roll()
    moments = []
    for _ in range(3):
        moments.append((table.position, table.pending_roll, table.view().sides))
        table.undo()
    table = cc.Table.resume(table.snapshot(), table.history, registry.variants, cc.ScriptedDice([]))
    for moment in reversed(moments):
        table.redo()
        assert (table.position, table.pending_roll, table.view().sides) == moment
    assert not table.can_redo
    table.undo()
    table.play(table.turn().moves[1])
    with pytest.raises(cc.OutOfTurnError, match="no move to redo"):
        table.redo()


def test_the_prompt_speaks_to_whoever_looks(registry):
    table = cc.Table(registry.formations["letter_A"], cc.Variant(), dice=cc.ScriptedDice([4]))
    table.roll()
    assert [table.view().prompt(held) for held in (["BLUE"], ["RED"], [], ["BLUE", "RED"])] == [
        "Your turn: you rolled 4.",
        "Waiting for Blue.",
        "Waiting for Blue.",
        "Blue rolled 4: move a pawn.",
    ]
