import re

import pytest

import creator_core as cc
from creator_core.store import StoredMemory, StoredProfile
from creator_store import owner, pruning, schema
from creator_store.errors import FullError, TooManyError
from creator_store.limits import Limits
from creator_store.room import DAY
from stored_matches import advance, count, kept, stored


def from_address(address, store, match):
    store.serve_visitors({match.starter: address}.get)
    store.add(match)


def test_an_address_is_held_to_its_share_only_once_matches_are_scarce(open_store, caplog):
    store = open_store(max_matches=20)
    for number in range(15):
        from_address("192.0.2.1", store, stored(f"flood {number}", 1, visitor=str(number)))
    with pytest.raises(TooManyError, match="this address"):
        from_address("192.0.2.1", store, stored("more", visitor="new"))
    assert "refuses an address" in caplog.text
    from_address("192.0.2.2", store, stored("a"))
    assert count(store, schema.matches) == 16


def test_stored_bytes_are_shared_too(open_store):
    store = open_store(max_megabytes=4, max_megabytes_per_visitor=1)

    def add(id, visitor, address="192.0.2.1"):
        large = stored(id, visitor=visitor, owners={"BLUE": visitor}, notes={"x": "x" * 600_000})
        from_address(address, store, large)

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


def test_a_visitor_at_the_limit_is_refused_and_loses_nothing(open_store):
    store = open_store(max_matches_per_visitor=2)
    for id in "ab":
        store.add(stored(id, owners={"BLUE": "ann"}, finished=True))
    store.set_listed("ann", "a", listed=False)
    with pytest.raises(TooManyError, match="limit of 2 matches"):
        store.add(stored("c"))
    store.add(stored("d"), replacing="b")
    assert kept(store, "abcd") == "ad"


def test_a_full_store_gives_up_only_a_match_that_nobody_began(open_store, clock):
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


def test_by_default_nothing_expires(open_store, clock):
    store = open_store()
    store.add(stored("a", 4))
    store.add(stored("b"))
    store.for_page("page").put("key", 1, 0)
    clock.now += 3650 * DAY
    store.add(stored("c"))
    store.for_page("page").put("another", 1, 0)
    assert (kept(store, "abc"), store.for_page("page").get("key").value) == ("abc", 1)


def test_the_owner_is_told_once_that_a_limit_is_near(open_store, caplog):
    store = open_store(max_matches=6)
    for id in "abc":
        store.add(stored(id))
    assert not caplog.text
    for id in "de":
        store.add(stored(id))
    [warning] = caplog.messages
    assert "near: 4 of 6 matches (CREATOR_MAX_MATCHES)" in warning


def test_an_idle_match_expires_if_the_owner_asks(open_store, clock, caplog):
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


def test_the_owner_is_made_with_the_database_and_can_be_changed(open_store):
    store = open_store()
    assert store.owner() == open_store().owner()
    assert not re.fullmatch("[0-9a-f]*", store.owner())
    with open_store().database.writing() as connection:
        owner.change(connection, "ann")
    assert store.owner() == "ann"


def test_no_limit_refuses_the_owner_and_nothing_of_theirs_goes(open_store, clock):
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
