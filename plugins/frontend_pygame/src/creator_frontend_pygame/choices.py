"""What a new match is made of."""

import attrs

import creator_core as cc


@attrs.define
class Choices:
    """A formation, rules, and each side's player by id."""

    formation: cc.Formation
    variant: cc.Variant
    players: dict[cc.Team, str]

    @classmethod
    def first(cls, registry: cc.Registry) -> "Choices":
        """What a newcomer starts with."""
        first = registry.first_match()
        players = {cc.Team.BLUE: cc.HUMAN, cc.Team.RED: first.opponent}
        return cls(registry.formations[first.formation], registry.variants[first.variant], players)

    def table(self, registry: cc.Registry, dice: cc.Dice | None = None) -> cc.Table:
        """A new match."""
        blue, red = (registry.player(self.players[team]) for team in cc.Team)
        return cc.Table(self.formation, self.variant, blue, red, dice=dice)

    def outlook(self, registry: cc.Registry, formation: cc.Formation) -> cc.Outlook:
        """How `formation` plays with these rules and players."""
        return registry.outlook(formation, self.variant, *self.players.values())
