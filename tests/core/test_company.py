"""Offers, aborting and clocks, in the host."""

import itertools

import pytest

import creator_core as cc
from creator_core.frontend import CLOCKS

BLUE, RED = cc.Team
LINE = {"formation": "shape_LINE", "opponent": "link"}
CREATION = {"size": [5, 5], "life": 5, "seats": ["here", "link"]}
BLITZ = cc.TimeControl(10, 2)


class Room:
    """A host whose clock is in the test's hands. Ann starts the match, and Bob is her friend."""

    def __init__(self, registry, runner):
        self.now = 1000.0
        rolls = cc.ScriptedDice(itertools.islice(itertools.cycle([1, 2, 3, 4, 5, 6]), 60))
        self.host = cc.Host(registry, runner, cc.LocalStore(), clock=lambda: self.now, dice=rolls)

    def start(self, game="creator", settings=LINE, friends=("bob",), **terms):
        self.id = self.host.start(game, settings, "ann", terms=cc.Terms(**terms)).id
        for friend in friends:
            self.act(friend, "join")
        return self

    @property
    def match(self):
        return self.host.open(self.id)

    def act(self, player, action, **details):
        return self.host.act(self.id, player, action, details)

    def move(self, times=1):
        for _ in range(times):
            player = self.match.owners[self.match.state.position.to_move]
            if self.match.state.pending_roll is None:
                self.act(player, "roll")
            self.act(player, "move", move=str(self.match.state.view().moves[0]))

    def choose(self, player, seat):
        view = self.match.game.view(self.match, player)
        choice = next(each for each in view["options"] if not each["fatal"])["text"]
        self.act(player, "choose", seat=seat, phase_number=view["phase_number"], choice=choice)

    def wait(self, seconds):
        """With the server running."""
        for _ in range(seconds):
            self.now += 1
            self.host.watch_clocks()

    def told(self, player):
        return cc.company_json(self.match, player)


@pytest.fixture
def room(registry):
    with cc.AgentRunner(1) as runner:
        yield Room(registry, runner)


def refused(words, error=cc.OutOfTurnError):
    return pytest.raises(error, match=words)


class TestOffers:
    def test_a_draw_needs_the_others_consent(self, room):
        room.start().act("ann", "offer", kind="draw")
        assert room.told("bob")["offer"]["text"] == "Blue offers a draw."
        assert [room.told(who)["offer"]["asks_you"] for who in ("ann", "bob", None)] == [0, 1, 0]
        with refused("somebody else's answer"):
            room.act("ann", "accept")
        with refused("no seat", cc.NoSeatError):
            room.act("eve", "accept")
        assert room.act("bob", "accept").state.outcome == cc.Outcome(None, "agreement")

    def test_the_same_offer_from_both_is_an_agreement(self, room):
        room.start().act("ann", "offer", kind="draw")
        assert room.act("bob", "offer", kind="draw").outcome == "Drawn by agreement"

    def test_an_offer_outlasts_a_roll_and_lapses_with_a_move(self, room):
        room.start().act("bob", "offer", kind="draw")
        room.act("ann", "roll")
        assert room.told("ann")["offer"]
        room.move()
        with refused("no offer"):
            room.act("ann", "accept")

    def test_one_that_is_declined_cannot_be_repeated_for_ever(self, room):
        room.start()
        for _ in range(3):
            room.act("ann", "offer", kind="draw")
            room.act("bob", "decline")
        assert (room.told("ann")["declined"], room.told("bob")["declined"]) == (True, False)
        with refused("often enough"):
            room.act("ann", "offer", kind="draw")
        room.move()
        assert room.told("ann")["can_offer"] == ["draw", "takeback"]

    @pytest.mark.parametrize("turns", [3, 4])
    def test_after_a_takeback_the_asker_keeps_the_roll_and_later_ones_are_new(self, room, turns):
        room.start().move(turns)
        room.act(room.match.owners[room.match.state.position.to_move], "roll")
        room.act("ann", "offer", kind="takeback")
        assert "later rolls are drawn afresh" in room.told("bob")["offer"]["text"]
        table = room.act("bob", "accept").state
        assert (len(table.history), table.pending_roll, table.can_redo) == (2, 3, False)
        room.move()
        assert room.act("bob", "roll").state.pending_roll == turns + 2

    @pytest.mark.parametrize(
        ("kind", "words"), [("takeback", "no move"), ("rematch", "to its end"), ("tea", "one of")]
    )
    def test_what_cannot_be_offered_says_why(self, room, kind, words):
        with refused(words, cc.CreatorError):
            room.start().act("ann", "offer", kind=kind)

    @pytest.mark.parametrize("opponent", ["basic", "link"])
    def test_neither_a_computer_nor_an_empty_seat_agrees_to_a_draw(self, room, opponent):
        with refused("no person"):
            room.start(settings={"opponent": opponent}, friends=()).act("ann", "offer", kind="draw")

    def test_a_rematch_needs_consent_and_keeps_the_terms(self, room):
        room.start(clock=BLITZ, public=True).act("ann", "resign")
        with pytest.raises(cc.OutOfTurnError):
            room.act("ann", "rematch")
        assert room.act("ann", "offer", kind="rematch").sequel is None
        sequel = room.host.open(room.act("bob", "accept").sequel)
        assert sequel.owners == {"BLUE": "bob", "RED": "ann"}
        assert cc.Terms.of(sequel) == cc.Terms(clock=BLITZ, public=True)

    def test_a_game_without_a_rematch_offers_none(self, room, monkeypatch):
        room.start().act("ann", "resign")
        assert room.told("ann")["can_offer"] == ["rematch"]
        monkeypatch.setattr(type(room.match.game), "has_rematches", False)
        assert room.told("ann")["can_offer"] == []
        with refused("This game has no rematch"):
            room.act("ann", "offer", kind="rematch")

    def test_among_three_a_rematch_needs_all(self, room):
        settings = {"size": [5, 5], "life": 5, "seats": ["here", "link", "link"]}
        room.start("creation", settings, ("bob", "cy")).act("bob", "abort")
        room.act("ann", "offer", kind="rematch")
        assert room.act("bob", "accept").sequel is None
        assert room.act("cy", "accept").sequel


class TestAborting:
    @pytest.mark.parametrize("action", ["abort", "resign"])
    def test_an_invitation_that_nobody_took_has_no_result(self, room, action):
        match = room.start(friends=()).act("ann", action)
        assert (match.outcome, match.state.outcome) == ("Aborted, with no result", None)
        assert cc.PlayerStore(room.host, "ann").finale(match).headline == "No result"
        assert cc.PlayerStore(room.host, "ann").matches().matches[0].state.startswith("Aborted")
        with refused("taken"):
            room.act("bob", "join")

    def test_only_before_the_second_turn(self, room):
        room.start().move()
        assert room.act("bob", "abort").aborted
        with refused("Aborted"):
            room.act("bob", "roll")
        room.start().move(2)
        with refused("before its second turn"):
            room.act("bob", "abort")


class TestChallenges:
    def challenge(self, room, maker, game="creator", settings=LINE):
        return room.host.start(game, settings, maker, terms=cc.Terms(public=True)).id

    def overtake(self, room, monkeypatch, rival):
        """Have `rival` run between the next change's reading and its storing."""
        swap = room.host.store.swap

        def overtaken(*stored, **more):
            monkeypatch.setattr(room.host.store, "swap", swap)
            rival()
            return swap(*stored, **more)

        monkeypatch.setattr(room.host.store, "swap", overtaken)

    @pytest.mark.parametrize(("maker", "taker"), [("ann", "cy"), ("bob", "ann")])
    def test_of_two_that_share_a_maker_or_both_players_one_begins(
        self, room, monkeypatch, maker, taker
    ):
        late, early = self.challenge(room, "ann"), self.challenge(room, maker)
        self.overtake(room, monkeypatch, lambda: room.host.act(early, taker, "join"))
        with refused("taken back"):
            room.host.act(late, "bob", "join")
        assert (room.host.open(late).aborted, room.host.open(early).outcome) == (True, None)

    def test_a_change_to_another_challenge_does_not_refuse_the_taker(self, room, monkeypatch):
        taken, other = self.challenge(room, "ann"), self.challenge(room, "ann")
        self.overtake(room, monkeypatch, lambda: room.host.act(other, "ann", "abort"))
        assert room.host.act(taken, "bob", "join", revision=0).seats_of("bob") == ["RED"]

    def test_one_that_is_partly_taken_is_withdrawn_too_and_listeners_hear(self, room):
        settings, heard = {**CREATION, "seats": ["here", "link", "link"]}, []
        taken, other = (self.challenge(room, "ann", "creation", settings) for _ in range(2))
        for each in taken, other:
            assert room.host.act(each, "bob", "join").open_seats == ["West"]
        room.host.listen(lambda match: heard.append((match.id, match.aborted)))
        room.host.act(taken, "cy", "join")
        assert heard == [(taken, False), (other, True)]


class TestLeaving:
    def test_it_aborts_before_the_second_turn_and_resigns_after(self, room):
        room.start().move()
        assert room.host.leave(room.id, "ann").aborted
        room.start().move(2)
        assert room.host.leave(room.id, "ann").state.outcome == cc.Outcome(RED, "resignation")
        with refused("no seat in play"):
            room.host.leave(room.id, "bob")

    def test_it_gives_up_every_seat_and_the_others_play_on(self, room):
        settings = {**CREATION, "seats": ["here", "here", "link", "link"]}
        room.start("creation", settings, ("bob", "cy"))
        for seat, player in enumerate(["ann", "ann", "bob", "cy"]):
            room.choose(player, seat)
        match = room.host.leave(room.id, "ann")
        assert (match.outcome, match.owing) == (None, {"West", "East"})


class TestClocks:
    def test_they_start_once_both_have_moved_and_add_the_increment(self, room):
        room.start(clock=BLITZ)
        for _ in range(2):
            room.wait(30)
            room.move()
        room.wait(3)
        room.act("ann", "roll")
        room.act("bob", "offer", kind="draw")
        room.wait(1)
        assert room.match.seconds_left == {BLUE: 6, RED: 10}
        room.move()
        room.wait(5)
        assert room.match.seconds_left == {BLUE: 8, RED: 5}

    def test_a_flag_falls_with_nobody_there(self, room, registry):
        room.start(clock=BLITZ).move(2)
        room.wait(9)
        assert not room.match.outcome
        room.wait(1)
        record = cc.Record.loads(room.match.state.record().dumps(), registry.variants)
        assert (record.match.outcome, record.tags) == (cc.Outcome(RED, "time"), {"clock": "10+2"})
        assert room.match.seconds_left == {BLUE: 0, RED: 10}
        assert not room.host.store.has_deadlines()

    def test_a_move_that_comes_too_late_finds_the_flag_fallen(self, room):
        room.start(clock=BLITZ).move(2)
        room.wait(9)
        room.now += 1.5
        with refused("RED wins on time"):
            room.act("ann", "roll")

    @pytest.mark.parametrize("first", ["heartbeat", "move"])
    def test_time_in_which_no_host_ran_costs_nobody(self, room, first):
        room.start(clock=BLITZ).move(2)
        room.wait(4)
        room.now += 3600
        room.host.watch_clocks() if first == "heartbeat" else room.act("ann", "roll")
        assert room.match.seconds_left == {BLUE: 6, RED: 10}

    @pytest.mark.parametrize("step", [-3600, 3600])
    def test_setting_the_machines_clock_moves_no_players(self, room, step):
        room.start(clock=BLITZ).move(2)
        room.wait(2)
        room.now += step
        room.host.watch_clocks()
        room.wait(3)
        assert room.match.seconds_left == {BLUE: 5, RED: 10}
        room.now += 12
        room.host.watch_clocks()
        room.wait(4)
        assert (room.match.outcome, room.match.seconds_left[BLUE]) == (None, 1)
        room.wait(1)
        assert room.match.outcome == "RED wins on time"

    def test_days_a_move_start_again_with_each(self, room):
        room.start(clock=cc.TimeControl.parse("2d")).move(2)
        room.wait(100)
        room.move()
        assert room.match.seconds_left == {BLUE: 172_800, RED: 172_800}

    def test_a_takeback_earns_no_time(self, room):
        room.start(clock=BLITZ).move(3)
        room.wait(4)
        room.act("ann", "offer", kind="takeback")
        room.act("bob", "accept")
        room.wait(1)
        assert room.match.seconds_left == {BLUE: 11, RED: 6}
        room.move()
        assert room.match.seconds_left == {BLUE: 11, RED: 6}
        room.move(2)
        assert room.match.seconds_left == {BLUE: 13, RED: 8}

    @pytest.mark.parametrize("again", ["redo", "move"])
    def test_at_one_screen_a_turn_earns_its_increment_once(self, room, again):
        settings = {**LINE, "opponent": "human"}
        room.start(settings=settings, friends=(), clock=cc.TimeControl(300, 5)).move(4)
        for depth in 1, 2, 3:
            for _ in range(depth):
                room.act("ann", "undo")
            for _ in range(depth):
                room.act("ann", "redo") if again == "redo" else room.move()
            assert room.match.seconds_left == {BLUE: 305, RED: 305}
        room.move()
        assert room.match.seconds_left == {BLUE: 310, RED: 305}

    def test_a_move_that_is_played_again_has_its_days_too(self, room):
        room.start(clock=cc.TimeControl.parse("2d")).move(4)
        room.act("ann", "offer", kind="takeback")
        room.act("bob", "accept")
        room.wait(100)
        room.move(2)
        assert room.match.seconds_left == {BLUE: 172_800, RED: 172_800}

    def test_in_creation_each_clock_runs_until_its_player_has_chosen(self, room):
        room.start("creation", CREATION, clock=BLITZ)
        room.choose("ann", 0)
        room.choose("bob", 1)
        room.wait(3)
        room.choose("ann", 0)
        room.wait(7)
        assert (room.match.outcome, room.match.seconds_left["South"]) == ("South wins on time.", 9)
        game = room.match.state
        assert type(game).from_json(game.to_json()).state == game.state

    def test_in_creation_whoever_must_pass_and_has_left_loses_no_time(self, room):
        room.start("creation", CREATION, clock=BLITZ)
        room.act("ann", "choose", seat=0, phase_number=0, choice="coast")
        room.act("bob", "choose", seat=1, phase_number=0, choice="s")
        assert room.match.owing == {"North"}
        room.wait(10)
        assert (room.match.outcome, room.match.seconds_left["South"]) == ("South wins on time.", 10)

    def test_a_pass_that_was_stored_as_owed_is_made_before_a_flag_falls(self, room, monkeypatch):
        room.start("creation", CREATION, clock=BLITZ)
        with monkeypatch.context() as patch:
            patch.setattr(room.match.game, "forced", lambda state: state)
            room.choose("ann", 0)
            room.choose("bob", 1)
        room.wait(10)
        assert (room.match.outcome, room.match.state.phase_number) == (None, 2)
        assert room.match.seconds_left == {"South": 10, "North": 10}

    def test_where_all_run_out_together_nobody_wins(self, room):
        room.start("creation", CREATION, clock=BLITZ)
        room.choose("ann", 0)
        room.choose("bob", 1)
        room.wait(10)
        assert room.match.aborted

    @pytest.mark.parametrize(
        "fields",
        [
            {},
            {"initial": 9},
            {"initial": 10.5},
            {"initial": True},
            {"initial": 10, "increment": -1},
            {"days": 0},
            {"days": 15},
            {"days": 1, "initial": 60},
        ],
    )
    def test_a_clock_that_makes_no_sense_is_refused(self, fields):
        with refused("clock", cc.CreatorError):
            cc.TimeControl.of(fields)

    def test_every_preset_reads_back(self):
        assert [cc.TimeControl.parse(each.id) for each in CLOCKS] == list(CLOCKS)
        assert [cc.TimeControl.of(each.fields) for each in CLOCKS] == list(CLOCKS)
