"""A match's review, on a board where any move can be tried."""

from collections.abc import Callable

import creator_core as cc
from creator_core import tr
from creator_frontend_pygame.board.screen import BoardScreen
from creator_frontend_pygame.desktop import CreatorMatch, Desktop
from creator_frontend_pygame.exercises.retry import Retries, RetryScreen
from creator_frontend_pygame.review.explorer import Explorer
from creator_frontend_pygame.review.reviewer import Reviewer


class ReviewBoard(BoardScreen):
    """Shows each turn as its mover had it. It never changes the match."""

    def __init__(
        self,
        desktop: Desktop,
        match: CreatorMatch,
        at: int,
        close: Callable[[], None],
        *,
        flipped: bool,
    ) -> None:
        self._match, self._adviser = match, desktop.adviser(match, desktop.store.player)
        self.explorer = Explorer(self._adviser, match.state, at)
        self.reviewer = Reviewer(self._adviser)
        super().__init__(desktop, self.explorer.study.view, flipped=flipped)
        self.close = close
        self.lists_turns = False
        """Which list a window shows that has no room for both."""

    def attempt(self, move: cc.Move, dropped: bool) -> None:
        """Try a move."""
        self.play(move)
        self.catch_up(dropped=dropped)

    def play(self, move: cc.Move | None) -> None:
        """Move or pass, or say why that is not allowed."""
        try:
            self.explorer.play(move)
        except (cc.IllegalMoveError, cc.OutOfTurnError) as error:
            self.refuse(tr("Not allowed: {reason}.", reason=error))

    def retry(self, number: int) -> None:
        """Go through the player's mistakes as exercises, from this turn on."""

        def come_back(number: int) -> None:
            self.explorer.go_to(number)
            self.desktop.show(self)

        retried = self._adviser.retried()
        solved = {each: each in retried for each in sorted({number, *self.reviewer.report.retries})}
        retries = Retries(self._adviser, self.explorer.table.history, solved, come_back)
        self.desktop.show(RetryScreen(self.desktop, retries, number))

    def retry_all(self) -> None:
        """From the first mistake that is not solved yet."""
        retries, retried = self.reviewer.report.retries, self._adviser.retried()
        self.retry(next((each for each in retries if each not in retried), retries[0]))

    def resume(self) -> None:
        """Ask again for whatever has failed."""
        if self.reviewer.failure:
            self.reviewer.resume()
        self.explorer.resume()

    def update(self) -> None:
        """Collect what the analyst has found."""
        if self._adviser.analyst.id != self.desktop.analyst.id:
            self._change_analyst()
        self.stale |= self.reviewer.update() | self.explorer.update(self.reviewer.report)
        self.catch_up()
        super().update()

    def on_wheel(self, down: int) -> None:
        """Step through the turns."""
        for _ in range(abs(down)):
            (self.explorer.forward if down > 0 else self.explorer.back)()

    def catch_up(self, *, dropped: bool = False) -> None:
        """Show the explorer's study."""
        if self.view is not self.explorer.study.view:
            self.show(self.explorer.study.view, dropped=dropped)

    def _change_analyst(self) -> None:
        self._adviser = self.desktop.adviser(self._match, self.desktop.store.player)
        self.explorer.turn_to(self._adviser)
        self.reviewer.drop()
        self.reviewer, self.stale = Reviewer(self._adviser), True
