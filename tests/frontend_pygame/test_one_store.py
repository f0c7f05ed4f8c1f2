"""The window beside another window, a browser, and a database that fails."""

import contextlib

import pytest

import creator_core as cc
from creator_store import accounts, handover
from creator_store.store import SqlStore

pytestmark = pytest.mark.usefixtures("database")


@pytest.fixture
def browser_of_owner(registry):
    """What a server does for the owner's requests."""
    with cc.AgentRunner() as runner, contextlib.closing(SqlStore()) as store:
        host = cc.Host(registry, runner, store, dice=cc.ScriptedDice([2] * 9))
        yield cc.PlayerStore(host, store.owner())


def play_elsewhere(other, match_id):
    host = other.host
    if not host.open(match_id).state.pending_roll:
        host.act(match_id, other.player, "roll")
    move = host.open(match_id).state.turn().moves[-1]
    return host.act(match_id, other.player, "move", {"move": str(move)})


def test_a_stale_move_is_refused_and_the_window_follows(sit_down, browser_of_owner):
    player = sit_down(3, 3, 3)
    player.start(red="human")
    match_id = player.screen.session.match.id
    for _ in range(2):
        play_elsewhere(browser_of_owner, match_id)
    player.click("h2", "h5")
    assert "gone on in another window" in player.app.problem
    assert len(browser_of_owner.host.open(match_id).state.history) == player.screen.view.ply == 2
    latest = play_elsewhere(browser_of_owner, match_id)
    player.rest()
    assert player.screen.view.position == latest.state.position
    browser_of_owner.delete(match_id)
    player.rest()
    assert str(player.screen.session.failure) == "This match has been deleted elsewhere."


def test_the_window_plays_on_when_a_named_player_becomes_the_owner(sit_down, browser_of_owner):
    player, store = sit_down(3, 3), browser_of_owner.host.store
    player.start(red="human")
    with store.database.writing(alone=True) as connection:
        accounts.create(connection, "ann", "Ann", "a code", store.room)
    handover.make_owner(store.database, "ann")
    player.rest()
    player.click("h2", "h5")
    [listed] = cc.PlayerStore(browser_of_owner.host, "ann").matches().matches
    assert (browser_of_owner.host.open(listed.id).turn_count, player.app.store.player) == (1, "ann")


def test_a_match_from_the_browser_goes_on_with_one_roll_a_turn(sit_down, browser_of_owner):
    match = browser_of_owner.start(cc.Choices("letter_A", "classic", "basic"), auto=True)
    player = sit_down(3, 4, 5)
    player.app.reopen(match.id)
    player.await_turn()
    player.click("h2", "h5")
    player.await_turn()
    assert ([turn.roll for turn in player.table.history], player.table.pending_roll) == ([3, 4], 5)
    assert player.app.problem == ""


def test_a_computer_that_is_due_elsewhere_is_named(sit_down, browser_of_owner):
    host = browser_of_owner.host
    table = cc.Table(host.registry.formations["letter_A"], cc.Variant(), cc.Player("bot.py:Bot"))
    match = host.add(host.seat("creator", table, browser_of_owner.player, auto=True))
    player = sit_down(3)
    player.app.reopen(match.id)
    player.wait(lambda: player.screen.session.failure)
    assert "started with that name" in str(player.screen.session.failure)
    assert match.id in host.store.due(float("inf"))


def test_a_database_that_fails_is_named_and_play_goes_on_after(sit_down, disk_full):
    player = sit_down(3, 3, 3)
    player.start(red="human")
    with disk_full("UPDATE ON creator_matches"):
        player.click("h2", "h5")
    assert "web.sqlite3: disk is full" in player.app.problem
    assert not player.table.history
    player.click("h5")
    with disk_full("UPDATE ON creator_matches"):
        player.wait(lambda: player.screen.session.failure)
    assert "disk is full" in str(player.screen.session.failure)
    player.press("Try again")
    player.await_turn()
    assert (len(player.table.history), player.table.pending_roll) == (1, 3)


def test_a_win_on_which_the_window_was_shut_is_kept_at_the_next_start(sit_down, pushovers):
    runner = cc.AgentRunner()
    store = cc.PlayerStore.local(pushovers, runner, dice=cc.ScriptedDice([6]))
    match = store.start(cc.Choices("dot", "classic", "weak"))
    store.host._keeper.listeners.clear()
    store.host.act(match.id, store.player, "roll")
    store.host.act(match.id, store.player, "move", {"move": "h2-h8"})
    assert not store.host.progress.of(store.player).beaten
    sit_down(registry=pushovers)
    assert list(store.host.progress.of(store.player).beaten.values()) == [["weak"]]
