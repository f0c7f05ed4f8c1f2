"""The screens of any game: those in its folder, and plain ones for what it does not bring."""

import os
from urllib.parse import quote

import creator_core as cc
from creator_core.frontend import SharedKeys
from creator_frontend_web.matches.forms import form_of
from creator_frontend_web.serving.game_screens import ANY_MATCH, GameScreens, Template
from creator_frontend_web.serving.visit import Visit


def screens_of(host: cc.Host, game_id: str) -> GameScreens:
    """A `WebPageSpec` of the game's id answers at the same addresses, and comes first."""
    spec, home = host.registry.games[game_id], f"/pages/{game_id}/"

    def template(name: str, *enclosed: str) -> Template:
        is_brought = spec.folder and os.path.isfile(spec.folder / f"templates/{name}.html")  # noqa: PTH113
        return Template(f"games/{game_id}/{name}" if is_brought else f"plain-{name}", enclosed)

    values = {"spec": spec, "game": host.game(game_id), "form_of": form_of}
    values |= {"shared_keys": list(SharedKeys.__annotations__)}
    start, match = template("start", "/catalogue"), template("match", "/matches/{match_id}")
    return GameScreens(home, start, f"{home}games/", {"": match}, values)


def screen_of(visit: Visit, game_id: str, match_id: str) -> str:
    """The path at which a match is played."""
    screens = visit.site.screens.get(game_id)
    return f"{visit.root}{quote(screens.matches if screens else ANY_MATCH)}{match_id}"
