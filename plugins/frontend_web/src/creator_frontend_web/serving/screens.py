"""Fills the pages' templates: the header that they share, and errors for a person to read."""

import re
from collections.abc import Mapping
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import quote, unquote

import msgspec
from starlette.responses import HTMLResponse, Response

from creator_core import tr
from creator_frontend_web.serving.errors import explained, problem_reply
from creator_frontend_web.serving.visit import Visit
from creator_store import club
from creator_store.errors import UnavailableError

_API = re.compile(r"(/pages/[^/]+)?/api(/|$)")
_NOT_FOUND = tr("Nothing is at this address. It may be mistyped, or cut short.")


def added_pages(visit: Visit) -> dict[str, tuple[str, str]]:
    """By path, the name and the description of each game's page, and of each plugin's."""
    registry = visit.site.registry
    games = ((it.home, registry.games[id]) for id, it in visit.site.screens.items())
    pages = {home: (game.name, "") for home, game in games if home != "/"}
    pages |= {f"/pages/{id}/": (it.name, it.description) for id, it in registry.web_pages.items()}
    return {visit.root + quote(path): told for path, told in pages.items()}


def render(visit: Visit, name: str, /, **values: object) -> str:
    """A template that has no script, filled for a request."""
    languages = visit.site.registry.language_menu()
    common = {"site": visit.root, "static": f"{visit.root}/static", "languages": languages}
    if "links" not in values:
        values["links"] = _links(visit)
    templates = visit.site.assets.templates(visit.language)
    return templates.get_template(f"{name}.html").render(common | values)


def screen(
    visit: Visit, name: str, replies: Mapping[str, bytes] | None = None, **values: object
) -> str:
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
        is_closed=visit.site.door.is_closed,
        links=_links(visit, is_owner=_is_owners(visit)),
        **values,
    )


def wants_page(visit: Visit) -> bool:
    """Whether a browser was sent to this address."""
    return not _API.match(visit.path) and "text/html" in visit.headers.get("accept", "")


def closed_page(visit: Visit) -> Response:
    """What a stranger gets at any address of a closed server: the way to sign in."""
    return HTMLResponse(screen(visit, "welcome", in_place=True), HTTPStatus.FORBIDDEN)


def error_reply(visit: Visit, error: Exception) -> Response:
    """A browser that was sent to an address gets a page. The API, and other clients, get JSON."""
    if not wants_page(visit):
        reply = problem_reply(error, visit.language)
    else:
        status, _, text = explained(error)
        if status == HTTPStatus.NOT_FOUND:
            html = render(visit, "error", title=tr("Page not found"), text=_NOT_FOUND)
        else:
            html = render(visit, "error", title=tr("This page cannot be shown"), text=text)
        reply = HTMLResponse(html.encode(errors="replace"), status)
    if seconds := getattr(error, "retry_after", None):
        reply.headers["Retry-After"] = str(seconds)
    return reply


def _is_owners(visit: Visit) -> bool:
    with suppress(UnavailableError):  # The page will say so.
        return bool(visit.device) and club.is_owners(visit.site.store.database, visit.device)
    return False


def _links(visit: Visit, *, is_owner: bool = False) -> list[dict[str, object]]:
    if visit.site.door.shuts_out(visit.device):
        return []
    registry, root = visit.site.registry, visit.root
    here = f"{root}{visit.path.rstrip('/')}/"
    own = {
        tr("Home"): "/",
        **({tr("Learn"): "/learn"} if registry.lessons() else {}),
        **({tr("Puzzles"): "/puzzles"} if registry.puzzles() else {}),
        tr("Lobby"): "/lobby",
        tr("Editor"): "/editor",
        tr("Rulebook"): "/rules",
        **({tr("Club"): "/club"} if is_owner else {}),
    }
    links: list[dict[str, object]] = [
        {"name": name, "url": root + path, "current": here == f"{root}{path.rstrip('/')}/"}
        for name, path in own.items()
    ]
    for url, (name, description) in added_pages(visit).items():
        link = {"name": name, "url": url, "description": description}
        is_game = url in (root + quote(each.home) for each in visit.site.screens.values())
        links.append({**link, "current": here.startswith(unquote(url)), "is_game": is_game})
    return links
