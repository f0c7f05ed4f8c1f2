import pytest

import creator_core as cc
from creator_core.store import LazyTurns
from creator_core.workers import Reply
from setups import PAIR, play_randomly
from waiting import ticket

AGENTS = """
import os, sys

def agent(choose):
    return type("Agent", (), {"choose": lambda self, turn: choose(turn)})

def loop(turn):
    while True:
        pass

def chatter(turn):
    print("thinking")
    os.write(1, b"hard")
    return turn.moves[0]

def hoard(turn):
    turn.memory["moves"] = {turn.moves[0]}
    return turn.moves[0]

def burrow(turn):
    for _ in range(100_000):
        turn.memory["deep"] = [turn.memory.get("deep")]
    return turn.moves[0]

def recite(turn):
    turn.memory["last"] = str(turn.history[-3:][0])
    turn.memory["sum"] = sum(played.roll for played in turn.history)
    return turn.moves[0]

class Counter:
    def choose(self, turn):
        turn.memory["turns"] = turn.memory.get("turns", 0) + 1
        return turn.rng.choice(turn.moves)

    def finish(self, ending):
        ending.memory["won"] = ending.outcome.winner is ending.team

@cc.hookimpl
def creator_agents():
    ways = {
        "loop": loop,
        "chatter": chatter,
        "historian": recite,
        "hoard": hoard,
        "burrow": burrow,
        "raises": lambda turn: 1 / 0,
        "exits": lambda turn: sys.exit(3),
        "dies": lambda turn: os._exit(4),
        "cheats": lambda turn: cc.Move.parse("a1-a16"),
        "mumbles": lambda turn: "a2-a3",
    }
    yield cc.AgentSpec("counter", "Counter", Counter)
    for id, choose in ways.items():
        yield cc.AgentSpec(id, id, agent(choose))
"""


@pytest.fixture
def runner(install_plugin):
    install_plugin("odd", AGENTS)
    with cc.AgentRunner(workers=2) as runner:
        yield runner


@pytest.fixture
def table():
    table = cc.Table(PAIR, cc.Variant(), dice=cc.SeededDice(1), seed=1)
    table.roll()
    return table


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "reason"),
    [
        ("loop", "took longer than 1 s"),
        ("raises", "raised ZeroDivisionError"),
        ("exits", "exited with status 3"),
        ("dies", "exited with status 4"),
        ("cheats", "chose the illegal move a1-a16"),
        ("mumbles", "returned 'a2-a3', which is not a Move"),
        ("hoard", "put something in its memory that is not JSON"),
        ("burrow", "put something in its memory that is not JSON"),
    ],
)
def test_a_failing_agent_is_named_and_the_runner_goes_on(runner, table, agent, reason):
    with pytest.raises(cc.AgentError, match=f"^{agent} {reason}"):
        runner.choose(agent, table.turn(), timeout=1 if agent == "loop" else 60).result()
    assert runner.choose("chatter", table.turn()).result().move == table.turn().moves[0]


def test_a_worker_gets_the_same_rng_and_hands_the_memory_back(runner, table):
    reply = runner.choose("counter", table.turn(memory={"turns": 4})).result()
    turn = table.turn()
    assert reply == Reply(turn.rng.choice(turn.moves), {"turns": 5})
    table.resign(cc.Team.RED)
    ending = table.ending(cc.Team.BLUE, memory=reply.memory)
    assert runner.finish("counter", ending).result() == {"turns": 5, "won": True}


def test_a_hung_agent_leaves_room_for_others_and_closing_ends_it(runner, table):
    hung = [runner.choose("loop", table.turn(), timeout=600) for _ in range(3)]
    assert runner.choose("counter", table.turn()).result().move in table.turn().moves
    assert not any(future.done() for future in hung)
    runner.close()
    assert isinstance(hung[0].exception(), cc.AgentError)
    assert hung[2].cancelled()


def test_a_reason_is_one_short_line():
    assert cc.failure_reason(SystemExit()) == "exited with status 0"
    assert cc.failure_reason(cc.RecordError("Bad.")) == "raised RecordError: Bad."
    reason = cc.failure_reason(ValueError("far\ntoo " * 1000))
    assert reason.startswith("raised ValueError: far too far")
    assert len(reason) < 400


@pytest.mark.parametrize("memory", [None, [], {"x": float("nan")}])
def test_only_a_dict_of_json_is_a_memory(memory):
    with pytest.raises(cc.JobFailure, match="its memory"):
        cc.checked_memory(memory)


def test_a_worker_is_sent_only_the_turns_that_its_agent_reads(runner):
    match = play_randomly(cc.Match(PAIR, dice=cc.SeededDice(1)), 300)
    fetched = []

    def read(start, stop):
        fetched.append((start, stop))
        return match.history[start:stop]

    def turn():
        return cc.Turn(match.position, cc.Variant(), 1, cc.History(LazyTurns(300, read)))

    runner.choose("counter", turn()).result()
    assert fetched == []
    memory = runner.choose("historian", turn()).result().memory
    assert fetched[0] == (297, 300)
    assert memory == {"last": str(match.history[-3]), "sum": sum(t.roll for t in match.history)}


def test_a_history_that_cannot_be_read_fails_with_its_own_error(runner, table):
    def read(start, stop):
        raise cc.StaleError

    lost = cc.Turn(table.position, cc.Variant(), 1, cc.History(LazyTurns(9, read)))
    assert isinstance(runner.choose("historian", lost).exception(), cc.StaleError)
    assert runner.choose("counter", table.turn()).result().memory == {"turns": 1}


def test_addresses_take_turns_and_so_do_their_visitors(install_plugin, table):
    install_plugin("odd", AGENTS)
    names = "A1", "A1", "A1", "A2", "B1", "B1"
    with cc.AgentRunner(1) as runner:
        blocker = runner.choose("loop", table.turn(), timeout=600)
        jobs = [runner.on_behalf_of(name[0], name).submit("job", ticket) for name in names]
        runner.abandon(blocker)
        order = [
            name for _, name in sorted(zip((job.result() for job in jobs), names, strict=True))
        ]
    assert order == ["A1", "B1", "A2", "B1", "A1", "A1"]


def test_workers_start_where_python_is_embedded(runner, table, monkeypatch):
    monkeypatch.setattr("sys.executable", "/usr/bin/uwsgi")
    assert runner.choose("counter", table.turn()).result().memory == {"turns": 1}


SLOW_START = """
import argparse, time
argparse.ArgumentParser().parse_args()
time.sleep(0.6)

class Player:
    def __init__(self):
        time.sleep(0.6)

    def choose(self, turn):
        time.sleep(turn.memory["think"])
        return turn.moves[0]
"""


@pytest.mark.slow
def test_a_slow_start_is_not_charged_to_the_move_nor_added_to_it(table, tmp_path):
    (bot := tmp_path / "bot.py").write_text(SLOW_START)
    with cc.AgentRunner(1, admitted=[str(bot)]) as runner:
        quick, slow = (table.turn(memory={"think": seconds}) for seconds in (0, 30))
        assert runner.choose(str(bot), quick, timeout=0.5).result().move == quick.moves[0]
        with pytest.raises(cc.AgentError, match=r"took longer than 0\.5 s and"):
            runner.choose(str(bot), slow, timeout=0.5).result()
