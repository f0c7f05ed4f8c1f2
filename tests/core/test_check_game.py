"""`check_game` passes the games that ship, and fails each kind of broken one."""

import random
from typing import ClassVar, TypedDict

import pytest

import creator_core as cc
from creator_core.testing import CheckError, check_game
from released_games import AUCTION, NIM
from toy_game import BY_LINK, Race


def creators_choices(view):
    moves = [f"{pawn}-{to}" for pawn, squares in view["destinations"].items() for to in squares]
    return [("move", {"move": move}) for move in moves[:20]] or [("roll", {})]


def creations_choices(view):
    moment = {"seat": view["chooser"], "phase_number": view["phase_number"]}
    return [("choose", {**moment, "choice": each["text"]}) for each in view["options"]]


@pytest.mark.slow
def test_creator(registry):
    settings = [{"opponent": each} for each in ("link", "basic")]
    settings += [{"opponent": "human", "variant": "momentum"}]
    check_game(registry.games["creator"], settings, choices=creators_choices, matches=1, actions=12)


@pytest.mark.slow
def test_creation(registry):
    seats = ["here", "link"], ["here", "link", "easy"], ["here", "tutor"]
    settings = [{"size": [5, 5], "life": 5, "seats": each} for each in seats]
    check_game(
        registry.games["creation"], settings, choices=creations_choices, matches=1, actions=6
    )


def test_the_released_manuals_nim(install_plugin):
    install_plugin("nim", NIM)
    check_game(cc.discover().games["nim"])


def test_a_secret_choice_that_others_can_see(install_plugin):
    install_plugin("auction", AUCTION)
    auction, settings = cc.discover().games["auction"].create, [{"seats": ["here", "link", "link"]}]
    check_game(auction, settings, matches=1)
    for member in (
        {"view": lambda self, match, player: {"total": sum(match.state.bids.values())}},
        {"download": lambda self, match, player: str(match.state.bids)},
    ):
        with pytest.raises(CheckError, match="shows a secret choice"):
            check_game(type("Leaky", (auction,), member), settings)


def viewing(**more):
    return {"view": lambda *arguments: Race.view(*arguments) | more}


def test_a_view_may_hold_messages():
    check_game(type("Spoken", (Race,), viewing(hint=cc.tr("Throw")) | {"view_type": dict}), BY_LINK)


def unseeded(self, match):
    match.state = match.state._replace(goal=random.SystemRandom().randrange(10**9))


def failing(self, match, player, action, details):
    return 1 / 0


def refusing(self, match, player, action, details):
    raise cc.IllegalMoveError("no")


class Sharing(Race):
    def act(self, match, player, action, details):
        match.state.points["North"] += 1
        super().act(match, player, action, details)


class Forgetful(Race):
    def resume(self, snapshot, turns):
        return super().resume(snapshot, turns)._replace(last_throw={})


class Wordy(Race):
    view_type = dict

    def deal(self, match):
        match.state = match.state._replace(last_throw={"North": cc.tr("Not yet")})

    def view(self, match, player):
        return {"throws": match.state.last_throw}


class Hiding(Race):
    actions: ClassVar = {"remove": dict}


class Telling(Race):
    view_type = dict

    def view(self, match, player):
        return {"seed": self.seed}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("broken", "fault"),
    [
        ({"snapshot": lambda self, state: state._asdict()}, 'snapshot without a "version"'),
        ({"snapshot": lambda s, state: Race.snapshot(s, state) | {"x": {1}}}, "that is not JSON"),
        (Forgetful, "not the same once it is resumed"),
        (Wordy, "stores the message 'Not yet' as English"),
        (Sharing, "changed by an action that it refuses"),
        (Hiding, "its action 'remove'"),
        (Telling, "shows its seed"),
        ({"settings": TypedDict("Timed", {"clock": int})}, "request uses already: clock"),
        (viewing(goal="1"), r"view\['goal'\] is '1', which is not int"),
        (viewing(colour="red"), "'colour', which View does not declare"),
        (viewing(mode="blitz") | {"view_type": dict}, "'mode' in its view, which is the host's"),
        (viewing(outcome=None) | {"view_type": dict}, "'outcome' in its view"),
        ({"deal": unseeded}, "does not repeat"),
        ({"act": failing}, "raised ZeroDivisionError"),
        ({"act": refusing}, "give `choices`"),
        ({"time_out": lambda *_: None}, "goes on when the flag of North falls"),
        ({"scores": lambda *_: {"North": 1, "South": 1}}, "scores that do not share 1"),
        ({"rematch": lambda s, state: (state, Race.rematch(s, state)[1])}, "rematch that is over"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_broken_game_fails(broken, fault):
    game = type("Broken", (Race,), broken) if isinstance(broken, dict) else broken
    with pytest.raises(CheckError, match=fault):
        check_game(game, BY_LINK)
