"""A small game with chance and a secret, which leaves to the host all that it can."""

from typing import ClassVar, NamedTuple, TypedDict

import attrs

import creator_core as cc

SEATS = "north", "south"
GOAL = 12


class Dice(NamedTuple):
    charm: int
    """A number that only North knows."""
    points: list[int]
    mover: int


class Throw(TypedDict):
    at_least: int


class RaceView(TypedDict):
    points: list[int]
    charm: int | None


class Race(cc.Game[Dice]):
    """Throw a die in turn, up to twelve. A throw below `at_least` is refused."""

    actions: ClassVar = {"throw": Throw}
    view_type = RaceView
    has_clocks = has_ratings = has_rematches = True

    def start(self, settings):
        return Dice(0, [0, 0], 0), ["south"]

    def deal(self, match):
        match.state = match.state._replace(charm=match.chance.randrange(10**9))

    def seats(self, state):
        is_on = not self.outcome(state)
        return [cc.Seat(name, None, is_on and at == state.mover) for at, name in enumerate(SEATS)]

    def outcome(self, state):
        winners = (name for name, points in zip(SEATS, state.points, strict=True) if points >= GOAL)
        return next((f"{name.title()} wins" for name in winners), None)

    def act(self, match, player, action, details):
        charm, points, mover = match.state
        if SEATS[mover] not in match.seats_of(player):
            raise cc.OutOfTurnError("it is your opponent's turn")
        points[mover] += (thrown := match.chance.randint(1, 6))
        if thrown < details["at_least"]:
            raise cc.IllegalMoveError(f"you threw {thrown}")
        match.state = Dice(charm, points, 1 - mover)

    def view(self, match, player):
        knows = "north" in match.seats_of(player)
        return {"points": match.state.points, "charm": match.state.charm if knows else None}

    def time_out(self, match, seat):
        match.concede(seat, on_time=True)

    def scores(self, state):
        return {name: float(state.points[at] >= GOAL) for at, name in enumerate(SEATS)}

    def rematch(self, state):
        return Dice(0, [0, 0], 0), dict(zip(SEATS, reversed(SEATS), strict=True))

    def snapshot(self, state):
        return {"version": 1, **state._asdict()}

    def resume(self, snapshot, turns):
        return Dice(snapshot["charm"], list(snapshot["points"]), snapshot["mover"])


def with_game(registry, create, id="race"):
    """A registry that has one more game, from the plugin `toys`."""
    games = registry.games.including({id: cc.GameSpec(id, id.title(), create)}, "toys")
    return attrs.evolve(registry, games=games)
