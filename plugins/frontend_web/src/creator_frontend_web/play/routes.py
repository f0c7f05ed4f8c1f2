"""A player's choices and progress, and what the computers remember of them."""

from typing import TypedDict

import attrs
import msgspec

import creator_core as cc
from creator_core.frontend import OpponentJson, opponent_json
from creator_frontend_web.gallery.replies import Rules, rules_json
from creator_frontend_web.play.catalogue import Named
from creator_frontend_web.play.opening import open_creator_match
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit

routes = Routes()


class Choosing(TypedDict, total=False):
    """Ids, as in the catalogue."""

    formation: str
    variant: str
    opponent: str
    player: str
    side: str
    clock: str


class Choices(TypedDict):
    """What was last chosen, or else what suits a newcomer."""

    formation: str
    variant: str
    opponent: str
    player: str
    side: str
    clock: str


class Switches(TypedDict, total=False):
    """The page's settings."""

    muted: bool
    chances_bar: bool


class Lesson(TypedDict):
    """An exercise of the course."""

    id: str
    name: str
    solved: bool


class Analyst(Named):
    """A source of hints, winning chances and reviews."""

    description: str


class Analysts(TypedDict):
    """The id of the `chosen` one, if any is installed. The `menu` is empty unless several are.

    The `notice` says that the one whom you chose has gone, until you choose again.
    """

    chosen: str | None
    menu: list[Analyst]
    notice: str


class AnalystId(TypedDict):
    """Of one that is installed."""

    id: str


class Player(TypedDict):
    """What is kept of a player's choices and lessons."""

    choices: Choices
    switches: Switches
    analyst: Analysts
    lessons: list[Lesson]


class Tiles(TypedDict):
    """By formation: its place in `rules`, and the strongest opponent `beaten` on it unaided."""

    rules: list[Rules]
    formations: dict[str, int]
    beaten: dict[str, OpponentJson]


class Remembered(TypedDict):
    """What an agent has noticed of you."""

    sentence: str
    empty: bool


class Uncounted(TypedDict):
    """The `text` says that a win does not count. While one would, a `warning` is for before help.

    Each is empty if there is nothing to say.
    """

    text: str
    warning: str


@routes.get("/player")
def player(visit: Visit) -> Player:
    """Your choices, switches, analyst and lessons."""
    store = visit.player()
    analyst = store.analyst()
    return {
        "choices": msgspec.convert(attrs.asdict(store.choices()), Choices),
        "switches": {
            "muted": store.switch("muted", False),
            "chances_bar": store.switch("chances_bar", False),
        },
        "analyst": {
            "chosen": analyst.chosen.id if analyst.chosen else None,
            "menu": [
                {"id": each.id, "name": each.name, "description": each.description}
                for each in analyst.menu
            ],
            "notice": analyst.notice,
        },
        "lessons": [
            {"id": lesson.id, "name": lesson.name, "solved": solved}
            for lesson, solved in store.lessons().items()
        ],
    }


@routes.post("/player/choices")
def choose(visit: Visit, body: Choosing) -> Player:
    """Keeps some choices."""
    store = visit.player(admit=True)
    store.remember(attrs.evolve(store.choices(), **body))
    return player(visit)


@routes.post("/player/switches")
def switch(visit: Visit, body: Switches) -> Player:
    """Keeps some switches."""
    store = visit.player(admit=True)
    for name, on in body.items():
        store.set_switch(name, bool(on))
    return player(visit)


@routes.post("/player/analyst")
def choose_analyst(visit: Visit, body: AnalystId) -> Player:
    """Keeps your choice of who gives hints, chances and reviews."""
    visit.player(admit=True).choose_analyst(body["id"])
    return player(visit)


@routes.get("/gallery")
def gallery(visit: Visit, query: Choosing) -> Tiles:
    """How each formation would play with your choices, or with these."""
    store = visit.player()
    tiles = store.tiles(attrs.evolve(store.choices(), **query))
    places: dict[cc.Rules, int] = {}
    by_id = {tile.formation.id: places.setdefault(tile.rules, len(places)) for tile in tiles}
    beaten = {tile.formation.id: opponent_json(tile.beaten) for tile in tiles if tile.beaten}
    return {"rules": list(map(rules_json, places)), "formations": by_id, "beaten": beaten}


@routes.get("/matches/{match_id}/uncounted")
def uncounted(visit: Visit, match_id: str) -> Uncounted:
    """Says so if help keeps your win from counting, or would."""
    store, match = visit.player(), open_creator_match(visit.site.host, match_id)
    return {"text": store.uncounted(match), "warning": store.help_warning(match)}


@routes.post("/matches/{match_id}/help/accept")
def accept_help(visit: Visit, match_id: str) -> Uncounted:
    """Agrees to the `warning` of `uncounted`: a win in your match no longer counts."""
    visit.player().accept_help(open_creator_match(visit.site.host, match_id))
    return uncounted(visit, match_id)


@routes.get("/memories/{agent_id:path}")
def memory(visit: Visit, agent_id: str) -> Remembered:
    """What an agent remembers of you."""
    agent, player = visit.site.registry.agents[agent_id], visit.client().player
    memory = visit.site.store.get_memory(player, agent.id).memory if player else {}
    return {"sentence": agent.recall(memory), "empty": not memory}


@routes.post("/memories/{agent_id:path}/reset")
def reset_memory(visit: Visit, agent_id: str) -> Remembered:
    """Makes it forget."""
    agent = visit.site.registry.agents[agent_id]
    if player := visit.client().player:
        visit.site.host.forget(player, agent.id)
    return memory(visit, agent_id)
