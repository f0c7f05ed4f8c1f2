"""The quick finish: once one side is far ahead, the analyst plays the person's side to the end."""

from concurrent.futures import Future

import attrs

from creator_core._board.team import Team
from creator_core._coaching.answers import answer, at_once
from creator_core._errors import OutOfTurnError, StaleError
from creator_core._host.game import HostedMatch
from creator_core._host.host import Host
from creator_core._host.profile import Profile
from creator_core._message import joined, tr
from creator_core._runner.runner import AgentRunner
from creator_core._table.analysis import Chances, Hint
from creator_core._table.table import Table

# An offer that has been made stands a little longer, so that it does not come and go.
_DECIDED, _STILL_DECIDED = 0.96, 0.9
# With fewer squares to go, a player who leads would only be robbed of the winning move.
_LEAST_SQUARES_LEFT = 3
_MOST_TOLD = 50


@attrs.frozen
class Decided:
    """A match in which one side is far ahead, so that a quick finish is on offer."""

    leader: Team
    text: str
    """What to say; nothing if it was said on an earlier turn."""


class Finisher:
    """A frontend sets the pace: it calls `step` for each turn, until the action `stop`."""

    def __init__(
        self, host: Host, match: HostedMatch[Table], runner: AgentRunner, analyst: str
    ) -> None:
        self._host, self._match, self._table = host, match, match.state
        self._runner, self._analyst = runner, analyst

    @staticmethod
    def may_be_decided(match: HostedMatch[Table]) -> bool:
        """Whether `offer` is worth asking: on a person's turn against the computer, not level."""
        table = match.state
        if match.mode != "computer" or table.outcome or table.agent_to_move or table.finishing:
            return False
        return len({table.position.score(team) for team in Team}) > 1

    def offer(self) -> Future[Decided | None]:
        """Whether the match is decided. This gives no figure, and does not count as help."""
        if not self.may_be_decided(self._match):
            return at_once(None)
        return answer(self._chances(), self._decided)

    def step(self) -> Future[HostedMatch[Table]]:
        """Begin a quick finish, if one is on offer; or play the next turn of one."""
        self._match.require_playing()
        if not self._table.finishing:
            if not self.may_be_decided(self._match):
                raise OutOfTurnError(tr("a quick finish begins on your turn, in a decided match"))
            return answer(self._chances(), self._begin)
        if self._table.pending_roll is None:
            return at_once(self._play(None))
        if self._table.agent_to_move:
            match = self._match
            return self._host.advance(match.id, match.starter, revision=match.revision)
        return answer(self._runner.hint(self._analyst, self._table.turn()), self._play)

    def _chances(self) -> Future[Chances]:
        before_the_roll = attrs.evolve(self._table.question(), roll=None)
        return self._runner.chances(self._analyst, before_the_roll)

    def _decided(self, chances: Chances) -> Decided | None:
        match, table = self._match, self._table
        leader = max(Team, key=lambda team: chances.of(team) or 0)
        chance, side = chances.of(leader) or 0, table.view().sides[leader]
        if chance < _STILL_DECIDED:
            return None
        kept = self._host.progress.of(match.starter)
        told, ply = kept.told.get(match.id), len(table.history)
        if told is None:
            is_near = side.player.is_human and side.needed - side.score < _LEAST_SQUARES_LEFT
            if chance < _DECIDED or is_near:
                return None

            def note(profile: Profile) -> None:
                profile.told = dict([*profile.told.items(), (match.id, ply)][-_MOST_TOLD:])

            self._host.progress.note(match.starter, note)
        lead = tr("{side} is far ahead.", side=side.name)
        text = joined(
            [
                tr("You are far ahead.") if side.player.is_human else lead,
                tr("In a quick finish the coach plays your side, and may win or lose."),
                tr("It counts as help.") if match.id in kept.unaided else "",
            ]
        )
        return Decided(leader, text if told in (None, ply) else "")

    def _begin(self, chances: Chances) -> HostedMatch[Table]:
        if self._decided(chances) is None:
            raise OutOfTurnError(tr("the match is still open, so there is no quick finish"))
        self._host.progress.helped(self._match)
        return self._play(None)

    def _play(self, hint: Hint | None) -> HostedMatch[Table]:
        def edit(match: HostedMatch[Table]) -> None:
            if match.revision != self._match.revision:
                raise StaleError
            table = match.state
            if not table.finishing:
                table.quick_finish.begin(len(table.history))
            if hint:
                table.play(hint.move)
            if not (table.outcome or table.pending_roll):
                table.roll()

        return self._host.edit(self._match.id, edit)
