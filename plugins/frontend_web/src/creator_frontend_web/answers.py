"""Replies as plain values, which can be made in any thread."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

import msgspec
from flask import Response

NO_STORE = ("Cache-Control", "no-store")

_JSON_HEADERS = ("Content-Type", "application/json"), NO_STORE


class Answer(NamedTuple):
    """A whole reply."""

    status: int
    body: bytes = b""
    headers: Sequence[tuple[str, str]] = _JSON_HEADERS

    @classmethod
    def json(cls, value: object, status: int = HTTPStatus.OK) -> "Answer":
        """A reply of JSON."""
        return cls(status, msgspec.json.encode(value))

    def with_header(self, name: str, value: str) -> "Answer":
        """This reply and one more header."""
        return self._replace(headers=(*self.headers, (name, value)))

    def response(self) -> Response:
        """The reply for Flask."""
        return Response(self.body, self.status, list(self.headers))


NO_NEWS = Answer(HTTPStatus.NO_CONTENT, headers=[NO_STORE])
