"""Match records: readable JSON that is replayed through the rules when it is loaded."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import attrs

from creator_core._board.formation import Formation
from creator_core._board.position import Position
from creator_core._board.team import Team
from creator_core._errors import (
    CreatorError,
    NotationError,
    PositionError,
    RecordError,
    UnknownIdError,
    json_problem,
)
from creator_core._json_fields import is_number, optional, plain_values, required
from creator_core._match.dice import Dice, checked_roll
from creator_core._match.match import Match
from creator_core._match.player import Player
from creator_core._match.replay import replay
from creator_core._message import as_sentence, joined, tr, trn
from creator_core._rules.values import Outcome
from creator_core._rules.variant import Variant
from creator_core._storage import write_atomically
from creator_core._text import decode_text

_FORMAT = "creator-match"
_VERSION = 2
MAX_RECORD_BYTES = 16 * 1024 * 1024


@attrs.frozen
class Record:
    """A match and who played it."""

    match: Match
    blue: Player = attrs.Factory(Player)
    red: Player = attrs.Factory(Player)
    seed: int | None = None
    """What the agents' `turn.rng` derives from, if known. It has nothing to do with the dice."""
    tags: Mapping[str, str | float] = attrs.field(factory=dict, kw_only=True, hash=False)
    """Facts that the rules do not need, such as the date or the clock."""

    def dumps(self, *, private: bool = False) -> str:
        """The record as JSON, fit for a download.

        `private` adds what foretells the match: the rolls taken back by an undo, which come next,
        and before the end the seed, from which the computer's replies follow.
        """
        match, turns = self.match, self.match.history[:]
        tells_seed = self.seed is not None and (private or match.outcome)
        data: dict[str, Any] = {
            "format": _FORMAT,
            "version": _VERSION,
            "formation": {
                "id": match.formation.id,
                "name": match.formation.name,
                "grid": match.formation.rows,
            },
            "variant": match.variant.id,
            "players": {"BLUE": self.blue.to_json(), "RED": self.red.to_json()},
            **({"seed": self.seed} if tells_seed else {}),
            "turns": [str(turn) for turn in turns],
            "roll": match.pending_roll,
            "outcome": outcome_to_json(match.outcome),
        }
        if match.start != match.variant.start(match.formation):
            data["start"] = str(match.start).rpartition(" ")[0]
        if any(turn.seconds is not None for turn in turns):
            data["times"] = [turn.seconds for turn in turns]
        if self.tags:
            data["tags"] = dict(self.tags)
        if private:
            data["undone_rolls"] = match.undone_rolls
        return json.dumps(data, indent=1, ensure_ascii=False) + "\n"

    def save(self, path: str | os.PathLike[str], *, private: bool = True) -> None:
        """Write the record atomically, or raise `RecordError`."""
        try:
            write_atomically(path, self.dumps(private=private))
        except OSError as error:
            raise RecordError(
                tr("{file} cannot be saved: {reason}", file=path, reason=error.strerror or error)
            ) from error

    @classmethod
    def load(
        cls,
        path: str | os.PathLike[str],
        variants: Mapping[str, Variant],
        dice: Dice | None = None,
        *,
        name: str = "",
    ) -> Record:
        """Read a file. Raises `RecordError`, with its `name` or path and the turn at fault."""
        name = name or str(path)
        try:
            with Path(path).open("rb") as file:
                content = file.read(MAX_RECORD_BYTES + 1)
        except OSError as error:
            raise RecordError(
                tr("{file} cannot be read: {reason}", file=name, reason=error.strerror or error)
            ) from error
        return cls.loads(content, variants, dice, name=name)

    @classmethod
    def loads(
        cls,
        content: str | bytes,
        variants: Mapping[str, Variant],
        dice: Dice | None = None,
        *,
        name: str = "",
        max_turns: int | None = None,
    ) -> Record:
        """Like `load`, for content that is already in memory.

        One of over `max_turns` turns is refused before any is replayed.
        """
        file = name or tr("The file")
        if len(content) > MAX_RECORD_BYTES:
            raise RecordError(
                tr("{file} is over 16 MB, which is too large for a match record", file=file)
            )
        if content[:4] == b"PK\x03\x04":
            raise RecordError(
                tr(
                    "{file} is a ZIP. To add the matches in it, choose Import among the "
                    "formations.",
                    file=file,
                )
            )
        try:
            data = json.loads(content if isinstance(content, str) else decode_text(content))
        except json.JSONDecodeError as error:
            problem = tr(
                "{file}, line {line}: it is damaged, or not a match record ({reason})",
                file=file,
                line=error.lineno,
                reason=json_problem(error).lower(),
            )
            raise RecordError(problem) from None
        except (ValueError, RecursionError):
            raise RecordError(
                tr("{file} is not a match record: it is not JSON text", file=file)
            ) from None
        turns = data.get("turns") if isinstance(data, dict) else None
        if max_turns is not None and isinstance(turns, list) and len(turns) > max_turns:
            raise RecordError(
                trn(
                    "{file} has over {count:,} turn.",
                    "{file} has over {count:,} turns.",
                    max_turns,
                    file=file,
                )
            )
        try:
            return cls._from_json(data, variants, dice)
        except (CreatorError, ValueError) as error:
            problem = joined([name, str(error)], ": ") if name else as_sentence(error)
            raise RecordError(problem) from error

    @classmethod
    def _from_json(cls, data: object, variants: Mapping[str, Variant], dice: Dice | None) -> Record:
        if not isinstance(data, dict) or data.get("format") != _FORMAT:
            raise RecordError(
                tr("this is not a match record: it lacks {field}", field=f'"format": "{_FORMAT}"')
            )
        check_version(required(data, "version", int), _VERSION)
        shape = required(data, "formation", dict)
        formation = Formation.from_grid(
            required(shape, "id", str), required(shape, "name", str), required(shape, "grid", list)
        )
        variant = variant_needed(variants, required(data, "variant", str))
        players = required(data, "players", dict)
        blue, red = (Player.from_json(required(players, team, dict)) for team in Team)
        tags, turns = plain_values(data, "tags"), required(data, "turns", list)
        played = replay(
            _start(optional(data, "start", str), formation, variant),
            variant,
            turns,
            _times(optional(data, "times", list), len(turns)),
            optional(data, "roll", int),
            outcome_from_json(optional(data, "outcome", dict)),
        )
        match = Match.resume(
            played.position,
            variant,
            dice,
            history=played.history[:],
            pending_roll=played.pending_roll,
            undone_rolls=map(checked_roll, optional(data, "undone_rolls", list) or ()),
            outcome=played.outcome,
        )
        return cls(match, blue, red, optional(data, "seed", int), tags=tags)


def _start(text: str | None, formation: Formation, variant: Variant) -> Position:
    if text is None:
        return variant.start(formation)
    try:
        position = Position.parse(f"{' '.join(text.split())} {formation}")
        variant.check_start(position)
    except NotationError:
        raise RecordError(
            '"start" must be a board of 16 rows, the side to move, the turn count, the reserves '
            "and the losses"
        ) from None
    except PositionError as error:
        raise RecordError(f'"start" cannot be played from: {error}') from None
    return position


def _times(times: list[Any] | None, turns: int) -> Sequence[float | None]:
    if times is None:
        return ()
    if len(times) != turns or not all(t is None or (is_number(t) and t >= 0) for t in times):
        raise RecordError('"times" must hold the seconds of each turn, or null')
    return times


def check_version(found: int, newest: int) -> None:
    """Refuse a stored format that this release does not know."""
    if found > newest:
        raise RecordError(
            tr(
                "it was saved by a newer Creator (format version {found}; this one reads up to "
                "{newest}). Update Creator to open it",
                found=found,
                newest=newest,
            )
        )
    if found < 1:
        raise RecordError(f"there is no format version {found}")


def variant_needed(variants: Mapping[str, Variant], variant_id: str) -> Variant:
    """The variant that a stored match was played under."""
    if variant_id not in variants:
        raise UnknownIdError(
            tr(
                "this match needs the variant {id}; install or enable the plugin that provides it",
                id=repr(variant_id),
            )
        )
    return variants[variant_id]


def outcome_to_json(outcome: Outcome | None) -> dict[str, str | None] | None:
    """An outcome as records and snapshots hold it."""
    if outcome is None:
        return None
    return {"winner": outcome.winner.value if outcome.winner else None, "reason": outcome.reason}


def outcome_from_json(data: object) -> Outcome | None:
    """Read what `outcome_to_json` wrote."""
    if data is None:
        return None
    winner = optional(data, "winner", str)
    if winner not in (None, *Team):
        raise RecordError(f'"winner" must be BLUE, RED or null, not {winner!r}')
    return Outcome(Team(winner) if winner else None, required(data, "reason", str))
