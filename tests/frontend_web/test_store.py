import contextvars
import functools
import queue
import random
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa
from attrs import evolve

import creator_core as cc
from creator_core.store import StoredMatch, StoredMemory, StoredProfile
from creator_store import accounts, handover, migrations, owner, pruning, schema
from creator_store.clients import Client, asking
from creator_store.database import DatabaseError, UnavailableError
from creator_store.errors import FullError, TooManyError
from creator_store.limits import Limits
from creator_store.store import SqlStore
from creator_store.waiting import Waiter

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


def test_a_swap_keeps_all_of_the_matches_that_it_withdraws_or_nothing(open_store, stored):
    for store in open_store(), cc.LocalStore():
        for id in "abc":
            store.add(stored(id, lobby="open"))
        assert store.swap(stored("c", revision=1, lobby="open"))
        begun, (b, c) = stored("a", revision=1), (stored(id, revision=1) for id in "bc")
        assert not store.swap(begun, withdrawn=[b, c])
        assert (sorted(store.challenges_of("ann")), store.challenges_of("bob")) == ([*"abc"], [])
        assert store.swap(begun, withdrawn=[b, evolve(c, revision=2)])
        assert store.challenges_of("ann") == []


def test_the_downtime_takes_in_outages_and_steps_back_but_no_late_beat(open_store):
    beats = {5000: 0, 5001: 0, 5000.5: 0, 5003: 0, 1403: -3600, 1404: -3600, 1416: -3588}
    for store in open_store(), cc.LocalStore():
        assert {now: store.beat(now, 2.0) for now in beats} == beats


def made_up(start, stop, mark="first"):
    """The store holds any JSON. Every turn differs, so that none can pass for another."""
    return [{"ply": ply, "by": mark} for ply in range(start, stop)]


@pytest.fixture
def stored():
    def make(id, turns=0, visitor="ann", owners=None, **changes):
        owners = owners or {}
        fields = {"id": id, "game": "toy", "revision": 0, "snapshot": {}, "notes": {}}
        fields |= {"finished": False, "owners": owners, "players": set(owners.values())}
        return StoredMatch(**fields | changes, starter=visitor, turns=made_up(0, turns))

    return make


@pytest.fixture
def advance():
    def change(store, id, *, undo=0, turns=0, mark="later"):
        match = store.get(id)
        kept = len(match.turns) - undo
        added = made_up(kept, kept + turns, mark)
        history = cc.History(match.turns)
        for _ in range(undo):
            history = history.shortened()
        following = evolve(
            match, revision=match.revision + 1, turns=history.extended(*added), kept=kept
        )
        assert store.swap(following)
        return added

    return change


def from_address(address, action, *arguments):
    def act():
        asking.set(Client(None, address))
        return action(*arguments)

    return contextvars.copy_context().run(act)


def kept(store, ids):
    return "".join(id for id in ids if store.get(id))


def count(store, table):
    with store.database.reading() as connection:
        return connection.execute(sa.select(sa.func.count()).select_from(table)).scalar_one()


def test_a_match_comes_back_whole_from_another_connection(open_store, stored, clock):
    match = stored("a", 600, owners={"RED": "bob"}, notes={"odd": "é\0"}, due=5.0)
    open_store().add(match)
    found = open_store().get("a")
    assert clock.now - 5 < found.updated < clock.now
    for index in (-1, -3, 0, 255, 256):
        assert open_store().get("a").turns[index] == match.turns[index]
    for index in (slice(5, 300), slice(None, None, -2), slice(598, 999)):
        assert list(open_store().get("a").turns[index]) == match.turns[index]
    assert evolve(found, updated=0.0, turns=list(found.turns), players={"bob"}) == match


def test_any_mix_of_turns_and_undos_reads_back(open_store, stored, advance):
    store, rng, expected = open_store(), random.Random(1), made_up(0, 600)
    store.add(stored("a", 600))
    for step, undo in enumerate([0, 3, 88, 1, 200, 0, 57, 256, 9, 0]):
        undo = min(undo, len(expected))
        added = advance(store, "a", undo=undo, turns=rng.randrange(4), mark=step)
        expected = expected[: len(expected) - undo] + added
        assert list(store.get("a").turns) == expected


def test_of_twenty_swaps_from_two_stores_one_succeeds(open_store, stored):
    stores, ready = [open_store(), open_store()], threading.Barrier(20)
    stores[0].add(stored("a"))

    def swap(number):
        ready.wait(60)
        attempt = stored("a", 1, revision=1, notes={"by": number})
        return stores[number % 2].swap(attempt, sequel=stored(f"sequel {number}"))

    with ThreadPoolExecutor(20) as pool:
        results = list(pool.map(swap, range(20)))
    assert results.count(True) == count(stores[0], schema.turns) == 1
    assert count(stores[0], schema.matches) == 2
    assert stores[1].get("a").notes == {"by": results.index(True)}
    assert not stores[0].swap(stored("missing", revision=1))


def test_writers_that_share_a_commit_fail_alone(open_store):
    database, started, go = open_store().database, threading.Event(), threading.Event()

    def work(connection, number):
        connection.execute(schema.devices.insert(), {"fingerprint": str(number), "player": "ann"})
        if number == 0:
            started.set()
            go.wait(60)
        return 12 // (number - 3)

    with ThreadPoolExecutor(6) as pool:
        writes = [pool.submit(database.write, functools.partial(work, number=0))]
        started.wait(60)
        writes += [
            pool.submit(database.write, functools.partial(work, number=n)) for n in (1, 2, 3, 4, 5)
        ]
        with pytest.raises(TimeoutError):
            writes[0].result(0.1)
        go.set()
    assert isinstance(writes.pop(3).exception(), ZeroDivisionError)
    assert [write.result() for write in writes] == [-4, -6, -12, 12, 6]
    assert count(open_store(), schema.devices) == 5


def test_sqlite_syncs_each_commit():
    with SqlStore().database.writing() as connection:
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL


@pytest.mark.parametrize("replayed", [0, 8])
def test_a_reader_never_sees_turns_from_after_an_undo(open_store, stored, advance, replayed):
    store = open_store()
    store.add(stored("a", 10))
    reader = store.get("a")
    added = advance(store, "a", undo=5, turns=replayed)
    assert list(store.get("a").turns) == made_up(0, 5) + added
    assert list(reader.turns[:5]) == made_up(0, 5)
    with pytest.raises(cc.StaleError):
        reader.turns[:]


def test_matches_are_listed_by_player_game_and_last_change(open_store, stored, advance):
    store = open_store()
    store.add(stored("a", owners={"BLUE": "ann", "RED": "ann"}))
    store.add(stored("b", owners={"BLUE": "bob"}))
    store.add(stored("c", owners={"BLUE": "bob"}, game="other"))
    store.swap(stored("b", revision=1, owners={"BLUE": "bob", "RED": "ann"}, players={"ann"}))
    assert list(store.matches_of("ann", None, 9)) == ["b", "a"]
    assert list(store.matches_of("bob", ["other"], 9)) == ["c"]
    advance(store, "a", turns=1)
    assert list(store.matches_of("ann", None, 1)) == ["a"]


def test_an_ending_is_settled_once_whatever_else_is_stored(open_store, stored):
    store, memory = open_store(), StoredMemory("ann", "x", 1, {"games": 1})
    store.add(stored("a"))
    store.swap(stored("a", revision=1, finished=True, due=5.0))
    assert not store.settle("a", [evolve(memory, revision=2)])
    assert (store.due(5.0), store.due(6.0)) == ([], ["a"])
    assert store.settle("a", [memory])
    assert store.swap(stored("a", revision=2, finished=True, due=5.0))
    assert (store.due(6.0), store.settle("a", [])) == ([], False)
    assert store.get_memory("ann", "x") == memory


def test_an_address_is_held_to_its_share_only_once_matches_are_scarce(open_store, stored, caplog):
    store = open_store(max_matches=20)
    for number in range(15):
        from_address("192.0.2.1", store.add, stored(f"flood {number}", 1, visitor=str(number)))
    with pytest.raises(TooManyError, match="this address"):
        from_address("192.0.2.1", store.add, stored("more", visitor="new"))
    assert "refuses an address" in caplog.text
    from_address("192.0.2.2", store.add, stored("a"))
    assert count(store, schema.matches) == 16


def test_stored_bytes_are_shared_too(open_store, stored, advance):
    store = open_store(max_megabytes=4, max_megabytes_per_visitor=1)

    def add(id, visitor, address="192.0.2.1"):
        large = stored(id, visitor=visitor, owners={"BLUE": visitor}, notes={"x": "x" * 600_000})
        from_address(address, store.add, large)

    add("a", "ann")
    with pytest.raises(TooManyError, match="limit of 1 MB"):
        add("b", "ann")
    advance(store, "a", turns=127, mark="x" * 4000)
    with pytest.raises(TooManyError, match="limit of 1 MB"):
        advance(store, "a", turns=1)
    for visitor in "cdef":
        add(visitor, visitor)
    with pytest.raises(TooManyError, match="this address"):
        add("g", "g")
    add("h", "h", "192.0.2.2")
    assert kept(store, "abcdefgh") == "acdefh"


def test_a_visitor_at_the_limit_is_refused_and_loses_nothing(open_store, stored):
    store = open_store(max_matches_per_visitor=2)
    for id in "ab":
        store.add(stored(id, owners={"BLUE": "ann"}, finished=True))
    store.set_listed("ann", "a", listed=False)
    with pytest.raises(TooManyError, match="limit of 2 matches"):
        store.add(stored("c"))
    store.add(stored("d"), replacing="b")
    assert kept(store, "abcd") == "ad"


def test_a_full_store_gives_up_only_a_match_that_nobody_began(open_store, stored, clock):
    store = open_store(max_matches=5)
    store.add(stored("a", 1, finished=True))
    store.add(stored("b"))
    store.add(stored("j", owners={"BLUE": "ann", "RED": "bob"}))
    store.add(stored("n"))
    store.swap(stored("n", revision=1))  # A game that keeps no turns.
    store.add(stored("p", 1))
    with pytest.raises(FullError, match="limit of 5"):
        store.add(stored("c"))
    clock.now += DAY
    store.add(stored("c", 1))
    with pytest.raises(FullError):
        store.add(stored("d"))
    assert kept(store, "abjnpcd") == "ajnpc"


def test_by_default_nothing_expires(open_store, stored, clock):
    store = open_store()
    store.add(stored("a", 4))
    store.add(stored("b"))
    store.for_page("page").put("key", 1, 0)
    clock.now += 3650 * DAY
    store.add(stored("c"))
    store.for_page("page").put("another", 1, 0)
    assert (kept(store, "abc"), store.for_page("page").get("key").value) == ("abc", 1)


def test_the_owner_is_told_once_that_a_limit_is_near(open_store, stored, caplog):
    store = open_store(max_matches=6)
    for id in "abc":
        store.add(stored(id))
    assert not caplog.text
    for id in "de":
        store.add(stored(id))
    [warning] = caplog.messages
    assert "near: 4 of 6 matches (CREATOR_MAX_MATCHES)" in warning


def test_an_idle_match_expires_if_the_owner_asks(open_store, stored, advance, clock, caplog):
    store = open_store(max_idle_days=3)
    store.add(stored("a", 4, owners={"BLUE": "ann"}))
    store.add(stored("b"))
    clock.now += 2 * DAY
    advance(store, "b", turns=1)
    clock.now += 2 * DAY
    assert (kept(store, "ab"), store.matches_of("ann", None, 9)) == ("b", {})
    store.swap_memory(StoredMemory("match a", "x", 1, {"n": 1}))
    store.add(stored("c"))
    assert (count(store, schema.turns), count(store, schema.memories)) == (1, 0)
    assert "Deleted 1 idle matches" in caplog.text


def test_at_the_limit_a_new_memory_is_not_kept_and_no_old_one_goes(open_store):
    store = open_store(max_memories=2)

    def swap(visitor, expected):
        memory = StoredMemory(visitor, "x", expected + 1, {"n": expected + 1})
        return store.swap_memory(memory)

    assert [swap("a", 0), swap("b", 0), swap("a", 1), swap("c", 0)] == [True] * 4
    assert [swap("a", 0), swap("a", 1), swap("c", 1)] == [False] * 3
    assert [open_store().get_memory(v, "x").memory for v in "abc"] == [{"n": 2}, {"n": 1}, {}]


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

    steps = [*migrations.MIGRATIONS, step("ALTER TABLE creator_matches ADD COLUMN title TEXT")]
    with pytest.raises(DatabaseError, match="nowhere"):
        migrations.prepare(store.database, [*steps, step("DROP TABLE nowhere")])
    assert kept(open_store(), "a") == "a"
    for _ in range(2):
        migrations.prepare(store.database, steps)
    with store.database.reading() as connection:
        rows = connection.exec_driver_sql("SELECT id, title FROM creator_matches").all()
    assert rows == [("a", None)]
    with pytest.raises(DatabaseError, match=f"has schema {len(steps) + 1}.*Upgrade"):
        open_store()


@pytest.mark.slow
def test_several_processes_create_one_database_at_once(database_url, open_store):
    script = (
        "import sys; from creator_store.store import SqlStore\n"
        "from creator_core.store import StoredMemory\n"
        "import sqlalchemy.dialects.postgresql; print(flush=True); input()\n"
        "memory = StoredMemory('ann', 'x', 1)\n"
        "print(SqlStore(sys.argv[1]).swap_memory(memory))"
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


def test_the_owner_is_made_with_the_database_and_can_be_changed(open_store):
    store = open_store()
    assert store.owner() == open_store().owner()
    assert not re.fullmatch("[0-9a-f]*", store.owner())
    with open_store().database.writing() as connection:
        owner.change(connection, "ann")
    assert store.owner() == "ann"


def test_no_limit_refuses_the_owner_and_nothing_of_theirs_goes(open_store, stored, advance, clock):
    store = open_store(**dict.fromkeys(vars(Limits()), 1))
    me, large = store.owner(), {"x": "x" * 600_000}
    store.add(stored("j", 1, owners={"BLUE": "ann", "RED": me}))
    for id in "abc":
        store.add(stored(id, visitor=me, owners={"BLUE": me}, notes=large, lobby="open"))
        store.reviews.put(id, "review")
        store.swap_memory(StoredMemory(me, id, 1, {"n": 1}))
        assert store.formations.put(me, [cc.Formation.from_grid(id, id, [[1, 1], [1, 1]])])
    advance(store, "a", turns=128)
    assert store.profiles.swap(StoredProfile("ann", 1))
    assert store.profiles.swap(StoredProfile(me, 1))
    clock.now += 9 * DAY
    with pytest.raises(FullError):
        store.add(stored("d", visitor="bob"))
    gone = pruning.idle_since(clock.now, of_named_players=True)
    assert sum(kind.delete(store.database) for kind in gone) == 1  # Ann's profile.
    assert kept(store, "abcdj") == "abcj"
    assert all(store.reviews.get(id) and store.get_memory(me, id).memory for id in "abc")


def test_a_topic_moves_on_with_its_list_and_not_with_a_move(open_store, stored, advance):
    store, seats = open_store(), {"BLUE": "ann", "RED": "bob"}
    seen = dict.fromkeys(["lobby", "leaderboard"], 0)

    def moved():
        before = dict(seen)
        seen.update({key: store.topic(key) for key in seen})
        return " ".join(key for key in seen if seen[key] > before[key])

    store.add(stored("private", owners=seats))
    store.set_listed("ann", "private", listed=False)
    assert moved() == ""
    for player in "ann", "bob":
        with store.database.writing(alone=True) as connection:
            accounts.create(connection, player, player, player, store.room)
        assert moved() == "lobby"
    both, ending = "lobby leaderboard", {"finished": True, "result": {"ann": 1, "bob": 0}}
    for step, expected in [
        (lambda: store.add(stored("a", owners=seats, lobby="open")), "lobby"),
        (lambda: store.set_listed("ann", "a", listed=False), "lobby"),
        (lambda: store.swap(stored("a", revision=1, lobby="live")), "lobby"),
        (lambda: store.swap(stored("a", revision=1)), ""),
        (lambda: store.swap(stored("a", 2, revision=2, lobby="live")), ""),
        (lambda: store.swap(stored("a", 1, revision=3, kept=1, lobby="live")), ""),
        (lambda: store.swap(stored("a", 1, revision=4, kept=1, **ending)), both),
        (lambda: store.add(stored("b", lobby="open")), "lobby"),
        (lambda: store.swap(stored("b", revision=1)), "lobby"),
        (lambda: store.add(stored("c", lobby="open")), "lobby"),
        (lambda: store.add(stored("d"), replacing="c"), "lobby"),
        (lambda: accounts.rename(store.database, "ann", "Anne"), both),
        (lambda: handover.delete(store.database, "ann"), both),
    ]:
        step()
        assert moved() == expected


def test_a_topics_waiters_are_woken_here_and_elsewhere(open_store, stored):
    here, elsewhere = open_store(), open_store()
    news = {here: queue.Queue(), elsewhere: queue.Queue()}
    waiters = {store: Waiter("lobby", 0, heard.put) for store, heard in news.items()}
    for store, waiter in waiters.items():
        store.topics.enter(waiter)
        assert news[store].empty()
    here.add(stored("a", lobby="open"))
    assert news[here].get_nowait()() == news[elsewhere].get(timeout=60)() == 1
    for store, waiter in waiters.items():
        store.topics.leave(waiter)
        store.watcher.stop()
