"""The `published-basic` baseline."""

import creator_core as cc
from creator_arena.baselines.distances import indexes, table_to
from creator_arena.baselines.noise import Scored, noisy_best

_NOISE = 0.8
_HOMES = {team: cc.mask_of(team.home) for team in cc.Team}


def score_moves(position: cc.Position, moves: cc.MoveSet) -> list[Scored]:
    """The published formula for each move, without noise."""
    team = position.to_move
    target, home = position.formation.target_mask(team), _HOMES[team]
    enemies = position.occupancy(team.opponent)
    distance = table_to(target & ~position.occupancy(team))
    scored = []
    for origin, destination in moves.index_pairs():
        before, after = distance[origin], distance[destination]
        score = 6 * (before - after) - 1.2 * after
        if enemies >> destination & 1:
            score += 50 if after else 210
            if after < before:
                score += 20
        elif not after:
            score += 100
        else:
            if target >> origin & 1:
                score -= 90
            if after >= before:
                score -= 10
        if home >> origin & 1 and not home >> destination & 1:
            score += 15
        if before > 6:
            score += 5
        scored.append((score, origin, destination))
    return scored


class PublishedBasic:
    """Scores each move by a fixed formula, and never looks for a win."""

    def choose(self, turn: cc.Turn) -> cc.Move:
        """The best move after noise."""
        position, team, moves = turn.position, turn.team, cc.MoveSet.of(turn.moves)
        own = position.occupancy(team)
        unheld = turn.formation.target_mask(team) & ~own
        prizes = unheld | position.occupancy(team.opponent)
        scored = score_moves(position, moves.restricted(destinations=prizes))
        # Any other move ends at least one square short, and earns at most 20 in bonuses.
        distance = table_to(unheld)
        hopeless = max(scored)[0] - _NOISE if scored else float("-inf")
        hopeful = sum(1 << at for at in indexes(own) if 6 * (distance[at] - 1) + 20 > hopeless)
        if hopeful:
            scored += score_moves(position, moves.restricted(origins=hopeful, destinations=~prizes))
        return noisy_best(scored, _NOISE, turn.rng)
