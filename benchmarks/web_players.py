"""Players so cheap that one process can be ten thousand of them."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus
from typing import Any, cast

import httptools
import msgspec
from web_session import MATCHES, Json
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin


class Match(msgspec.Struct, gc=False):
    """What a player needs of a match. The rest of its JSON is skipped, not parsed."""

    id: str
    revision: int
    next: str | None
    to_move: str
    destinations: dict[str, list[str]]


_decode: Callable[[bytes], Match] = msgspec.json.Decoder(Match).decode


class _Connection(asyncio.Protocol):
    """HTTP/1.1, one request at a time. The `on_` methods are the parser's callbacks."""

    transport: asyncio.Transport

    def __init__(self) -> None:
        self.cookie = ""
        self._parser = httptools.HttpResponseParser(cast(Any, self))
        self._body = b""
        self._reply: asyncio.Future[tuple[int, bytes]] | None = None

    def send(self, request: bytes) -> asyncio.Future[tuple[int, bytes]]:
        self._body, self._reply = b"", asyncio.get_running_loop().create_future()
        self.transport.write(request)
        return self._reply

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def connection_lost(self, exc: Exception | None) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_exception(ConnectionError("the server closed the connection"))

    def on_header(self, name: bytes, value: bytes) -> None:
        if name.lower() == b"set-cookie":
            self.cookie = value.partition(b";")[0].decode()

    def on_body(self, body: bytes) -> None:
        self._body += body

    def on_message_complete(self) -> None:
        if self._reply and not self._reply.done():
            self._reply.set_result((self._parser.get_status_code(), self._body))
        if not self._parser.should_keep_alive():
            self.transport.close()


class Player:
    """A cookie and a connection from the loopback address `source`. It waits by long poll."""

    def __init__(
        self, port: int, source: str, *, keep_alive: bool = True, language: str = "en"
    ) -> None:
        self._port, self._source, self._keep_alive = port, source, keep_alive
        self._cookie, self._language = "", language
        self._connection: _Connection | None = None

    async def post(self, path: str, body: Json) -> Match:
        """Make a request that must succeed."""
        return _decode(await self._request("POST", path, msgspec.json.encode(body)))

    async def act(self, match: Match, action: str, body: Json) -> Match:
        """Take an action that must succeed."""
        return await self.post(f"{MATCHES}/{match.id}/{action}", body)

    async def follow(self, match: Match) -> None:
        """Get ready for `news`, which a long poll is already."""

    async def news(self, match: Match) -> Match:
        """Wait for a later revision."""
        path = f"{MATCHES}/{match.id}?after={match.revision}"
        while not (content := await self._request("GET", path, b"")):
            pass
        return _decode(content)

    def close(self) -> None:
        """Hang up."""
        if self._connection:
            self._connection.transport.abort()

    async def _request(self, method: str, path: str, body: bytes) -> bytes:
        head = (
            f"{method} {path} HTTP/1.1\r\nHost: 127.0.0.1:{self._port}\r\n"
            f"Cookie: {self._cookie}\r\nContent-Type: application/json\r\n"
            f"Accept-Language: {self._language}\r\nContent-Length: {len(body)}\r\n\r\n"
        )
        status, content = await self._exchange(head.encode() + body)
        assert self._connection
        self._cookie = self._connection.cookie or self._cookie
        if not self._keep_alive:
            self._connection.transport.close()
        if status >= HTTPStatus.BAD_REQUEST:
            raise RuntimeError(f"{status} {content[:100].decode(errors='replace').strip()}")
        return content

    async def _exchange(self, request: bytes) -> tuple[int, bytes]:
        loop = asyncio.get_running_loop()
        if self._connection and not self._connection.transport.is_closing():
            sent = loop.time()
            try:
                return await self._connection.send(request)
            except ConnectionError:
                # A server may close an idle connection just as it is used. Browsers send again.
                if loop.time() - sent > 1:
                    raise
        _, self._connection = await loop.create_connection(
            _Connection, "127.0.0.1", self._port, local_addr=(self._source, 0)
        )
        return await self._connection.send(request)


class PagePlayer(Player):
    """A player who keeps a WebSocket open for news, and posts their moves."""

    _socket: ClientConnection | None = None

    async def follow(self, match: Match) -> None:
        """Open the socket, offering compression and sending no pings, like a browser."""
        self._socket = await connect(
            f"ws://127.0.0.1:{self._port}{MATCHES}/{match.id}/live",
            origin=Origin(f"http://127.0.0.1:{self._port}"),
            additional_headers={"Cookie": self._cookie, "Accept-Language": self._language},
            proxy=None,
            ping_interval=None,
            local_addr=(self._source, 0),
        )

    async def news(self, match: Match) -> Match:
        """Wait for a later revision, passing over asides and the player's own moves."""
        assert self._socket
        while True:
            frame = await self._socket.recv(decode=False)
            if b'"revision"' in frame and (pushed := _decode(frame)).revision > match.revision:
                return pushed

    def close(self) -> None:
        """Hang up."""
        super().close()
        if self._socket:
            self._socket.transport.abort()


class SocketPlayer(PagePlayer):
    """A player who sends their moves on the socket too, as the page does."""

    async def act(self, match: Match, action: str, body: Json) -> Match:
        """Take an action that must succeed."""
        if not self._socket:
            return await super().act(match, action, body)
        message = msgspec.json.encode({"post": action, "body": body, "ticket": 1})
        await self._socket.send(message, text=True)
        while b'"answers"' not in (frame := await self._socket.recv(decode=False)):
            pass
        if b'"revision"' not in frame:
            raise RuntimeError("an action was refused")
        return _decode(frame)
