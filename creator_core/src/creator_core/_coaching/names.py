"""One name for each side, wherever a review speaks of it."""

import re
from collections.abc import Collection, Mapping

import attrs

from creator_core._board.team import BLUE, RED, Team
from creator_core._table.analysis import Chances
from creator_core._table.table import Table
from creator_core._table.view import View

_MENTION = re.compile(r"\b(?P<team>BLUE|RED)\b(?P<owns>'s)?(?: (?P<word>[a-z]+))?")
# Before these, a team is the colour of a piece.
_PIECES = ("pawn", "pawns", "reserve")
# What may follow "you", and as what. Elsewhere "your side" keeps any sentence's grammar.
_AFTER_YOU = {"is": "are", "has": "have", "needs": "need", "wins": "win"} | {
    word: word for word in ("can", "cannot", "from", "may", "resigned", "rolled", "to", "win")
}


@attrs.frozen
class Names:
    """Rules and analysts speak of BLUE and RED. This puts what they say to one reader."""

    sides: Mapping[Team, str]
    own: Collection[Team] = ()
    """The sides that the reader played. If that is one, it is "you"."""

    @classmethod
    def of(cls, table: Table, held: Collection[str] = ()) -> "Names":
        """For someone who holds the seats of these teams."""
        own = [Team(team) for team in held if table.players[Team(team)].is_human]
        sides = {team: side.name for team, side in table.view().sides.items()}
        if len(own) == 1:
            sides[own[0]] = "You"
        if sides[BLUE].casefold() == sides[RED].casefold():
            sides |= {team: f"{sides[team]} ({team})" for team in Team if own != [team]}
        return cls(sides, own)

    def retold(self, text: str) -> str:
        """The same sentences, with these names for BLUE and RED."""
        return _MENTION.sub(self._named, text)

    def standing(self, chances: Chances) -> str:
        """In a sentence. Each figure comes first, since a name may end in a number."""
        if chances.sentence:
            return self.retold(chances.sentence)
        shares = ", ".join(f"{chances.of(team):.0%} for {team}" for team in Team)
        return self.retold(f"Chances of winning: {shares}.")

    def shown(self, view: View) -> View:
        """A view with these names, in its sentences too."""
        return attrs.evolve(
            view,
            sides={
                team: attrs.evolve(side, name=self.sides[team]) for team, side in view.sides.items()
            },
            notice=self.retold(view.notice),
            warning=self.retold(view.warning),
        )

    def _named(self, mention: re.Match[str]) -> str:
        team, owns, word = Team(mention["team"]), mention["owns"] or "", mention["word"] or ""
        if word in _PIECES and not owns:
            name = team.lower()
        elif list(self.own) != [team]:
            return f"{self.sides[team]}{owns} {word}".rstrip()
        elif owns:
            name = "your"
        elif word in _AFTER_YOU:
            name, word = "you", _AFTER_YOU[word]
        else:
            name = "your side"
        opens = mention.string[: mention.start()].rstrip()[-1:] in ("", ".", "!", "?")
        return f"{name.capitalize() if opens else name} {word}".rstrip()


def ending_of(table: Table) -> str:
    """How a match ended where its last turn does not show that, as by a resignation."""
    outcome = table.outcome
    if outcome is None or table.variant.outcome(table.position):
        return ""
    if outcome.winner and outcome.reason == "resignation":
        return f"{outcome.winner.opponent} resigned."
    return f"{outcome}."
