from concurrent.futures import ThreadPoolExecutor

import pytest

import creator_core as cc
from creator_store.room import DAY


def test_entries_are_private_durable_and_swapped_by_one_writer(open_store):
    stores = [open_store().for_page("a") for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        for revision in (0, 1):
            puts = [pool.submit(each.put, "k", [n], revision) for n, each in enumerate(stores)]
            results = [put.result() for put in puts]
            assert results.count(True) == 1
    assert open_store().for_page("a").get("k") == cc.PageEntry([results.index(True)], 2)
    assert open_store().for_page("b").get("k") is None
    assert not stores[0].put("k", 1, 10**30)
    assert stores[0].get("\0") is None
    assert stores[0].put("Mia \U0001fa77", 1, 0)


def test_waiting_sees_another_process_write(open_store):
    here, there = (open_store().for_page("a") for _ in range(2))
    for revision in (0, 1):
        assert not here.wait("k", revision, 0.01)
        with ThreadPoolExecutor(1) as pool:
            waited = pool.submit(here.wait, "k", revision, 30)
            assert there.put("k", None, revision)
            assert waited.result()


def test_each_limit_is_a_sentence_and_loses_nothing(open_store):
    store = open_store(max_page_entries=1)
    page = store.for_page("a")
    assert page.put("k", 1, 0)
    for cause, arguments in {
        "limit of 1": ("other", 1, 0),
        "too large": ("k", "x" * 1_000_000, 1),
        "Only JSON": ("k", {1}, 1),
        "printable": ("\0", 1, 0),
    }.items():
        with pytest.raises(cc.CreatorError, match=cause):
            page.put(*arguments)
    assert page.get("k") == cc.PageEntry(1, 1)
    assert store.for_page("b").put("k", 1, 0)


def test_a_deleted_entry_makes_room_and_wakes_those_who_wait(open_store):
    here, there = (open_store(max_page_entries=1).for_page("a") for _ in range(2))
    here.put("k", 1, 0)
    assert not any(
        [there.delete("k", 2), there.delete("\0"), open_store().for_page("b").delete("k")]
    )
    with ThreadPoolExecutor(1) as pool:
        waited = pool.submit(here.wait, "k", 1, 30)
        assert (there.delete("k", 1), waited.result()) == (True, True)
    assert (here.get("k"), here.delete("k"), here.put("j", 1, 0)) == (None, False, True)
    assert there.delete("j")


def test_idle_entries_expire_if_the_owner_asks(open_store, clock):
    for key in "jk":
        open_store().for_page("a").put(key, 1, 0)
    clock.now += 89 * DAY
    assert open_store(max_idle_days=90).for_page("a").get("k")
    clock.now += 2 * DAY
    later = open_store(max_idle_days=90, max_page_entries=1).for_page("a")
    assert later.get("k") is None
    assert not later.put("k", 2, 1)
    assert not later.wait("j", 0, 0.01)
    assert later.put("k", 2, 0)
