"""A game as the report steps through it: what each turn did to the board, in about three bytes.

A turn is a byte with the roll, 8 for RED, 16 for a move and 32 for further changes; then any
move's two squares; then any further changes, each a square and what stands there (0 for nothing,
1 for BLUE, 2 for RED, plus 4 if another follows). So static/report.js needs no rule of the game.
"""

import base64
from collections.abc import Iterable

import creator_core as cc

_RED, _MOVE, _CHANGES = 8, 16, 32
_ANOTHER = 4
_PAWNS = {None: 0, cc.Team.BLUE: 1, cc.Team.RED: 2}


def replay_of(history: Iterable[cc.PlayedTurn]) -> str:
    """In Base64."""
    return base64.b64encode(b"".join(map(_turn, history))).decode()


def _turn(turn: cc.PlayedTurn) -> bytes:
    mover, after = turn.team, turn.after
    own, other = turn.before.occupancy(mover), turn.before.occupancy(mover.opponent)
    data = [turn.roll | _RED * (mover is cc.Team.RED)]
    if move := turn.move:
        data = [data[0] | _MOVE, move.origin.index, move.destination.index]
        own, other = own & ~move.origin.mask | move.destination.mask, other & ~move.destination.mask
    if changed := own ^ after.occupancy(mover) | other ^ after.occupancy(mover.opponent):
        data[0] |= _CHANGES
        for square in cc.squares_of(changed):
            data += square.index, _PAWNS[after.team_at(square)] | _ANOTHER
        data[-1] ^= _ANOTHER
    return bytes(data)
