import functools
import random
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from attrs import evolve

import creator_core as cc
from creator_core.store import StoredMemory
from creator_store import accounts, handover, schema
from creator_store.errors import UnavailableError
from creator_store.store import SqlStore
from stored_matches import advance, count, made_up, stored


def test_a_swap_keeps_all_of_the_matches_that_it_withdraws_or_nothing(open_store):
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


def test_a_match_comes_back_whole_from_another_connection(open_store, clock):
    match = stored("a", 600, owners={"RED": "bob"}, notes={"odd": "é\0"}, due=5.0)
    open_store().add(match)
    found = open_store().get("a")
    assert clock.now - 5 < found.updated < clock.now
    for index in (-1, -3, 0, 255, 256):
        assert open_store().get("a").turns[index] == match.turns[index]
    for index in (slice(5, 300), slice(None, None, -2), slice(598, 999)):
        assert list(open_store().get("a").turns[index]) == match.turns[index]
    assert evolve(found, updated=0.0, turns=list(found.turns), players={"bob"}) == match


def test_any_mix_of_turns_and_undos_reads_back(open_store):
    store, rng, expected = open_store(), random.Random(1), made_up(0, 600)
    store.add(stored("a", 600))
    for step, undo in enumerate([0, 3, 88, 1, 200, 0, 57, 256, 9, 0]):
        undo = min(undo, len(expected))
        added = advance(store, "a", undo=undo, turns=rng.randrange(4), mark=step)
        expected = expected[: len(expected) - undo] + added
        assert list(store.get("a").turns) == expected


def test_of_twenty_swaps_from_two_stores_one_succeeds(open_store):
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
def test_a_reader_never_sees_turns_from_after_an_undo(open_store, replayed):
    store = open_store()
    store.add(stored("a", 10))
    reader = store.get("a")
    added = advance(store, "a", undo=5, turns=replayed)
    assert list(store.get("a").turns) == made_up(0, 5) + added
    assert list(reader.turns[:5]) == made_up(0, 5)
    with pytest.raises(cc.StaleError):
        reader.turns[:]


def test_matches_are_listed_by_player_game_and_last_change(open_store):
    store = open_store()
    store.add(stored("a", owners={"BLUE": "ann", "RED": "ann"}))
    store.add(stored("b", owners={"BLUE": "bob"}))
    store.add(stored("c", owners={"BLUE": "bob"}, game="other"))
    store.swap(stored("b", revision=1, owners={"BLUE": "bob", "RED": "ann"}, players={"ann"}))
    assert list(store.matches_of("ann", None, 9)) == ["b", "a"]
    assert list(store.matches_of("bob", ["other"], 9)) == ["c"]
    advance(store, "a", turns=1)
    assert list(store.matches_of("ann", None, 1)) == ["a"]


def test_an_ending_is_settled_once_whatever_else_is_stored(open_store):
    store, memory = open_store(), StoredMemory("ann", "x", 1, {"games": 1})
    store.add(stored("a"))
    store.swap(stored("a", revision=1, finished=True, due=5.0))
    assert not store.settle("a", [evolve(memory, revision=2)])
    assert (store.due(5.0), store.due(6.0)) == ([], ["a"])
    assert store.settle("a", [memory])
    assert store.swap(stored("a", revision=2, finished=True, due=5.0))
    assert (store.due(6.0), store.settle("a", [])) == ([], False)
    assert store.get_memory("ann", "x") == memory


def test_a_failed_write_keeps_nothing_of_itself_and_tells_no_visitor_why(open_store, caplog):
    store = open_store()
    store.add(stored("a"))
    with store.database.writing() as connection:
        schema.turns.drop(connection)
    with pytest.raises(UnavailableError, match="creator_turns") as failure:
        advance(store, "a", turns=1)
    assert str(store.database) in str(failure.value)
    store.serve_visitors(str)
    with pytest.raises(UnavailableError, match=r"^The server cannot write to its database\. Try"):
        advance(store, "a", turns=1)
    assert caplog.messages == [str(failure.value)]
    assert store.get("a").revision == 0


def test_names_are_found_for_any_number_of_players(open_store):
    store = open_store()
    with store.database.writing(alone=True) as connection:
        for player in "ace":
            accounts.create(connection, player, player.upper(), player, store.room)
    assert [store.names_of(ids) for ids in ("", "b", "a")] == [{}, {}, {"a": "A"}]
    assert store.names_of("abcde") == {"a": "A", "c": "C", "e": "E"}


def test_a_match_is_read_with_the_names_of_that_moment_whoever_changed_them(open_store):
    store, elsewhere = open_store(), open_store()
    store.add(stored("a"))

    def names():
        return store.get("a").names_of(["ann", "bob"])

    assert names() == {}
    with elsewhere.database.writing(alone=True) as connection:
        accounts.create(connection, "ann", "Ann", "code", elsewhere.room)
    assert names() == {"ann": "Ann"}
    accounts.rename(elsewhere.database, "ann", "Anne")
    assert names() == {"ann": "Anne"}
    handover.delete(elsewhere.database, "ann")
    assert names() == {}


def test_a_failure_is_not_taken_for_a_refusal_or_for_damage(registry, monkeypatch):
    def fail(*_, **__):
        raise UnavailableError("Cannot read the database.")

    with cc.AgentRunner() as runner, closing(SqlStore()) as store:
        host = cc.Host(registry, runner, store)
        player = cc.PlayerStore(host, "ann")
        match = host.start(
            "creation", {"size": [5, 5], "life": 5, "seats": ["here", "link"]}, "ann"
        )
        monkeypatch.setattr(accounts, "names_of", fail)
        with pytest.raises(UnavailableError):
            player.matches()
        monkeypatch.setattr(store, "get", fail)
        with pytest.raises(UnavailableError):
            player.remove(match.id)
