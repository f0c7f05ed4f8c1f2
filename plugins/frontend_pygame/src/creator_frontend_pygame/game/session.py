"""The pace of a match on the screen. The host runs the match; nothing here draws or waits."""

import contextlib
import math
from concurrent.futures import Future

import creator_core as cc
from creator_core import tr
from creator_core.frontend import Names, as_shown
from creator_frontend_pygame.board.screen import BEAT_SECONDS
from creator_frontend_pygame.desktop import CreatorMatch, Desktop

SPEEDS = (0.25, 0.5, 1, 2, 4, 16)
_CAPTURE_BEATS = 2
# Twelve turns a second, once each has waited for its frame.
_FINISH_BEAT = 0.065
_LOOK_EVERY_SECONDS = 0.25
_MOVED_ON = tr("This match has gone on in another window, so that was not played. Here it is now.")


class Session:
    """Sends the player's intentions to the host, and shows each step when its time has come."""

    def __init__(self, desktop: Desktop, match: CreatorMatch) -> None:
        self._desktop, self._host, self._you = desktop, desktop.store.host, desktop.store.player
        if match.clock and not (match.clock.attended or match.outcome):
            # It was begun in the browser, and its clock must run here without a server.
            match = self._host.edit(match.id, lambda _: None)
        self.match = match
        """As it is shown, which may be a computer's move behind the stored one."""
        self.table = as_shown(match)
        self.clocks = _whole_seconds(match)
        self.paused = False
        self.speed: float = 1
        self.failure: cc.CreatorError | None = None
        """Why the match cannot go on: the computer or the store has failed."""
        self._thinking: Future[CreatorMatch] | None = None
        self._finish_step: Future[CreatorMatch] | None = None
        self._ready_at = self._look_at = desktop.clock()

    @property
    def people(self) -> list[cc.Team]:
        """The teams that people play."""
        return [team for team, player in self.table.players.items() if player.is_human]

    @property
    def names(self) -> Names:
        """What each side is called on the screen."""
        return Names.of(self.table, self.match.seats_of(self._you))

    def view(self, at: int | None = None) -> cc.View:
        """The table's, with those names."""
        return self.names.shown(self.table.view(at))

    @property
    def beat(self) -> float:
        """The seconds that a move takes on the screen."""
        return _FINISH_BEAT if self.table.finishing else BEAT_SECONDS / self.speed

    @property
    def awaits_roll(self) -> bool:
        """Whether a person may roll now."""
        table = self.table
        return not (table.outcome or table.pending_roll or table.agent_to_move or table.finishing)

    @property
    def may_ask(self) -> bool:
        """Whether there is an `adviser`."""
        return cc.Adviser.may_ask(self.match, self._you)

    def adviser(self) -> cc.Adviser:
        """For the match as it is shown; or raise the reason why there is none."""
        return self._desktop.adviser(self.match, self._you)

    def update(self) -> None:
        """Show what was played elsewhere, and take the next step that needs no person."""
        if self.failure and not isinstance(self.failure, cc.AgentError):
            return
        try:
            try:
                self._follow()
                self._go_on()
            except (cc.StaleError, cc.OutOfTurnError):
                # Another window was quicker, or the computer has answered an earlier screen.
                self.refresh()
        except cc.NoMatchError:
            self.failure = cc.NoMatchError(tr("This match has been deleted elsewhere."))
        except cc.CreatorError as error:
            self.failure = error

    def refresh(self) -> None:
        """Show the match as it is stored."""
        self._show(self._host.open(self.match.id))

    def roll(self) -> None:
        """Roll for the side to move."""
        self._show(self._act("roll"))

    def play(self, move: cc.Move) -> None:
        """Make a move, or raise `IllegalMoveError`."""
        if self._thinking:
            raise cc.OutOfTurnError(tr("it is the computer's turn"))
        self._show_move(self._act("move", move=str(move)))

    def undo(self) -> None:
        """Go back to a person's last move."""
        self._unless_over("undo")

    def redo(self) -> None:
        """Play again what the last undo took back."""
        self._unless_over("redo")

    def rematch(self) -> None:
        """Go on to the same match with the sides swapped, and with the same clock."""
        sequel = self._host.open(self.match.id).sequel or self._act("offer", kind="rematch").sequel
        self._desktop.reopen(sequel or "")

    def resign(self) -> None:
        """Give up, for the person whose turn it is or was."""
        self._unless_over("resign")

    def begin_finish(self) -> None:
        """Take up the offer of a quick finish."""
        self._finish_step = self._finish_step or self.adviser().finisher.step()

    def stop_finish(self) -> None:
        """Go back to ordinary play."""
        self._unless_over("stop")
        self.refresh()

    def retry(self) -> None:
        """Ask the computer again, with the same roll; or the store."""
        self.failure, self._thinking = None, None

    def replace_agent(self, player_id: str) -> None:
        """Put someone else in the seat of the agent that failed."""
        self._show(self._act("replace", agent=player_id), beats=0)

    def change_speed(self, step: int) -> None:
        """Play faster or slower."""
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + step, len(SPEEDS) - 1))]

    def _follow(self) -> None:
        now = self._desktop.clock()
        if now >= self._look_at and not self._is_waiting:
            self._look_at = now + _LOOK_EVERY_SECONDS
            stored = self._host.store.get(self.match.id)
            if stored is None or stored.revision != self.match.revision:
                self.refresh()

    @property
    def _is_waiting(self) -> bool:
        """Whether a step of this window's own may be stored, and not yet shown."""
        return bool(self._thinking or self._finish_step) and not (self.paused or self.failure)

    def _go_on(self) -> None:
        self.clocks = _whole_seconds(self.match)
        if self.table.outcome or self.paused or self.failure:
            return
        if 0 in self.clocks.values():
            self._show(self._host.check_clock(self.match.id))
        elif self._finish_step or self.table.finishing:
            self._go_on_finishing()
        else:
            self._step()

    def _step(self) -> None:
        match, agent, roll = self.match, self.table.agent_to_move, self.table.pending_roll
        if match.due is not None and not match.failure:
            # It was begun in the browser, where the host rolls and moves for a computer unasked.
            self._thinking = self._thinking or self._host.catch_up(match.id)
        elif agent and roll and not self._thinking:
            self._thinking = self._host.advance(match.id, self._you, revision=match.revision)
        if self._desktop.clock() < self._ready_at:
            return
        if self._thinking and self._thinking.done():
            answer, self._thinking = self._thinking, None
            self._show_move(answer.result())
        elif not (roll or self._thinking) and (agent or self._desktop.switches["auto_roll"]):
            self.roll()

    def _go_on_finishing(self) -> None:
        try:
            self._finish_step = step = self._finish_step or self.adviser().finisher.step()
            if step.done() and self._desktop.clock() >= self._ready_at:
                self._show(step.result())
        except cc.StaleError:
            raise
        except cc.CreatorError as error:
            self.stop_finish()
            self._desktop.report(
                cc.joined([tr("The quick finish has stopped."), cc.as_sentence(error)])
            )

    def _act(self, action: str, **details: str) -> CreatorMatch:
        # The computer's answer changes nothing about wanting to undo, resign or stop.
        is_overtakable = self._is_waiting or self.match.due is not None or self.table.finishing
        is_meant = is_overtakable and action in ("undo", "resign", "stop")
        seen = None if is_meant else self.match.revision
        try:
            return self._host.act(self.match.id, self._you, action, details, revision=seen)
        except cc.StaleError:
            self.refresh()
            raise cc.StaleError(_MOVED_ON) from None

    def _unless_over(self, action: str) -> None:
        # The computer may have won with a move that is not on the screen yet.
        with contextlib.suppress(cc.OutOfTurnError):
            self._show(self._act(action))

    def _show_move(self, match: CreatorMatch) -> None:
        has_captured = any(turn.captured for turn in match.state.history[-1:])
        self._show(match, _CAPTURE_BEATS if has_captured else 1)

    def _show(self, match: CreatorMatch, beats: int = 1) -> None:
        if match.owners != self.match.owners and not match.seats_of(self._you):
            self._you = self._desktop.store.player  # `creator players owner` has handed it on.
        self.match, self.table, self.failure = match, as_shown(match), None
        self._thinking = self._finish_step = None
        self._ready_at = self._desktop.clock() + beats * self.beat
        self.clocks = _whole_seconds(match)


def _whole_seconds(match: CreatorMatch) -> dict[str, int]:
    """Reading them is also what keeps the clocks running."""
    return {team: math.ceil(seconds) for team, seconds in match.seconds_left.items()}
