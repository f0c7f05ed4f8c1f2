"""Refusals, and the JSON that every error is answered with."""

from http import HTTPStatus

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

import creator_core as cc


class RequestError(Exception):
    """A request that is refused, having changed nothing."""

    status: HTTPStatus
    code: str

    def __init__(self, message: str, **attachments: object) -> None:
        super().__init__(message)
        self.attachments = attachments


class InvalidError(RequestError):
    """The request cannot be read, or names something that is not installed."""

    status, code = HTTPStatus.BAD_REQUEST, "invalid"


class ForbiddenError(RequestError):
    """The request comes from another site, or from someone without the seat."""

    status, code = HTTPStatus.FORBIDDEN, "forbidden"


class NoMatchError(RequestError):
    """There is no such match."""

    status, code = HTTPStatus.NOT_FOUND, "no_match"


class RefusedError(RequestError):
    """The rules do not allow the action now."""

    status, code = HTTPStatus.CONFLICT, "refused"


class StaleError(RequestError):
    """The action was made on an earlier revision of the match."""

    status, code = HTTPStatus.CONFLICT, "stale"

    def __init__(self, **attachments: object) -> None:
        super().__init__("The match had moved on. This is where it stands now.", **attachments)


class TooLargeError(RequestError):
    """The body is over the limit."""

    status, code = HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large"


class FullError(RequestError):
    """The store has no room for another match."""

    status, code = HTTPStatus.SERVICE_UNAVAILABLE, "full"


class TooManyError(RequestError):
    """The visitor has too many matches, or asks too often."""

    status, code = HTTPStatus.TOO_MANY_REQUESTS, "too_many"


class BusyError(RequestError):
    """Too many requests are already waiting for the same thing."""

    status, code = HTTPStatus.SERVICE_UNAVAILABLE, "busy"


class NeedsPluginError(RequestError):
    """A stored match needs a plugin that is no longer installed."""

    status, code = HTTPStatus.CONFLICT, "needs_plugin"


class AgentFailedError(RequestError):
    """The computer did not come up with a legal move."""

    status, code = HTTPStatus.SERVICE_UNAVAILABLE, "agent_failed"


class PageFailedError(RequestError):
    """A plugin's page raised."""

    status, code = HTTPStatus.INTERNAL_SERVER_ERROR, "page_failed"


class PageStoreError(RequestError, cc.CreatorError):
    """A page's store refuses. If the page does not catch it, the visitor is told."""

    status, code = HTTPStatus.SERVICE_UNAVAILABLE, "storage"


def answer_errors_in_json(app: Flask) -> None:
    """Make every error of `app`, Flask's own included, a JSON object."""
    app.register_error_handler(RequestError, _refusal)
    app.register_error_handler(cc.UnknownIdError, _invalid)
    app.register_error_handler(cc.NotationError, _invalid)
    app.register_error_handler(cc.FormationError, _invalid)
    app.register_error_handler(cc.RecordError, _invalid)
    app.register_error_handler(HTTPException, _http_error)


def _refusal(error: RequestError) -> tuple[Response, int]:
    return jsonify(error=str(error), code=error.code, **error.attachments), error.status


def _invalid(error: cc.CreatorError) -> tuple[Response, int]:
    return _refusal(InvalidError(str(error)))


def _http_error(error: HTTPException) -> tuple[Response, int]:
    # A route is a method and a path together, so a wrong method is an unknown route.
    if error.code in {HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED}:
        return jsonify(error="There is no such route.", code="no_route"), HTTPStatus.NOT_FOUND
    status = error.code or HTTPStatus.INTERNAL_SERVER_ERROR
    code = "invalid" if status < HTTPStatus.INTERNAL_SERVER_ERROR else "server_error"
    return jsonify(error=error.description, code=code), status
