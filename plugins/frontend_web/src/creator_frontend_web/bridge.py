"""Serves the Flask application from an event loop, in which replies wait and changes are pushed.

A ready-made WSGI adapter would keep a thread for each request until its reply is sent.
"""

import asyncio
import collections
import io
import sys
import tempfile
from collections.abc import Awaitable, Callable, MutableMapping
from concurrent.futures import ThreadPoolExecutor
from http import HTTPStatus
from typing import IO, Any, TypeAlias
from wsgiref.types import WSGIEnvironment

from flask import Flask

from creator_frontend_web.answers import NO_NEWS, Answer
from creator_frontend_web.errors import InvalidError, error_answer
from creator_frontend_web.express import is_poll
from creator_frontend_web.guards import LocalHosts
from creator_frontend_web.later import ASIDE, PARKING, PUSH, Later
from creator_frontend_web.people.network import is_this_computer
from creator_frontend_web.site import Site
from creator_store.errors import BusyError

Message: TypeAlias = MutableMapping[str, Any]
Receive: TypeAlias = Callable[[], Awaitable[Message]]
Send: TypeAlias = Callable[[Message], Awaitable[None]]

HEARTBEAT_SECONDS = 5.0
# They wait only for the database. Those that wait together share one commit.
_THREADS = 24
_LARGEST_BODY_IN_MEMORY = 64 * 1024
_UPLOAD_SECONDS = 120
_MOST_UNSENT = 8
_UNPREFIXED = {"CONTENT_TYPE", "CONTENT_LENGTH"}


class AsgiApp:
    """The ASGI application. Every request, a WebSocket's too, passes through Flask's guards."""

    def __init__(self, app: Flask) -> None:
        self._app = app
        site: Site = app.extensions["creator"]
        self._largest_body = site.limits.max_body_bytes
        self._reads_never_wait = site.store.database.is_sqlite
        self._threads = ThreadPoolExecutor(_THREADS, "request")
        self._parked: set[asyncio.Event] = set()
        self._closing = False
        self.hosts: LocalHosts | None = None

    def release(self) -> None:
        """Answer all who wait, so that the server can stop."""
        self._closing = True
        for woken in self._parked:
            woken.set()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        """Serve one request, or one WebSocket."""
        parking: list[Later] = []
        is_socket = scope["type"] == "websocket"
        host = dict(scope["headers"]).get(b"host", b"").decode("latin-1")
        if refusal := self.hosts and _came_by_loopback(scope) and self.hosts.refusal(host):
            answer = _completed(NO_NEWS, error_answer(refusal))
            await (send({"type": "websocket.close"}) if is_socket else _send(send, answer))
            return
        try:
            serve = self._serve_socket if is_socket else self._serve_request
            await serve(scope, receive, send, parking)
        finally:
            for later in parking:
                later.held.close()

    async def _serve_request(
        self, scope: Message, receive: Receive, send: Send, parking: list[Later]
    ) -> None:
        try:
            body = await self._read_body(receive, scope["method"])
        except TimeoutError:
            too_slow = error_answer(InvalidError("That took too long to arrive. Try again."))
            await _send(send, _completed(NO_NEWS, too_slow))
            return
        if body is None:
            return
        with body:
            answer = await self._run_flask(scope, {"wsgi.input": body, PARKING: parking})
        if parking:
            if (awaited := await self._wait(parking[0], receive)) is None:
                return
            parking[0].held.close()
            answer = _completed(answer, awaited)
        await _send(send, answer)

    async def _read_body(self, receive: Receive, method: str) -> IO[bytes] | None:
        """Up to just past the limit, for Flask to refuse. None if the client has gone."""
        if method == "GET":
            return io.BytesIO()
        async with asyncio.timeout(_UPLOAD_SECONDS):
            message = await receive()
            if message["type"] == "http.request" and not message.get("more_body"):
                return io.BytesIO(message.get("body", b""))
            spool = tempfile.SpooledTemporaryFile(_LARGEST_BODY_IN_MEMORY)  # noqa: SIM115
            while message["type"] == "http.request":
                spool.write(message.get("body", b""))
                if not message.get("more_body") or spool.tell() > self._largest_body:
                    spool.seek(0)
                    return spool
                message = await receive()
        spool.close()
        return None

    async def _run_flask(self, scope: Message, extra: WSGIEnvironment) -> Answer:
        # Handing a poll to a thread and back would cost more than the poll.
        method, query = scope.get("method", ""), scope["query_string"].decode("latin-1")
        if self._reads_never_wait and is_poll(method, scope["path"], query):
            return _call(self._app, scope, extra)
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, _call, self._app, scope, extra)

    async def _wait(self, later: Later, receive: Receive) -> Answer | None:
        """The reply; None if its client has gone."""
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        if not later.future.done() and not self._closing:
            later.future.add_done_callback(lambda _: _call_in(loop, woken.set))
            gone = asyncio.ensure_future(_disconnection(receive))
            gone.add_done_callback(lambda _: woken.set())
            timer = None if later.seconds is None else loop.call_later(later.seconds, woken.set)
            self._parked.add(woken)
            try:
                await woken.wait()
            finally:
                self._parked.remove(woken)
                if timer:
                    timer.cancel()
                has_gone = not gone.cancel()
            if has_gone:
                return None
        if later.seconds is None and not later.future.done():
            return error_answer(BusyError("The server is stopping. Try again in a moment."))
        return later.ready() or await loop.run_in_executor(self._threads, later.finish)

    async def _serve_socket(
        self, scope: Message, receive: Receive, send: Send, parking: list[Later]
    ) -> None:
        loop, woken = asyncio.get_running_loop(), asyncio.Event()
        unsent: collections.deque[tuple[float, Answer]] = collections.deque(maxlen=_MOST_UNSENT)

        def push(revision: float, answer: Answer) -> None:
            unsent.append((revision, answer))
            _call_in(loop, woken.set)

        await receive()
        await self._run_flask(scope, {"wsgi.input": io.BytesIO(), PARKING: parking, PUSH: push})
        if not parking:
            # A browser is not told why, and learns it by polling.
            await send({"type": "websocket.close"})
            return
        # A client has nothing to say, so anything that comes ends it.
        gone = asyncio.ensure_future(receive())
        gone.add_done_callback(lambda _: woken.set())
        try:
            await send({"type": "websocket.accept"})
            await _push_until(gone, woken, unsent, send)
            if not gone.done() or gone.result()["type"] == "websocket.receive":
                await send({"type": "websocket.close"})
        except OSError:
            pass  # How ASGI says that the client has gone.
        finally:
            gone.cancel()


async def _push_until(
    gone: asyncio.Future[Message],
    woken: asyncio.Event,
    unsent: collections.deque[tuple[float, Answer]],
    send: Send,
) -> None:
    """Send each newer revision, and in a silence `{}`, by which a page knows that it is live."""
    loop, sent = asyncio.get_running_loop(), -1.0
    while not gone.done():
        if not unsent:
            woken.clear()
            timer = loop.call_later(HEARTBEAT_SECONDS, unsent.append, (ASIDE, _HEARTBEAT))
            waker = loop.call_later(HEARTBEAT_SECONDS, woken.set)
            await woken.wait()
            timer.cancel()
            waker.cancel()
            continue
        revision, answer = unsent.popleft()
        if answer.status != HTTPStatus.OK:
            return
        if revision > sent or revision == ASIDE:
            sent = max(sent, revision)
            await send({"type": "websocket.send", "text": answer.body.decode()})


_HEARTBEAT = Answer.json({})


def _came_by_loopback(scope: Message) -> bool:
    address, port = scope.get("server") or ("", None)
    return port is not None and is_this_computer(address)


async def _disconnection(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass


def _call_in(loop: asyncio.AbstractEventLoop, callback: Callable[[], None]) -> None:
    try:
        loop.call_soon_threadsafe(callback)
    except RuntimeError:
        if not loop.is_closed():
            raise


def _call(app: Flask, scope: Message, extra: WSGIEnvironment) -> Answer:
    head: list[Any] = []
    chunks = app(_environ(scope) | extra, lambda *reply: head.extend(reply))  # type: ignore[arg-type]
    try:
        body = b"".join(chunks)
    finally:
        getattr(chunks, "close", bool)()
    return Answer(int(head[0][:3]), body, head[1])


def _environ(scope: Message) -> WSGIEnvironment:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope.get("method", "GET"),
        "SCRIPT_NAME": scope.get("root_path", ""),
        "PATH_INFO": scope["path"].encode().decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "SERVER_PROTOCOL": f"HTTP/{scope.get('http_version', '1.1')}",
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "https" if scope.get("scheme") in ("https", "wss") else "http",
        "wsgi.errors": sys.stderr,
        "wsgi.input_terminated": True,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for raw_name, raw_value in scope["headers"]:
        # X_Forwarded_For would otherwise pass for the header that a proxy sets.
        if b"_" not in raw_name:
            name, value = raw_name.decode().upper().replace("-", "_"), raw_value.decode("latin-1")
            key = name if name in _UNPREFIXED else f"HTTP_{name}"
            joiner = "; " if name == "COOKIE" else ", "
            environ[key] = f"{environ[key]}{joiner}{value}" if key in environ else value
    return environ


def _completed(stand_in: Answer, answer: Answer) -> Answer:
    """The awaited answer, with the headers that Flask put on its stand-in."""
    outer = [each for each in stand_in.headers if each[0] not in {"Content-Type", "Content-Length"}]
    settled = {name.lower() for name, _ in outer} - {"set-cookie"}
    own = [each for each in answer.all_headers() if each[0].lower() not in settled]
    return Answer(answer.status, answer.body, own + outer)


async def _send(send: Send, answer: Answer) -> None:
    headers = [(name.encode(), value.encode("latin-1")) for name, value in answer.headers]
    await send({"type": "http.response.start", "status": answer.status, "headers": headers})
    await send({"type": "http.response.body", "body": answer.body})
