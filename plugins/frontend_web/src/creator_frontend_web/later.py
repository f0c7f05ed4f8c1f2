"""Replies that must wait. Under `creator web` they wait in the event loop, and hold no thread."""

from collections.abc import Callable
from concurrent import futures
from contextlib import ExitStack
from dataclasses import dataclass, field
from typing import Any

from flask import Response, request

from creator_frontend_web.answers import Answer
from creator_frontend_web.errors import error_answer

PARKING = "creator.parking"
"""In the environ of a server that can wait without a thread: the list to put a `Later` in."""

PUSH = "creator.push"
"""In the environ of a WebSocket's request: `push(revision, answer)`, for any thread."""


@dataclass(slots=True)
class Later:
    """A reply that `answer` makes once `future` is done, or `seconds` are up."""

    future: futures.Future[Any]
    answer: Callable[[], Answer]
    held: ExitStack = field(default_factory=ExitStack)
    """Closed when the reply has been made, or its client has gone. That must be quick."""
    seconds: float | None = None

    def ready(self) -> Answer | None:
        """The reply, if the future holds it ready made."""
        future = self.future
        if future.done() and not future.cancelled() and not future.exception():
            return result if isinstance(result := future.result(), Answer) else None
        return None

    def finish(self) -> Answer:
        """Make the reply, which may take a while."""
        try:
            return self.ready() or self.answer()
        except Exception as error:  # noqa: BLE001 - no request is there to answer it any more
            return error_answer(error)

    def response(self) -> Response:
        """What a view returns: the reply, or a stand-in that the server replaces with it."""
        if (parking := request.environ.get(PARKING)) is not None:
            parking.append(self)
            return Response()
        with self.held:
            futures.wait([self.future], self.seconds)
            return self.finish().response()


def holds_a_thread() -> bool:
    """Whether this request would, while it waits."""
    return PARKING not in request.environ
