"""The player's store: one player's choices, matches, formations and progress, for any frontend."""

import contextlib
import datetime
import time
from collections.abc import Callable, Collection, Iterable
from concurrent.futures import Future
from typing import Any

import attrs

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._coaching import analyst_choice
from creator_core._coaching.analyst_choice import AnalystChoice
from creator_core._coaching.answers import answer
from creator_core._coaching.second_opinion import second_opinion
from creator_core._creator_game.finale import Finale, step_after
from creator_core._creator_game.game import CREATOR
from creator_core._creator_game.journey import Journey, JourneyStep, subject_of
from creator_core._errors import (
    CreatorError,
    DamagedError,
    MissingPluginError,
    NoMatchError,
    NoSeatError,
    OutOfTurnError,
    UnavailableError,
    UnknownIdError,
)
from creator_core._exercises.attempt import Attempt, Opinion, Verdict
from creator_core._exercises.exercise import PUZZLE, Exercise
from creator_core._host.game import HostedMatch
from creator_core._host.host import Host
from creator_core._host.memory_store import MemoryStore
from creator_core._host.profile import Profile
from creator_core._host.store import Store
from creator_core._host.terms import Terms
from creator_core._match.dice import Dice
from creator_core._message import joined, tr
from creator_core._player.choices import Choices
from creator_core._player.home import open_store
from creator_core._player.listing import Listing, describe
from creator_core._player.local_formations import LocalFormations
from creator_core._player.old_files import take_in
from creator_core._player.own_formations import OwnFormations
from creator_core._player.puzzles import Puzzles
from creator_core._player.strength import Strength
from creator_core._plugins.opponents import Opponent
from creator_core._plugins.registry import Registry, Rules
from creator_core._runner.runner import AgentRunner
from creator_core._table.table import Table

_MOST_CLIMBS = 20
_MATCHES_TO_LOOK_AT = 50


@attrs.frozen
class Tile:
    """A formation in the gallery."""

    formation: Formation
    rules: Rules
    beaten: Opponent | None
    """The strongest opponent that the player has beaten on it unaided."""


class PlayerStore:
    """It holds nothing itself: each call reads the host's store. With no `player`, all is empty."""

    def __init__(self, host: Host, player: str | None) -> None:
        self.host, self._player, self._registry = host, player or "", host.registry
        self._owner: Callable[[], str] | None = None
        self._drawings: LocalFormations | None = None
        self.unkept = ""
        """Why nothing outlasts the program, if `local` could open no store."""

    @property
    def player(self) -> str:
        """Their id. That of the player at this computer can change while a frontend is open."""
        if self._owner:
            with contextlib.suppress(CreatorError):  # Whatever is done with it will say so.
                self._player = self._owner()
        return self._player

    @property
    def formations(self) -> OwnFormations:
        """Those that they have drawn or imported."""
        return OwnFormations(self.host, self.player, self._drawings)

    @property
    def puzzles(self) -> Puzzles:
        """Their puzzles."""
        return Puzzles(self.host, self.player)

    @classmethod
    def local(
        cls,
        registry: Registry,
        runner: AgentRunner,
        report: Callable[[str], None] = print,
        dice: Dice | None = None,
        clock: Callable[[], float] = time.time,
    ) -> "PlayerStore":
        """The player at this computer. If no store opens, `report` is told, and play goes on."""
        store: Store
        try:
            store = lasting = open_store(registry)
            player, unkept = lasting.owner(), ""
        except CreatorError as error:
            store, player = MemoryStore(), MemoryStore.PLAYER
            report(unkept := joined([tr("Nothing that you play is kept."), str(error)]))
        host = Host(registry, runner, store, report=report, clock=clock, dice=dice, serves=False)
        local = cls(host, player)
        local.unkept, local._drawings = unkept, LocalFormations(registry, store.formations)
        if not unkept:
            take_in(host, report)
            local._owner = lasting.owner
        return local

    # Choices.

    def choices(self) -> Choices:
        """What was last chosen, or else what suits a newcomer."""
        return Choices.recalled(self.formations.registry(), self._profile().choices)

    def remember(self, choices: Choices) -> None:
        """Keep the choices, or raise `UnknownIdError`."""
        self._note(attrs.asdict(choices.checked(self.formations.registry())))

    def switch(self, name: str, default: bool) -> bool:
        """A frontend's setting, such as `muted`."""
        return bool(self._profile().choices.get(f"switch:{name}", default))

    def set_switch(self, name: str, on: bool) -> None:
        """Keep a frontend's setting."""
        self._note({f"switch:{name}": on})

    def language(self) -> str:
        """The code of the language that they have chosen, or nothing."""
        return str(self._profile().choices.get("language", ""))

    def choose_language(self, code: str) -> None:
        """Keep that choice."""
        self._note({"language": code})

    def analyst(self) -> AnalystChoice:
        """Who gives this player hints, chances and reviews."""
        return AnalystChoice.of(self._registry, self._profile())

    def choose_analyst(self, analyst_id: str) -> None:
        """Keep that choice, or raise `UnknownIdError`."""
        self._note({analyst_choice.KEY: self._registry.analysts[analyst_id].id})

    def tiles(self, choices: Choices, formations: Iterable[Formation] | None = None) -> list[Tile]:
        """Each formation, by default the whole gallery, as it would play with these choices."""
        registry, beaten = self._registry, self._profile().beaten
        if formations is None:
            formations = self.formations.registry().formations.values()
        # Strongest first. An opponent without a rating is not known to be stronger than any.
        rungs = sorted(registry.ladder(), key=lambda rung: -(rung.rating or 0))
        ladder = {rung.id: rung for rung in rungs}

        def tile(formation: Formation) -> Tile:
            names = beaten.get(subject_of(formation), ())
            rules = registry.rules_for(formation, choices.variant, *choices.players)
            return Tile(formation, rules, next((ladder[id] for id in ladder if id in names), None))

        return list(map(tile, formations))

    # Matches.

    def start(
        self, choices: Choices, formation: Formation | None = None, *, auto: bool = False
    ) -> HostedMatch[Table]:
        """A new match; on `formation`, if that is not one in the gallery."""
        formation = formation or self.formations.all().get(choices.formation)
        settings = attrs.asdict(choices) | {"formation": formation or choices.formation}
        terms = Terms(clock=choices.time_control)
        return self.host.start(CREATOR, settings, self.player, auto=auto, terms=terms)

    def finale(self, match: HostedMatch[Table]) -> Finale | None:
        """How the match ended for this player; None while it goes on."""
        return Finale.of(match, self.player)

    def help_warning(self, match: HostedMatch[Table]) -> str:
        """What to ask the player before any help; nothing, if help would cost them nothing."""
        if match.starter != self.player or not self.host.progress.counts(match):
            return ""
        loss = tr("A loss still will.") if self.host.progress.outlasts_help(match) else ""
        return joined([tr("With help, a win in this match will not count."), loss])

    def accept_help(self, match: HostedMatch[Table]) -> None:
        """The player has agreed to the `help_warning`, so a win no longer counts."""
        if match.starter != self.player:
            raise NoSeatError(tr("That is not one of your matches."))
        self.host.progress.helped(match)

    def uncounted(self, match: HostedMatch[Table]) -> str:
        """A sentence if this player's win does not count, or would not."""
        if match.starter != self.player or not self.host.progress.leaves_out(match):
            return ""
        if match.outcome:
            return tr("Win without undo or the coach's help for it to count.")
        return tr("A win in this match will not count.")

    def climb(self, match: HostedMatch[Table]) -> HostedMatch[Table]:
        """The match that the finale's `onward` names.

        Asked again while that match goes on and counts, it gives the same one.
        """
        if (step := step_after(match, self.player)) is None:
            raise OutOfTurnError(tr("The next step follows a win over a computer."))
        return self._match_for(step, auto=match.auto)

    def matches(
        self, page: int = 1, size: int = 20, games: Collection[str] | None = None
    ) -> Listing:
        """A page of the player's matches of `games`, by default of all: unfinished ones first."""
        if not self.player:
            return Listing([], {})
        found = self.host.store.matches_of(self.player, games, size + 1, (page - 1) * size)
        listing = describe(self.host, self.player, dict(list(found.items())[:size]))
        return attrs.evolve(listing, more=len(found) > size)

    def remove(self, match_id: str) -> bool:
        """Take a match off this player's list. Nobody else loses it, and `restore` undoes it.

        Says whether it was a challenge. That is withdrawn, or its taker would wait for nobody.
        """
        self._set_listed(match_id, listed=False)
        try:
            match = self.host.open(match_id)
            if (match.public or match.notes.invitee) and match.open_seats:
                self.host.act(match_id, self.player, "abort", revision=match.revision)
                return True
        except UnavailableError:
            raise
        except CreatorError:
            pass  # It cannot be opened, or has just been taken.
        return False

    def restore(self, match_id: str) -> None:
        """Put a match back on the list."""
        self._set_listed(match_id, listed=True)

    def delete(self, match_id: str) -> None:
        """Delete one of this player's matches for good. Anybody else who played in it keeps it."""
        self.host.store.delete(self.player, match_id)

    # Progress.

    def journey(self) -> Journey:
        """The campaign, and how far this player has come."""
        return Journey.of(self._registry, self._profile().beaten)

    def step_under_way(self, step: JourneyStep) -> str | None:
        """The id of an unfinished match in which a win would take the step, however it began."""
        return self._under_way(step, self._profile())

    def play_step(self, *, auto: bool = False) -> HostedMatch[Table]:
        """The match of the journey's next step: the same one, while that counts."""
        if (step := self.journey().next) is None:
            raise UnknownIdError(tr("Nothing that is installed makes a journey."))
        return self._match_for(step, auto=auto)

    def strength(self) -> Strength:
        """Their estimated rating, and their results against each computer."""
        return Strength.of(self._registry, self._profile())

    # Exercises.

    def lessons(self) -> dict[Exercise, bool]:
        """Each lesson in order, and whether it has been solved."""
        solved = self._profile().solved
        return {lesson: lesson.id in solved for lesson in self._registry.lessons()}

    def judge(
        self, attempt: Attempt, move: Move, today: datetime.date | None = None
    ) -> Future[tuple[Attempt, Verdict]]:
        """`try_move` on a copy of the attempt, once the player's analyst has seen the move."""
        copy = Attempt(attempt.exercise, self._registry.variants, attempt.moves)
        copy.slipped, player = attempt.slipped, self.player

        def judged(opinion: Opinion | None) -> tuple[Attempt, Verdict]:
            return copy, self._kept(player, copy, copy.play(move, opinion), today)

        return answer(second_opinion(self.host, player, copy, move), judged)

    def try_move(self, attempt: Attempt, move: Move, today: datetime.date | None = None) -> Verdict:
        """As `attempt.play`, keeping the result. A move that is not legal spoils no puzzle."""
        return self._kept(self.player, attempt, attempt.play(move), today)

    def reveal(self, attempt: Attempt, today: datetime.date | None = None) -> Move:
        """The move that solves the task. A puzzle then counts as missed, and earns no streak."""
        move, attempt.slipped = attempt.explanation().move, True
        if attempt.exercise.kind == PUZZLE:
            self.puzzles.note(attempt.exercise, solved=False, shown=True, today=today)
        return move

    def _kept(
        self, player: str, attempt: Attempt, verdict: Verdict, today: datetime.date | None
    ) -> Verdict:
        exercise, solved, slipped = attempt.exercise, attempt.solved, attempt.slipped

        def edit(profile: Profile) -> None:
            profile.solved = list(dict.fromkeys([*profile.solved, exercise.id]))

        if exercise.kind == PUZZLE and (solved or slipped):
            Puzzles(self.host, player).note(exercise, solved=solved, slipped=slipped, today=today)
        elif solved:
            self.host.progress.note(player, edit)
        return verdict

    def _profile(self) -> Profile:
        return self.host.progress.of(self.player)

    def _match_for(self, step: JourneyStep, *, auto: bool) -> HostedMatch[Table]:
        before = self._profile()
        earlier = before.climbed.get(step.key)
        if (begun := self._under_way(step, before)) and self._relisted(begun):
            return self.host.open(begun)
        choices = Choices(
            step.formation.id, step.rules.variant.id, step.opponent.id, str(step.side)
        )
        match = self.start(choices, step.formation, auto=auto)

        def claim(profile: Profile) -> None:
            if profile.climbed.get(step.key) == earlier:
                others = [each for each in profile.climbed.items() if each[0] != step.key]
                profile.climbed = dict([*others, (step.key, match.id)][-_MOST_CLIMBS:])

        self.host.progress.note(self.player, claim)
        first = self._profile().climbed.get(step.key)
        if first is None or first in (earlier, match.id):
            return match
        self.delete(match.id)  # Another tab or window was a moment sooner.
        return self.host.open(first)

    def _under_way(self, step: JourneyStep, profile: Profile) -> str | None:
        if not profile.unaided:
            return None
        listed = self.host.store.matches_of(self.player, [CREATOR], _MATCHES_TO_LOOK_AT, 0)
        # The one that Play began comes first, even if it has been taken off the list.
        for match_id in profile.climbed.get(step.key, ""), *listed:
            if match_id in profile.unaided:
                with contextlib.suppress(DamagedError, MissingPluginError, NoMatchError):
                    match = self.host.open(match_id)
                    if not match.outcome and match.game.contest(match.state) == step.contest:
                        return match_id
        return None

    def _relisted(self, match_id: str) -> bool:
        """Put a match back on the player's list, and say whether it is still theirs."""
        return self.host.store.set_listed(self.player, match_id, listed=True)

    def _note(self, choices: dict[str, Any]) -> None:
        self.host.progress.change(self.player, lambda profile: profile.choices.update(choices))

    def _set_listed(self, match_id: str, *, listed: bool) -> None:
        if not self.host.store.set_listed(self.player, match_id, listed=listed):
            raise NoSeatError(tr("That is not one of your matches."))
