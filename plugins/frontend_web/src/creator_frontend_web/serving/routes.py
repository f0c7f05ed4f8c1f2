"""A route is one typed function. Its types check each request, and make the OpenAPI document.

It takes a `Visit`; then the names in its path, and a `query` or a `body`, each a `TypedDict`. A
`body` of `bytes` is a file. A plain function runs in a thread, and an `async` one may wait.
"""

import inspect
import typing
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote

import msgspec
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from creator_frontend_web.serving.bodies import LARGEST_FILE, LARGEST_JSON, fields, json_object
from creator_frontend_web.serving.errors import NoRouteError, NotForBotsError
from creator_frontend_web.serving.visit import VISIT, Visit

F = TypeVar("F", bound=Callable[..., Any])

JSON = "application/json"


class Download(Response):
    """A file to save; or, if it is `inline`, to show first."""

    def __init__(self, content: bytes, name: str, media_type: str, *, inline: bool = False) -> None:
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        wide = "" if plain == name else f"; filename*=UTF-8''{quote(name)}"
        how = "inline" if inline else "attachment"
        disposition = {"Content-Disposition": f'{how}; filename="{plain}"{wide}'}
        super().__init__(content, headers=disposition, media_type=media_type)


@dataclass
class Endpoint:
    """A route, as an ASGI application."""

    method: str
    path: str
    function: Callable[..., Any]
    statuses: Sequence[int] = (HTTPStatus.OK,)
    takes: Sequence[type] = ()
    """What the body may be, where the function reads it by the match's game."""
    about: str = ""
    largest: int = LARGEST_JSON
    """How many bytes a body of JSON may have."""
    for_bots: bool = False
    """Whether a bot's token may use it."""
    types: dict[str, Any] = field(init=False)

    def __post_init__(self) -> None:
        self.types = typing.get_type_hints(self.function, include_extras=True)
        self.about = self.about or inspect.getdoc(self.function) or ""
        self._waits = inspect.iscoroutinefunction(self.function)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer a request."""
        visit: Visit = scope[VISIT]
        reply = await self.answer(visit)
        if not isinstance(reply, Response):
            status = visit.status or self.statuses[0]
            reply = Response(visit.encoded(reply), status, media_type=JSON)
        await reply(scope, receive, send)

    async def answer(self, visit: Visit) -> Any:
        """What the function gives for a request."""
        arguments = await self.arguments(visit)
        if self._waits:
            return await self.function(visit, **arguments)
        return await visit.run(lambda: self.function(visit, **arguments))

    async def arguments(self, visit: Visit) -> dict[str, Any]:
        """What the function takes of a request."""
        visit.require_own_origin()
        if visit.token and not self.for_bots:
            raise NotForBotsError
        arguments = {}
        for name, text in visit.scope["path_params"].items():
            try:
                arguments[name] = msgspec.convert(text, self.types[name], strict=False)
            except msgspec.ValidationError:
                raise NoRouteError from None
        if schema := self.types.get("query"):
            arguments["query"] = fields(query_of(visit), schema, from_text=True)
        if (schema := self.types.get("body")) is bytes:
            arguments["body"] = await visit.body(LARGEST_FILE)
        elif schema:
            arguments["body"] = fields(json_object(await visit.body(self.largest)), schema)
        return arguments


class Routes(list[Endpoint]):
    """A feature's routes. Its methods are decorators."""

    def get(self, path: str) -> Callable[[F], F]:
        """A route that changes nothing."""
        return self.adding(lambda function: Endpoint("GET", path, function))

    def post(
        self, path: str, *statuses: int, takes: Sequence[type] = (), largest: int = LARGEST_JSON
    ) -> Callable[[F], F]:
        """Its reply has the first of `statuses`, unless the function sets another on its visit."""
        statuses = statuses or (HTTPStatus.OK,)
        return self.adding(
            lambda function: Endpoint("POST", path, function, statuses, takes, largest=largest)
        )

    def adding(self, endpoint_of: Callable[[F], Endpoint]) -> Callable[[F], F]:
        """A decorator for any kind of endpoint."""

        def add(function: F) -> F:
            self.append(endpoint_of(function))
            return function

        return add


def query_of(visit: Visit) -> dict[str, str]:
    """A request's query string."""
    return dict(parse_qsl(visit.scope["query_string"].decode(), True))
