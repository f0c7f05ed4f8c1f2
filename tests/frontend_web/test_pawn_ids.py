import json
import random

import creator_core as cc
from creator_frontend_web.original.pawn_ids import PawnIds, team_of


def after_moves(formation, *moves):
    """The ids after these moves, which may be of any length: only their effects matter."""
    variant = cc.Variant()
    position = variant.start(formation)
    ids = PawnIds.at_start(position)
    for move in moves:
        turn = cc.PlayedTurn.play(variant, position, 6, cc.Move.parse(move))
        ids.follow(turn)
        position = turn.after
    return ids


def test_the_reserve_is_first_in_first_out(registry):
    moves = ["a2-a15", "b15-a15"]
    formation = registry.formations["shape_LINE"]
    assert after_moves(formation, *moves[:1]).reserves[cc.Team.RED] == [32]
    assert after_moves(formation, *moves).on_board[cc.Square.parse("b15")] == 32

    two_waiting = ["a2-a8", "p15-p9", "b2-p15", "p9-p10", "a8-a15", "p10-p11", "c2-c15"]
    assert after_moves(formation, *two_waiting).reserves[cc.Team.RED] == [32, 34]
    ids = after_moves(formation, *two_waiting, "h15-h14")
    assert (ids.on_board[cc.Square.parse("h15")], ids.reserves[cc.Team.RED]) == (32, [34])


def test_ids_follow_a_match_full_of_captures(registry):
    match = cc.Match(registry.formations["letter_A"], dice=cc.SeededDice(3))
    ids, rng = PawnIds.at_start(match.position), random.Random(3)
    for _ in range(200):
        match.roll()
        moves = list(match.legal_moves())
        captures = [move for move in moves if match.position.team_at(move.destination)]
        move = rng.choice(captures or moves)
        before = dict(ids.on_board)
        turn = match.play(move)
        ids.follow(turn)
        ids = PawnIds.from_json(json.loads(json.dumps(ids.to_json())))

        assert ids.on_board[move.destination] == before[move.origin]
        if turn.returned_to:
            assert ids.on_board[turn.returned_to] == before[move.destination]
        assert all(turn.after.team_at(at) is team_of(pawn) for at, pawn in ids.on_board.items())
        waiting = [pawn for queue in ids.reserves.values() for pawn in queue]
        assert sorted([*ids.on_board.values(), *waiting]) == list(range(64))
