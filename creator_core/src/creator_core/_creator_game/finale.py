"""The end of a match, as one player is to be told of it."""

import copy

import attrs

from creator_core._board.square import Square, squares_of
from creator_core._board.team import Team
from creator_core._coaching.as_shown import ENTERED, as_shown
from creator_core._creator_game.journey import Journey, JourneyStep, subject_of
from creator_core._host.game import Contest, HostedMatch
from creator_core._host.profile import Profile
from creator_core._host.progress import settle
from creator_core._match.player import HUMAN
from creator_core._message import joined, tr
from creator_core._plugins.opponents import Opponent
from creator_core._plugins.options import name_with
from creator_core._plugins.registry import RECOMMENDED
from creator_core._rules.values import ABORTED
from creator_core._table.names import Names
from creator_core._table.table import Table


@attrs.frozen
class Finale:
    """What a frontend shows and plays when a match is over."""

    headline: str
    """`You win`, `You lose`, `Blue wins`, `A draw`, `No result` or `Result entered`."""
    detail: str
    lit: tuple[Square, ...]
    """The squares to light up: the winner's formation, if that decided it."""
    sound: str
    next_opponent: Opponent | None
    """After a win over a computer, that of the match that `onward` labels."""
    onward: str = ""
    """The label of the one way on, which is `PlayerStore.climb`; nothing if there is none."""

    @classmethod
    def of(cls, match: HostedMatch[Table], player: str | None) -> "Finale | None":
        """For a player or a watcher; None while the match goes on."""
        table, held = as_shown(match), match.seats_of(player)
        if (outcome := table.outcome) is None:
            return None
        winner = outcome.winner
        names = Names.of(table, held)
        detail = joined([names.retold(table.view().prompt(held)), table.quick_finish.describe()])
        step, news = _way_on(match, player)
        again = tr("Try again") if step else ""
        if winner is None:
            unplayed = {ABORTED: tr("No result"), ENTERED: tr("Result entered")}
            return cls(unplayed.get(outcome, tr("A draw")), detail, (), "lose", None, again)
        lit = squares_of(table.position.held_mask(winner)) if outcome.reason == "formation" else ()
        own = [Team(team) for team in held if table.players[Team(team)].is_human]
        if len(own) != 1:
            headline = tr("{side} wins", side=names.sides[winner])
            return cls(headline, detail, lit, "win", None)
        if own[0] is not winner:
            return cls(tr("You lose"), detail, lit, "lose", None, again)
        if step is None:
            return cls(tr("You win"), detail, lit, "win", None)
        shape, level = step.formation.title, step.opponent.name
        onward = tr("Next: {formation}, {opponent}", formation=shape, opponent=level)
        contest = match.game.contest(match.state)
        if not step.done and contest == step.contest:
            onward = tr("Try it without help")
        detail = joined([detail, news])
        return cls(tr("You win"), detail, lit, "win", step.opponent, onward)


def step_after(match: HostedMatch[Table], player: str | None) -> JourneyStep | None:
    """What follows the player's match against a computer.

    After a win off the journey it is the same match against the next opponent, while there is one.
    The journey's next step comes again, on the same side, until it is won.
    """
    return _way_on(match, player)[0]


def _way_on(match: HostedMatch[Table], player: str | None) -> tuple[JourneyStep | None, str]:
    """The `step_after`, and what a win would be told of the journey."""
    table = match.state
    people = [team for team, each in table.players.items() if each.is_human]
    if not (player and table.outcome) or match.notes.tournament or len(people) != 1:
        return None, ""
    if (side := people[0]) not in match.seats_of(player):
        return None, ""
    profile = _settled(match, player)
    registry, computer = match.game.registry, table.players[side.opponent]
    journey, ladder = Journey.of(registry, profile.beaten), registry.ladder()
    played = Contest(subject_of(table.formation), name_with(computer.agent, computer.options))
    news = journey.news_of(match.game.contest(table))
    if journey.next and journey.next.contest == played:
        return attrs.evolve(journey.next, side=side), news
    if table.outcome.winner is not side:
        return None, ""
    above = dict(zip((rung.id for rung in ladder), ladder[1:], strict=False)).get(played.opponent)
    if above is None or played in (step.contest for step in journey.steps):
        return journey.next, news
    rules = registry.rules_for(table.formation, table.variant.id, HUMAN, above.id)
    # The same rules, unless the player leaves that to us and they no longer suit.
    if rules.outlook.suggestion and profile.choices.get("variant", RECOMMENDED) == RECOMMENDED:
        rules = registry.rules_for(table.formation, rules.outlook.suggestion, HUMAN, above.id)
    return JourneyStep(table.formation, above, rules, side=side), news


def _settled(match: HostedMatch[Table], player: str) -> Profile:
    """The profile with this match in it: watchers are told of a win a moment before it is kept."""
    stored = match.venue.profile_of(player)
    profile = Profile.from_json(copy.deepcopy(stored)) if stored else Profile()
    settle(profile, match)
    return profile
