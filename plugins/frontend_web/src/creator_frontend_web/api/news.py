"""Tells those who follow a match of each change: by a long poll's reply, or on a WebSocket."""

import functools
from collections.abc import Callable, Mapping
from concurrent.futures import Future, InvalidStateError
from contextlib import ExitStack, suppress
from wsgiref.types import WSGIEnvironment

import creator_core as cc
from creator_frontend_web.answers import NO_NEWS, Answer
from creator_frontend_web.api.match_json import CREATOR, Match, match_answer
from creator_frontend_web.clients import Client
from creator_frontend_web.errors import InvalidError, RequestError, error_answer
from creator_frontend_web.later import ASIDE, PARKING, PUSH, Later
from creator_frontend_web.shares import Share
from creator_frontend_web.site import Site
from creator_frontend_web.sql.schema import matches
from creator_frontend_web.sql.waiting import Waiter

Deliver = Callable[[float, Answer], None]

_NO_REVISION = -2


class News:
    """A change made in this process is handed over as it was saved, with no second read."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._room = site.store.watcher.room(matches, site.host.open)
        site.host.listen(lambda match: self._room.announce(match.id, match.revision, lambda: match))

    def announce(self, revisions: Mapping[str, int]) -> None:
        """Tell of changes that were stored past the host, by match."""
        for match_id, revision in revisions.items():
            self._room.announce(match_id, revision)

    def poll(
        self,
        environ: WSGIEnvironment,
        client: Client,
        match_id: str,
        after: int,
        seconds: float,
        otherwise: Callable[[], Answer],
        at: int | None = None,
    ) -> Later:
        """Answer with the match once its revision differs; else, after `seconds`, `otherwise`."""
        reply: Future[Answer] = Future()

        def deliver(_revision: float, answer: Answer) -> None:
            with suppress(InvalidStateError):  # An earlier change has answered.
                reply.set_result(answer)

        holds_thread = seconds and PARKING not in environ
        share = self._site.store.waiting_threads if holds_thread else self._site.waiting
        held = self._follow(share, client, match_id, after, deliver, at)
        return Later(reply, otherwise, held, seconds)

    def stream(self, environ: WSGIEnvironment, client: Client, match_id: str) -> Later:
        """Push the match down a request's WebSocket, now and at each change; and who is there."""
        if PUSH not in environ:
            raise InvalidError("This server has no WebSockets. Poll with ?after= instead.")
        push, presence = environ[PUSH], self._site.presence
        held = self._follow(self._site.waiting, client, match_id, _NO_REVISION, push)

        def tell_who_is_there() -> None:
            with suppress(cc.CreatorError, RequestError):
                if (match := self._site.host.open(match_id)).by_link:
                    push(ASIDE, Answer.json({"present": presence.seats_present(match)}))

        held.callback(presence.listen(match_id, tell_who_is_there))
        return Later(Future(), lambda: NO_NEWS, held)

    def _follow(
        self,
        share: Share,
        client: Client,
        match_id: str,
        seen: int,
        deliver: Deliver,
        at: int | None = None,
    ) -> ExitStack:
        if not match_id.isprintable():
            self._site.host.open(match_id)  # It raises.

        waiter = Waiter(
            match_id, seen, functools.partial(self._tell, client, match_id, deliver, at)
        )
        with ExitStack() as held:
            held.callback(share.take(client))
            held.callback(self._room.leave, waiter)
            if client.player:
                held.callback(self._site.presence.arrive(match_id, client.player))
            self._room.enter(waiter)
            return held.pop_all()

    def _tell(
        self,
        client: Client,
        match_id: str,
        deliver: Deliver,
        at: int | None,
        news: Callable[[], Match],
    ) -> None:
        try:
            match = news()
            player = client.player
            # Only other games have secrets, which a device loses the moment that it is signed out.
            if client.device and match.game_id != CREATOR:
                player = self._site.store.player_of(client.device)
            deliver(match.revision, match_answer(match, player, at))
        except cc.StaleError:
            self._tell(client, match_id, deliver, at, lambda: self._site.host.open(match_id))
        except Exception as error:  # noqa: BLE001 - it must not reach whoever made the change
            deliver(float("inf"), error_answer(error))
