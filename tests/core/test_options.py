import pytest

import creator_core as cc

PLUGIN = """
import creator_core as cc

class Picker:
    def __init__(self, place, style, notes):
        self.place = place

    def choose(self, turn):
        turn.memory["place"] = self.place
        return turn.moves[self.place]

@cc.hookimpl
def creator_agents():
    options = [
        cc.Option("place", 0, minimum=0, maximum=5),
        cc.Option("style", "calm", choices=["calm", "wild"]),
        cc.Option("notes", ""),
    ]
    presets = [cc.Preset("Second", {"place": 1}, rating=1), cc.Preset("First", {"place": 0})]
    return [cc.AgentSpec("picker", "Picker", Picker, options=options, presets=presets)]
"""


@pytest.fixture
def extended(install_plugin):
    install_plugin("picker", PLUGIN)
    return cc.discover()


def test_a_name_with_options_has_one_spelling(extended):
    assert extended.opponent("picker:style=wild, place = 2").id == "picker:place=2,style=wild"
    assert extended.opponent("picker:place=0").id == "picker"
    assert extended.player("picker:place=2") == cc.Player(
        "picker", "Picker (place 2)", options={"place": 2}
    )


def test_the_ladder_offers_presets_by_rating_and_then_the_unrated(extended):
    ladder = [(rung.id, rung.name) for rung in extended.ladder()]
    assert ladder[0] == ("picker:place=1", "Second")
    assert ladder[-1] == ("picker", "First")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("picker:place=6", "place must be a whole number from 0 up to 5, not '6'"),
        ("picker:place=1.5", "whole number"),
        ("picker:place=nan", "whole number"),
        ("picker:place=" + "9" * 5000, "whole number"),
        ("picker:style=odd", "one of calm, wild"),
        ("picker:plase=1", "no option 'plase'. It has place, style, notes"),
        ("picker:place", "NAME=VALUE"),
        ("picker:", "NAME=VALUE"),
        ("picker:place=1,place=2", "twice"),
        ("picker:notes=/etc/passwd", "only be set on the command line"),
        ("basic:place=1", "It has none"),
        ("pickr:place=1", "Did you mean picker"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_option_is_refused_with_its_cause(extended, name, cause):
    with pytest.raises(cc.UnknownIdError, match=cause):
        extended.opponent(name)


def test_the_host_plays_an_agent_with_its_options_and_keeps_one_memory(extended):
    with cc.AgentRunner() as runner:
        host = cc.Host(extended, runner, cc.LocalStore())
        settings = {"opponent": "picker:place=3", "side": "RED"}
        match = host.catch_up(host.start("creator", settings, "ann", auto=True).id).result()
    turn = match.state.history[0]
    assert turn.move == match.state.variant.legal_moves(turn.before, turn.roll)[3]
    assert host.store.get_memory("ann", "picker").memory == {"place": 3}


def test_a_record_cannot_set_an_unbounded_option(extended):
    blue = cc.Player("picker", "Picker", options={"notes": "/etc/passwd"})
    table = cc.Table(extended.formations["shape_LINE"], cc.Variant(), blue)
    reports = []
    with cc.AgentRunner() as runner:
        host = cc.Host(extended, runner, cc.LocalStore(), report=reports.append)
        match = host.add(host.seat("creator", table, "ann", auto=True))
        assert "only be set on the command line" in host.catch_up(match.id).result().failure
        host.act(match.id, "ann", "resign")
        assert host.catch_up(match.id).result().due is None
    assert "could not learn" in reports[0]
