"""The checks for a game: seeded matches on a real host."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import attrs

from creator_core._errors import CreatorError, describe_exception
from creator_core._host.clock import TimeControl
from creator_core._host.declarations import REMATCH
from creator_core._host.game import AnyMatch, Game
from creator_core._host.host import Host
from creator_core._host.memory_store import MemoryStore
from creator_core._host.offers import kinds_open_to
from creator_core._host.records import match_record
from creator_core._host.shown import match_json
from creator_core._host.terms import Terms, rating_refusal
from creator_core._match.dice import SeededDice
from creator_core._plugins.discovery import discover
from creator_core._plugins.registry import Registry
from creator_core._plugins.specs import GameSpec
from creator_core._runner.runner import AgentRunner
from creator_core.testing._revisions import as_json, check_resumed, check_revision
from creator_core.testing._samples import CheckError, require
from creator_core.testing._shapes import guess

Action = tuple[str, Mapping[str, Any]]
Choices = Callable[[dict[str, Any]], Iterable[Action]]

# Long enough not to turn up in a view by chance.
_FIRST_SEED = 73_914_028_551
_TERMS = {"game", "auto", "clock", "public", "rated"}
_GUESSES = 40
_CLOCK = TimeControl(10)
_SECONDS_FOR_COMPUTERS = 120


def check_game(
    game: GameSpec | type[Game[Any]],
    settings: Mapping[str, Any] | Iterable[Mapping[str, Any]] = ({},),
    *,
    choices: Choices | None = None,
    matches: int = 2,
    actions: int = 40,
    repeatable: bool = True,
) -> None:
    """Play `matches` with some `settings`, or each of a list, for so many `actions` or to the end.

    `choices(view)` gives some pairs of an action and its details for the player who is shown that
    `match_json`. Without it, they are guessed from the game's types, which suits small numbers.
    """
    spec = game if isinstance(game, GameSpec) else GameSpec("checked", game.__name__, game)
    settings = [settings] if isinstance(settings, Mapping) else list(settings)
    if not settings:
        raise ValueError("check_game needs some settings to play with")
    installed = discover()
    registry = attrs.evolve(installed, games=installed.games.including({spec.id: spec}, "checked"))
    with AgentRunner(2) as runner:
        for each in settings:
            for seed in range(_FIRST_SEED, _FIRST_SEED + matches):
                trial = _Trial(registry, runner, spec.id, each, choices, seed)
                try:
                    trial.run(actions, repeatable=repeatable)
                except Exception as error:
                    known = isinstance(error, CheckError)
                    fault = str(error) if known else f"raised {describe_exception(error)}"
                    where = f"settings: {each}\n  last actions: {trial.tried[-3:]}"
                    raise CheckError(f"{spec.name} {fault}\n  {where}") from error


@attrs.define
class _Trial:
    """One seed's match, and the copies of it on which other things are tried."""

    registry: Registry
    runner: AgentRunner
    game_id: str
    settings: Mapping[str, Any]
    choices: Choices | None
    seed: int
    tried: list[Action] = attrs.Factory(list)
    now: float = 0.0

    def run(self, actions: int, *, repeatable: bool) -> None:
        taken = _TERMS.intersection(
            getattr(self._host().game(self.game_id).settings, "__annotations__", ())
        )
        require(not taken, f"has a setting whose name a request uses already: {', '.join(taken)}")
        host, match = self._play(actions, self._check_step)
        if repeatable:
            again = self._play(actions)[1]
            is_same = _stored(match) == _stored(again)
            require(is_same, "does not repeat with the host's seed: draw on `match.chance` alone")
        self._check_ending(host, match)
        if match.game.has_clocks and any(not seat.agent for seat in match.seats):
            self._check_clocks(actions)

    def _host(self) -> Host:
        return Host(
            *(self.registry, self.runner, MemoryStore()),
            clock=lambda: self.now,
            dice=SeededDice(self.seed),
            seed=self.seed,
            new_id=map(str, range(1000)).__next__,
        )

    def _copy(self, host: Host, match: AnyMatch) -> Host:
        """Another host, which has the match as a database would give it."""
        stored, other = host.store.get(match.id), self._host()
        assert stored
        parts = {name: getattr(stored, name) for name in ("snapshot", "notes")}
        parts = as_json(parts | {"turns": stored.turns[:]}, "a snapshot or a turn")
        other.store.add(attrs.evolve(stored, kept=0, due=None, **parts))
        return other

    def _play(
        self,
        actions: int,
        look: Callable[[Host, AnyMatch], object] = lambda host, match: None,
        terms: Terms | None = None,
    ) -> tuple[Host, AnyMatch]:
        """A match, with each friend in their seat. It stops early once `look` gives something."""
        host, rng = self._host(), random.Random(self.seed)
        match = host.start(self.game_id, dict(self.settings), "ann", auto=True, terms=terms)
        check_resumed(match, self._copy(host, match).open(match.id))
        for seat in match.open_seats:
            match = host.act(match.id, f"friend in {seat}", "join")
        for _ in range(actions):
            if match.due is not None:
                match = host.catch_up(match.id).result(_SECONDS_FOR_COMPUTERS)
            require(not match.failure, f"has a computer that fails. {match.failure}")
            if look(host, match) or match.outcome or match.thinkers:
                break
            player = _mover(match)
            taken = (
                self._try(host, match, player, each) for each in self._some(match, player, rng)
            )
            after = next(filter(None, taken), None)
            require(after, "took none of the actions that were tried: give `choices` that it takes")
            match = after or match
        else:
            match = host.catch_up(match.id).result(_SECONDS_FOR_COMPUTERS)
        return host, match

    def _some(self, match: AnyMatch, player: str, rng: random.Random) -> list[Action]:
        if self.choices is None:
            return _guesses(match, rng, _GUESSES)
        given = list(self.choices(match_json(match, player)))
        return rng.sample(given, len(given))

    def _try(self, host: Host, match: AnyMatch, player: str, action: Action) -> AnyMatch | None:
        """The match after an action; None after a refusal, which must have changed nothing."""
        self.tried.append(action)
        before = _stored(host.open(match.id))
        try:
            return host.act(match.id, player, *action)
        except CreatorError:
            is_same = _stored(host.open(match.id)) == before
            require(is_same, "is changed by an action that it refuses: `resume` must copy")
            return None

    def _check_step(self, host: Host, match: AnyMatch) -> None:
        check_resumed(match, self._copy(host, match).open(match.id))
        check_revision(match, self.seed)
        if match.outcome or match.thinkers:
            return
        rng = random.Random(f"{self.seed}:{match.revision}")
        for player in dict.fromkeys(match.owners.values()):
            for action in _guesses(match, rng, 2):
                self._try(self._copy(host, match), match, player, action)
        for kind in kinds_open_to(match, _mover(match)):
            check_revision(_agreed(self._copy(host, match), match, _mover(match), kind), self.seed)
        if match.game.simultaneous:
            self._check_secrecy(host, match, rng)

    def _check_secrecy(self, host: Host, match: AnyMatch, rng: random.Random) -> None:
        """While a choice waits for the others, they must be shown the same whatever it was."""
        player, shown = _mover(match), set()
        others = [None, *(each for each in match.owners.values() if each != player)]
        for action in self._some(match, player, rng)[:4]:
            after = self._try(self._copy(host, match), match, player, action)
            if after and after.turn_count == match.turn_count and after.owing < match.owing:
                shown.add(str([(match_json(after, o), match_record(after, o)) for o in others]))
        require(len(shown) < 2, "shows a secret choice to others, in its view or in its record")

    def _check_ending(self, host: Host, match: AnyMatch) -> None:
        game, players = match.game, list(dict.fromkeys(match.owners.values()))
        if game.record_format:
            read = self._host().open_record(match_record(match, players[0]).encode(), "ann")
            is_same = (read.turn_count, read.outcome) == (match.turn_count, match.outcome)
            require(is_same or not len(game.turns(match.state)), "misreads its own record")
        for player in players:
            if not match.outcome and _is_playing(match, player):
                match = host.leave(match.id, player)
        match = host.catch_up(match.id).result(_SECONDS_FOR_COMPUTERS)
        check_revision(match, self.seed)
        if match.outcome and not match.aborted and not rating_refusal(match):
            scores = match.scores
            is_fair = scores.keys() == match.owners.keys() and sum(scores.values()) == 1
            require(is_fair, f"has scores that do not share 1 between its seats: {scores}")
        if REMATCH in kinds_open_to(match, players[0]):
            sequel = host.open(_agreed(host, match, players[0], REMATCH).sequel or "")
            require(not sequel.outcome, "has a rematch that is over before it begins")
            check_revision(sequel, self.seed)

    def _check_clocks(self, actions: int) -> None:
        host, match = self._play(actions, lambda _, each: _running(each), Terms(clock=_CLOCK))
        if not (late := _running(match)):
            return
        for _ in range(_CLOCK.initial + 1):
            self.now += 1
            host.watch_clocks()
        after = host.catch_up(match.id).result(_SECONDS_FOR_COMPUTERS)
        require(not after.aborted or len(late) > 1, f"goes on when the flag of {late[0]} falls")
        check_revision(after, self.seed)


def _stored(match: AnyMatch) -> Any:
    return as_json([match.revision, match.game.snapshot(match.state)], "a snapshot")


def _mover(match: AnyMatch) -> str:
    return next(match.owners[seat.name] for seat in match.seats if seat.owes and not seat.agent)


def _is_playing(match: AnyMatch, player: str) -> bool:
    return any(seat.playing and seat.name in match.seats_of(player) for seat in match.seats)


def _running(match: AnyMatch) -> Sequence[str]:
    return match.clock.running if match.clock else ()


def _guesses(match: AnyMatch, rng: random.Random, count: int) -> list[Action]:
    actions = [each for each in match.game.actions.items() if each[0] != "resign"]
    return [(name, guess(details, rng)) for name, details in rng.choices(actions, k=count)]


def _agreed(host: Host, match: AnyMatch, player: str, kind: str) -> AnyMatch:
    match = host.act(match.id, player, "offer", {"kind": kind})
    for other in set(match.owners.values()) - {player}:
        match = host.act(match.id, other, "accept")
    return match
