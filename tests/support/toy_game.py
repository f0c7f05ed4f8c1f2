"""The source of a plugin with a third game."""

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
