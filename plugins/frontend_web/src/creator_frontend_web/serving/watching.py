"""The one way to watch. Whatever has a revision gives its next by long poll, or on a WebSocket."""

import asyncio
import collections
import contextlib
import math
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated, Any, Generic, TypedDict, TypeVar

import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

import creator_core as cc
from creator_frontend_web.serving.bodies import Body, Count, fields
from creator_frontend_web.serving.errors import InvalidError
from creator_frontend_web.serving.routes import Endpoint, F, Routes, query_of
from creator_frontend_web.serving.visit import VISIT, Visit
from creator_store import devices
from creator_store.waiting import Waiter, WaitingRoom

Reply = TypeVar("Reply")

# Under the half minute after which many proxies give up on a request.
POLL_SECONDS = 25.0
HEARTBEAT_SECONDS = 7.0

_NO_REVISION = -2
_NOTHING = b"{}"
_MOST_UNSENT = 8


class Waiting(TypedDict, total=False):
    """With `after`, the reply waits for another revision: for 25 s, or `wait` if that is less."""

    after: Count
    wait: Annotated[int, msgspec.Meta(ge=0)]


class Post(TypedDict):
    """On a socket, a POST to the route of this name under its path. It spares a request."""

    post: str
    body: Body
    ticket: int


_POST = msgspec.json.Decoder(Post)


@dataclass
class Watch(Generic[Reply]):
    """Something with a revision. What the room gives of it is its *news*."""

    room: WaitingRoom
    key: str
    load: Callable[[], Any]
    show: Callable[[Any, str | None], Reply]
    """What a player, or anyone, may see of some news."""
    aside: Callable[[Any, str | None], object] = lambda *_: {}
    """What changes with no revision. A socket is sent it when someone comes or goes."""
    is_secret: Callable[[Any], bool] = lambda _: False
    """Whether a device must lose its player's view the moment that it is signed out."""
    post: Callable[[str, Body], Any] | None = None
    """Takes a `Post`, and gives the news."""
    rest_seconds: float = 0
    """For what is costly to show: the least time between two on a socket.

    It is shown in a thread, and its `aside` is looked at in every silence.
    """


class Watched(Endpoint):
    """A route whose function gives a `Watch`, and reads nothing itself. `/live` is its socket."""

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request, or serve a socket."""
        if scope["type"] == "http":
            await super().__call__(scope, receive, send)
            return
        follower, socket = await self._follower(scope[VISIT]), WebSocket(scope, receive, send)
        await socket.accept()
        # A browser cannot be told why a socket ends. It learns that by polling.
        with contextlib.suppress(cc.CreatorError, WebSocketDisconnect):
            await follower.converse(socket)
        with contextlib.suppress(RuntimeError, WebSocketDisconnect):  # It has closed already.
            await socket.close()

    async def answer(self, visit: Visit) -> Any:
        """It as it is; or, with `after`, once its revision differs."""
        follower = await self._follower(visit)
        asked = fields(query_of(visit), Waiting, from_text=True)
        if "after" not in asked:
            return await visit.run(follower.show, follower.watch.load)
        reply = await follower.next(asked["after"], min(asked.get("wait", math.inf), POLL_SECONDS))
        return Response(status_code=HTTPStatus.NO_CONTENT) if reply is None else reply

    async def _follower(self, visit: Visit) -> "_Follower":
        arguments = await self.arguments(visit)
        await visit.glance(visit.client)
        return _Follower(visit, self.function(visit, **arguments))


def watched(routes: Routes, path: str) -> Callable[[F], F]:
    """The decorator for a `Watched` route."""
    return routes.adding(lambda function: Watched("GET", path, function))


class _Follower:
    def __init__(self, visit: Visit, watch: Watch[Any]) -> None:
        self._visit, self.watch, self._client = visit, watch, visit.client()
        self._read = visit.run if watch.rest_seconds else visit.glance
        self._unsent: collections.deque[Callable[[], Any]] = collections.deque(
            maxlen=1 if watch.rest_seconds else _MOST_UNSENT
        )
        self._latest: Any = None
        self._aside = _NOTHING
        self._is_signed_out = self._has_company = self._is_posting = False

    def show(self, news: Callable[[], Any]) -> Any:
        watch, client = self.watch, self._client
        while True:
            self._latest = news()
            if watch.is_secret(self._latest):
                self._check_device()
            try:
                return watch.show(self._latest, None if self._is_signed_out else client.player)
            except cc.StaleError:  # Its turns have been taken back since.
                news = watch.load

    async def next(self, after: int, seconds: float) -> Any:
        """Once signed out, a poll goes on as a watcher's."""
        async with self._following(after) as woken:
            end = asyncio.get_running_loop().time() + seconds
            while not (self._unsent or self._visit.is_over) and await _is_set_by(woken, end):
                pass
        return await self._read(self.show, self._unsent[0]) if self._unsent else None

    async def converse(self, socket: WebSocket) -> None:
        """Send each revision. In a silence `{}`, so that a page knows its connection lives."""
        visit, watch = self._visit, self.watch
        revision, end = -math.inf, _next_heartbeat()
        async with self._following(_NO_REVISION) as woken:
            while not (visit.is_over or self._is_signed_out):
                message = None
                if self._unsent:
                    reply = await self._read(self.show, self._unsent.popleft())
                    if reply["revision"] > revision:
                        revision, message = reply["revision"], visit.encoded(reply)
                elif visit.inbox:
                    reply = await self._answer(visit.inbox.popleft())
                    revision, message = reply.get("revision", revision), visit.encoded(reply)
                elif not await _is_set_by(woken, end):
                    message = (await self._new_aside() if watch.rest_seconds else None) or _NOTHING
                elif self._has_company:
                    message = await self._new_aside()
                if message and not self._is_signed_out:
                    await socket.send_text(message.decode())
                    if watch.rest_seconds:
                        await asyncio.sleep(watch.rest_seconds)
                    end = _next_heartbeat()

    async def _new_aside(self) -> bytes | None:
        self._has_company, before = False, self._aside
        aside = await self._read(self.watch.aside, self._latest, self._client.player)
        self._aside = self._visit.encoded(aside)
        return None if self._aside == before else self._aside

    async def _answer(self, text: str) -> Any:
        try:
            post = _POST.decode(text)
        except msgspec.DecodeError as error:
            raise InvalidError(str(error)) from error
        self._is_posting = True
        try:
            return {**await self._visit.run(self._post, post), "answers": post["ticket"]}
        finally:
            self._is_posting = False

    def _post(self, post: Post) -> Any:
        """A refusal is not explained: the same POST would be."""
        with contextlib.suppress(cc.CreatorError):
            self._visit.require_within_rate()
            if self.watch.post and self._client.player:
                news = self.watch.post(post["post"], fields(post["body"], dict))
                return self.show(lambda: news)
        return {}

    def _check_device(self) -> None:
        if device := self._client.device:
            player = devices.player_of(self._visit.site.store.database, device)
            self._is_signed_out |= player != self._client.player

    @contextlib.asynccontextmanager
    async def _following(self, seen: int) -> AsyncGenerator[asyncio.Event]:
        visit, watch, client = self._visit, self.watch, self._client
        with visit.holding(visit.site.waiting), visit.waking() as (woken, wake):

            def hear(news: Callable[[], Any]) -> None:
                self._unsent.append(news)
                if not self._is_posting:
                    wake()

            def notice_company() -> None:
                self._has_company = True
                wake()

            def sign_out() -> None:
                self._is_signed_out = True
                wake()

            waiter = Waiter(watch.key, seen, hear)
            with visit.site.presence.following(watch.key, client, notice_company, sign_out):
                try:
                    await visit.glance(watch.room.enter, waiter)
                    yield woken
                finally:
                    watch.room.leave(waiter)


def _next_heartbeat() -> float:
    """On a grid, since many that are sent together cost far less than each would alone."""
    latest = asyncio.get_running_loop().time() + HEARTBEAT_SECONDS
    return latest - latest % (HEARTBEAT_SECONDS / 4)


async def _is_set_by(woken: asyncio.Event, end: float) -> bool:
    """Wait for an event and clear it, unless the loop's time reaches `end` first."""
    is_late = False

    def give_up() -> None:
        nonlocal is_late
        is_late = True
        woken.set()

    # Not `asyncio.timeout`, whose cancelling would double the cost of a heartbeat.
    timer = asyncio.get_running_loop().call_at(end, give_up)
    try:
        await woken.wait()
    finally:
        timer.cancel()
    woken.clear()
    return not is_late
