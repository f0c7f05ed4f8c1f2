"""Fills the pages' templates: the header that they share, and errors for a person to read."""

import re
from collections.abc import Mapping
from http import HTTPStatus

import msgspec
from starlette.responses import HTMLResponse, Response

from creator_frontend_web.serving.errors import explained, problem_reply
from creator_frontend_web.serving.visit import Visit

_API = re.compile(r"(/pages/[^/]+)?/api(/|$)")
_NOT_FOUND = "Nothing is at this address. It may be mistyped, or cut short."


def page_path(visit: Visit, page_id: str) -> str:
    """Where a plugin's page is mounted, without the closing slash."""
    return f"{visit.root}/pages/{page_id}"


def render(visit: Visit, name: str, /, **values: object) -> str:
    """A template that has no script, filled for a request."""
    common = {"site": visit.root, "static": f"{visit.root}/static", "links": _links(visit)}
    return visit.site.assets.templates.get_template(f"{name}.html").render(common | values)


def screen(visit: Visit, name: str, replies: Mapping[str, bytes] | None = None) -> str:
    """A page whose files are cached for good. It encloses `replies` of the API, by path."""
    edition = visit.site.assets.edition()
    enclosed = msgspec.json.encode({path: msgspec.Raw(it) for path, it in (replies or {}).items()})
    return render(
        visit,
        name,
        static=f"{visit.root}/static/{edition.digest}",
        modules=edition.modules,
        # Only a `<` can end a script's element, and in JSON that is always within a string.
        enclosed=replies and enclosed.decode().replace("<", r"\u003c"),
        player_tag=visit.tag,
    )


def error_reply(visit: Visit, error: Exception) -> Response:
    """A browser that was sent to an address gets a page. The API, and other clients, get JSON."""
    if _API.match(visit.path) or "text/html" not in visit.headers.get("accept", ""):
        reply = problem_reply(error)
    else:
        status, _, text = explained(error)
        if status == HTTPStatus.NOT_FOUND:
            html = render(visit, "error", title="Page not found", text=_NOT_FOUND)
        else:
            html = render(visit, "error", title="This page cannot be shown", text=text)
        reply = HTMLResponse(html.encode(errors="replace"), status)
    if seconds := getattr(error, "retry_after", None):
        reply.headers["Retry-After"] = str(seconds)
    return reply


def _links(visit: Visit) -> list[dict[str, object]]:
    registry, root = visit.site.registry, visit.root
    here = f"{root}{visit.path.rstrip('/')}/"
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
        url = f"{page_path(visit, page.id)}/"
        link = {"name": page.name, "url": url, "description": page.description}
        links.append({**link, "current": here.startswith(url)})
    return links
