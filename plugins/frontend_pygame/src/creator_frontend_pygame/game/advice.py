"""Hints, winning chances and reviews, from the first installed analyst."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import creator_core as cc
from creator_frontend_pygame.desktop import Desktop, Match


class Advice:
    """Asks without waiting. An answer about a position that has since changed is dropped."""

    def __init__(self, desktop: Desktop, match: Callable[[], Match]) -> None:
        self._desktop, self._match = desktop, match
        self.analyst = next(iter(desktop.registry.analysts), "")
        self.hint: cc.Hint | None = None
        self.chances: cc.Chances | None = None
        self.review: cc.Review | None = None
        self._revision = self._table().revision
        self._pending: dict[str, tuple[Future[Any], Callable[[], None] | None]] = {}

    @property
    def sentence(self) -> str:
        """What to show beside the board."""
        if "review" in self._pending:
            return "Reviewing the match…"
        if "hint" in self._pending:
            return "Looking for a hint…"
        return f"Hint: {self.hint.move}. {self.hint.reason}" if self.hint else ""

    def ask_hint(self) -> None:
        """Ask for a move and the chances."""
        if not self.hint and "hint" not in self._pending:
            runner = self._helper()
            self._pending["hint"] = runner.hint(self.analyst, self._table().turn()), None
            self._pending["chances"] = runner.chances(self.analyst, self._table().question()), None

    def ask_review(self, then: Callable[[], None]) -> None:
        """Ask for a review of the match so far, and call `then` once `review` holds it."""
        if self.review and [each.turn for each in self.review.turns] == self._table().history:
            then()
        elif "review" not in self._pending:
            self._pending["review"] = (
                self._helper().review(self.analyst, self._table().question()),
                then,
            )

    def judgement(self, index: int) -> cc.TurnReview | None:
        """What the review says of a turn, unless an undo has replaced that turn."""
        if self.review and index < len(self.review.turns):
            judged = self.review.turns[index]
            return judged if judged.turn == self._table().history[index] else None
        return None

    def update(self) -> bool:
        """Collect answers, and say whether there were any."""
        if self._revision != self._table().revision:
            self._revision, self.hint, self.chances = self._table().revision, None, None
            self._pending = {kind: job for kind, job in self._pending.items() if kind == "review"}
        answered = [kind for kind, (future, _) in self._pending.items() if future.done()]
        for kind in answered:
            future, then = self._pending.pop(kind)
            if error := future.exception():
                self._desktop.report(f"There is no {kind}: {error}")
                continue
            setattr(self, kind, future.result())
            if then:
                then()
        return bool(answered)

    def _table(self) -> cc.Table:
        return self._match().state

    def _helper(self) -> cc.AgentRunner:
        """Who is asked. From then on a win in this match does not count."""
        self._desktop.store.host.progress.helped(self._match())
        return self._desktop.runner
