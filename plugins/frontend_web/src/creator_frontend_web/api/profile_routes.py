"""The page's API: the visitor's name, their devices and their data."""

import time
from typing import TypedDict

import sqlalchemy as sa
from flask import Blueprint, request

from creator_frontend_web.answers import Answer
from creator_frontend_web.api.news import News
from creator_frontend_web.api.player_change import change_player
from creator_frontend_web.api.takeout import takeout
from creator_frontend_web.bodies import fields
from creator_frontend_web.errors import (
    ForbiddenError,
    InvalidError,
    LastDeviceError,
    OtherPlayerError,
)
from creator_frontend_web.later import Later
from creator_frontend_web.people.browsers import Browser, Done, Ticket
from creator_frontend_web.people.leaving import delete_player
from creator_frontend_web.player_tags import require_expected
from creator_frontend_web.rate_limit import RateLimit
from creator_frontend_web.site import Site
from creator_store import accounts, codes, devices, handover
from creator_store.backend import Change
from creator_store.errors import RefusedError
from creator_store.names import checked_name, key_of
from creator_store.schema import matches

LINK_SECONDS = 600
_WRONG_CODES_A_MINUTE = 10
_NEEDS_A_NAME = "That needs a name. Choose one, or sign in."


class _Name(TypedDict):
    name: str


class _Naming(_Name, total=False):
    merge: bool


class _Code(TypedDict):
    code: str


class _SignIn(_Code, total=False):
    merge: bool


class _SignOut(TypedDict, total=False):
    others: bool
    unless_last: bool


def profile_routes(site: Site, news: News) -> Blueprint:
    """Return the routes, bound to this site."""
    routes, database = Blueprint("profile", __name__), site.store.database
    guesses = RateLimit(_WRONG_CODES_A_MINUTE)

    def profile(player: str | None, recovery_code: str = "") -> Answer:
        if (account := accounts.of(database, player)) is None:
            return Answer.json({"name": None})
        with database.reading() as connection:
            signed_in = devices.signed_in(connection, account.id)
        code = {"recovery_code": recovery_code} if recovery_code else {}
        return Answer.json({**account.standing, "devices": signed_in, **code})

    def signed_in() -> accounts.Account:
        if account := accounts.of(database, site.client().player):
            return account
        raise ForbiddenError(_NEEDS_A_NAME)

    def wrong_code() -> ForbiddenError:
        guesses.check()
        return ForbiddenError(
            "That code is wrong. A link works once, and for ten minutes; "
            "a recovery code until a new one is made."
        )

    @routes.get("/profile")
    def show() -> Answer:
        return profile(site.client().player)

    @routes.post("/profile")
    def choose_name() -> Answer:
        body = site.body()

        def name() -> str:
            return checked_name(fields(body, _Name)["name"])

        def decide(browser: Browser, ticket: Ticket) -> str:
            if browser.is_named(browser.player):
                raise OtherPlayerError
            is_theirs = browser.player and fields(body, _Naming).get("merge", True)
            player, code = browser.player if is_theirs else ticket.newcomer, ticket.recovery_code
            accounts.create(browser.connection, player, name(), code, site.store.room)
            return player

        def undo(connection: sa.Connection, done: Done) -> None:
            accounts.drop_name(connection, done.player)

        if "key" not in body and (account := accounts.of(database, site.client().player)):
            accounts.rename(database, account.id, name())
            return profile(account.id)
        return profile(*change_player(site, body, decide, undo))

    @routes.post("/profile/link")
    def make_link() -> Answer:
        code = codes.new_code()
        accounts.set_link(database, signed_in().id, code, time.time() + LINK_SECONDS)
        return Answer.json({"code": code, "seconds": LINK_SECONDS})

    @routes.post("/profile/recovery")
    def make_recovery_code() -> Answer:
        accounts.set_recovery(database, player := signed_in().id, code := codes.new_code())
        return profile(player, recovery_code=code)

    @routes.post("/profile/preview")
    def preview() -> Answer:
        code, player = fields(site.body(), _Code)["code"], site.client().player
        guesses.peek()
        current = accounts.of(database, player)
        with database.reading() as connection:
            account = accounts.opened_by(connection, code, time.time())
            held = handover.holdings(connection, player) if player and not current else {}
        if account is None:
            raise wrong_code()
        mergeable = held if any(held.values()) else None
        return Answer.json(
            {"name": account.name, "current": current and current.name, "mergeable": mergeable}
        )

    @routes.post("/profile/sign-in")
    def sign_in() -> Answer:
        body, revisions = site.body(), dict[str, int]()

        def decide(browser: Browser, ticket: Ticket) -> str:
            asked, connection = fields(body, _SignIn), browser.connection
            guesses.peek()
            account = accounts.opened_by(connection, asked["code"], time.time())
            if account is None:
                raise wrong_code()
            accounts.spend_link(connection, asked["code"], ticket.digest)
            if asked.get("merge") and browser.player:
                if browser.is_named(browser.player):
                    raise InvalidError("Two players who have names are never merged.")
                revisions.update(handover.merge(connection, browser.player, account.id))
            for match_id, revision in revisions.items():  # One by one: a notification is small.
                database.backend.publish(connection, [Change(matches.name, match_id, revision)])
            return account.id

        def undo(connection: sa.Connection, done: Done) -> None:
            accounts.unspend_link(connection, done.player, done.ticket.digest)

        changed = change_player(site, body, decide, undo)
        news.announce(revisions)
        return profile(*changed)

    @routes.post("/profile/sign-out")
    def sign_out() -> Answer:
        asked = fields(body := site.body(), _SignOut)

        def decide(browser: Browser, ticket: Ticket) -> str:
            connection, player = browser.connection, browser.player
            if not browser.is_named(player):
                raise ForbiddenError(_NEEDS_A_NAME)
            accounts.cancel_link(connection, player)
            if asked.get("others"):
                devices.sign_out(connection, player)
                return player
            if asked.get("unless_last") and not devices.has_another(
                connection, player, browser.device
            ):
                raise LastDeviceError("This is the last device on which you are signed in.")
            return ticket.newcomer

        return profile(*change_player(site, body, decide))

    @routes.get("/profile/work")
    def show_work() -> Answer:
        site.client()
        with database.reading() as connection:
            browser = Browser(connection, site.cookie(request.environ))
            players = {"own": browser.player or None, "waiting": browser.waiting()}
            return Answer.json(
                {key: id and handover.holdings(connection, id) for key, id in players.items()}
            )

    @routes.post("/profile/return")
    def return_to_waiting() -> Answer:
        def decide(browser: Browser, _: Ticket) -> str:
            if browser.is_named(browser.player):
                raise RefusedError("Sign out first.")
            if player := browser.waiting():
                return player
            raise RefusedError("Nothing waits in this browser.")

        return profile(*change_player(site, site.body(), decide, undo=lambda *_: None))

    @routes.get("/profile/data")
    def download() -> Later:
        return takeout(site, site.client())

    @routes.post("/profile/delete")
    def delete() -> Answer:
        body, cookie = site.body(), site.cookie(request.environ)
        account = accounts.of(database, cookie and devices.player_of(database, cookie.device))
        if account and "lost" not in body:
            require_expected(request.environ, account.id)
            if key_of(fields(body, _Name)["name"]) != key_of(account.name):
                raise InvalidError("To delete everything, type your name.")
            delete_player(site.host, site.store, account.id)

        def decide(_: Browser, ticket: Ticket) -> str:
            if not account:
                raise ForbiddenError(_NEEDS_A_NAME)
            return ticket.newcomer

        return profile(*change_player(site, body, decide, checked=bool(account)))

    return routes
