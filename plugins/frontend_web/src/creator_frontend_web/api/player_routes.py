"""The page's API: the player's choices and gallery, and exercises."""

from typing import TypedDict

import attrs
from flask import Blueprint, request

import creator_core as cc
from creator_frontend_web.answers import Answer
from creator_frontend_web.api.attempts import Try, attempt_json
from creator_frontend_web.api.catalogue import opponent_json, rules_json
from creator_frontend_web.api.values import Json
from creator_frontend_web.bodies import arguments, fields
from creator_frontend_web.site import Site


class _Choices(TypedDict, total=False):
    formation: str
    variant: str
    opponent: str
    side: str
    clock: str


class _Switches(TypedDict, total=False):
    muted: bool
    chances_bar: bool


def player_routes(site: Site) -> Blueprint:
    """Return the routes, bound to this site."""
    routes, registry = Blueprint("player", __name__), site.registry

    @routes.get("/player")
    def player() -> Answer:
        return Answer.json(_player_json(site.player()))

    @routes.post("/player/choices")
    def choose() -> Answer:
        changes, store = fields(site.body(), _Choices), site.player(admit=True)
        store.remember(attrs.evolve(store.choices(), **changes))
        return Answer.json(_player_json(store))

    @routes.post("/player/switches")
    def switch() -> Answer:
        changes, store = fields(site.body(), _Switches), site.player(admit=True)
        for name, on in changes.items():
            store.set_switch(name, bool(on))
        return Answer.json(_player_json(store))

    @routes.get("/gallery")
    def gallery() -> Answer:
        store = site.player()
        tiles = store.tiles(attrs.evolve(store.choices(), **arguments(_Choices)))
        places: dict[cc.Rules, int] = {}
        by_id = {tile.formation.id: places.setdefault(tile.rules, len(places)) for tile in tiles}
        beaten = {tile.formation.id: opponent_json(tile.beaten) for tile in tiles if tile.beaten}
        rules = list(map(rules_json, places))
        return Answer.json({"rules": rules, "formations": by_id, "beaten": beaten})

    @routes.post("/exercises/<path:exercise_id>")
    def attempt(exercise_id: str) -> Answer:
        asked = fields(site.body(), Try)
        earlier = map(cc.Move.parse, asked.get("moves", ()))
        attempt = cc.Attempt(registry.exercises[exercise_id], registry.variants, earlier)
        verdict = shown = None
        if asked.get("reveal"):
            shown = site.player(admit=True).reveal(attempt)
        elif "move" in asked:
            verdict = site.player(admit=True).try_move(attempt, cc.Move.parse(asked["move"]))
        return Answer.json(attempt_json(attempt, verdict, shown))

    @routes.get("/puzzles")
    def puzzles() -> Answer:
        own = site.player().puzzles
        daily, following = own.of_the_day(), own.next(request.args.get("after", ""))
        today = {"id": daily.id, "result": own.result(daily)}
        return Answer.json({"daily": today, "next": following.id, "standing": own.standing()})

    return routes


def _player_json(store: cc.PlayerStore) -> Json:
    choices = attrs.asdict(store.choices())
    return {
        "choices": {name: choices[name] for name in _Choices.__annotations__},
        "switches": {name: store.switch(name, False) for name in _Switches.__annotations__},
        "lessons": [
            {"id": lesson.id, "name": lesson.name, "solved": solved}
            for lesson, solved in store.lessons().items()
        ],
    }
