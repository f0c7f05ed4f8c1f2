"""A match's review, made in parts while the screen is open."""

import creator_core as cc
from creator_frontend_pygame.inquiry import Inquiry


class Reviewer:
    """Starts from what is kept, and asks for more until the review is complete or a part fails."""

    def __init__(self, adviser: cc.Adviser) -> None:
        self._adviser = adviser
        self.report = adviser.kept_report()
        self.failure = ""
        self._inquiry = Inquiry(self._fail)
        self.resume()

    def resume(self) -> None:
        """Ask for the next part, if one is missing."""
        self.failure = ""
        if not self.report.is_complete:
            self._inquiry.ask(self._adviser.review(), self._take)

    def drop(self) -> None:
        """Stop asking."""
        self._inquiry.drop()

    def update(self) -> bool:
        """Collect a part, and say whether there is news."""
        return self._inquiry.poll()

    def _take(self, report: cc.Report) -> None:
        self.report = report
        self.resume()

    def _fail(self, reason: str) -> None:
        self.failure = reason
