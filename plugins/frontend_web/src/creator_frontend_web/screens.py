"""Fills the pages' templates: the header that they share, and errors for a person to read."""

import functools
import re
from collections.abc import Callable
from http import HTTPStatus

from flask import current_app, request

import creator_core as cc
from creator_frontend_web.answers import NO_STORE, Answer
from creator_frontend_web.errors import error_answer, explained, with_delay

_API = re.compile(r"(/pages/[^/]+)?/api(/|$)")
_HTML_HEADERS = ("Content-Type", "text/html; charset=utf-8"), NO_STORE
_NOT_FOUND = "Nothing is at this address. It may be mistyped, or cut short."


def page_path(page_id: str) -> str:
    """Return where a plugin's page is mounted, without the closing slash."""
    return f"{request.script_root}/pages/{page_id}"


def render(registry: cc.Registry, name: str) -> str:
    """Return a template of `pages/`, filled for the current request."""
    return _template(registry, name)()


def error_answerer(registry: cc.Registry) -> Callable[[BaseException], Answer]:
    """Return what answers the current request's errors, in any thread.

    A browser that was sent to an address gets a page. The API, and any other client, get JSON.
    """
    if _API.match(request.path) or "text/html" not in request.accept_mimetypes.values():
        return error_answer
    page = _template(registry, "error")

    def answer(error: BaseException) -> Answer:
        status, _, text = explained(error)
        if status == HTTPStatus.NOT_FOUND:
            html = page(title="Page not found", text=_NOT_FOUND)
        else:
            html = page(title="This page cannot be shown", text=text)
        return with_delay(Answer(status, html.encode(errors="replace"), _HTML_HEADERS), error)

    return answer


def _template(registry: cc.Registry, name: str) -> Callable[..., str]:
    template = current_app.jinja_env.get_template(f"{name}.html")
    return functools.partial(template.render, site=request.script_root, links=_links(registry))


def _links(registry: cc.Registry) -> list[dict[str, object]]:
    root, here = request.script_root, f"{request.script_root}{request.path.rstrip('/')}/"
    own = {
        "Home": "/",
        **({"Learn": "/learn"} if registry.lessons() else {}),
        **({"Puzzles": "/puzzles"} if registry.puzzles() else {}),
        "Lobby": "/lobby",
        "Editor": "/editor",
        "Rulebook": "/rules",
    }
    links: list[dict[str, object]] = [
        {"name": name, "url": root + path, "current": here == f"{root}{path.rstrip('/')}/"}
        for name, path in own.items()
    ]
    for page in registry.web_pages.values():
        url = f"{page_path(page.id)}/"
        link = {"name": page.name, "url": url, "description": page.description}
        links.append({**link, "current": here.startswith(url)})
    return links
