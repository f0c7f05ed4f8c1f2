"""A run's folder: its settings, its games' records, its entrants' logs, a CSV and the report."""

import contextlib
import csv
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import creator_core as cc
from creator_arena.logs import log_entry, log_names
from creator_arena.result import Played, Result
from creator_arena.settings import Game, Settings

_FORMAT = "creator-arena-run"
_VERSION = 3  # In 1, all entrants played in one process. Before 3, only one side could forfeit.
_COLUMNS = ("game", "formation", "blue", "red", "winner", "ending", "turns", "fault", "record")
_OUTPUTS = ("games", "games.csv", "summary.json", "report.html", "logs")


class RunFolder:
    """Starts a run in `path`, or takes up the same run there."""

    def __init__(self, path: Path, settings: Settings, with_modules: Sequence[str]) -> None:
        """`with_modules` are the entrants that bring Python code of their own."""
        self.path = path
        self._entrants, self._labels = settings.entrants, settings.labels
        self._learner = settings.learner
        grids = {formation.id: list(formation.rows) for formation in settings.formations}
        self._logs = log_names(self._labels)
        digests = {str(each): each.digest for each in settings.entrants if each.is_submission}
        self._run: dict[str, Any] = {
            "format": _FORMAT,
            "version": _VERSION,
            "settings": settings.to_json(),
            "grids": grids,
            "submissions": digests,
        }
        with self._writing():
            if (path / "run.json").exists():
                version = self._require_same_run()
                if version == 1 and len(with_modules) > 1:
                    raise cc.CreatorError(
                        f"{path} cannot be resumed. An older Creator played it, in which "
                        f"{' and '.join(with_modules)} shared their modules, so one may have run "
                        "another's code. Its files are unchanged. Play it again with another --out."
                    )
            elif taken := [name for name in _OUTPUTS if (path / name).exists()]:
                raise cc.CreatorError(
                    f"{path} already has {taken[0]}, but no run.json. Choose another --out."
                )
        self._listed = 0
        self._csv_begun = False
        self._unwritten_rows: list[tuple[object, ...]] = []

    def begin(self) -> None:
        """Until this, nothing is written, so that a command that is refused leaves nothing."""
        if not (self.path / "run.json").exists():
            self.write("run.json", json.dumps(self._run, indent=1) + "\n")

    def log(self, place: int, title: str, printed: str, fault: str) -> None:
        """Add to an entrant's log, which is made if need be."""
        path = self.path / self._logs[place]
        with self._writing(self._logs[place]):
            path.parent.mkdir(exist_ok=True)
            with path.open("a", encoding="utf-8", errors="replace", newline="") as file:
                file.write(log_entry(title, printed, fault))

    def record(self, game: Game, variants: Mapping[str, cc.Variant]) -> cc.Record:
        """A kept game, replayed; or a `RecordError`."""
        return cc.Record.load(self.path / _record_name(game.number), variants)

    def load(self, game: Game) -> Played | None:
        """The game's result and the memory that it left, if it has been played."""
        path = self.path / _record_name(game.number)
        try:
            kept = json.loads(path.read_bytes())["arena"]
            learner = self._learner(game)
            memories = {learner: {**kept["memory"]}} if learner else {}
            return Played(Result.from_json(kept), None, memories)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            print(f"creator: {path} is damaged, so that game is played again", file=sys.stderr)
            return None

    def save(self, game: Game, played: Played) -> None:
        """Keep a game. Record and result share a file, so that a kill cannot part them."""
        data = {**json.loads(played.record or "{}"), "arena": played.result.to_json()}
        if learner := self._learner(game):
            data["arena"]["memory"] = played.memories[learner]
        self.write(_record_name(game.number), json.dumps(data, indent=1) + "\n")
        for team, printed in played.printed.items():
            rival, fault = self._labels[game.place(team.opponent)], played.result.faults.get(team)
            if printed or fault:
                title = f"Game {game.number}, as {team} against {rival}"
                self.log(game.place(team), title, printed, f"It {fault}" if fault else "")

    def list_game(self, game: Game, result: Result) -> None:
        """Add the next game to the CSV, which starts afresh when a run resumes."""
        names = {team: self._labels[game.pairing[game.seat(team)]] for team in cc.Team}
        row = (
            game.number,
            game.formation.id,
            *names.values(),
            result.winner.value if result.winner else "",
            result.ending,
            result.turns,
            "; ".join(f"{names[team]} {fault}" for team, fault in result.faults.items()),
            _record_name(game.number),
        )
        self._unwritten_rows.append(tuple(map(_no_formula, row)))
        self._listed += 1
        self._write_rows()

    def finish_list(self) -> None:
        """Write the rows that still wait, or say that the CSV lacks them."""
        if self._unwritten_rows:
            self._write_rows()
        if self._unwritten_rows:
            print(
                f"creator: {self.path / 'games.csv'} is out of date, because it is open in another "
                "program or read-only. Once it is free, the same command completes it.",
                file=sys.stderr,
            )

    def drop_unlisted(self) -> None:
        """Remove the games that were played ahead of an early stop, and so do not count."""
        with self._writing():
            for path in (self.path / "games").glob("*.json"):
                if path.stem.isdecimal() and int(path.stem) > self._listed:
                    path.unlink()

    def write(self, name: str, text: str) -> None:
        """Write one file atomically."""
        with self._writing(name):
            cc.write_atomically(self.path / name, text)

    def _write_rows(self) -> None:
        path, mode = self.path / "games.csv", "a" if self._csv_begun else "w"
        header = [] if self._csv_begun else [_COLUMNS]
        # On Windows a spreadsheet locks the file that it shows. The rows then wait.
        with self._writing(), contextlib.suppress(PermissionError):
            with path.open(mode, encoding="utf-8", errors="replace", newline="") as file:
                csv.writer(file).writerows([*header, *self._unwritten_rows])
            self._csv_begun = True
            self._unwritten_rows.clear()

    @contextlib.contextmanager
    def _writing(self, name: str = "") -> Iterator[None]:
        try:
            yield
        except OSError as error:
            problem = f"{error.strerror or error}{f' ({name})' if name else ''}"
            raise cc.CreatorError(f"The run cannot be kept in {self.path}: {problem}") from error

    def _require_same_run(self) -> int:
        """Gives the version that it was begun in."""
        settings, grids = self._run["settings"], self._run["grids"]
        path = self.path / "run.json"
        try:
            run = json.loads(path.read_bytes())
            version: int = run["version"]
            if run["format"] == _FORMAT and version > _VERSION:
                raise cc.CreatorError(f"{path} is from a newer Creator. Update Creator to resume.")
            # Older releases lack these options.
            before = {"seconds": None, "load_timeout": settings["load_timeout"], **run["settings"]}
            differences = (
                [
                    _difference(name, before[name], value)
                    for name, value in settings.items()
                    if before[name] != value
                ]
                + [
                    f"the formation {name} had another grid"
                    for name, grid in grids.items()
                    if run["grids"].get(name, grid) != grid
                ]
                + [
                    f"the code of {entrant.name} has changed"
                    for entrant in self._entrants
                    if run.get("submissions", {}).get(str(entrant), entrant.digest)
                    != entrant.digest
                ]
            )
        except (ValueError, LookupError, TypeError, AttributeError):
            raise cc.CreatorError(
                f"{path} is damaged, or not an arena's. Choose another --out."
            ) from None
        if differences:
            raise cc.CreatorError(
                f"{self.path} holds a different run: {'; '.join(differences)}. "
                "Repeat its settings to resume it, or choose another --out."
            )
        return version


def _record_name(number: int) -> str:
    return f"games/{number:06}.json"


def _difference(name: str, before: Any, now: Any) -> str:
    if name == "agents" and set(before) != set(now):  # A class's whole list would hide the change.
        changes = [f"{each} is new" for each in now if each not in before]
        return ", ".join(changes + [f"{each} is missing" for each in before if each not in now])
    option = "the list of agents" if name == "agents" else f"--{name.replace('_', '-')}"
    return f"{option} was {_shown(before)} and is now {_shown(now)}"


def _shown(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(str, value))
    if value is True:
        return "given"
    return "not given" if value is None or value is False else str(value)


def _no_formula(cell: object) -> object:
    """A spreadsheet runs text that begins like a formula, unless an apostrophe comes first."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
