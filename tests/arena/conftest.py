import json

import pytest

from creator_core._cli.main import main

BOTS = """
import os, random, sys, time

class Wanderer:
    def choose(self, turn):
        return turn.rng.choice(turn.moves)

def failing(action):
    class Failing(Wanderer):
        def choose(self, turn):
            return action() if len(turn.history) >= 4 else super().choose(turn)
    return Failing

def spin(*_):
    while True:
        pass

class Chatty:
    def choose(self, turn):
        print("chatter")
        os.write(1, b"chatter")
        random.seed(1)
        return turn.moves[0]

class Gambler:
    def choose(self, turn):
        return random.choice(turn.moves)

class Diarist(Wanderer):
    def choose(self, turn):
        turn.memory["moves"] = turn.memory.get("moves", 0) + 1
        return super().choose(turn)

    def finish(self, ending):
        print(f"diary {ending.memory['moves']} {ending.outcome}")

class Lingerer(Wanderer):
    finish = spin

class Crumbling(cc.Variant):
    id = "crumbling"

    def apply(self, position, move):
        raise RuntimeError("no rules")

BOTS = {
    "raises": failing(lambda: 1 / 0),
    "illegal": failing(lambda: cc.Move.parse("a1-b4")),
    "nothing": failing(lambda: None),
    "exits": failing(lambda: sys.exit(3)),
    "dies": failing(lambda: os._exit(4)),
    "spins": failing(spin),
    "late": failing(lambda: time.sleep(0.51) or cc.Move.parse("a1-b4")),
    "stillborn": lambda: 1 / 0,
    "wanderer": Wanderer,
    "chatty": Chatty,
    "gambler": Gambler,
    "diarist": Diarist,
    "lingerer": Lingerer,
}

@cc.hookimpl
def creator_agents():
    return [cc.AgentSpec(id, id, create) for id, create in BOTS.items()]

@cc.hookimpl
def creator_variants():
    return [Crumbling()]
"""


@pytest.fixture
def bots(install_plugin):
    install_plugin("bots", BOTS)


@pytest.fixture
def arena(capfd):
    """Run `creator arena`, and give its JSON."""

    def run(line, *more):
        capfd.readouterr()
        status = main(["arena", *line.split(), *map(str, more), "--json"])
        output = capfd.readouterr()
        assert status == 0, output.err
        return json.loads(output.out, parse_constant=pytest.fail)

    return run


@pytest.fixture
def records():
    """The games kept in a run's folder, without their move times."""

    def read(folder):
        games = [json.loads(path.read_bytes()) for path in sorted(folder.glob("games/*.json"))]
        for game in games:
            del game["arena"]["move_times"]
        return games

    return read
