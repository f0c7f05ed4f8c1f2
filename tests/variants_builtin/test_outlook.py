import playability
import pytest

import creator_core as cc


@pytest.fixture
def outlook(registry):
    def of(formation, variant="classic", opponent="basic"):
        formation = registry.formations.get(formation, formation)
        return registry.outlook(formation, registry.variants[variant], "human", opponent)

    return of


def test_the_first_match_ends_and_the_letter_a_is_offered_momentum(outlook):
    assert outlook("symbol_QUESTION").verdict == "quick"
    stalemate = outlook("letter_A")
    assert (stalemate.verdict, stalemate.suggestion) == ("rarely ends", "momentum")
    assert stalemate.measured


def test_the_verdict_depends_on_who_plays(outlook):
    for opponent in "human", "published-advanced":
        assert outlook("number_7", opponent=opponent).verdict == "rarely ends"
    assert outlook("number_7").verdict == "quick"


def test_the_suggested_variant_ends_on_every_formation(outlook, registry):
    for opponent in "human", "basic":
        verdicts = {outlook(id, "momentum", opponent).verdict for id in registry.formations}
        assert verdicts <= {"quick", "long"}


def test_measurements_go_by_the_grid_and_not_the_id(outlook, registry):
    copy = cc.Formation.from_grid("mine", "Mine", registry.formations["letter_A"].grid)
    impostor = cc.Formation.from_grid("letter_A", "A", ["###"])
    assert outlook(copy) == outlook("letter_A")
    assert (outlook(impostor).verdict, outlook(impostor).measured) == ("quick", False)


def test_a_strangers_formation_that_shares_squares_is_expected_to_stall(outlook):
    block = outlook(cc.Formation.from_grid("block", "Block", ["###"] * 4))
    assert block.verdict == "rarely ends"
    assert block.description.startswith("Estimated")


def test_a_strangers_variant_does_not_inherit_figures(registry):
    for parent in registry.variants.values():
        child = type("Child", (type(parent),), {"id": "child"})()
        assert child.outlook(registry.formations["letter_A"]) == cc.Outlook()


def test_a_variant_that_is_not_installed_is_not_suggested():
    registry = cc.discover(disable=["variants_builtin"])
    outlook = registry.outlook(registry.formations["letter_A"], cc.Variant(), "human")
    assert (outlook.verdict, outlook.suggestion) == ("rarely ends", None)


def test_the_manual_shows_the_figures_that_the_game_uses(registry):
    table = playability.table(registry)
    assert playability.PAGE.read_text(encoding="utf-8").endswith(table)
