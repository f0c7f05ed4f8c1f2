"""Running totals. Apart from a learning curve, they do not grow with the games played."""

from collections import Counter, defaultdict

import attrs

import creator_core as cc
from creator_arena.curve import Curve
from creator_arena.ranking import Ranking, shares
from creator_arena.ratings import PairedScore
from creator_arena.result import Result
from creator_arena.settings import Game, Pairing, Settings

_MOST_KINDS_OF_FAULT = 5  # For each entrant.


@attrs.define
class Counts:
    """How some games went. Wins and forfeits are by place in the list of agents."""

    games: int = 0
    unfinished: int = 0
    draws: int = 0
    wins: Counter[int] = attrs.Factory(Counter)
    forfeits: Counter[int] = attrs.Factory(Counter)
    side_wins: Counter[cc.Team] = attrs.Factory(Counter)
    lengths: Counter[int] = attrs.Factory(Counter)
    """Of the games that were played out."""

    def add(self, places: dict[cc.Team, int], result: Result) -> None:
        """Count one game."""
        self.games += 1
        if not result.finished:
            self.unfinished += 1
            return
        if result.winner:
            self.wins[places[result.winner]] += 1
            self.side_wins[result.winner] += 1
        if result.forfeiters:
            self.forfeits.update(places[team] for team in result.forfeiters)
        else:
            self.draws += result.winner is None
            self.lengths[result.turns] += 1


@attrs.define
class Fault:
    """How often an agent failed in one way."""

    first_game: int
    games: int = 0


class Tally:
    """A run so far. Games must come in the schedule's order."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.played = 0
        self.curve = Curve() if settings.learn else None
        self.total = Counts()
        self.by_formation: defaultdict[str, Counts] = defaultdict(Counts)
        self.by_pairing = {pairing: Counts() for pairing in settings.pairings}
        self.by_side = [{team: Counts() for team in cc.Team} for _ in settings.entrants]
        self.pairing_scores = {pairing: PairedScore() for pairing in settings.pairings}
        self.agent_scores = [PairedScore() for _ in settings.entrants]
        self.move_times: list[Counter[int]] = [Counter() for _ in settings.entrants]
        self.faults: dict[tuple[int, str], Fault] = {}
        self.sprt_verdict: str | None = None
        self.ranking = Ranking(len(settings.entrants))
        self._pair: list[tuple[Game, Result]] = []

    def add(self, game: Game, result: Result) -> None:
        """Count the next game. One of the warm-up counts only for the curve and the faults."""
        places = {team: game.place(team) for team in cc.Team}
        self.played += 1
        if self.curve:
            self.curve.add(game, result)
        for team, reason in result.faults.items():
            self._add_fault(places[team], reason, game.number)
        if game.number <= self.settings.warm_up:
            return
        self.total.add(places, result)
        self.by_formation[game.formation.id].add(places, result)
        self.by_pairing[game.pairing].add(places, result)
        for team, place in places.items():
            self.by_side[place][team].add(places, result)
            self.move_times[place].update(result.move_times[team])
        self._pair.append((game, result))
        if game.swapped:
            self._close_pair(game.pairing)

    def _add_fault(self, place: int, reason: str, number: int) -> None:
        kinds = sum(at == place for at, _ in self.faults)
        if (place, reason) not in self.faults and kinds >= _MOST_KINDS_OF_FAULT:
            reason = "failed in other ways"
        self.faults.setdefault((place, reason), Fault(number)).games += 1

    def _close_pair(self, pairing: Pairing) -> None:
        pair, self._pair = tuple(self._pair), []
        self.ranking.add(pair)
        for place, points, finished in shares(pair):
            self.agent_scores[place].add_pair(points, finished)
            if place == pairing[0]:
                self.pairing_scores[pairing].add_pair(points, finished)
        if self.settings.sprt:
            self.sprt_verdict = self.agent_scores[0].sprt_verdict(*self.settings.sprt)
