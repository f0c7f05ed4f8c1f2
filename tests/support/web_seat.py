"""A client of the page's API."""


class Seat:
    """A visitor who creates or visits a match, and acts on the latest revision that they saw."""

    def __init__(self, app, *, visiting=None, **choices):
        self.client = app.test_client()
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
