"""A player's bots, and their tokens."""

from http import HTTPStatus
from typing import TypedDict

from creator_core import tr
from creator_core.store import clean_name
from creator_frontend_web.people.leaving import delete_player
from creator_frontend_web.people.reserved import allowed_name
from creator_frontend_web.serving.bodies import Typed
from creator_frontend_web.serving.errors import ForbiddenError, NoPlayerError
from creator_frontend_web.serving.routes import Routes
from creator_frontend_web.serving.visit import Visit
from creator_store import accounts, bots
from creator_store.accounts import Standing

routes = Routes()


class BotName(TypedDict):
    """A bot's name is a player's like any other."""

    name: Typed


class BotToken(BotName):
    """The `token` is for `Authorization: Bearer`. It is given once: only its hash is kept."""

    token: str


class OwnBot(Standing):
    """It is `online` while it watches its inbox, and `revoked` while it has no token."""

    online: bool
    revoked: bool


class OwnBots(TypedDict):
    """In the order of their names."""

    bots: list[OwnBot]


@routes.get("/profile/bots")
def listing(visit: Visit) -> OwnBots:
    """Those that you have made."""
    database, online = visit.site.store.database, visit.site.presence.bots()
    made = bots.made_by(database, visit.client().player or "")
    revoked = (ids := {each.id for each in made}) - bots.with_tokens(database, ids)
    return {
        "bots": [
            {**each.standing, "online": each.id in online - revoked, "revoked": each.id in revoked}
            for each in made
        ]
    }


@routes.post("/profile/bots", HTTPStatus.CREATED)
def make(visit: Visit, body: BotName) -> BotToken:
    """Makes a bot of yours. A named player can have ten."""
    store, maker = visit.site.store, visit.client().player
    if not maker or (maker != store.owner() and not accounts.of(store.database, maker)):
        raise ForbiddenError(tr("Choose a name before you make a bot."))
    name = allowed_name(visit.site.host, body["name"])
    return {"name": name, "token": bots.make(store.database, maker, name, store.room)}


@routes.post("/profile/bots/token")
def replace_token(visit: Visit, body: BotName) -> BotToken:
    """Gives a bot a new token, and revokes the one before."""
    store, bot = visit.site.store, managed_bot(visit, body["name"])
    token = bots.new_token(store.database, bot.id, store.room)
    visit.site.notice_sign_outs()
    return {"name": bot.name, "token": token}


@routes.post("/profile/bots/revoke")
def revoke(visit: Visit, body: BotName) -> OwnBots:
    """Revokes a bot's token. It keeps its rating and its matches."""
    bots.revoke(visit.site.store.database, managed_bot(visit, body["name"]).id)
    visit.site.notice_sign_outs()
    return listing(visit)


@routes.post("/profile/bots/delete")
def delete(visit: Visit, body: BotName) -> OwnBots:
    """Deletes a bot with its rating, and gives up its unfinished matches."""
    delete_player(visit.site.host, visit.site.store, managed_bot(visit, body["name"]).id)
    visit.site.notice_sign_outs()
    return listing(visit)


def managed_bot(visit: Visit, name: str) -> accounts.Account:
    """The bot of a name, for its maker or the server's owner."""
    store, asker = visit.site.store, visit.client().player
    if not ((bot := accounts.named(store.database, name)) and bot.maker):
        raise NoPlayerError(tr("There is no bot called {name}.", name=clean_name(name)))
    if asker not in (bot.maker, store.owner()):
        raise ForbiddenError(tr("Only a bot's maker, or this server's owner, may do that."))
    return bot
