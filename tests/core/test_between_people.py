"""First moves, draws that stand, and the matches that a tournament paired."""

import attrs
import pytest

import creator_core as cc
from creator_core.frontend import match_json

LINK = {"formation": "shape_LINE", "opponent": "link"}


class Club:
    """A host whose time passes only when it is told to."""

    def __init__(self, registry, runner):
        self.now = 1000.0
        self.host = cc.Host(registry, runner, cc.LocalStore(), clock=lambda: self.now, seed=1)

    def begin(self, clock="300+5", **notes):
        terms = cc.Terms(clock=cc.TimeControl.parse(clock))
        self.id = self.host.start("creator", LINK, "ann", terms=terms).id
        self.host.edit(self.id, lambda m: setattr(m, "notes", attrs.evolve(m.notes, **notes)))
        self.wait(100)
        return self.act("bob", "join")

    def act(self, player, action, **details):
        return match_json(self.host.act(self.id, player, action, details), player)

    def move(self, player):
        origin, ends = next(iter(self.act(player, "roll")["destinations"].items()))
        return self.act(player, "move", move=f"{origin}-{ends[0]}")

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.host.watch_clocks()
        return match_json(self.host.open(self.id), None)


@pytest.fixture
def club(registry):
    with cc.AgentRunner(1) as runner:
        yield Club(registry, runner)


def test_a_match_is_aborted_if_nobody_begins_and_neither_a_roll_nor_an_outage_counts(club):
    assert club.begin()["clock"]["within"] == 60
    club.wait(30)
    club.act("ann", "roll")
    club.now += 500
    assert not club.wait(29)["aborted"]
    ended = club.wait(2)
    assert ended["aborted"]
    assert "within a minute" in ended["remark"]


def test_the_second_player_has_a_minute_too_and_then_the_clocks_take_over(club):
    club.begin()
    club.wait(50)
    club.move("ann")
    assert not club.wait(59)["aborted"]
    assert club.wait(1)["aborted"]
    club.begin()
    club.move("ann")
    assert "within" not in club.move("bob")["clock"]
    assert club.wait(70)["outcome"] is None


@pytest.mark.parametrize("terms", [{"clock": "1d"}, {"tournament": "cup"}])
def test_a_slow_match_and_a_pairing_wait(club, terms):
    club.begin(**terms)
    assert club.wait(70)["outcome"] is None


def test_a_draw_stands_until_the_opponent_answers_or_moves(club):
    club.begin()
    club.act("ann", "offer", kind="draw")
    assert club.move("ann")["offer"]["yours"]
    assert club.move("bob")["offer"] is None
    club.act("ann", "offer", kind="draw")
    club.move("ann")
    assert club.act("bob", "accept")["outcome"]["reason"] == "agreement"


def test_a_pair_at_one_screen_has_clocks_offers_and_no_rematch(club):
    club.begin(tournament="cup", screen="teacher")
    club.move("teacher")
    assert club.move("teacher")["clock"]["running"] == ["BLUE"]
    offer = club.act("teacher", "offer", kind="draw")["offer"]
    assert (offer["by"], offer["asks_you"]) == ("BLUE", True)
    with pytest.raises(cc.OutOfTurnError, match="waits for an answer"):
        club.act("teacher", "offer", kind="draw")
    shown = club.move("teacher")
    assert (shown["clock"]["left"]["BLUE"], shown["offer"]["by"]) == (305, "BLUE")
    ended = club.act("teacher", "resign")
    assert (ended["outcome"]["winner"], ended["can_offer"]) == ("BLUE", [])


def test_whoever_leaves_gives_up_only_their_own_seat_at_their_screen(club):
    club.begin(tournament="cup", screen="ann")
    club.move("ann")
    assert club.host.leave(club.id, "ann").scores == {"BLUE": 0, "RED": 1}


def test_a_pairing_with_a_computer_has_no_offer_and_no_help(club):
    match = club.host.seat("creator", club.host.game("creator").start({})[0], "ann")
    match.notes.link, match.notes.tournament = True, "cup"
    club.id = club.host.add(match).id
    shown = club.act("ann", "roll")
    assert not any(shown[key] for key in ("can_offer", "can_hint", "can_undo", "may_be_decided"))
    with pytest.raises(cc.OutOfTurnError, match="no person"):
        club.act("ann", "offer", kind="draw")
    with pytest.raises(cc.NoSeatError):
        cc.Adviser(club.host, club.host.open(club.id), "ann")
