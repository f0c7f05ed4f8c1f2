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
from creator_core._board.team import Team
from creator_core._coaching import analyst_choice
from creator_core._coaching.analyst_choice import AnalystChoice
from creator_core._coaching.answers import answer
from creator_core._coaching.as_shown import as_shown
from creator_core._coaching.second_opinion import second_opinion
from creator_core._creator_game.finale import Finale
from creator_core._creator_game.game import CREATOR, subject_of
from creator_core._errors import CreatorError, NoSeatError, OutOfTurnError, UnavailableError
from creator_core._exercises.attempt import Attempt, Opinion, Verdict
from creator_core._exercises.exercise import PUZZLE, Exercise
from creator_core._host.game import HostedMatch
from creator_core._host.host import Host
from creator_core._host.memory_store import MemoryStore
from creator_core._host.progress import Profile
from creator_core._host.store import Store
from creator_core._host.terms import Terms
from creator_core._match.dice import Dice
from creator_core._player.choices import Choices
from creator_core._player.home import open_store
from creator_core._player.listing import Listing, describe
from creator_core._player.local_formations import LocalFormations
from creator_core._player.old_files import take_in
from creator_core._player.own_formations import OwnFormations
from creator_core._player.puzzles import Puzzles
from creator_core._plugins.opponents import Opponent
from creator_core._plugins.registry import RECOMMENDED, Registry, Rules
from creator_core._runner.runner import AgentRunner
from creator_core._table.table import Table

_MOST_CLIMBS = 20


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
            report(unkept := f"Nothing that you play is kept. {error}")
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
        return Finale.of(as_shown(match), match.seats_of(self.player), self._registry)

    def help_warning(self, match: HostedMatch[Table]) -> str:
        """What to ask the player before any help; nothing, if help would cost them nothing."""
        if match.starter == self.player and self.host.progress.counts(match):
            return "With help, a win in this match will not count or mark the formation's tile."
        return ""

    def accept_help(self, match: HostedMatch[Table]) -> None:
        """The player has agreed to the `help_warning`, so a win no longer counts."""
        if match.starter != self.player:
            raise NoSeatError("That is not one of your matches.")
        self.host.progress.helped(match)

    def uncounted(self, match: HostedMatch[Table]) -> str:
        """A sentence if this player's win leaves no mark on the tile, or would leave none."""
        if match.starter != self.player or not self.host.progress.leaves_out(match):
            return ""
        if match.outcome:
            return "Win without undo or the coach's help to mark the tile."
        return "A win in this match will not count."

    def climb(self, match: HostedMatch[Table]) -> HostedMatch[Table]:
        """Start the match against the finale's `next_opponent`, who becomes the chosen one.

        Asked again while that match goes on, it gives the same one.
        """
        table, finale = match.state, self.finale(match)
        if not (finale and finale.next_opponent):
            raise OutOfTurnError("the next level follows a win over a computer that has one")
        if begun := self._unfinished(self._profile().climbed.get(match.id)):
            return begun
        chosen = attrs.evolve(self.choices(), opponent=finale.next_opponent.id)
        # The same rules, unless the player leaves that to us and they no longer suit.
        outlook = self._registry.outlook(table.formation, table.variant, *chosen.players)
        variant = (chosen.variant == RECOMMENDED and outlook.suggestion) or table.variant.id
        side = next(str(team) for team in Team if table.players[team].is_human)
        choices = Choices(table.formation.id, variant, chosen.opponent, side)
        sequel = self.start(choices, table.formation, auto=match.auto)

        def note(profile: Profile) -> None:
            profile.choices.update(attrs.asdict(chosen))
            climbs = [*profile.climbed.items(), (match.id, sequel.id)]
            profile.climbed = dict(climbs[-_MOST_CLIMBS:])

        self.host.progress.note(self.player, note)
        return sequel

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

    def reveal(self, attempt: Attempt) -> Move:
        """The move that solves the task. A puzzle then counts as missed."""
        move, attempt.slipped = attempt.explanation().move, True
        if attempt.exercise.kind == PUZZLE:
            self.puzzles.note(attempt.exercise, solved=False)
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

    def _unfinished(self, match_id: str | None) -> HostedMatch[Table] | None:
        """One of the player's matches, back on their list, unless it is over or gone."""
        stored = self.host.store.get(match_id) if match_id else None
        if not stored or stored.finished:
            return None
        is_theirs = self.host.store.set_listed(self.player, stored.id, listed=True)
        return self.host.open(stored.id) if is_theirs else None

    def _note(self, choices: dict[str, Any]) -> None:
        self.host.progress.change(self.player, lambda profile: profile.choices.update(choices))

    def _set_listed(self, match_id: str, *, listed: bool) -> None:
        if not self.host.store.set_listed(self.player, match_id, listed=listed):
            raise NoSeatError("That is not one of your matches.")
