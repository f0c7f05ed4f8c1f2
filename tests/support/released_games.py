"""Two plugins as the manual of 7fd28fc had them. They must load and play as they are."""

NIM = '''
from typing import TypedDict

import creator_core as cc


class Take(TypedDict):
    count: int


class Nim(cc.Game):
    """Take one or two of five sticks. The state is the sticks left, and who is to take."""

    actions = {"take": Take}

    def start(self, settings):
        return [5, "first"], ["second"]

    def seats(self, state):
        return [
            cc.Seat(name, None, state[0] > 0 and name == state[1]) for name in ("first", "second")
        ]

    def outcome(self, state):
        return None if state[0] else f"The {state[1]} player loses"

    def act(self, match, player, action, details):
        sticks, taker = match.state
        if taker not in match.seats_of(player):
            raise cc.OutOfTurnError("it is your opponent's turn")
        if not 1 <= details["count"] <= min(2, sticks):
            raise cc.IllegalMoveError("take one stick or two")
        match.state = [sticks - details["count"], "second" if taker == "first" else "first"]

    def view(self, match, player):
        return {"id": match.id, "revision": match.revision, "sticks": match.state[0]}

    def snapshot(self, state):
        return {"version": 1, "state": state}

    def resume(self, snapshot, turns):
        return snapshot["state"]


@cc.hookimpl
def creator_games():
    return [cc.GameSpec("nim", "Nim", Nim)]
'''

# Three seats bid in secret, twice. It has no dice, no board and no teams.
AUCTION = """
from concurrent.futures import Future
from typing import NamedTuple, TypedDict

NAMES = "first", "second", "third"
ANSWERS = []

class Round(NamedTuple):
    bids: dict

    def to_json(self):
        return self.bids

class State(NamedTuple):
    kinds: list
    bids: dict
    rounds: cc.History

class Bid(TypedDict):
    amount: int

class Auction(cc.Game):
    actions = {"bid": Bid}
    simultaneous = True

    def start(self, settings):
        kinds = settings["seats"]
        return State(kinds, {}, cc.History()), [n for n, k in zip(NAMES, kinds) if k == "link"]

    def seats(self, state):
        owes = [name not in state.bids and not self.outcome(state) for name in NAMES]
        agents = ["robot" if kind == "robot" else None for kind in state.kinds]
        return list(map(cc.Seat, NAMES, agents, owes))

    def outcome(self, state):
        return "Sold" if len(state.rounds) == 2 else None

    def act(self, match, player, action, details):
        if details["amount"] < 0:
            raise cc.IllegalMoveError("a bid is not negative")
        self.bid(match, match.seats_of(player)[0], details["amount"])

    def bid(self, match, seat, amount):
        state = match.state._replace(bids={**match.state.bids, seat: amount})
        if len(state.bids) == 3:
            state = State(state.kinds, {}, state.rounds.extended(Round(state.bids)))
        match.state = state

    def view(self, match, player):
        return {seat: match.state.bids.get(seat) for seat in match.seats_of(player)}

    def rematch(self, state):
        return State(state.kinds, {}, cc.History()), dict(zip(NAMES, NAMES))

    def snapshot(self, state):
        return {"version": 1, "kinds": state.kinds, "bids": state.bids}

    def turns(self, state):
        return state.rounds

    def read_turn(self, snapshot, data):
        return Round(data)

    def resume(self, snapshot, turns):
        return State(snapshot["kinds"], snapshot["bids"], cc.History(turns))

    def ask(self, runner, state, seat, memory):
        ANSWERS.append((Future(), memory))
        return ANSWERS[-1][0]

    def play(self, match, seat, answer):
        self.bid(match, seat.name, answer)
        return {"bid": answer}

    def remembers(self, agent_id):
        return True

    tell = ask

@cc.hookimpl
def creator_games():
    return [cc.GameSpec("auction", "Auction", Auction)]
"""
