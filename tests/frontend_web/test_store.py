import random
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import sqlalchemy as sa
from creator_frontend_web.store import StoredMatch, StoredMemory

import creator_core as cc
from creator_frontend_web.errors import BusyError, FullError, StaleError, TooManyError
from creator_frontend_web.limits import Limits
from creator_frontend_web.sql import schema, waiting
from creator_frontend_web.sql.database import DatabaseError, UnavailableError
from creator_frontend_web.sql.store import SqlStore

DAY = 24 * 3600


class Clock:
    now = 1.8e9

    def __call__(self):
        self.now += 1
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def open_store(database_url, clock):
    stores = []

    def connect(**limits):
        stores.append(SqlStore(database_url, Limits(**limits), clock))
        return stores[-1]

    yield connect
    for store in stores:
        store.database.close()


def play(table, turns, seed=0):
    rng, goal = random.Random(seed), len(table.history) + turns
    while len(table.history) < goal:
        if table.pending_roll or (table.roll() and table.pending_roll):
            table.play(rng.choice(table.turn().moves))
    return table


@pytest.fixture
def stored(registry):
    def make(id, turns=0, **changes):
        setup = registry.formations["letter_A"], cc.Variant(), cc.Player(), cc.Player()
        table = play(cc.Table(*setup, dice=cc.SeededDice(1)), turns)
        match = StoredMatch(id, 0, table.snapshot(), table.history, False, {}, "ann", {})
        return replace(match, **changes)

    return make


@pytest.fixture
def advance(registry):
    def change(store, id, *, undo=0, turns=0):
        match = store.get(id)
        table = cc.Table.resume(match.snapshot, match.turns, registry.variants, cc.SeededDice(2))
        for _ in range(undo):
            table.undo()
        play(table, turns, seed=7)
        following = replace(
            match, revision=match.revision + 1, snapshot=table.snapshot(), turns=table.history
        )
        assert store.swap(following, expected_revision=match.revision)
        return table.history

    return change


def kept(store, ids):
    return "".join(id for id in ids if store.get(id))


def count(store, table):
    with store.database.reading() as connection:
        return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()


def test_a_match_comes_back_whole_from_another_connection(open_store, stored, clock):
    match = stored("a", 40, owners={"RED": "bob"}, notes={"odd": "é\0\ud800"})
    open_store().add(match)
    found = open_store().get("a")
    assert clock.now - 5 < found.updated < clock.now
    for index in (-1, -3, 0, slice(5, 39), slice(None, None, -2), slice(38, 99)):
        assert open_store().get("a").turns[index] == match.turns[index]
    assert replace(found, updated=0.0) == match


def test_of_twenty_swaps_from_two_stores_one_succeeds(open_store, stored):
    stores, ready, following = [open_store(), open_store()], threading.Barrier(20), stored("a", 1)
    stores[0].add(stored("a"))

    def swap(number):
        ready.wait(60)
        attempt = replace(following, revision=1, notes={"by": number})
        return stores[number % 2].swap(attempt, expected_revision=0)

    with ThreadPoolExecutor(20) as pool:
        results = list(pool.map(swap, range(20)))
    assert results.count(True) == count(stores[0], schema.turns) == 1
    assert stores[1].get("a").notes == {"by": results.index(True)}
    assert not stores[0].swap(stored("missing", revision=1), expected_revision=0)


def test_a_late_move_is_three_statements(open_store, stored, advance):
    store, statements = open_store(), []
    store.add(stored("a", 300))
    with store.database.reading() as connection:
        engine = connection.engine
    sa.event.listen(engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    advance(store, "a", turns=1)
    assert [text.split()[0] for text in statements] == ["SELECT", "UPDATE", "INSERT"]


@pytest.mark.parametrize("replayed", [0, 8])
def test_a_reader_never_sees_turns_from_after_an_undo(open_store, stored, advance, replayed):
    store, match = open_store(), stored("a", 10)
    store.add(match)
    reader = store.get("a")
    history = advance(store, "a", undo=5, turns=replayed)
    assert store.get("a").turns == history
    assert count(store, schema.turns) == 5 + replayed
    assert reader.turns[:5] == match.turns[:5]
    with pytest.raises(StaleError):
        reader.turns[:]


def test_matches_are_listed_by_seat_and_last_change(open_store, stored, advance):
    store = open_store()
    store.add(stored("a", owners={"BLUE": "ann", "RED": "ann"}))
    store.add(stored("b", owners={"BLUE": "bob"}))
    store.add(stored("c", owners={"BLUE": "bob"}))
    joined = stored("b", revision=1, owners={"BLUE": "bob", "RED": "ann"})
    store.swap(joined, expected_revision=0)
    assert [match.id for match in store.matches_of("ann", 9)] == ["b", "a"]
    advance(store, "a", turns=1)
    assert [match.id for match in store.matches_of("ann", 1)] == ["a"]


def test_a_visitor_at_the_limit_loses_only_their_oldest_finished_match(open_store, stored):
    store = open_store(max_matches_per_visitor=3)
    store.add(stored("x", visitor="bob", finished=True))
    for id in "abcd":
        store.add(stored(id, finished=id in "bc"))
    assert kept(store, "xabcd") == "xacd"
    store.add(stored("e"))
    with pytest.raises(TooManyError, match="limit of 3 unfinished"):
        store.add(stored("f"))
    store.add(stored("g"), replacing="a")
    assert kept(store, "xabcdefg") == "xdeg"


def test_a_full_store_gives_up_only_a_match_that_nobody_began(open_store, stored, clock):
    store = open_store(max_matches=2)
    store.add(stored("a", 1, finished=True))
    store.add(stored("b"))
    with pytest.raises(FullError, match="limit of 2"):
        store.add(stored("c"))
    clock.now += DAY
    store.add(stored("c"))
    assert kept(store, "abc") == "ac"


def test_an_idle_match_expires_with_its_turns(open_store, stored, advance, clock):
    store = open_store(max_idle_days=3)
    store.add(stored("a", 4, owners={"BLUE": "ann"}))
    store.add(stored("b"))
    clock.now += 2 * DAY
    advance(store, "b", turns=1)
    clock.now += 2 * DAY
    assert (kept(store, "ab"), store.matches_of("ann", 9)) == ("b", [])
    store.add(stored("c"))
    assert count(store, schema.turns) == 1


def test_memories_are_swapped_and_bounded(open_store):
    store = open_store(max_memories=2)

    def swap(visitor, expected):
        memory = StoredMemory(visitor, "x", expected + 1, {"n": expected + 1})
        return store.swap_memory(memory, expected_revision=expected)

    assert [swap("a", 0), swap("b", 0), swap("a", 1), swap("c", 0)] == [True] * 4
    assert [swap("a", 0), swap("a", 1), swap("b", 1)] == [False] * 3
    assert [open_store().get_memory(v, "x").memory for v in "abc"] == [{"n": 2}, {}, {"n": 1}]


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_write_ends_a_wait(open_store, stored, advance, monkeypatch, elsewhere):
    if not elsewhere:
        monkeypatch.setattr(waiting, "_LOOK_EVERY_SECONDS", 3600)
    store = open_store()
    store.add(stored("a"))
    assert not store.wait("a", 0, 0.01)
    assert store.wait("a", 5, 0)
    assert store.wait("missing", 0, 0)
    writer = open_store() if elsewhere else store
    with ThreadPoolExecutor(20) as pool:
        # More than there are connections, so none can be holding one.
        waits = [pool.submit(store.wait, "a", 0, 30) for _ in range(20)]
        with pytest.raises(TimeoutError):
            waits[-1].result(0.2)
        advance(writer, "a", turns=1)
        assert all(wait.result() for wait in waits)


def test_one_waiter_too_many_is_refused(open_store, stored, advance):
    store = open_store(max_waiting=1)
    store.add(stored("a"))
    outcomes = []

    def wait(_):
        try:
            outcomes.append(store.wait("a", 0, 30))
        except BusyError:
            outcomes.append("busy")
            advance(store, "a", turns=1)

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(wait, range(2)))
    assert outcomes == ["busy", True]


def test_a_failed_write_keeps_nothing_of_itself(open_store, stored, advance):
    store = open_store()
    store.add(stored("a"))
    with store.database.writing() as connection:
        schema.turns.drop(connection)
    with pytest.raises(UnavailableError, match="cannot write to its database"):
        advance(store, "a", turns=1)
    assert store.get("a").revision == 0


def test_migration_is_all_or_nothing_and_newer_schemas_are_refused(open_store, stored):
    store = open_store()
    store.add(stored("a", 3))

    def step(sql):
        return lambda connection: connection.exec_driver_sql(sql)

    steps = [*schema.MIGRATIONS, step("ALTER TABLE creator_matches ADD COLUMN title TEXT")]
    with pytest.raises(DatabaseError, match="nowhere"):
        schema.prepare(store.database, [*steps, step("DROP TABLE nowhere")])
    assert kept(open_store(), "a") == "a"
    for _ in range(2):
        schema.prepare(store.database, steps)
    with store.database.reading() as connection:
        rows = connection.exec_driver_sql("SELECT id, title FROM creator_matches").all()
    assert rows == [("a", None)]
    with pytest.raises(DatabaseError, match=f"has schema {len(steps) + 1}.*Upgrade"):
        open_store()


def test_several_processes_create_one_database_at_once(database_url, open_store):
    script = (
        "import sys; from creator_frontend_web.sql.store import SqlStore, StoredMemory\n"
        "import sqlalchemy.dialects.postgresql; print(flush=True); input()\n"
        "memory = StoredMemory('ann', 'x', 1)\n"
        "print(SqlStore(sys.argv[1]).swap_memory(memory, expected_revision=0))"
    )
    command, pipe = [sys.executable, "-c", script, database_url], subprocess.PIPE
    processes = [subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) for _ in range(4)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        print(file=process.stdin, flush=True)
    answers = [process.communicate(timeout=60)[0].strip() for process in processes]
    assert sorted(answers) == ["False", "False", "False", "True"]
    assert count(open_store(), schema.versions) == 1
