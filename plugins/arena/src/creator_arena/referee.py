"""Playing one game between two seats, wherever their agents run."""

import copy
from collections import Counter
from collections.abc import Mapping

import attrs

import creator_core as cc
from creator_arena.histogram import time_bucket
from creator_arena.replays import replay_of
from creator_arena.result import FORFEIT, UNFINISHED, Played, Result
from creator_arena.seats import Seat
from creator_arena.settings import Game
from creator_core.store import clean_name


@attrs.frozen
class GameJob:
    """A game, and what goes in and comes out with it."""

    game: Game
    is_kept: bool = False
    """Whether its record, its replay and what its agents print are wanted."""
    memories: dict[cc.Team, cc.Memory] = attrs.Factory(lambda: {team: {} for team in cc.Team})
    absent: dict[cc.Team, str] = attrs.Factory(dict)
    """Why a side cannot start."""


def referee(job: GameJob, registry: cc.Registry, seats: Mapping[cc.Team, Seat]) -> Played:
    """Play the game out. It raises only for what is no agent's fault, such as a broken variant."""
    game, memories = job.game, copy.deepcopy(job.memories)
    table = _table(game, registry)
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
            faults[team] = _printable(fault)
            table.resign(team, FORFEIT)
        else:
            table.play(reply.move)
            move_times[team][time_bucket(seconds)] += 1
            memories[team] = reply.memory
    for team in cc.Team:
        try:
            memories[team] = seats[team].finish(table.ending(team, memory=memories[team]))
        except cc.JobFailure as fault:
            faults.setdefault(team, f"{_printable(fault)} (after the game; the result stands)")
            memories[team] = job.memories[team]  # As it was before the game.
    outcome = table.outcome
    winner, ending = (outcome.winner, outcome.reason) if outcome else (None, UNFINISHED)
    return _played(
        job, table, Result(winner, ending, len(table.history), move_times, faults), memories
    )


def walkover(job: GameJob, registry: cc.Registry) -> Played:
    """A game that a side is absent from. If both are, nobody wins it."""
    table, winner = _table(job.game, registry), None
    if len(job.absent) == 1:
        table.resign(loser := next(iter(job.absent)), FORFEIT)
        winner = loser.opponent
    result = Result(winner, FORFEIT, 0, {team: Counter() for team in cc.Team}, job.absent)
    return _played(job, table, result, job.memories)


def _table(game: Game, registry: cc.Registry) -> cc.Table:
    players = (cc.Player(each.agent, each.name) for each in game.entrants.values())
    variant, dice = registry.variants[game.variant], cc.SeededDice(game.dice_seed)
    return cc.Table(game.formation, variant, *players, dice=dice, seed=game.agent_seed)


def _played(
    job: GameJob, table: cc.Table, result: Result, memories: dict[cc.Team, cc.Memory]
) -> Played:
    if not job.is_kept:
        return Played(result, None, memories)
    result = attrs.evolve(result, replay=replay_of(table.history))
    return Played(result, table.record().dumps(), memories)


def _printable(fault: cc.JobFailure) -> str:
    """An exception may hold what is not UTF-8, or what a terminal would obey."""
    return clean_name(str(fault))
