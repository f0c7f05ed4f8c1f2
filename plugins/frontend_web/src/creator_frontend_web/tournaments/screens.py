"""The page that lists tournaments, makes one, or shows one."""

from collections.abc import Mapping

from creator_frontend_web.matches.forms import form_of
from creator_frontend_web.matches.match_json import DEFAULT_GAME
from creator_frontend_web.serving.screens import screen
from creator_frontend_web.serving.visit import Visit
from creator_frontend_web.tournaments.seating import PEOPLE


def tournaments_page(visit: Visit, query: Mapping[str, str]) -> str:
    """With an `id` it is that tournament's."""
    if "id" in query:
        visit.client(admit=True)  # Now, so that its socket is this player's once they have a name.
        return screen(visit, "tournament")
    games = []
    for id, game in visit.site.host.games.items():
        if game.has_tournaments:
            asked = [
                it for it in form_of(game.settings).fields if it.name not in game.seating(PEOPLE)
            ]
            games.append({"spec": visit.site.registry.games[id], "game": game, "fields": asked})
    return screen(visit, "tournaments", games=games, first=DEFAULT_GAME)
