"""Tells those who follow a match of each change: by a long poll's reply, or on a WebSocket."""

from collections.abc import Callable
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress

from flask import Response, request

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api.match_json import Match, match_answer
from creator_frontend_web.clients import Client
from creator_frontend_web.errors import InvalidError, error_answer
from creator_frontend_web.later import PUSH, Later, holds_a_thread
from creator_frontend_web.site import Site
from creator_frontend_web.sql.schema import matches
from creator_frontend_web.sql.waiting import Waiter

_NO_REVISION = -2


class News:
    """A change made in this process is handed over as it was saved, with no second read."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._room = site.store.watcher.room(matches, site.host.open)
        site.host.listen(lambda match: self._room.announce(match.id, match.revision, lambda: match))

    def poll(
        self,
        match_id: str,
        after: int,
        seconds: float,
        otherwise: Callable[[str | None], Answer],
        at: int | None = None,
    ) -> Response:
        """Answer with the match once its revision differs; else, after `seconds`, `otherwise`."""
        client, reply = self._site.client(), Future[Answer]()

        def deliver(_revision: float, answer: Answer) -> None:
            with suppress(InvalidStateError):  # An earlier change has answered.
                reply.set_result(answer)

        held = self._follow(client, match_id, after, deliver, at)
        return Later(reply, lambda: otherwise(client.player), held, seconds).response()

    def stream(self, match_id: str) -> Response:
        """Push the match down this request's WebSocket, now and at each change."""
        if PUSH not in request.environ:
            raise InvalidError("This server has no WebSockets. Poll with ?after= instead.")
        held = self._follow(self._site.client(), match_id, _NO_REVISION, request.environ[PUSH])
        return Later(Future(), lambda: Answer.json({}), held).response()

    def _follow(
        self,
        client: Client,
        match_id: str,
        seen: int,
        deliver: Callable[[float, Answer], None],
        at: int | None = None,
    ) -> ExitStack:
        if not match_id.isprintable():
            self._site.host.open(match_id)  # It raises.

        def wake(news: Callable[[], Match]) -> None:
            try:
                match = news()
                deliver(match.revision, match_answer(match, client.player, at))
            except cc.StaleError:
                wake(lambda: self._site.host.open(match_id))
            except Exception as error:  # noqa: BLE001 - it must not reach whoever made the change
                deliver(float("inf"), error_answer(error))

        share = self._site.store.waiting_threads if holds_a_thread() else self._site.waiting
        waiter = Waiter(match_id, seen, wake)
        with ExitStack() as held:
            held.callback(share.take(client))
            held.callback(self._room.leave, waiter)
            self._room.enter(waiter)
            return held.pop_all()
