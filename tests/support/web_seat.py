"""A client of the page's API."""

import time

from werkzeug.http import parse_cookie

from creator_store import sign_in
from web_client import WebClient


class Seat:
    """A visitor who creates or visits a match, and acts on the latest revision that they saw."""

    def __init__(self, app, *, visiting=None, **choices):
        self.client = WebClient(app)
        if visiting:
            self.url = f"/api/v1/matches/{visiting}"
            self.look()
            return
        created = self.client.post("/api/v1/matches", json=choices)
        assert created.status_code == 201
        self.match = created.json
        self.url = f"/api/v1/matches/{self.match['id']}"

    def look(self):
        self.match = self.client.get(self.url).json
        return self.match

    def attempt(self, action, **details):
        body = {"revision": self.match["revision"], **details}
        return self.client.post(f"{self.url}/{action}", json=body)

    def act(self, action, **details):
        reply = self.attempt(action, **details)
        assert reply.status_code == 200, reply.json
        self.match = reply.json
        return self.match

    def refusal(self, action, **details):
        reply = self.attempt(action, **details)
        assert self.client.get(self.url).json == self.match == reply.json.get("match", self.match)
        return reply.status_code, reply.json["code"]


class Visitor:
    """A browser's cookies, for any route. With a `name`, they take it. A bot has a `token`."""

    def __init__(self, app, name=None, token=None):
        self.client, self.token = WebClient(app), token
        self.client.token = token
        if name:
            self.post("profile", name=name)

    @property
    def cookies(self):
        """The Cookie header that it would send."""
        return self.client.get("/health").request.headers.get("Cookie", "")

    def copy(self, app=None):
        """Another browser with a copy of its cookies; or this one, at another server."""
        other = Visitor(app or self.client.app)
        for name, value in parse_cookie(self.cookies).items():
            other.client.set_cookie(name, value)
        return other

    def get(self, path):
        reply = self.client.get(f"/api/v1/{path}")
        assert reply.status_code == 200, reply.json
        return reply.json

    def post(self, path, /, **body):
        reply = self.client.post(f"/api/v1/{path}", json=body)
        assert reply.status_code in (200, 201), reply.json
        return reply.json

    def refusal(self, path, /, **body):
        reply = self.client.post(f"/api/v1/{path}", json=body)
        return reply.status_code, reply.json.get("code")

    def act(self, match, action, **details):
        return self.post(f"matches/{match['id']}/{action}", revision=match["revision"], **details)

    def move(self, match):
        """Roll, and make the first move that there is."""
        match = self.act(match, "roll")
        origin, destinations = next(iter(match["destinations"].items()))
        return self.act(match, "move", move=f"{origin}-{destinations[0]}")


def owner_of(app):
    """A new browser of the player at this computer."""
    code = sign_in.new_owners_link(app.site.store.database, time.time())
    (owner := Visitor(app)).post("profile/sign-in", code=code)
    return owner


def bot_of(maker, name):
    """A new bot of a visitor's."""
    return Visitor(maker.client.app, token=maker.post("profile/bots", name=name)["token"])
