"""Refusals, and the JSON that the API answers an error with."""

import json
import logging
from http import HTTPStatus

from flask import Flask
from werkzeug.exceptions import HTTPException

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_store import errors

_KB, _MB = 1024, 1024 * 1024

_log = logging.getLogger(__name__)


class RequestError(Exception):
    """A request that is refused, having changed nothing."""

    status: HTTPStatus
    code: str

    def __init__(self, message: str, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class InvalidError(RequestError):
    """The request cannot be read, or names something that is not installed."""

    status, code = HTTPStatus.BAD_REQUEST, "invalid"


class ForbiddenError(RequestError):
    """The request comes from another site, or from someone without the seat."""

    status, code = HTTPStatus.FORBIDDEN, "forbidden"


class NoPlayerError(RequestError):
    """Nobody has the name."""

    status, code = HTTPStatus.NOT_FOUND, "no_player"


class OtherPlayerError(RequestError):
    """The page that asks was opened by another player than the browser now is."""

    status, code = HTTPStatus.CONFLICT, "other_player"

    def __init__(self) -> None:
        super().__init__("This browser has signed in or out since. Load the page again.")


class LastDeviceError(RequestError):
    """Signing out would leave only the recovery code."""

    status, code = HTTPStatus.CONFLICT, "last_device"


class TooLargeError(RequestError):
    """The body is over the limit."""

    status, code = HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large"

    def __init__(self, largest: int) -> None:
        size = f"{largest / _MB:.3g} MB" if largest >= _MB else f"{largest / _KB:.4g} kB"
        super().__init__(f"That is too large: this server takes {size} at most.")


class TooOftenError(RequestError):
    """The visitor asks too often."""

    status, code = HTTPStatus.TOO_MANY_REQUESTS, "too_many"


class PageFailedError(RequestError):
    """A plugin's page raised."""

    status, code = HTTPStatus.INTERNAL_SERVER_ERROR, "page_failed"


# The first that fits counts.
_CORE_ERRORS = (
    (cc.NoMatchError, HTTPStatus.NOT_FOUND, "no_match"),
    (cc.NoSeatError, HTTPStatus.FORBIDDEN, "forbidden"),
    (cc.StaleError, HTTPStatus.CONFLICT, "stale"),
    (cc.IllegalMoveError, HTTPStatus.CONFLICT, "refused"),
    (cc.NameTakenError, HTTPStatus.CONFLICT, "name_taken"),
    (cc.MissingPluginError, HTTPStatus.CONFLICT, "needs_plugin"),
    (cc.DamagedError, HTTPStatus.CONFLICT, "damaged"),
    (cc.AgentError, HTTPStatus.SERVICE_UNAVAILABLE, "agent_failed"),
    (errors.RefusedError, HTTPStatus.CONFLICT, "refused"),
    (errors.TooManyError, HTTPStatus.TOO_MANY_REQUESTS, "too_many"),
    (errors.FullError, HTTPStatus.SERVICE_UNAVAILABLE, "full"),
    (errors.BusyError, HTTPStatus.SERVICE_UNAVAILABLE, "busy"),
    (errors.UnavailableError, HTTPStatus.SERVICE_UNAVAILABLE, "storage"),
    (errors.PageStoreError, HTTPStatus.SERVICE_UNAVAILABLE, "storage"),
    (cc.CreatorError, HTTPStatus.BAD_REQUEST, "invalid"),
)


def answer_errors_in_json(app: Flask) -> None:
    """Have an application answer every error as the API does."""
    app.register_error_handler(Exception, error_answer)


def error_answer(error: BaseException, **attachments: object) -> Answer:
    """The reply to a request that ended in `error`."""
    status, code, text = explained(error)
    # Not msgspec, which refuses the half characters that a message may quote.
    body = json.dumps({"error": text, "code": code, **attachments}).encode()
    return with_delay(Answer(status, body), error)


def with_delay(answer: Answer, error: BaseException) -> Answer:
    """`answer`, saying when to try again if `error` knows."""
    seconds = getattr(error, "retry_after", None)
    return answer if seconds is None else answer.with_header("Retry-After", str(seconds))


def explained(error: BaseException) -> tuple[int, str, str]:
    """The status, the code and the sentence for an error. A fault of ours is logged."""
    if isinstance(error, RequestError):
        return error.status, error.code, str(error)
    if isinstance(error, cc.DamagedError):
        _log.error("%s", error)
    for kind, status, code in _CORE_ERRORS:
        if isinstance(error, kind):
            return status, code, str(error)
    if isinstance(error, HTTPException) and error.code:
        # A route is a method and a path together, so a wrong method is an unknown route.
        if error.code in {HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED}:
            return HTTPStatus.NOT_FOUND, "no_route", "There is no such route."
        if error.code < HTTPStatus.INTERNAL_SERVER_ERROR:
            return error.code, "invalid", error.description or error.name
    _log.error("A request failed.", exc_info=error)
    return HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", "The server failed. Its log says why."
