"""Replies as plain values, which can be made in any thread."""

from collections.abc import Iterable, Sequence
from http import HTTPStatus
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from werkzeug.http import HTTP_STATUS_CODES

NO_STORE = ("Cache-Control", "no-store")

_BODILESS = {HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED}
_JSON_HEADERS = ("Content-Type", "application/json"), NO_STORE


class Answer(msgspec.Struct, frozen=True):
    """A whole reply. It is a WSGI application, so a view may return it."""

    status: int
    body: bytes = b""
    headers: Sequence[tuple[str, str]] = _JSON_HEADERS

    @classmethod
    def json(cls, value: object) -> "Answer":
        """A reply of JSON."""
        return cls(HTTPStatus.OK, msgspec.json.encode(value))

    def as_created(self) -> "Answer":
        """This reply, with the status for something new."""
        return Answer(HTTPStatus.CREATED, self.body, self.headers)

    def with_header(self, name: str, value: str) -> "Answer":
        """This reply and one more header."""
        return Answer(self.status, self.body, (*self.headers, (name, value)))

    def all_headers(self) -> list[tuple[str, str]]:
        """The headers, with the body's length."""
        if self.status in _BODILESS:
            return list(self.headers)
        return [*self.headers, ("Content-Length", str(len(self.body)))]

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Send it."""
        phrase = HTTP_STATUS_CODES.get(self.status, "Unknown")
        start_response(f"{self.status:d} {phrase}", self.all_headers())
        return [self.body]


NO_NEWS = Answer(HTTPStatus.NO_CONTENT, headers=[NO_STORE])
