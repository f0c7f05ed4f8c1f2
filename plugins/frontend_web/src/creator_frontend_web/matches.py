"""Opens stored matches as tables, and stores what was done to them."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import creator_core as cc
from creator_frontend_web.agent_memories import keep_changes, tell_agents_the_ending
from creator_frontend_web.agent_queue import AgentQueue
from creator_frontend_web.errors import AgentFailedError, NeedsPluginError, RefusedError, StaleError
from creator_frontend_web.store import MatchStore, StoredMatch, StoredMemory

MOST_TURNS = 20_000
_MATCH_ID_BYTES = 9


@dataclass
class OpenMatch:
    """One request's own copy of a match. Changing it has no effect until it is saved."""

    id: str
    table: cc.Table
    visitor: str
    revision: int = 0
    owners: Mapping[str, str] = field(default_factory=dict)
    notes: Mapping[str, Any] = field(default_factory=dict)
    learnt: tuple[StoredMemory, cc.Memory] | None = None
    """The agent's memory before and after a move that is not saved yet."""
    was_finished: bool = False


@dataclass(frozen=True)
class Matches:
    """What both HTTP interfaces do to matches."""

    registry: cc.Registry
    runner: cc.AgentRunner
    store: MatchStore
    dice: cc.Dice | None
    agent_seed: int | None
    queue: AgentQueue = field(default_factory=AgentQueue)

    def new_table(
        self, formation: cc.Formation, variant_id: str, opponent_id: str, opponent_team: cc.Team
    ) -> cc.Table:
        """Seat a person against an agent or another person; or raise `UnknownIdError`."""
        variant = self.registry.variants[variant_id]
        players = {team: cc.Player() for team in cc.Team}
        if opponent_id != cc.HUMAN:
            players[opponent_team] = cc.Player(opponent_id, self.registry.agents[opponent_id].name)
        blue, red = players[cc.Team.BLUE], players[cc.Team.RED]
        return cc.Table(formation, variant, blue, red, dice=self.dice, seed=self.agent_seed)

    def add(self, match: OpenMatch, *, replacing: str | None = None) -> None:
        """Store a new match, or raise `FullError`."""
        self.store.add(_stored(match, match.revision), replacing=replacing)

    def open(self, match_id: str) -> OpenMatch | None:
        """Return the latest revision of a match, if there is one."""
        stored = self.store.get(match_id) if match_id.isprintable() else None
        return self.resume(stored) if stored else None

    def resume(self, stored: StoredMatch) -> OpenMatch:
        """Return a stored match as a table; or raise `NeedsPluginError`."""
        try:
            table = cc.Table.resume(
                stored.snapshot, stored.turns, self.registry.variants, self.dice
            )
        except (cc.UnknownIdError, cc.RecordError) as error:
            raise NeedsPluginError(f"The server cannot open it: {error}.") from error
        match = OpenMatch(
            stored.id, table, stored.visitor, stored.revision, stored.owners, stored.notes
        )
        match.was_finished = stored.finished
        return match

    def save(self, match: OpenMatch) -> None:
        """Store the next revision, or raise `StaleError` if another request got there first."""
        following = _stored(match, match.revision + 1)
        if len(following.turns) > MOST_TURNS:
            raise RefusedError(
                f"A match here has {MOST_TURNS:,} turns at most. Download it to go on."
            )
        if not self.store.swap(following, expected_revision=match.revision):
            raise StaleError
        match.revision = following.revision
        if match.learnt:
            keep_changes(self.store, *match.learnt)
            match.learnt = None
        if following.finished and not match.was_finished:
            tell_agents_the_ending(match.table, match.visitor, self.runner, self.queue, self.store)

    def play_computer_move(self, match: OpenMatch) -> cc.PlayedTurn:
        """Have the agent to move play its roll. No lock is held while it thinks."""
        table = match.table
        agent_id = table.agent_to_move
        if agent_id is None:
            raise cc.OutOfTurnError("it is not the computer's turn")
        if agent_id not in self.registry.agents:
            raise AgentFailedError(
                f"This match needs the agent {agent_id!r}, which is not installed."
            )
        kept = self.store.get_memory(match.visitor, agent_id)
        turn = table.turn(memory=kept.memory)
        try:
            reply = self.queue.ask(agent_id, lambda: self.runner.choose(agent_id, turn))
        except cc.AgentError as error:
            raise AgentFailedError(f"The computer could not move: {error}") from error
        match.learnt = kept, reply.memory
        return table.play(reply.move)


def new_match_id() -> str:
    """Return an id that cannot be guessed: whoever knows it can watch."""
    return secrets.token_urlsafe(_MATCH_ID_BYTES)


def require_playing(table: cc.Table) -> None:
    """Refuse any action on a match that has ended."""
    if table.outcome:
        raise cc.OutOfTurnError(f"the match is over: {table.outcome}")


def require_person_to_move(table: cc.Table) -> None:
    """Refuse to let a person play the computer's turn."""
    if table.agent_to_move:
        raise cc.OutOfTurnError("it is the computer's turn")


def _stored(match: OpenMatch, revision: int) -> StoredMatch:
    return StoredMatch(
        id=match.id,
        revision=revision,
        snapshot=match.table.snapshot(),
        turns=match.table.history,
        finished=match.table.outcome is not None,
        owners=match.owners,
        visitor=match.visitor,
        notes=match.notes,
    )
