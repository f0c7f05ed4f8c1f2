"""A seeded walk through a tournament on two real servers, which are killed as they work."""

import collections
import http.client
import random
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from web_session import MATCHES, Visitor, serving

pytestmark = pytest.mark.slow

STEPS, KILLS, ROUNDS = 120, 3, 9
POINTS = {"BLUE": (1, 0), "RED": (0, 1), "draw": (0.5, 0.5), None: (0, 0)}


class Walk:
    def __init__(self, stack, url, system, rng):
        self.stack, self.url, self.system, self.rng = stack, url, system, rng
        self.servers, self.cookies = [self.serve(), self.serve()], {}
        self.threads = stack.enter_context(ThreadPoolExecutor())
        self.name("Org")
        terms = {"name": "Cup", "system": system, "rated": True}
        terms |= {"rounds": ROUNDS} if system == "swiss" else {}
        self.path = f"/api/v1/tournaments/{self.ask('Org', '/api/v1/tournaments', terms)[1]['id']}"
        self.entered, self.staying, self.shown, self.kills = {}, set(), None, 0
        for _ in range(4):
            self.arrive()

    def serve(self):
        return self.stack.enter_context(serving(CREATOR_DATABASE_URL=self.url))

    def ask(self, who, path, body=None, server=None):
        port = self.servers[self.rng.randrange(2) if server is None else server][1]
        visitor = Visitor(port, self.cookies.get(who, ""))
        try:
            reply = visitor.ask(path, body)
        except (OSError, http.client.HTTPException, ValueError):
            return 0, {}
        finally:
            visitor.link.close()
        self.cookies[who] = visitor.cookie
        return reply

    def name(self, name):
        assert self.ask(name, "/api/v1/profile", {"name": name})[0] in (200, 201)

    def arrive(self):
        if len(self.cookies) < 8:
            self.name(f"Pupil {len(self.cookies)}")
        name = self.rng.choice(sorted(set(self.cookies) - {"Org"} - self.staying) or ["Pupil 1"])
        if self.ask(name, f"{self.path}/join", {})[0] == 200:
            self.staying.add(name)

    def leave(self):
        name = self.rng.choice(sorted(self.staying))
        if len(self.staying) > 3 and self.ask(name, f"{self.path}/withdraw", {})[0] == 200:
            self.staying.remove(name)

    def together(self, *requests):
        """One request to each server; now and then the first is killed meanwhile."""
        sent = [self.threads.submit(self.ask, *it, server=at) for at, it in enumerate(requests)]
        if self.kills < KILLS and self.rng.random() < 0.08:
            time.sleep(self.rng.random() / 50)
            self.servers[0][0].kill()
            self.kills, self.servers[0] = self.kills + 1, self.serve()
        return [each.result()[0] for each in sent]

    def pair(self):
        before = self.shown["round"]
        statuses = self.together(*[("Org", f"{self.path}/next", {})] * 2)
        now = self.ask("Org", self.path)[1]
        assert statuses.count(200) <= now["round"] - before == (not self.shown["next_refusal"])
        new = [each for each in now["pairings"] if each["round"] > before]
        seated = [each[side] for each in new for side in ("blue", "red") if each[side]]
        assert len(seated) == len(set(seated))
        assert set(seated) <= self.staying
        assert self.system != "swiss" or not new or set(seated) == self.staying

    def resignation(self, pairing):
        path = f"{MATCHES}/{pairing['match']}"
        body = {"revision": self.ask("Org", path)[1]["revision"]}
        return pairing[self.rng.choice(["blue", "red"])], f"{path}/resign", body

    def play(self):
        """Both resign at once, or one does as the organiser enters a result."""
        if playing := [each for each in self.shown["pairings"] if each["playing"]]:
            pairing = self.rng.choice(playing)
            other = self.entry(pairing) if self.rng.random() < 0.3 else self.resignation(pairing)
            self.together(self.resignation(pairing), other)

    def entry(self, pairing, result="draw"):
        self.entered[pairing["id"]] = result
        return "Org", f"{self.path}/result", {"pairing": pairing["id"], "result": result}

    def correct(self):
        if games := [each for each in self.shown["pairings"] if each["red"]]:
            assert (
                self.ask(*self.entry(self.rng.choice(games), self.rng.choice(list(POINTS))))[0]
                == 200
            )

    def check(self):
        self.shown = self.ask("Org", self.path, server=0)[1]
        assert self.shown == self.ask("Org", self.path, server=1)[1]
        points, rated = collections.Counter(), collections.Counter()
        for each in self.shown["pairings"]:
            if not each["red"]:
                points[each["blue"]] += self.system == "swiss"
                continue
            match = self.ask("Org", f"{MATCHES}/{each['match']}")[1]
            played = match["outcome"] and not match["aborted"] and match["outcome"]["winner"]
            assert each["result"] == (self.entered.get(each["id"]) or played or None)
            assert each["playing"] == (not each["result"])
            pair = each["blue"], each["red"]
            points.update(dict(zip(pair, POINTS[each["result"]], strict=True)))
            rated.update(pair if played else ())
        assert all(it["points"] == points[it["name"]] for it in self.shown["standings"])
        return rated


@pytest.mark.parametrize(("system", "seed"), [("swiss", 1), ("round-robin", 2)])
def test_every_result_counts_once_whatever_races_or_is_killed(database_url, system, seed):
    with ExitStack() as stack:
        walk = Walk(stack, database_url, system, rng := random.Random(seed))
        steps = {walk.play: 10, walk.pair: 6, walk.correct: 1.5, walk.arrive: 1, walk.leave: 1}
        for step in rng.choices(list(steps), list(steps.values()), k=STEPS):
            walk.check()
            step()
        rated = walk.check()
        assert walk.kills
        assert walk.shown["round"] >= 3
        for name in walk.cookies:
            assert walk.ask(name, "/api/v1/profile")[1]["games"] == rated[name]
