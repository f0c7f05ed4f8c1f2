"""The ranking and the crosstable, by the rules of the server's round robins."""

from collections import Counter
from collections.abc import Iterator

import attrs

import creator_core as cc
from creator_arena.ratings import PairedScore
from creator_arena.result import Result
from creator_arena.settings import Game
from creator_core.tournament import TIE_BREAKS, Pairing, Standing, System, standings

TIE_BREAK_NAMES = [name for name, _ in TIE_BREAKS[System.ROUND_ROBIN]]

_Pair = tuple[tuple[Game, Result], ...]


@attrs.frozen
class Line:
    """One entrant in the ranking."""

    index: int
    """Its place in the list of entrants."""
    standing: Standing
    score: PairedScore

    def points_against(self) -> dict[int, float]:
        """Its line of the crosstable, by the places of those it has met."""
        points: dict[int, float] = {}
        for each in self.standing.encounters:
            opponent = int(each.opponent or 0)
            points[opponent] = points.get(opponent, 0.0) + (each.points or 0.0)
        return points


class Ranking:
    """Counts whole rounds: in part of one, some have had more games to win points in."""

    def __init__(self, entrants: int) -> None:
        self._pairs_in_round = entrants * (entrants - 1) // 2
        self._games: Counter[Pairing] = Counter()
        self._scores = [PairedScore() for _ in range(entrants)]
        self._waiting: list[_Pair] = []

    def add(self, pair: _Pair) -> None:
        """Take the next two games, in which two entrants swap sides."""
        self._waiting.append(pair)
        if len(self._waiting) == self._pairs_in_round:
            for each in self._waiting:
                self._count(each)
            self._waiting.clear()

    def lines(self) -> list[Line]:
        """The best first; none until a round is whole."""
        if not self._games:
            return []
        players = [str(index) for index in range(len(self._scores))]
        table = standings(System.ROUND_ROBIN, players, self._games.elements())
        return [Line(int(each.player), each, self._scores[int(each.player)]) for each in table]

    def _count(self, pair: _Pair) -> None:
        for game, result in pair:
            blue, red = (str(game.place(team)) for team in cc.Team)
            # A game that is unfinished, or that both forfeit, gives neither side a point.
            has_points = any(map(result.points, cc.Team))
            self._games[
                Pairing(0, blue, red, result.points(cc.Team.BLUE) if has_points else None)
            ] += 1
        for place, points, finished in shares(pair):
            self._scores[place].add_pair(points, finished)


def shares(pair: _Pair) -> Iterator[tuple[int, float, int]]:
    """For each of the two entrants: its place, its points, and the games that finished."""
    finished = sum(result.finished for _, result in pair)
    for place in pair[0][0].pairing:
        own = (result.points(t) for game, result in pair for t in cc.Team if game.place(t) == place)
        yield place, sum(own), finished
