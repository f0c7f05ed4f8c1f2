"""Playing a whole game in one worker, and settling it if the worker is lost."""

import copy
import random
from collections.abc import Callable
from typing import TypeVar

import attrs

import creator_core as cc
from creator_arena.result import Played
from creator_arena.scoresheet import Scoresheet
from creator_arena.settings import Game

T = TypeVar("T")

Note = tuple[str, str | None, float, list[tuple[str, str]]]
"""The team about to be called; the move since the last note, and its seconds; the faults so far.

Plain values, because the parent unpickles one for every move.
"""

# Creating an agent may import numpy or read weights, which a short move timeout does not cover.
_LEAST_SECONDS_TO_CREATE = 10.0


@attrs.frozen
class GameJob:
    """A game, and what goes in and comes out with it."""

    game: Game
    keep_record: bool = False
    memories: dict[cc.Team, cc.Memory] = attrs.Factory(lambda: {team: {} for team in cc.Team})


@attrs.frozen
class Breakdown:
    """The game could not be played, through no agent's fault."""

    reason: str


Answer = Played | Breakdown | cc.JobError


def play_game(context: cc.WorkerContext, job: GameJob) -> Played | Breakdown:
    """Run in a worker. It answers unless an agent hangs or takes the process down."""
    try:
        return _Referee(context, job).run()
    except Exception as error:  # noqa: BLE001 - a broken variant must not cost an agent the game
        return Breakdown(f"it {cc.failure_reason(error)}")


def settle(job: GameJob, answer: Answer, registry: cc.Registry) -> Played:
    """The played game. A lost worker's game is rebuilt from its notes, up to the fatal call."""
    if isinstance(answer, Played):
        return answer
    if isinstance(answer, Breakdown) or not answer.notes:
        game = job.game
        raise cc.CreatorError(
            f"Game {game.number} ({game.formation.id}, {game.variant}) could not be played, "
            f"through no agent's fault: {answer.reason}"
        )
    sheet = Scoresheet(job.game, registry)
    for _, move, seconds, _ in answer.notes:
        if move:
            sheet.advance()
            sheet.play(cc.Move.parse(move), seconds)
    sheet.advance()
    last_called, _, _, earlier_faults = answer.notes[-1]
    for team, fault in (*earlier_faults, (last_called, answer.reason)):
        sheet.blame(cc.Team(team), fault)
    return sheet.close(job.memories, job.keep_record)


class _Referee:
    def __init__(self, context: cc.WorkerContext, job: GameJob) -> None:
        self._context = context
        self._job = job
        self._timeout = job.game.move_timeout
        self._sheet = Scoresheet(job.game, context.registry)
        names = job.game.agents
        registry = context.registry.admitting(*names.values(), check=False)
        self._factories = {
            team: registry.opponent(name, trusted=True).create for team, name in names.items()
        }
        self._memories = copy.deepcopy(job.memories)
        self._agents: dict[cc.Team, cc.Agent] = {}
        self._unreported: tuple[str | None, float] = (None, 0.0)
        self._faults: list[tuple[str, str]] = []

    def run(self) -> Played:
        # An agent that draws on the global generator then plays the same game in any worker.
        random.seed(self._job.game.agent_seed)
        while self._sheet.advance():
            team = self._sheet.table.position.to_move
            try:
                self._move(team)
            except cc.JobFailure as fault:
                self._blame(team, str(fault))
        memories = {team: self._finish(team) for team in cc.Team}
        return self._sheet.close(memories, self._job.keep_record)

    def _move(self, team: cc.Team) -> None:
        agent = self._agent(team)
        turn = self._sheet.table.turn(memory=self._memories[team], seconds=self._job.game.seconds)
        reply, seconds = self._call(team, lambda: cc.ask_agent(agent, turn), self._timeout)
        self._sheet.play(reply.move, seconds)
        self._memories[team], self._unreported = reply.memory, (str(reply.move), seconds)

    def _finish(self, team: cc.Team) -> cc.Memory:
        ending = self._sheet.table.ending(team, memory=self._memories[team])
        try:
            agent = self._agent(team)
            return self._call(team, lambda: cc.tell_agent(agent, ending), self._timeout)[0]
        except cc.JobFailure as fault:
            self._blame(team, str(fault))
            return self._job.memories[team]  # As it was before the game.

    def _blame(self, team: cc.Team, fault: str) -> None:
        # Reports are UTF-8; exceptions need not be.
        fault = fault.encode(errors="replace").decode()
        self._faults.append((team.value, fault))
        self._sheet.blame(team, fault)

    def _agent(self, team: cc.Team) -> cc.Agent:
        if team not in self._agents:
            timeout = max(self._timeout, _LEAST_SECONDS_TO_CREATE)
            self._agents[team], _ = self._call(team, self._factories[team], timeout)
        return self._agents[team]

    def _call(self, team: cc.Team, action: Callable[[], T], timeout: float) -> tuple[T, float]:
        """Run an agent's code under a deadline. Gives its value and the seconds taken."""
        note: Note = (team.value, *self._unreported, self._faults)
        self._unreported = (None, 0.0)
        self._context.checkpoint(note, timeout)
        # The runner only looks now and then, so a late answer or failure can beat the kill.
        clock = self._context.clock
        started, too_late = clock(), f"took longer than {timeout:g} s"
        try:
            value = action()
        except BaseException as error:  # noqa: BLE001 - whatever an agent raises is its fault
            late = clock() - started > timeout
            raise cc.JobFailure(too_late if late else cc.failure_reason(error)) from None
        seconds = clock() - started
        if seconds > timeout:
            raise cc.JobFailure(too_late)
        return value, seconds
