import creator_core as cc
from setups import PAIR


def test_it_reports_no_capture_that_did_not_happen(registry):
    table, spec = cc.Table(PAIR, cc.Variant(), dice=cc.SeededDice(1)), registry.agents["learning"]
    for column in "abcd":
        for move in f"{column}2-{column}3", f"{column}15-{column}14":
            table.roll()
            table.play(cc.Move.parse(move))
    ending = table.ending(cc.Team.RED)
    spec.create().finish(ending)
    assert "Hardly any of your moves capture" in spec.recall(ending.memory)
