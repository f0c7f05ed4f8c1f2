"""A match on the board, and what its commands act on."""

import functools

import pygame

import creator_core as cc
from creator_core import tr
from creator_core.frontend import Finale
from creator_frontend_pygame.board.animation import Glow
from creator_frontend_pygame.board.arrows import Arrow
from creator_frontend_pygame.board.drawing import Overlay
from creator_frontend_pygame.board.screen import BoardScreen
from creator_frontend_pygame.desktop import CreatorMatch, Desktop
from creator_frontend_pygame.game.advice import Advice
from creator_frontend_pygame.game.help import Help
from creator_frontend_pygame.game.offer import Offer
from creator_frontend_pygame.game.session import Session
from creator_frontend_pygame.game.sharing import Sharing
from creator_frontend_pygame.review.screen import ReviewScreen


class GameBoard(BoardScreen):
    """Draws the table's view, and sends back what the player means to do."""

    def __init__(self, desktop: Desktop, match: CreatorMatch) -> None:
        self.session = Session(desktop, match)
        match = self.session.match
        super().__init__(desktop, self.session.view(), flipped=self.session.people == [cc.Team.RED])
        self.help = Help(desktop, self.session)
        self.advice = Advice(desktop, self.session, self.help)
        self.offer = Offer(self.session)
        self.finale = desktop.store.finale(match)
        if self.finale:
            self.glow = self._ending(self.finale)
        self.remark = ""
        self.sharing = Sharing(desktop, self.session, functools.partial(setattr, self, "remark"))
        self._seen = match.revision, self.session.failure
        self.clocks = self.session.clocks

    def go_to(self, ply: int) -> None:
        """Show the match after `ply` turns."""
        self._move_on(self.session.view(max(0, ply)))

    def review(self) -> None:
        """Open the review at the position that is shown; from the ending, at the first turn."""
        desktop, at = self.desktop, 0 if self.view.outcome else self.view.ply
        self.session.table.history[:]  # Read now, since another window may take turns back.
        close = functools.partial(desktop.show, self)
        desktop.show(ReviewScreen(desktop, self.session.match, at, close, flipped=self.flipped))
        desktop.tell_of_a_stand_in()

    def finish(self) -> None:
        """Watch the analyst play the match out."""
        self.go_to(self.view.plies)
        self.hand.cursor = None
        self.session.begin_finish()

    def undo(self) -> None:
        """Take a move back, and say which, since the board may hardly change."""
        before = self.session.table.history[:]
        self.session.undo()
        self.catch_up()
        if taken := before[len(self.session.table.history) :]:
            self.go_to(self.view.plies)
            self.remark = tr("Took back {move}. The same dice come again.", move=taken[0].notation)

    def attempt(self, move: cc.Move, dropped: bool) -> None:
        """Play a move, or say why it is not allowed."""
        try:
            self.session.play(move)
        except cc.IllegalMoveError as error:
            self.refuse(tr("Not allowed: {reason}.", reason=str(error)))
        else:
            self.catch_up(dropped=dropped)

    def update(self) -> None:
        """Let the match go on, and notice what has changed."""
        self.session.update()
        self.sharing.update()
        self.catch_up()
        before, self.clocks = self.clocks, self.session.clocks
        self.stale |= self.advice.update() | self.offer.update() | (before != self.clocks)
        super().update()

    def on_pointer(self, event: pygame.event.Event) -> None:
        """Touching the board rolls, if a roll is due."""
        if event.type == pygame.MOUSEBUTTONDOWN and self.board.square_at(event.pos):
            self.roll()
        super().on_pointer(event)

    def on_wheel(self, down: int) -> None:
        """Step through the match."""
        self.go_to(self.view.ply + down)

    def overlay(self) -> Overlay:
        """The mover's target, and any hint."""
        if self.session.table.finishing:
            # The mover's would flash between blue and red.
            return Overlay(max(cc.Team, key=self.view.position.score), both_targets=True)
        hint = self.advice.hint if self.view.ply == self.view.plies else None
        both = self.desktop.switches["both_targets"]
        if not hint:
            return Overlay(self.outlined, both)
        return Overlay(self.outlined, both, [Arrow(hint.move)], hint.squares, hint.rival)

    def roll(self) -> bool:
        """Roll if a roll is due, and say whether it was."""
        due = self.session.awaits_roll and self.view.ply == self.view.plies
        if due:
            self.session.roll()
            self.catch_up()
        return due

    def catch_up(self, *, dropped: bool = False) -> None:
        """Show what has happened in the match, and its ending."""
        table, before = self.session.table, self.view
        state = self.session.match.revision, self.session.failure
        if state == self._seen:
            return
        self._seen = state
        # Someone who is looking back stays there while the match goes on.
        self._move_on(
            self.session.view(None if before.ply == before.plies else before.ply), dropped
        )
        if table.outcome and not self.finale:
            self.finale = self.desktop.store.finale(self.session.match)
            assert self.finale
            self.help.refresh()
            self.hand.cursor = None
            self.go_to(self.view.plies)
            self.light_up(self.finale.lit, self.finale.sound)
            self.glow = self._ending(self.finale)

    def _ending(self, finale: Finale) -> Glow:
        """A shape that the player has not lost to takes the board's place."""
        is_hero = finale.lit and finale.sound == "win"
        return Glow(finale.lit, self.still_at, self.outlined if is_hero else None)

    def _move_on(self, view: cc.View, dropped: bool = False) -> None:
        # A refusal stays until the next press, since the computer moves too soon to read it.
        self.remark = ""
        self.show(view, self.session.beat, dropped=dropped)
