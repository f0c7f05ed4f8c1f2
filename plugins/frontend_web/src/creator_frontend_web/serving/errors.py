"""Refusals, and the JSON that the API answers an error with."""

import json
import logging
from http import HTTPStatus
from typing import Any, NotRequired, TypedDict

from starlette.exceptions import HTTPException
from starlette.responses import Response

import creator_core as cc
from creator_core import tr
from creator_frontend_web.serving.words import encoded
from creator_store import errors
from creator_store.tournaments import NoTournamentError

_KB, _MB = 1024, 1024 * 1024

_log = logging.getLogger(__name__)


class Problem(TypedDict):
    """A refusal: a sentence, and a `code` for programs.

    A refused action comes with its `match`, and a refused class list with the `line` at fault.
    """

    error: str
    code: str
    match: NotRequired[Any]
    line: NotRequired[int]


class InvalidError(cc.CreatorError):
    """The request cannot be read, or names something that is not installed."""


class ForbiddenError(cc.CreatorError):
    """The request comes from another site, or from someone without the right."""


class WrongTokenError(cc.CreatorError):
    """A bearer token is no bot's."""

    def __init__(self) -> None:
        super().__init__(
            "That token is wrong, or has been revoked. Its bot's maker can make another."
        )


class NotForBotsError(ForbiddenError):
    """A bot asks for more than it takes to play."""

    def __init__(self) -> None:
        super().__init__("A bot's token can only play.")


class ClosedError(cc.CreatorError):
    """The server is closed to all but its roster."""


class BusyError(cc.CreatorError):
    """Too many are already waiting for the same thing."""


class NoRouteError(cc.CreatorError):
    """Nothing answers to this method and path."""

    def __init__(self) -> None:
        super().__init__("There is no such route.")


class NoPlayerError(cc.CreatorError):
    """Nobody has the name."""


class OtherPlayerError(cc.CreatorError):
    """The page that asks was opened by another player than the browser now is."""

    def __init__(self) -> None:
        super().__init__(tr("This browser has signed in or out since. Load the page again."))


class LastDeviceError(cc.CreatorError):
    """Signing out would leave only the recovery code."""


class TooLargeError(cc.CreatorError):
    """The body is over the limit."""

    def __init__(self, largest: int) -> None:
        size = f"{largest / _MB:.3g} MB" if largest >= _MB else f"{largest / _KB:.4g} kB"
        super().__init__(tr("That is too large: this server takes {size} at most.", size=size))


class TooOftenError(errors.TooManyError):
    """The visitor asks too often."""

    def __init__(self, retry_after: int) -> None:
        super().__init__(tr("Too many requests. Try again in {seconds} s.", seconds=retry_after))
        self.retry_after = retry_after


class PageFailedError(cc.CreatorError):
    """A plugin's page or view raised."""


class AttachedError(Exception):
    """A refusal, and more keys for its reply."""

    def __init__(self, refusal: Exception, **keys: object) -> None:
        self.refusal, self.keys = refusal, keys


CODES: tuple[tuple[type[Exception] | tuple[type[Exception], ...], int, str, str], ...] = (
    (WrongTokenError, 401, "wrong_token", "the bearer token is wrong, or has been revoked"),
    ((ForbiddenError, cc.NoSeatError), 403, "forbidden", "another site asks, or you may not"),
    (ClosedError, 403, "closed", "the server is closed to all but its roster"),
    (NoRouteError, 404, "no_route", "no such method and path"),
    (cc.NoMatchError, 404, "no_match", "no such match"),
    (NoPlayerError, 404, "no_player", "no such name"),
    (NoTournamentError, 404, "no_tournament", "no such tournament"),
    (cc.StaleError, 409, "stale", "not the current revision; a formation is not as it was"),
    ((cc.IllegalMoveError, errors.RefusedError), 409, "refused", "illegal, or not now"),
    (cc.NameTakenError, 409, "name_taken", "a player, or one of your formations, has the name"),
    (OtherPlayerError, 409, "other_player", "the browser has become somebody else"),
    (LastDeviceError, 409, "last_device", "no other device is signed in"),
    (cc.MissingPluginError, 409, "needs_plugin", "the match's game or variant is not installed"),
    (cc.DamagedError, 409, "damaged", "the stored match cannot be read"),
    (TooLargeError, 413, "too_large", "the body is over the limit"),
    (errors.TooManyError, 429, "too_many", "over a limit on requests, or on what you may store"),
    (PageFailedError, 500, "page_failed", "a plugin's page or view raised"),
    (BusyError, 503, "busy", "the server is behind, or you have had your share of it"),
    (errors.FullError, 503, "full", "the server is at a limit on what it stores"),
    ((errors.UnavailableError, errors.PageStoreError), 503, "storage", "the database failed"),
    (cc.AgentError, 503, "agent_failed", "the computer gave no move; its roll stands"),
    (cc.CreatorError, 400, "invalid", "it cannot be read, or names what is not installed"),
)
"""Each kind of refusal, its status, its code and what it means. The first that fits counts."""


def explained(error: BaseException) -> tuple[int, str, str]:
    """The status, the code and the sentence for an error. A fault of ours is logged."""
    if isinstance(error, HTTPException):  # The static files' way of saying so.
        error = NoRouteError()
    if isinstance(error, cc.DamagedError):
        _log.error("%s", error)
    for kinds, status, code, _ in CODES:
        if isinstance(error, kinds):
            return status, code, str(error)
    _log.error("A request failed.", exc_info=error)
    text = tr("The server failed. Its log says why.")
    return HTTPStatus.INTERNAL_SERVER_ERROR, "server_error", text


def problem_reply(error: Exception, language: cc.Language = cc.ENGLISH) -> Response:
    """The JSON reply to a request that ended in `error`."""
    error, keys = (error.refusal, error.keys) if isinstance(error, AttachedError) else (error, {})
    status, code, text = explained(error)
    # Not msgspec, which refuses the half characters that a message may quote.
    more = json.loads(encoded(keys, language))
    body = json.dumps({"error": language.word(text), "code": code, **more})
    headers = {"WWW-Authenticate": "Bearer"} if status == HTTPStatus.UNAUTHORIZED else None
    return Response(body, status, headers, media_type="application/json")
