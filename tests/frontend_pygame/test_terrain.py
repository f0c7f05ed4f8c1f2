import creator_core as cc

MARSH = """
class Marsh(cc.Variant):
    id, name = "marsh", "Marsh"

    def marks(self, position):
        return [cc.Mark(cc.Square.parse("c5"), "shade")]

@cc.hookimpl
def creator_variants():
    return [Marsh()]
"""


def test_a_variant_shades_its_terrain(sit_down, install_plugin):
    install_plugin("marsh", MARSH)
    player = sit_down(registry=cc.discover())
    player.start(variant="marsh", red="human")
    player.rest()
    assert sum(player.colour_of("c5")) < 0.8 * sum(player.colour_of("e5"))
    assert player.colour_of("e5") == player.colour_of("g5")
