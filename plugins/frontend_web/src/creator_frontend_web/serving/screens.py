"""Fills the pages' templates: the header that they share, and errors for a person to read."""

import re
from http import HTTPStatus
from pathlib import Path

import jinja2
from starlette.responses import HTMLResponse, Response

from creator_frontend_web.serving.errors import explained, problem_reply
from creator_frontend_web.serving.visit import Visit

FEATURES = Path(__file__).parent.parent

_API = re.compile(r"(/pages/[^/]+)?/api(/|$)")
_NOT_FOUND = "Nothing is at this address. It may be mistyped, or cut short."
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(sorted(FEATURES.glob("*/templates"))), autoescape=True
)


def page_path(visit: Visit, page_id: str) -> str:
    """Where a plugin's page is mounted, without the closing slash."""
    return f"{visit.root}/pages/{page_id}"


def render(visit: Visit, name: str, /, **values: object) -> str:
    """A feature's template, filled for a request."""
    template = _TEMPLATES.get_template(f"{name}.html")
    return template.render(site=visit.root, links=_links(visit), **values)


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
