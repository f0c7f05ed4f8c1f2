"""The host, shown on a game that is nothing like CREATOR."""

import ast
import itertools

import pytest

import creator_core as cc
from manual import blocks
from released_games import AUCTION


@pytest.fixture
def open_host(install_plugin):
    """Each call is one more process on the same store. The test answers for the computers."""
    install_plugin("auction", AUCTION)
    registry, store = cc.discover(), cc.LocalStore()
    with cc.AgentRunner() as runner:
        yield lambda **options: cc.Host(registry, runner, store, **options)


@pytest.fixture
def asked(open_host):
    import plugin_auction

    return plugin_auction.ANSWERS


def start(host, *seats, auto=False):
    return host.start("auction", {"seats": list(seats)}, "ann", auto=auto).id


def bid(host, match_id, player, amount, **more):
    return host.act(match_id, player, "bid", {"amount": amount}, **more)


def test_seats_invitations_and_secrets(open_host):
    host = open_host()
    id = start(host, "here", "link", "link")
    with pytest.raises(cc.OutOfTurnError, match="already have a seat"):
        host.act(id, "ann", "join")
    assert host.act(id, "bob", "join").open_seats == ["third"]
    with pytest.raises(cc.NoSeatError):
        bid(host, id, "cat", 1)
    host.act(id, "cat", "join")
    with pytest.raises(cc.OutOfTurnError, match="Every seat is taken"):
        host.act(id, "dan", "join")
    match = bid(host, id, "bob", 7)
    views = [match.game.view(match, player) for player in ("ann", "bob", None)]
    assert views == [{"first": None}, {"second": 7}, {}]


def test_a_refusal_changes_nothing_and_tells_nobody(open_host):
    host, heard = open_host(), []
    id = start(host, "here", "link", "link")
    host.listen(lambda match: heard.append(host.open(id).revision))
    for action, error in [
        (lambda: bid(host, id, "ann", -1), cc.IllegalMoveError),
        (lambda: bid(host, id, "ann", 1, revision=3), cc.StaleError),
        (lambda: host.act(id, "ann", "roll"), cc.OutOfTurnError),
        (lambda: host.act(id, "ann", "offer", {"kind": "rematch"}), cc.OutOfTurnError),
        (lambda: host.advance(id, "ann"), cc.OutOfTurnError),
        (lambda: host.open("missing"), cc.NoMatchError),
    ]:
        with pytest.raises(error):
            action()
    bid(host, id, "ann", 1, revision=0)
    assert heard == [1]


def test_computers_play_unasked_remember_and_hear_the_ending_once(open_host, asked):
    host = open_host(clock=itertools.count(100).__next__)
    id = start(host, "here", "robot", "robot", auto=True)
    for round in range(2):
        assert len(asked) == 2 * round
        assert bid(host, id, "ann", 1).due >= 100
        for answer, _ in asked[-2:]:
            answer.set_result(5 + round)
    assert [memory for _, memory in asked] == [{}, {}, {"bid": 5}, {"bid": 5}, {"bid": 6}]
    settled = host.catch_up(id)
    assert (host.open(id).outcome, settled.done()) == ("Sold", False)
    host.act(id, "ann", "offer", {"kind": "rematch"})
    asked[-1][0].set_result({"games": 1})
    assert (settled.result(0).due, len(asked)) == (None, 5)
    assert host.store.get_memory("ann", "robot").memory == {"games": 1}


def test_another_host_takes_up_what_one_left_and_only_one_succeeds(open_host, asked):
    first, second = open_host(), open_host()
    id = start(first, "here", "robot", "link", auto=True)
    first.act(id, "bob", "join")
    for player in "ann", "bob":
        bid(first, id, player, 1)
    assert second.store.due(float("inf")) == [id]
    caught_up = second.catch_up(id)
    (stuck, _), (fresh, _) = asked
    fresh.set_result(2)
    stuck.set_result(3)
    assert list(first.open(id).state.rounds) == [({"first": 1, "second": 2, "third": 1},)]
    assert caught_up.result(0).revision == first.open(id).revision == 4
    assert second.store.get_memory("ann", "robot").memory == {"bid": 2}


def test_a_failure_is_stored_for_the_players_and_not_tried_for_ever(open_host, asked):
    host = open_host()
    id = start(host, "here", "robot", "robot", auto=True)
    bid(host, id, "ann", 1)
    asked[0][0].set_exception(cc.AgentError("robot is stuck \ud800"))
    asked[1][0].set_result(1)
    match = host.catch_up(id).result(0)
    assert (match.failure, match.due) == ("The computer could not move: robot is stuck ?", None)
    again = host.advance(id, "ann")
    for answer, _ in asked[2:]:
        answer.set_result(1)
    assert (again.result(0).failure, len(again.result().state.rounds)) == ("", 1)


def test_computers_alone_play_only_when_asked_and_once_for_all_who_ask(open_host, asked):
    host = open_host()
    id = start(host, "robot", "robot", "robot", auto=True)
    with pytest.raises(cc.NoSeatError):
        host.advance(id, "bob")
    gone, first, second = (host.advance(id, "ann") for _ in range(3))
    gone.cancel()
    assert len(asked) == 3
    for answer, _ in asked:
        answer.set_result(1)
    assert (first.result(0).revision, type(second.exception(0))) == (1, cc.StaleError)
    assert host.store.get_memory("ann", "robot").memory == {}
    host.advance(id, "ann").cancel()
    assert [answer.cancelled() for answer, _ in asked[3:]] == [True] * 3


def test_the_loser_of_a_race_is_judged_again(open_host):
    host, rival = open_host(), open_host()
    id = start(host, "here", "link", "link")
    meddling = [lambda: rival.act(id, "bob", "join")]

    def read(request, _schema):
        while meddling:
            meddling.pop()()
        return request

    assert host.submit(id, "cat", "join", {}, read).seats_of("cat") == ["third"]


def test_what_is_due_is_taken_up_after_the_clock_steps_back(open_host):
    now = 5000
    host = open_host(clock=lambda: now)
    id = start(host, "here", "robot", "robot", auto=True)
    bid(host, id, "ann", 1)
    assert (host.due(), host.due(3)) == ([id], [])
    now = 5004
    assert host.due(3) == [id]
    now -= 3600
    assert host.due(3) == [id]


def test_no_round_is_played_and_no_computer_asked_while_a_seat_is_open(open_host, monkeypatch):
    host = open_host()
    id = start(host, "here", "robot", "link", auto=True)
    seats = type(host.game("auction")).seats

    def the_friend_sits_out(game, state):
        *others, friend = seats(game, state)
        return [*others, friend._replace(owes=False)]

    monkeypatch.setattr(type(host.game("auction")), "seats", the_friend_sits_out)
    with pytest.raises(cc.OutOfTurnError, match="not taken their seat"):
        bid(host, id, "ann", 1)
    host.edit(id, lambda match: match.game.bid(match, "first", 1))
    assert host.due() == []
    host.act(id, "bob", "join")
    assert host.due() == [id]


class TestTheManualsNim:
    """It keeps no turns, and has no `resign`."""

    @pytest.fixture
    def host(self, root, install_plugin):
        manual = blocks((root / "docs/building/hooks.md").read_text(encoding="utf-8"))
        install_plugin("nim", next(code for _, code, _ in manual if "class Nim" in code))
        with cc.AgentRunner() as runner:
            yield cc.Host(cc.discover(), runner, cc.LocalStore())

    def play(self, host, *players):
        match = host.act(host.start("nim", {}, "ann").id, "bob", "join")
        for player in players:
            match = host.act(match.id, player, "take", {"count": 1})
        return match

    def test_it_waits_for_its_second_player(self, host):
        id = host.start("nim", {}, "ann").id
        with pytest.raises(cc.OutOfTurnError, match="not taken their seat"):
            host.act(id, "ann", "take", {"count": 1})
        assert host.open(id).state == [5, "first"]

    def test_it_is_aborted_only_before_its_second_turn(self, host):
        assert host.act(self.play(host, "ann").id, "bob", "abort").aborted
        match = self.play(host, "ann", "bob")
        assert (match.turn_count, cc.company_json(match, "ann")["can_abort"]) == (2, False)
        with pytest.raises(cc.OutOfTurnError, match="before its second turn"):
            host.act(match.id, "ann", "abort")

    def test_one_that_was_stored_with_no_count_is_not_abortable_again(self, host):
        stored = host.store.get(self.play(host, "ann", "bob").id)
        stored.notes = {"link": True}
        assert host.resume(stored).turn_count == 2

    def test_whoever_leaves_keeps_nobody_waiting(self, host):
        assert host.leave(self.play(host, "ann").id, "ann").aborted
        left = host.leave(self.play(host, "ann", "bob").id, "ann")
        assert left.outcome == "Second wins by resignation"


def test_the_host_imports_nothing_of_creators_rules(root):
    folder = root / "creator_core/src/creator_core/_host"
    imported = {
        node.module
        for path in folder.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.ImportFrom)
    }
    assert "creator_core._host.game" in imported
    rules = ("._board", "._rules", "._match.match", "._table.table", "._creator_game")
    # The stores keep a player's formations, as values.
    imported.discard("creator_core._board.formation")
    assert [name for name in imported if any(part in name for part in rules)] == []
