"""Playing one game between two seats, wherever their agents run."""

import copy
from collections import Counter
from collections.abc import Mapping

import attrs

import creator_core as cc
from creator_arena.histogram import time_bucket
from creator_arena.result import FORFEIT, UNFINISHED, Played, Result
from creator_arena.seats import Seat
from creator_arena.settings import Game


@attrs.frozen
class GameJob:
    """A game, and what goes in and comes out with it."""

    game: Game
    keep_record: bool = False
    memories: dict[cc.Team, cc.Memory] = attrs.Factory(lambda: {team: {} for team in cc.Team})


def referee(job: GameJob, registry: cc.Registry, seats: Mapping[cc.Team, Seat]) -> Played:
    """Play the game out. It raises only for what is no agent's fault, such as a broken variant."""
    game, memories = job.game, copy.deepcopy(job.memories)
    players = (cc.Player(name, name) for name in game.agents.values())
    variant, dice = registry.variants[game.variant], cc.SeededDice(game.dice_seed)
    table = cc.Table(game.formation, variant, *players, dice=dice, seed=game.agent_seed)
    move_times: dict[cc.Team, Counter[int]] = {team: Counter() for team in cc.Team}
    faults: dict[cc.Team, str] = {}
    while not table.outcome and len(table.history) < game.max_turns:
        table.roll()
        if table.pending_roll is None:
            continue
        team = table.position.to_move
        turn = table.turn(memory=memories[team], seconds=game.seconds)
        try:
            reply, seconds = seats[team].choose(turn)
        except cc.JobFailure as fault:
            faults[team] = _in_utf8(fault)
            table.resign(team, FORFEIT)
        else:
            table.play(reply.move)
            move_times[team][time_bucket(seconds)] += 1
            memories[team] = reply.memory
    for team in cc.Team:
        try:
            memories[team] = seats[team].finish(table.ending(team, memory=memories[team]))
        except cc.JobFailure as fault:
            faults.setdefault(team, f"{_in_utf8(fault)} (after the game; the result stands)")
            memories[team] = job.memories[team]  # As it was before the game.
    outcome = table.outcome
    winner, ending = (outcome.winner, outcome.reason) if outcome else (None, UNFINISHED)
    result = Result(winner, ending, len(table.history), move_times, faults)
    return Played(result, table.record().dumps() if job.keep_record else None, memories)


def _in_utf8(fault: cc.JobFailure) -> str:
    """Reports are UTF-8; exceptions need not be."""
    return str(fault).encode(errors="replace").decode()
