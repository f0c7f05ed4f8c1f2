"""The OpenAPI document, made from the routes' types."""

import re
import types
import typing
from collections.abc import Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Annotated, Any, is_typeddict

import msgspec

import creator_core as cc
from creator_frontend_web.serving.bodies import Body
from creator_frontend_web.serving.errors import CODES, Problem
from creator_frontend_web.serving.routes import JSON, Download, Endpoint
from creator_frontend_web.serving.watching import Waiting, Watch, Watched

Json = dict[str, Any]

_REFERENCE = "#/components/schemas/{name}"
_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_LIVE = (
    "The same path and `/live` is a WebSocket. It sends this now and after each change, perhaps "
    "skipping a revision, and `{}` within 7 s of silence. The manual's page on HTTP says more."
)


def described(declared: type) -> type:
    """A game's type that msgspec cannot describe must not take the whole document with it."""
    try:
        msgspec.json.schema(declared)
    except (TypeError, NameError):
        return dict
    return declared


def merged(name: str, *parts: type) -> type:
    """A `TypedDict` with the keys of all the parts. Of two with one name, the later counts."""
    title = "".join(word.title() for word in re.findall(r"[^\W_]+", name))
    kept = tuple(filter(is_typeddict, map(described, parts)))
    about = " ".join(filter(None, (part.__doc__ for part in kept)))
    return (
        types.new_class(title, kept, exec_body=lambda body: body.update(__doc__=about))
        if kept
        else dict
    )


def one_of(name: str) -> Any:
    """What marks a `dict` as one of the types that `document` is given under a name."""
    return msgspec.Meta(extra_json_schema={"$ref": _REFERENCE.format(name=name)})


def document(
    root: str, endpoints: Iterable[Endpoint], unions: Mapping[str, Sequence[type]]
) -> Json:
    """OpenAPI 3.1, for routes that are served under `root`."""
    schemas = _Schemas()
    paths: dict[str, Json] = {}
    for endpoint in endpoints:
        path = endpoint.path.replace(":path}", "}")
        paths.setdefault(path, {})[endpoint.method.lower()] = _operation(endpoint, schemas)
    named = {name: schemas.any_of(members) for name, members in unions.items()}
    codes = [f"- {status} `{code}`: {meaning}" for _, status, code, meaning in CODES]
    codes.append("- 500 `server_error`: a fault of the server's, which its log explains")
    problem = _content("\n".join(sorted(codes)), schemas.of(Problem))
    return {
        "openapi": "3.1.0",
        "info": {"title": "Creator", "version": cc.__version__},
        "servers": [{"url": root}],
        "paths": dict(sorted(paths.items())),
        "components": {
            "schemas": named | schemas.fill(),
            "responses": {"Problem": problem},
            "securitySchemes": {"bot": {"type": "http", "scheme": "bearer"}},
        },
    }


class _Schemas:
    """Gives out empty schemas and then fills them all, since msgspec names types in one pass."""

    def __init__(self) -> None:
        self._wanted: list[tuple[Any, Json]] = []

    def of(self, kind: Any) -> Json:
        self._wanted.append((kind, schema := Json()))
        return schema

    def any_of(self, kinds: Sequence[Any]) -> Json:
        return self.of(kinds[0]) if len(kinds) == 1 else {"anyOf": list(map(self.of, kinds))}

    def fill(self) -> Json:
        kinds = [kind for kind, _ in self._wanted]
        made, components = msgspec.json.schema_components(kinds, ref_template=_REFERENCE)
        for (_, schema), filling in zip(self._wanted, made, strict=True):
            schema.update(filling)
        return dict(sorted(components.items()))


def _operation(endpoint: Endpoint, schemas: _Schemas) -> Json:
    hints, is_watched = endpoint.types, isinstance(endpoint, Watched)
    parameters = [
        {
            "name": name,
            "in": "path",
            "required": True,
            "schema": schemas.of(_in_a_path(hints[name])),
        }
        for name in re.findall(r"{(\w+)", endpoint.path)
    ]
    for query in filter(None, (hints.get("query"), Waiting if is_watched else None)):
        for name, kind in typing.get_type_hints(query, include_extras=True).items():
            is_required = name in query.__required_keys__
            bare = (
                typing.get_args(kind)[0] if typing.get_origin(kind) is typing.NotRequired else kind
            )
            parameters.append(
                {"name": name, "in": "query", "required": is_required, "schema": schemas.of(bare)}
            )
    operation = {
        "description": " ".join(
            [*endpoint.about.split(), *[Waiting.__doc__ or "", _LIVE] * is_watched]
        ),
        "parameters": parameters,
        "responses": _responses(endpoint, schemas),
    }
    if endpoint.for_bots:
        operation["security"] = [{}, {"bot": []}]
    if (body := hints.get("body")) is bytes:
        operation["requestBody"] = {"content": _FILE}
    elif takes := endpoint.takes if body in (None, Body) else [body]:
        operation["requestBody"] = {"content": {JSON: {"schema": schemas.any_of(takes)}}}
    return operation


def _responses(endpoint: Endpoint, schemas: _Schemas) -> Json:
    gives, responses = endpoint.types["return"], dict[str, Any]()
    if typing.get_origin(gives) is Watch:
        (gives,) = typing.get_args(gives)
        responses["204"] = {"description": "No other revision came in time."}
    for status in map(HTTPStatus, endpoint.statuses):
        file = {"description": "A file.", "content": {"*/*": {}}}
        responses[str(status.value)] = (
            file if gives is Download else _content(status.phrase, schemas.of(gives))
        )
    return {
        **dict(sorted(responses.items())),
        "default": {"$ref": "#/components/responses/Problem"},
    }


def _content(description: str, schema: Json) -> Json:
    return {"description": description, "content": {JSON: {"schema": schema}}}


def _in_a_path(kind: Any) -> Any:
    return Annotated[str, msgspec.Meta(min_length=1)] if kind is str else kind
