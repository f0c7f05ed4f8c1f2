import pytest

import creator_core as cc
from creator_frontend_web.errors import FullError
from creator_frontend_web.memory_store import MemoryStore
from creator_frontend_web.store import StoredMatch


def stored(id, revision=0, finished=False):
    return StoredMatch(id, revision, {}, cc.History(), finished, {}, "visitor", {})


def test_a_swap_needs_the_current_revision():
    store = MemoryStore()
    store.add(stored("a"))
    assert store.swap(stored("a", 1), expected_revision=0)
    assert not store.swap(stored("a", 7), expected_revision=0)
    assert not store.swap(stored("b", 1), expected_revision=0)
    assert (store.get("a").revision, store.get("b")) == (1, None)


def test_a_finished_match_makes_room_and_a_live_one_does_not():
    store = MemoryStore(capacity=2)
    store.add(stored("live"))
    store.add(stored("finished", finished=True))
    store.add(stored("new"))
    assert store.get("finished") is None
    with pytest.raises(FullError):
        store.add(stored("one too many"))


def test_the_longest_abandoned_match_makes_room():
    now = 0
    store = MemoryStore(capacity=2, abandoned_after_seconds=60, clock=lambda: now)
    store.add(stored("a"))
    store.add(stored("b"))
    now = 10
    store.swap(stored("a", 1), expected_revision=0)
    now = 100
    store.add(stored("c"))
    assert [id for id in "abc" if store.get(id)] == ["a", "c"]
