"""Which of a player's matches count towards their profile."""

import copy
import time
from collections.abc import Callable
from typing import Any

from creator_core._host.game import HostedMatch
from creator_core._host.profile import MOST_UNFINISHED, Profile, Result
from creator_core._host.store import ProfileStore, StoredProfile
from creator_core._message import tr

# Help within so many turns is no escape from a loss: nobody is losing yet.
_OPENING_TURNS = 6
# The game in which the ladder's ratings were measured.
_RATED_GAME = "creator"


class Progress:
    """Each player's `Profile`. A match counts from `enter` until its first help, or its end."""

    def __init__(
        self,
        store: ProfileStore,
        report: Callable[[str], None],
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._store, self._report, self._clock = store, report, clock

    def of(self, player: str) -> Profile:
        """The latest profile; an empty one at first, and for nobody."""
        return self._read(player)[1] if player else Profile()

    def change(self, player: str, edit: Callable[[Profile], object]) -> None:
        """Store what `edit` does to a profile. It may be called again."""
        while True:
            revision, before = self._read(player)
            edit(profile := copy.deepcopy(before))
            changed = StoredProfile(player, revision + 1, profile.to_json())
            # As text, since the order of a table's entries says which are the oldest.
            if repr(profile) == repr(before) or self._store.swap(changed):
                return

    def note(self, player: str, edit: Callable[[Profile], object]) -> None:
        """As `change`, in the course of play, which a store that refuses must not stop."""
        try:
            if player:
                self.change(player, edit)
        except Exception as error:  # noqa: BLE001 - each store has refusals of its own
            self._report(tr("A player's progress was not kept: {reason}", reason=error))

    def enter(self, match: HostedMatch[Any]) -> None:
        """Let a new match count, if its game says that it is a fair contest."""

        def edit(profile: Profile) -> None:
            profile.unaided = [*profile.unaided, match.id][-MOST_UNFINISHED:]

        if match.game.contest(match.state):
            self.note(match.starter, edit)

    def helped(self, match: HostedMatch[Any]) -> None:
        """Stop a win in a match that goes on from counting. A loss may, if it `outlasts_help`."""

        def edit(profile: Profile) -> None:
            if match.id in profile.unaided:
                profile.unaided.remove(match.id)
                if self.outlasts_help(match):
                    profile.aided = [*profile.aided, match.id][-MOST_UNFINISHED:]

        if not match.outcome:
            self.change(match.starter, edit)

    def outlasts_help(self, match: HostedMatch[Any]) -> bool:
        """Whether a loss would still count, if help were first taken now."""
        return match.turn_count >= _OPENING_TURNS and _is_rated(match)

    def ended(self, match: HostedMatch[Any]) -> None:
        """Keep the result, if it is one that counts. A second call changes nothing."""
        self.change(match.starter, lambda profile: settle(profile, match, int(self._clock())))

    def counts(self, match: HostedMatch[Any]) -> bool:
        """Whether the match goes on, and a win in it would be kept."""
        return not match.outcome and match.id in self.of(match.starter).unaided

    def leaves_out(self, match: HostedMatch[Any]) -> bool:
        """Whether help keeps a win over a computer out of the profile: this one, or one to come."""
        contest = match.game.contest(match.state)
        if not contest or (match.outcome and not match.game.is_won(match.state)):
            return False
        profile = self.of(match.starter)
        is_kept = match.outcome and contest.opponent in profile.beaten.get(contest.subject, ())
        return not is_kept and match.id not in profile.unaided

    def _read(self, player: str) -> tuple[int, Profile]:
        stored = self._store.get(player)
        return stored.revision, Profile.from_json(stored.data) if stored.data else Profile()


def settle(profile: Profile, match: HostedMatch[Any], now: int = 0) -> None:
    """Put a finished match into a profile, unless it is there already or does not count."""
    is_unaided = match.id in profile.unaided
    if not (is_unaided or match.id in profile.aided):
        return
    (profile.unaided if is_unaided else profile.aided).remove(match.id)
    if match.aborted or not (contest := match.game.contest(match.state)):
        return
    is_won = is_unaided and match.game.is_won(match.state)
    if is_won:
        earlier = profile.beaten.get(contest.subject, [])
        profile.beaten[contest.subject] = sorted({*earlier, contest.opponent})
    if _is_rated(match):
        score = next(match.scores[seat.name] for seat in match.seats if not seat.agent)
        # A computer's forfeit is no win of the player's.
        if is_won or score == 0 or (is_unaided and score < 1):
            profile.add_result(Result(now, contest.opponent, score))


def _is_rated(match: HostedMatch[Any]) -> bool:
    """Only the ladder's computers are kept: options could make any number of others."""
    contest = match.game.contest(match.state) if match.game_id == _RATED_GAME else None
    rungs = (rung.id for rung in match.game.registry.ladder())
    return contest is not None and contest.opponent in rungs
