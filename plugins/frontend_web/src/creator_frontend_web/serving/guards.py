"""What `creator web` refuses before the application sees it."""

import asyncio
import functools
import os
from urllib.parse import urlsplit

from starlette.types import Scope
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from creator_frontend_web.serving.errors import ForbiddenError
from creator_frontend_web.serving.network import is_this_computer
from creator_store.limits import SettingError

# Every program on localhost adds its cookies to each request.
LARGEST_HEAD = 64 * 1024
HEAD_SECONDS = 10.0
_HOSTS_VARIABLE = "CREATOR_ALLOWED_HOSTS"


class BoundedHead(HttpToolsProtocol):
    """Closes a connection whose request's head is huge or slow.

    uvicorn bounds only the size, and only with its other parser, which is much slower.
    """

    _deadline: asyncio.TimerHandle | None = None
    _head_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        """Start the time for the first head."""
        super().connection_made(transport)
        self._time(is_awaited=True)

    def data_received(self, data: bytes) -> None:
        """Time a head from its first byte, and so the rest of a body that has been answered."""
        self._head_bytes += len(data)
        super().data_received(data)
        if self._head_bytes > LARGEST_HEAD:
            self.transport.close()
        is_idle = not self.cycle or self.cycle.response_complete
        self._time(is_awaited=is_idle and self.transport.get_protocol() is self)

    def on_headers_complete(self) -> None:
        """Count afresh."""
        self._head_bytes = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        """The routes bound a body."""
        self._head_bytes = 0
        super().on_body(body)

    def connection_lost(self, exc: Exception | None) -> None:
        """Forget the time."""
        super().connection_lost(exc)
        self._time(is_awaited=False)

    def _time(self, *, is_awaited: bool) -> None:
        if is_awaited and not self._deadline:
            self._deadline = self.loop.call_later(HEAD_SECONDS, self.transport.close)
        elif self._deadline and not is_awaited:
            self._deadline.cancel()
            self._deadline = None


class LocalHosts:
    """The names that a server for this computer alone answers to.

    A foreign page can point its own name at this computer, and would then be of the same origin.
    """

    def __init__(self) -> None:
        named = os.environ.get(_HOSTS_VARIABLE, "").replace(",", " ").split()
        self._allowed = set(map(_name_in, named))
        if "" in self._allowed:
            raise SettingError(f"{_HOSTS_VARIABLE} must be host names, separated by commas.")
        self._answers = functools.lru_cache(maxsize=16)(self._would_answer)

    def require(self, scope: Scope, host: str) -> None:
        """Refuse a request by loopback with a foreign `Host`. No browser leaves that out."""
        address, port = scope.get("server") or ("", None)
        if host and port is not None and not self._answers(address, host):
            raise ForbiddenError(
                f"This server is for its own computer, and does not answer to {host:.100}. "
                f"Behind a proxy, name that host in {_HOSTS_VARIABLE}."
            )

    def _would_answer(self, address: str, host: str) -> bool:
        name = _name_in(host)
        return not is_this_computer(address) or is_this_computer(name) or name in self._allowed


def _name_in(address: str) -> str:
    try:
        name = urlsplit(address if "://" in address else f"//{address}").hostname
    except ValueError:
        return ""
    return (name or "").rstrip(".")
