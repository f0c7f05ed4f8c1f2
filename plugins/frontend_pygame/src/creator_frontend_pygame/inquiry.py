"""Waiting for an analyst without stopping the window."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class Inquiry:
    """One question at a time. Its answer is made on another thread, and handed over by `poll`."""

    def __init__(self, failed: Callable[[str], object]) -> None:
        self._failed = failed
        self._asked: tuple[Future[Any], Callable[[Any], object]] | None = None

    @property
    def is_open(self) -> bool:
        """Whether an answer is awaited."""
        return self._asked is not None

    def ask(self, future: Future[T], answered: Callable[[T], object]) -> None:
        """Wait for this answer, in place of any other."""
        self.drop()
        self._asked = future, answered

    def drop(self) -> None:
        """Stop waiting."""
        if self._asked:
            self._asked[0].cancel()
        self._asked = None

    def poll(self) -> bool:
        """Hand over the answer or the reason for none, and say whether either had come."""
        if not (self._asked and self._asked[0].done()):
            return False
        (future, answered), self._asked = self._asked, None
        if error := future.exception():
            self._failed(str(error))
        else:
            answered(future.result())
        return True
