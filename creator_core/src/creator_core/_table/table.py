"""A match with its players: the one object that a frontend drives."""

from __future__ import annotations

import copy
import random
import secrets
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import attrs

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.team import Team
from creator_core._errors import OutOfTurnError
from creator_core._match.dice import Dice
from creator_core._match.history import History
from creator_core._match.match import Match, already_over
from creator_core._match.played_turn import PlayedTurn, position_from_json, position_to_json
from creator_core._match.player import Player
from creator_core._match.record import (
    Record,
    check_version,
    outcome_from_json,
    outcome_to_json,
    variant_needed,
)
from creator_core._message import tr
from creator_core._rules.values import ROLLS, Outcome
from creator_core._rules.variant import Variant
from creator_core._table.agent import Ending, Memory, Turn
from creator_core._table.analysis import Question
from creator_core._table.quick_finish import QuickFinish
from creator_core._table.view import View, build_view

_SNAPSHOT_VERSION = 2
_PERSON = Player()
_MOST_REDOS = 100


class Table:
    """Who sits where, what undo means, and what to draw. Not safe to share between threads."""

    def __init__(
        self,
        formation: Formation,
        variant: Variant,
        blue: Player = _PERSON,
        red: Player = _PERSON,
        *,
        dice: Dice | None = None,
        seed: int | None = None,
        start: Position | None = None,
    ) -> None:
        self.formation = formation
        self.variant = variant
        self.players = {Team.BLUE: blue, Team.RED: red}
        self.seed = secrets.randbits(48) if seed is None else seed
        self.revision = 0
        """Rises with every change, so that a stale action can be told from a current one."""
        self.tags: dict[str, str | float] = {}
        """What goes into the record's `tags`."""
        self._match = Match(formation, variant, dice, start=start)
        self._roll_counts = {team: [0] * len(ROLLS) for team in Team}
        self._undone: list[str] = []
        """For each undo, the moves that it took back. The latest comes last."""

    @property
    def position(self) -> Position:
        """The position now."""
        return self._match.position

    @property
    def start(self) -> Position:
        """The position before the first turn."""
        return self._match.start

    @property
    def history(self) -> History[PlayedTurn]:
        """The turns played so far."""
        return self._match.history

    @property
    def pending_roll(self) -> int | None:
        """The roll that waits for its move; None before the roll."""
        return self._match.pending_roll

    @property
    def outcome(self) -> Outcome | None:
        """How the match ended, or None while it goes on."""
        return self._match.outcome

    @property
    def agent_to_move(self) -> str | None:
        """The id of the agent whose turn it is; None for a person, and after the end."""
        player = self.players[self.position.to_move]
        return None if self.outcome or player.is_human else player.agent

    @property
    def quick_finish(self) -> QuickFinish:
        """The turns in which an analyst stood in for the person."""
        return QuickFinish(self.tags)

    @property
    def finishing(self) -> bool:
        """Whether a quick finish is under way."""
        return bool(self.tags) and not self.outcome and self.quick_finish.is_on

    @property
    def can_undo(self) -> bool:
        """Whether `undo` would succeed."""
        return self._turn_to_undo() is not None

    @property
    def can_redo(self) -> bool:
        """Whether `redo` would succeed."""
        return bool(self._undone) and not self.outcome

    def roll(self) -> int:
        """Roll for the side to move. With no legal move, the turn passes."""
        roll = self._match.roll()
        if self.pending_roll is None:
            self._count_roll(self.history[-1], +1)
        self.revision += 1
        return roll

    def play(self, move: Move, *, seconds: float | None = None) -> PlayedTurn:
        """Move for the side to move, or raise `IllegalMoveError` with the reason."""
        turn = self._match.play(move, seconds=seconds)
        self._count_roll(turn, +1)
        self._undone = []
        self.revision += 1
        return turn

    def undo(self) -> None:
        """Go back to the last move that a person made. The same rolls will come again."""
        keep = self._turn_to_undo()
        if keep is None:
            raise OutOfTurnError(
                already_over(self.outcome) if self.outcome else tr("you have no move to take back")
            )
        taken = self._rewind(keep)
        moves = " ".join(str(turn.move) for turn in taken if turn.move)
        self._undone = [*self._undone, moves][-_MOST_REDOS:]
        self.revision += 1

    def can_take_back(self, team: Team) -> bool:
        """Whether `team` has a move to take back."""
        return self._last_move_by([team]) is not None

    def take_back(self, team: Team) -> None:
        """Go back to `team`'s last move. It keeps that roll, and later ones are drawn afresh."""
        if (keep := self._last_move_by([team])) is None:
            raise OutOfTurnError(tr("{side} has no move to take back", side=team))
        self._rewind(keep)
        self._match.forget_undone_rolls()
        self._undone = []
        self.revision += 1

    def redo(self) -> None:
        """Play again what the last undo took back, the computer's replies included."""
        if not self.can_redo:
            raise OutOfTurnError(
                already_over(self.outcome) if self.outcome else tr("you have no move to redo")
            )
        *earlier, moves = self._undone
        for move in map(Move.parse, moves.split()):
            while self.pending_roll is None:
                self.roll()
            self.play(move)
        # As far as the dice had gone, so that the next redo starts from where its undo ended.
        while self.pending_roll is None and self._match.undone_rolls:
            self.roll()
        self._undone = earlier

    def resign(self, team: Team, reason: str = "resignation") -> None:
        """End the match as a win for `team`'s opponent. `reason` may be `forfeit` or `time`."""
        self._match.resign(team, reason)
        self.revision += 1

    def resigning_team(self, held: Collection[str]) -> Team:
        """The side that someone who holds these gives up: of two, a person's, and the mover."""
        mover = self.position.to_move
        return max(map(Team, held), key=lambda team: (self.players[team].is_human, team is mover))

    def agree_draw(self) -> None:
        """End the match with no winner, as both players wish."""
        self._match.agree_draw()
        self.revision += 1

    def seat(self, team: Team, player: Player) -> None:
        """Put another player on `team`'s side."""
        self.players[team] = player
        self.revision += 1

    def rename(self, formation: Formation) -> None:
        """Go on with the same grid under another id and name."""
        self.formation = formation
        self._match.rename(formation)

    def rematch(self, dice: Dice | None = None) -> Table:
        """A new table with the sides swapped, and the same start."""
        blue, red = self.players.values()
        start = None if self.start == self.variant.start(self.formation) else self.start
        return Table(self.formation, self.variant, red, blue, dice=dice, start=start)

    def turn(self, *, memory: Memory | None = None, seconds: float | None = None) -> Turn:
        """What an agent is told about the pending roll."""
        if self.pending_roll is None:
            raise OutOfTurnError("there is no roll to play")
        rng = random.Random(f"agent:{self.seed}:{len(self.history)}")
        kept = {} if memory is None else memory
        return Turn(
            self.position, self.variant, self.pending_roll, self.history, rng, seconds, kept
        )

    def ending(self, team: Team, *, memory: Memory | None = None) -> Ending:
        """What the agent that played `team` is told when play stops."""
        kept = {} if memory is None else memory
        return Ending(team, self.position, self.variant, self.outcome, self.history, kept)

    def question(self, at: int | None = None) -> Question:
        """What an analyst is told of the match now, or as `view(at)` shows it."""
        history = self.history
        if at is None or (ply := max(0, at)) >= len(history):
            return Question(self.position, self.variant, self.pending_roll, self.outcome, history)
        return Question(history[ply].before, self.variant, history[ply].roll, None, history[:ply])

    def view(self, at: int | None = None) -> View:
        """What to draw now, or as it was after `at` turns."""
        history = self.history
        ply = len(history) if at is None else max(0, min(at, len(history)))
        upcoming = history[ply] if ply < len(history) else None
        return build_view(
            position=upcoming.before if upcoming else self.position,
            variant=self.variant,
            players=self.players,
            roll_counts={team: tuple(counts) for team, counts in self._roll_counts.items()},
            roll=upcoming.roll if upcoming else self.pending_roll,
            last=history[ply - 1] if ply else None,
            outcome=None if upcoming else self.outcome,
            can_undo=self.can_undo,
            can_redo=self.can_redo,
            ply=ply,
            plies=len(history),
            finishing=self.finishing and not upcoming,
        )

    def shown_with(self, names: Mapping[str, str], outcome: Outcome | None = None) -> Table:
        """A copy only to look at: with people's `names` by team, and ended by any `outcome`."""
        shown = copy.copy(self)
        shown.players = {
            team: attrs.evolve(player, name=names.get(team, player.name))
            for team, player in self.players.items()
        }
        if outcome:
            shown._match = Match.resume(
                self.position, self.variant, history=self.history, outcome=outcome
            )
        return shown

    def record(self) -> Record:
        """The match as a record, to save or download."""
        blue, red = self.players.values()
        return Record(self._match, blue, red, self.seed, tags=dict(self.tags))

    @classmethod
    def from_record(cls, record: Record) -> Table:
        """Sit the record's players down at its match. Without a seed, it gets a fresh one."""
        match = record.match
        table = cls(match.formation, match.variant, record.blue, record.red, seed=record.seed)
        table._match, table.tags = match, dict(record.tags)
        for turn in match.history:
            table._count_roll(turn, +1)
        return table

    def snapshot(self) -> dict[str, Any]:
        """All but the history, as JSON of a fixed size. It foretells the match: keep it private."""
        return {
            "version": _SNAPSHOT_VERSION,
            "tags": dict(self.tags),
            "formation": str(self.formation),
            "variant": self.variant.id,
            "players": [player.to_json() for player in self.players.values()],
            "seed": self.seed,
            "revision": self.revision,
            "position": position_to_json(self.position),
            "roll": self.pending_roll,
            "undone_rolls": list(self._match.undone_rolls),
            "outcome": outcome_to_json(self.outcome),
            "roll_counts": [list(counts) for counts in self._roll_counts.values()],
            **({"undone": list(self._undone)} if self._undone else {}),
        }

    @classmethod
    def resume(
        cls,
        snapshot: Mapping[str, Any],
        turns: Sequence[PlayedTurn],
        variants: Mapping[str, Variant],
        dice: Dice | None = None,
    ) -> Table:
        """The table that gave `snapshot`. Nothing is replayed, and `turns` may load lazily."""
        check_version(snapshot["version"], _SNAPSHOT_VERSION)
        formation = Formation.parse(snapshot["formation"])
        variant = variant_needed(variants, snapshot["variant"])
        blue, red = map(Player.from_json, snapshot["players"])
        table = cls(formation, variant, blue, red, seed=snapshot["seed"])
        table.revision, table.tags = snapshot["revision"], dict(snapshot.get("tags", {}))
        table._roll_counts = dict(zip(Team, map(list, snapshot["roll_counts"]), strict=True))
        table._undone = list(snapshot.get("undone", ()))
        table._match = Match.resume(
            position_from_json(snapshot["position"], formation),
            variant,
            dice,
            history=turns,
            pending_roll=snapshot["roll"],
            undone_rolls=snapshot["undone_rolls"],
            outcome=outcome_from_json(snapshot["outcome"]),
        )
        return table

    def _count_roll(self, turn: PlayedTurn, change: int) -> None:
        self._roll_counts[turn.team][turn.roll - 1] += change

    def _rewind(self, keep: int) -> Sequence[PlayedTurn]:
        taken = self.history[keep:]
        for turn in taken:
            self._count_roll(turn, -1)
        while len(self.history) > keep:
            self._match.undo()
        self.quick_finish.stop(keep)
        return taken

    def _turn_to_undo(self) -> int | None:
        return self._last_move_by([team for team, each in self.players.items() if each.is_human])

    def _last_move_by(self, teams: Collection[Team]) -> int | None:
        if self.outcome or not teams:
            return None
        for index in reversed(range(len(self.history))):
            turn = self.history[index]
            if turn.move is not None and turn.team in teams:
                return index
        return None
