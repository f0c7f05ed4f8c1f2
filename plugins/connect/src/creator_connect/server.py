"""Requests to a server. Each can be sent again, since an action names its revision."""

import re
import sys
import threading
import time
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import urllib3

import creator_core as cc
from creator_core.store import clean_name

Json = dict[str, Any]

_ANSWER_SECONDS = 5.0
# Short, since a clock runs again as soon as its server does.
_RETRY_SECONDS = 0.5
_CONNECTIONS = 128
_SHUT_OUT = "wrong_token", "closed"
_WHY: dict[type, str] = {
    urllib3.exceptions.ProtocolError: "The connection broke",
    urllib3.exceptions.ConnectTimeoutError: "It did not answer in time",
    urllib3.exceptions.ReadTimeoutError: "It did not answer in time",
}
_PAGE = re.compile(r"(/(api/v1|lobby|profile|players|tournaments))?/*([?#].*)?$")


class UnreachableError(Exception):
    """No answer came, or none that a Creator gives while it is well."""


class RefusedError(Exception):
    """The server will not do that."""

    def __init__(self, reply: Json) -> None:
        super().__init__(clean_name(str(reply.get("error"))))
        self.code = reply.get("code")


def say(line: str, *, is_problem: bool = False) -> None:
    """Print a line at once. What a server put in it cannot steer the terminal."""
    stream = sys.stderr if is_problem else sys.stdout
    print(f"{time.strftime('%H:%M:%S')} {clean_name(line)}\n", end="", file=stream, flush=True)


def path_of(match_id: str) -> str:
    """A match's, under the API's root."""
    return f"matches/{quote(match_id, safe='')}"


class Server:
    """Any thread may ask. A token that is refused is a `CreatorError`."""

    def __init__(self, url: str, token: str) -> None:
        self.url = _PAGE.sub("", url if "://" in url else f"http://{url}", count=1)
        try:
            parts = urllib3.util.parse_url(self.url)
        except ValueError:
            parts = urllib3.util.Url()
        if parts.scheme not in ("http", "https") or not parts.host or parts.auth:
            raise cc.CreatorError("Give the server's address, such as http://192.168.1.5:8000.")
        headers = {"Authorization": f"Bearer {token}"}
        self._pool = urllib3.PoolManager(headers=headers, maxsize=_CONNECTIONS, retries=False)
        self._outage = threading.Lock()
        self._is_closed = threading.Event()

    def ask_once(self, path: str, body: Json | None = None, waiting: float = 0) -> Json:
        """GET, or POST a `body`. It gives nothing if `waiting` so many seconds brought no news."""
        try:
            reply = self._pool.request(
                "GET" if body is None else "POST",
                f"{self.url}/api/v1/{path}",
                json=body,
                timeout=urllib3.Timeout(connect=_ANSWER_SECONDS, read=_ANSWER_SECONDS + waiting),
                redirect=False,  # The token is for this server alone.
            )
        except urllib3.exceptions.HTTPError as error:
            why = getattr(error.__cause__, "strerror", None) or _WHY.get(type(error), error)
            raise UnreachableError(f"{why}.") from None
        return {} if reply.status == HTTPStatus.NO_CONTENT else _content(reply)

    def ask(self, path: str, body: Json | None = None, waiting: float = 0) -> Json:
        """As `ask_once`, until there is an answer."""
        has_reported = False
        try:
            while not self._is_closed.is_set():
                try:
                    reply = self.ask_once(path, body, waiting)
                except UnreachableError as error:
                    if self._outage.acquire(blocking=False):
                        has_reported = True
                        say(f"Lost the server, and trying again: {error}", is_problem=True)
                    self._is_closed.wait(_RETRY_SECONDS)
                    continue
                if has_reported:
                    say("The server answers again.", is_problem=True)
                return reply
            raise cc.CreatorError("The bot has stopped.")
        finally:
            if has_reported:
                self._outage.release()

    def next(self, path: str, revision: int, seconds: int) -> Json:
        """The revision after one, or nothing if none comes in time."""
        return self.ask(f"{path}?after={revision:d}&wait={seconds}", waiting=seconds)

    def close(self) -> None:
        """End every `ask`, once its request has."""
        self._is_closed.set()


def _content(reply: urllib3.BaseHTTPResponse) -> Json:
    try:
        content = reply.json()
    except ValueError:
        content = None
    if not isinstance(content, dict):
        moved = reply.get_redirect_location()
        what = f"it points to {moved}" if moved else f"its reply ({reply.status}) is not the API's"
        raise UnreachableError(clean_name(f"{what}."))
    if reply.status < HTTPStatus.MULTIPLE_CHOICES:
        return content
    refusal = RefusedError(content)
    if refusal.code in _SHUT_OUT:
        raise cc.CreatorError(str(refusal))
    is_passing = reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR
    if is_passing or reply.status == HTTPStatus.TOO_MANY_REQUESTS:
        raise UnreachableError(refusal)
    raise refusal
