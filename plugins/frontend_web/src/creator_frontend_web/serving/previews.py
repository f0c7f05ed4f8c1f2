"""What a chat or a feed shows of a link: the values of a page's Open Graph tags."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import quote, urlencode

import creator_core as cc
from creator_core import tr
from creator_core.frontend import drawn_formation
from creator_core.store import StoredMatch
from creator_frontend_web.serving.visit import Visit


class Preview(NamedTuple):
    """`image` is a whole address, or empty."""

    title: str
    description: str
    image: str


def of_a_match(visit: Visit, stored: StoredMatch, picture: str) -> Preview | None:
    """As a watcher sees it. `picture` is that of its game's `GameScreens`."""
    with suppress(Exception):  # The page will say what is wrong.
        match = visit.site.host.resume(stored)
        summary, game = match.game.summary(match, ""), visit.site.registry.games[stored.game].name
        status = tr("You are invited to play.") if match.open_seats else summary["status"]
        image = picture and _in_the_api(visit, f"matches/{quote(stored.id)}/{picture}")
        return Preview(cc.joined([summary["title"], game], " · "), status, image)
    return None


def of_a_shape(visit: Visit, query: Mapping[str, str]) -> Preview | None:
    """The drawing `f`, or the installed `formation`, that an address has."""
    formation = visit.site.registry.formations.get(query.get("formation", ""))
    if text := query.get("f"):
        with suppress(cc.CreatorError):
            formation = drawn_formation(text)
    if formation is None:
        return None
    image = _in_the_api(visit, f"formations/picture.png?{urlencode({'text': formation})}")
    title = cc.joined([tr("Play {formation}", formation=formation.title), "CREATOR"], " · ")
    return Preview(title, tr("Race to stand on this shape first."), image)


def _in_the_api(visit: Visit, path: str) -> str:
    return f"{visit.scope['scheme']}://{visit.headers.get('host', '')}{visit.root}/api/v1/{path}"
