import queue

from creator_store import accounts, handover
from creator_store.waiting import Waiter
from stored_matches import stored


def test_a_topic_moves_on_with_its_list_and_not_with_a_move(open_store):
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


def test_a_topics_waiters_are_woken_here_and_elsewhere(open_store):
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
