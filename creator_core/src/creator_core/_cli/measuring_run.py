"""Playing a measurement's games in workers, so that it can be stopped and taken up again."""

import json
import math
import sys
import time
from collections.abc import Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait

from creator_core._cli import measuring
from creator_core._cli.measuring import FEW_GAMES, MANY_GAMES, MAX_TURNS, Series
from creator_core._errors import CreatorError
from creator_core._json_fields import required
from creator_core._rules.figures import VERSION, NewerFiguresError, kept_file
from creator_core._runner.process import JobError
from creator_core._runner.runner import AgentRunner
from creator_core._storage import write_atomically
from creator_core._text import inert

_TICK_SECONDS = 1.0
_SECONDS_BETWEEN_LOG_LINES = 15.0


def tell(text: str) -> None:
    """On standard error, which leaves standard output to the result."""
    print(inert(text), file=sys.stderr, flush=True)


class Run:
    """The games of one variant, of which those played so far are in the data folder."""

    def __init__(self, variant_id: str, fingerprint: str, series: Sequence[Series]) -> None:
        self._variant_id, self._fingerprint, self._series = variant_id, fingerprint, series
        finished = kept_file(variant_id)
        self._file = finished.parent / "unfinished" / finished.name
        self._saved_at = self._shown_at = -math.inf
        self._resume()

    @property
    def played(self) -> int:
        """How many games."""
        return sum(len(each.lengths) for each in self._series)

    def play(self, jobs: int) -> None:
        """All that is left. Whatever stops it, the games that were completed are kept."""
        # One name may use half of a runner's workers, and the rest are never started.
        with AgentRunner(2 * jobs) as runner:
            self._play_up_to(FEW_GAMES, runner, jobs)
            is_open = any(each.games_left(MANY_GAMES) for each in self._series)
            if is_open and not measuring.always_ends(self._series):
                tell(f"Not all games end, so the promising formations get {MANY_GAMES} each.")
                self._play_up_to(MANY_GAMES, runner, jobs)

    def discard(self) -> None:
        """For when the result is stored."""
        self._file.unlink(missing_ok=True)

    def _play_up_to(self, most: int, runner: AgentRunner, jobs: int) -> None:
        # A series has one game under way, so the same games are played on any number of jobs.
        running: dict[Future[int | None], Series] = {}
        try:
            while unsettled := [each for each in self._series if each.games_left(most)]:
                idle = [each for each in unsettled if each not in running.values()]
                running |= {self._start(each, runner): each for each in idle[: jobs - len(running)]}
                if time.monotonic() - self._saved_at > _TICK_SECONDS:
                    self._save()
                    self._show(most)
                for game in wait(running, _TICK_SECONDS, FIRST_COMPLETED).done:
                    self._record(running.pop(game), game)
        finally:
            self._save()
            self._show(most, last=True)

    def _start(self, series: Series, runner: AgentRunner) -> Future[int | None]:
        game = self._variant_id, series.formation, series.agents, len(series.lengths)
        timeout = measuring.TURN_SECONDS
        return runner.submit(self._variant_id, measuring.game_length, *game, timeout=timeout)

    def _record(self, series: Series, game: Future[int | None]) -> None:
        try:
            series.lengths.append(game.result())
        except JobError as error:
            raise CreatorError(
                f"{self._variant_id} cannot be measured: a turn of {series.agents[0]} on "
                f"{series.formation.id} {error.reason}"
            ) from error

    def _show(self, most: int, *, last: bool = False) -> None:
        total = self.played + sum(each.games_left(most) for each in self._series)
        line = f"{self.played:,} of {total:,} games ({self.played * 100 // total}%)"
        if sys.stderr.isatty():
            print(f"\r{line:32}", end="\n" * last, file=sys.stderr, flush=True)
        elif last or time.monotonic() - self._shown_at > _SECONDS_BETWEEN_LOG_LINES:
            self._shown_at = time.monotonic()
            tell(line)

    def _save(self) -> None:
        lengths = {each.key: each.lengths for each in self._series}
        data = {"version": VERSION, "fingerprint": self._fingerprint, "lengths": lengths}
        write_atomically(self._file, json.dumps(data) + "\n")
        self._saved_at = time.monotonic()

    def _resume(self) -> None:
        try:
            data = json.loads(self._file.read_bytes())
            if required(data, "version", int) > VERSION:
                raise NewerFiguresError(f"{self._file} is from a newer Creator. Update Creator.")
            if required(data, "fingerprint", str) != self._fingerprint:
                raise ValueError("the variant has changed")
            saved = required(data, "lengths", dict)
            if not all(map(_are_lengths, saved.values())):
                raise ValueError("their lengths are damaged")
        except FileNotFoundError:
            return
        except (ValueError, RecursionError) as error:
            tell(f"The games in {self._file} are played again: {error}.")
            return
        for each in self._series:
            each.lengths = saved.get(each.key, [])


def _are_lengths(value: object) -> bool:
    return (
        isinstance(value, list)
        and len(value) <= MANY_GAMES
        and all(each is None or (type(each) is int and 0 <= each <= MAX_TURNS) for each in value)
    )
