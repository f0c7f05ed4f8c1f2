"""A match going on in time: rolling, asking agents and saving. Nothing here draws or waits."""

import functools
from concurrent.futures import Future
from pathlib import Path

import creator_core as cc
from creator_frontend_pygame.host import Host
from creator_frontend_pygame.memory import MemoryKeeper

SPEEDS = (0.25, 0.5, 1, 2, 4, 16)
# Long enough to follow a move, or to read the computer's roll.
_BEAT_SECONDS = 0.35
_CAPTURE_BEATS = 2


class Session:
    """Drives a table. Every roll and move goes through here, and is saved."""

    def __init__(self, host: Host, table: cc.Table, path: Path) -> None:
        self._host, self.table, self.path = host, table, path
        self.people = [team for team, player in table.players.items() if player.is_human]
        self.auto_roll = True
        self.paused = False
        self.speed: float = 1
        self.failure = ""
        """Why the computer could not move."""
        self.unsaved = False
        # What an agent picks up from another agent says nothing about the player.
        self._memories = MemoryKeeper(host.report, stored=bool(self.people))
        self._thinking: Future[cc.Reply] | None = None
        self._ready_at = host.clock()

    @property
    def beat(self) -> float:
        """The seconds that a move takes on the screen."""
        return _BEAT_SECONDS / self.speed

    @property
    def awaits_roll(self) -> bool:
        """Whether a person may roll now."""
        table = self.table
        return not (table.outcome or table.pending_roll or table.agent_to_move)

    def update(self) -> None:
        """Take the next step that needs no person, if its time has come."""
        table, agent = self.table, self.table.agent_to_move
        if table.outcome or self.paused or self.failure:
            return
        if agent and table.pending_roll and not self._thinking:
            turn = table.turn(memory=self._memories.load(agent))
            self._thinking = self._host.runner.choose(agent, turn)
        if self._host.clock() < self._ready_at:
            return
        if table.pending_roll is None and (agent or self.auto_roll):
            self.roll()
        elif agent and self._thinking and self._thinking.done():
            self._take_reply(agent, self._thinking)

    def roll(self) -> None:
        """Roll for the side to move."""
        self.table.roll()
        self._changed()

    def play(self, move: cc.Move) -> None:
        """Make a move, or raise `IllegalMoveError`."""
        turn = self.table.play(move)
        self._changed(_CAPTURE_BEATS if turn.captured else 1)

    def undo(self) -> None:
        """Go back to a person's last move."""
        self.table.undo()
        self._changed()

    def resign(self) -> None:
        """Give up, for the person whose turn it is or was."""
        if not self.table.outcome:
            mover = self.table.position.to_move
            self.table.resign(mover if mover in self.people else mover.opponent)
            self._changed()

    def retry(self) -> None:
        """Ask the computer again, with the same roll."""
        self.failure = ""

    def replace_agent(self, player: cc.Player) -> None:
        """Put someone else in the seat of the agent that failed."""
        team = self.table.position.to_move
        self.table.seat(team, player)
        if player.is_human:
            self.people.append(team)
        self._changed(0)

    def change_speed(self, step: int) -> None:
        """Play faster or slower."""
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + step, len(SPEEDS) - 1))]

    def _take_reply(self, agent: str, answer: Future[cc.Reply]) -> None:
        self._thinking = None
        try:
            reply = answer.result()
            self._memories.save(agent, reply.memory)
            self.play(reply.move)
        except cc.CreatorError as error:
            self.failure = f"The computer could not move: {error}"

    def _changed(self, beats: int = 1) -> None:
        if self._thinking:
            self._thinking.cancel()
        self._thinking, self.failure = None, ""
        self._ready_at = self._host.clock() + beats * self.beat
        self._save()
        if self.table.outcome:
            self._tell_agents()

    def _save(self) -> None:
        try:
            self.table.record().save(self.path)
        except cc.RecordError as error:
            if not self.unsaved:
                self._host.report(f"{error}. Play goes on, and each move tries to save again.")
            self.unsaved = True
        else:
            self.unsaved = False

    def _tell_agents(self) -> None:
        for team, player in self.table.players.items():
            if self.people and not player.is_human:
                ending = self.table.ending(team, memory=self._memories.load(player.agent))
                lesson = self._host.runner.finish(player.agent, ending)
                # A callback, since the player may have left this match before it comes.
                lesson.add_done_callback(functools.partial(self._keep_lesson, player.agent))

    def _keep_lesson(self, agent: str, lesson: Future[cc.Memory]) -> None:
        if lesson.cancelled():
            return
        if error := lesson.exception():
            self._host.report(f"The computer could not learn from the match: {error}")
        else:
            self._memories.save(agent, lesson.result())
