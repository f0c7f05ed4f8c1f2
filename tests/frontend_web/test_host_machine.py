"""Two hosts on one database, against a model: moves, offers, flags, outages and restarts."""

import collections
import random

import pytest
import sqlalchemy as sa

import creator_core as cc
from creator_core.frontend import as_shown
from creator_store import accounts
from creator_store.schema import results
from creator_store.store import SqlStore

CONTROL = cc.TimeControl(10, 1)
PLAYERS = "ann", "bob"


class Model:
    """What a match should be, worked out in the plainest way."""

    def __init__(self, match_id, rated, players=PLAYERS):
        self.id, self.rated, self.players = match_id, rated, players
        self.turns, self.left, self.moved = 0, [CONTROL.initial] * 2, set()
        self.offer, self.end, self.played = None, None, set()
        self.made = collections.Counter()

    @property
    def mover(self):
        return self.turns % 2

    def tick(self):
        if len(self.moved) == 2 and not self.end:
            self.left[self.mover] -= 1
            if not self.left[self.mover]:
                self.finish("time", 1 - self.mover)

    def play(self):
        earns = len(self.moved) == 2 and self.turns not in self.played
        self.left[self.mover] += CONTROL.increment * earns
        self.played.add(self.turns)
        self.moved.add(self.mover)
        standing = self.offer if self.offer == (self.mover, "draw") else None
        self.go_to(self.turns + 1)
        self.offer = standing

    def go_to(self, turns):
        self.turns, self.offer, self.made = turns, None, collections.Counter()

    def finish(self, reason, winner=None):
        self.end = reason, winner
        self.go_to(self.turns)

    def may_offer(self, side, kind):
        if self.offer == (side, kind) or self.made[side, kind] == 3:
            return False
        if kind == "takeback" and (self.rated or self.turns <= side):
            return False
        return bool(self.end) == (kind == "rematch")


class Machine:
    def __init__(self, registry, runner, url, seed):
        self.registry, self.runner, self.url = registry, runner, url
        self.rng, self.now, self.seen = random.Random(seed), 1e9, collections.Counter()
        self.hosts = [self.boot(), self.boot()]
        store = self.hosts[0].store
        with store.database.writing(alone=True) as connection:
            for player in PLAYERS:
                accounts.create(connection, player, player, player, store.room)
        self.scores = []
        self.begin()

    def boot(self):
        store, dice = SqlStore(self.url, clock=self.clock), cc.SeededDice(self.rng.random().hex())
        return cc.Host(self.registry, self.runner, store, clock=self.clock, dice=dice)

    def clock(self):
        return self.now

    @property
    def host(self):
        return self.rng.choice(self.hosts)

    def begin(self):
        rated, settings = self.rng.random() < 0.5, {"formation": "shape_LINE", "opponent": "link"}
        terms = cc.Terms(clock=CONTROL, rated=rated)
        self.model = Model(self.host.start("creator", settings, "ann", terms=terms).id, rated)
        self.host.act(self.model.id, "bob", "join")

    def act(self, side, action, is_allowed, **details):
        """One request reaches both hosts, as when its reply was lost. At most one takes it."""
        revision, taken = self.host.open(self.model.id).revision, 0
        for host in self.rng.sample(self.hosts, 2):
            try:
                host.act(
                    self.model.id, self.model.players[side], action, details, revision=revision
                )
                taken += 1
            except (cc.OutOfTurnError, cc.StaleError):
                pass
        assert taken == bool(is_allowed), action
        return is_allowed

    def move(self, side):
        model = self.model
        is_allowed = side == model.mover and not model.end
        if self.host.open(model.id).state.pending_roll is None:
            self.act(side, "roll", is_allowed)
        moves = self.host.open(model.id).state.view().moves or ["a1-a2"]
        if self.act(side, "move", is_allowed, move=str(self.rng.choice(moves))):
            model.play()

    def offer(self, side):
        model, kind = self.model, self.rng.choice(["draw", "takeback", "takeback", "rematch"])
        if kind != "takeback" and model.offer == (1 - side, kind):
            self.act(side, "offer", True, kind=kind)
            self.agreed()
        elif self.act(side, "offer", model.may_offer(side, kind), kind=kind):
            model.offer = side, kind
            model.made[side, kind] += 1

    def accept(self, side):
        if self.act(side, "accept", self.model.offer and self.model.offer[0] != side):
            self.agreed()

    def agreed(self):
        model = self.model
        asker, kind = model.offer
        self.seen[kind] += 1
        if kind == "draw":
            model.finish("agreement")
        elif kind == "takeback":
            model.go_to(model.turns - 1 - (model.mover == asker))
        else:
            self.model = Model(self.host.open(model.id).sequel, model.rated, model.players[::-1])

    def decline(self, side):
        if self.act(side, "decline", self.model.offer):
            self.model.offer = None

    def give_up(self, side):
        model = self.model
        if model.end:
            self.begin()
        elif self.act(side, "abort", model.turns < 2):
            model.finish("aborted")
        elif self.act(side, "resign", True):
            model.finish("resignation", 1 - side)

    def wait(self, _side):
        """Only one of the two need be alive."""
        for _ in range(self.rng.randrange(1, 6)):
            self.now += 1
            self.host.watch_clocks()
            self.model.tick()

    def outage(self, _side):
        self.now += self.rng.choice([3, 60, 86_400])
        self.restart(0)
        self.host.watch_clocks()

    def restart(self, side):
        self.hosts[side].store.database.close()
        self.hosts[side] = self.boot()

    def step(self):
        weights = {self.move: 12, self.offer: 6, self.accept: 5, self.decline: 1, self.wait: 6}
        weights |= {self.give_up: 0.7, self.outage: 1, self.restart: 1}
        [rule] = self.rng.choices(list(weights), list(weights.values()))
        model, was_over = self.model, self.model.end
        rule(self.rng.randrange(2))
        if model.end and not was_over:
            reason, winner = model.end
            self.seen[reason] += 1
            if model.rated and reason != "aborted":
                self.scores.append(0.5 if winner is None else model.players[winner] == "ann")
        self.check()

    def check(self):
        model, match = self.model, self.host.open(self.model.id)
        offer, outcome = cc.company_json(match, None)["offer"], as_shown(match).outcome
        teams = [*cc.Team]
        assert len(match.state.history) == model.turns
        assert [match.seconds_left[team] for team in teams] == model.left
        assert (offer and (teams.index(offer["by"]), offer["kind"])) == model.offer
        assert (
            outcome and (outcome.reason, outcome.winner and teams.index(outcome.winner))
        ) == model.end
        rows = sa.select(results.c.score).filter_by(player="ann").order_by(results.c.number)
        with self.host.store.database.reading() as connection:
            assert list(connection.execute(rows).scalars()) == self.scores
        assert accounts.of(self.host.store.database, "bob").games == len(self.scores)


@pytest.mark.parametrize(
    ("seed", "steps"), [(1, 500), pytest.param(2, 2000, marks=pytest.mark.slow)]
)
def test_two_hosts_agree_with_the_model(registry, runner, database_url, seed, steps):
    machine = Machine(registry, runner, database_url, seed)
    try:
        for _ in range(steps):
            machine.step()
    finally:
        for host in machine.hosts:
            host.store.database.close()
    assert {"time", "draw", "takeback", "rematch", "resignation", "aborted"} <= set(machine.seen)
