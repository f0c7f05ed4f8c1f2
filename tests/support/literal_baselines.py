"""The published opponents' formulas, word for word and slowly. Each scores one move."""

import functools

import creator_core as cc

WON = 10000


@functools.lru_cache(maxsize=100_000)
def _nearest(square, mask):
    goals = cc.squares_of(mask)
    return min(abs(square.row - goal.row) + abs(square.col - goal.col) for goal in goals)


def distance(position, team, square):
    return _nearest(square, position.formation.target_mask(team) & ~position.occupancy(team))


def basic(position, move):
    team, origin, destination = position.to_move, move.origin, move.destination
    target = position.formation.targets(team)
    before, after = distance(position, team, origin), distance(position, team, destination)
    progress = before - after
    on, cap = destination in target, position.team_at(destination) is team.opponent
    rows = [
        (6 * progress - 1.2 * after, True),
        (100, on),
        (50, cap),
        (60, cap and on),
        (20, cap and progress > 0),
        (-90, origin in target and not on and not cap),
        (-10, not on and not cap and progress <= 0),
        (15, origin in team.home and destination not in team.home),
        (5, before > 6),
    ]
    return sum(amount for amount, applies in rows if applies)


def learning_counts(position, history):
    theirs = [turn for turn in history if turn.team is not position.to_move and turn.move]
    target = position.formation.targets(position.to_move)
    captures = sum(turn.captured for turn in theirs)
    return len(theirs), captures, sum(turn.move.destination in target for turn in theirs)


def learning(position, move, weights):
    team, destination = position.to_move, move.destination
    on = destination in position.formation.targets(team)
    cap = position.team_at(destination) is team.opponent
    return weights[0] * on + weights[1] * cap - weights[2] * distance(position, team, destination)


def advanced(position, move, variant):
    team, after = position.to_move, _play_without_returns(position, move)
    if _evaluate(after, team, variant) == WON:
        return WON
    lowest = []
    for roll in cc.ROLLS:
        boards = [_play_without_returns(after, reply) for reply in variant.legal_moves(after, roll)]
        lowest.append(min(_evaluate(board, team, variant) for board in boards or [after]))
    return sum(lowest) / 6


def _play_without_returns(position, move):
    mover = position.to_move
    masks = {
        mover: position.occupancy(mover) & ~move.origin.mask | move.destination.mask,
        mover.opponent: position.occupancy(mover.opponent) & ~move.destination.mask,
    }
    blue, red = masks[cc.Team.BLUE], masks[cc.Team.RED]
    return cc.Position(position.formation, blue, red, mover.opponent, position.turn_count + 1)


def _evaluate(position, team, variant):
    needed = variant.score_to_win(position.formation)
    ours, theirs = position.score(team), position.score(team.opponent)
    if ours >= needed:
        return WON
    if theirs >= needed:
        return -WON
    strays = cc.squares_of(position.occupancy(team) & ~position.formation.target_mask(team))
    return 200 * (ours - theirs) - 1.5 * sum(distance(position, team, pawn) for pawn in strays)
