"""The classic rules, written so that a variant changes one of them by overriding one method."""

from collections.abc import Sequence
from pathlib import Path

from creator_core._board.formation import Formation
from creator_core._board.move import Move
from creator_core._board.position import Position
from creator_core._board.square import BOARD_SIZE, WHOLE_BOARD, Square, mask_of, squares_of
from creator_core._board.team import BLUE, PAWNS_PER_TEAM, RED, Team
from creator_core._errors import PositionError
from creator_core._message import joined, tr, trn
from creator_core._rules import figures
from creator_core._rules.data import RuleData, Shield
from creator_core._rules.moveset import MoveSet
from creator_core._rules.outlook import Outlook, outlook_from
from creator_core._rules.values import ROLLS, Mark, Outcome

CLASSIC_RULES = (
    tr("Each team has 32 pawns on its two home rows of a 16 by 16 board. BLUE moves first."),
    tr(
        "The formation in the middle of the board is BLUE's target. RED's is the same shape, "
        "mirrored top to bottom, so the two may share squares. A screen outlines the target of "
        "the side to move."
    ),
    tr(
        "Roll the die, then move one pawn from one square up to the roll, along a row, a column or "
        "a diagonal. Pawns jump over everything, but cannot land on their own team. With no legal "
        "move, the turn passes."
    ),
    tr(
        "Landing on an enemy pawn captures it. It returns to the first empty square of its home "
        "rows, in reading order, or waits in reserve. If there is room, one reserve pawn enters in "
        "the same way after its team moves, and one after its team has a pawn captured."
    ),
    tr("The first team to stand on every square of its own target wins."),
)

# Their answers depend on the position, so no table can be made of them.
_CODED_RULES = (
    "legal_moves",
    "apply",
    "outcome",
    "protected",
    "pass_turn",
    "moves_by_roll",
    "capture_roll",
)


class Variant:
    """The classic rules. Subclass it, give it an `id` and a `name`, and override what differs.

    A variant holds no state: all that it knows of a game is in the position it is handed.
    """

    id: str = "classic"
    name: str = tr("Classic")
    summary: str = tr("The published rules: hold every square of your target.")
    rules: Sequence[str] = CLASSIC_RULES
    """The rules text, in paragraphs. A variant gives only what it changes."""
    measurements: Path = Path(__file__).with_name("measurements")
    """The folder whose file `<id>.json`, if there is one, gives the `outlook`."""
    _fingerprint: str = ""

    # The four questions that every game asks.

    def start(self, formation: Formation) -> Position:
        """The position before the first roll."""
        return Position(formation, mask_of(BLUE.home), mask_of(RED.home))

    def legal_moves(self, position: Position, roll: int) -> Sequence[Move]:
        """The moves of the side to move, in a stable order."""
        own = position.blue_mask if position.to_move is BLUE else position.red_mask
        landing = WHOLE_BOARD ^ (own | self.protected(position, roll))
        return MoveSet.straight(own, self.distances(roll), landing)

    def apply(self, position: Position, move: Move) -> Position:
        """The position after a legal move. Reaching `score_to_win` keeps the turn."""
        mover, formation = position.to_move, position.formation
        blue, red = position.blue_mask, position.red_mask
        reserves, losses = position.reserves, position.losses
        landing = 1 << move.destination.index
        # Land first: the victim may return to the square that the capturer left, and must not
        # return to the square it was taken on.
        if mover is BLUE:
            blue = own = blue ^ 1 << move.origin.index | landing
        else:
            red = own = red ^ 1 << move.origin.index | landing
        if blue & red or reserves != (0, 0):
            blue, red, reserves, losses = self._send_home(position, blue, red)
        if (own & formation.target_mask(mover)).bit_count() >= self.score_to_win(formation):
            return Position(formation, blue, red, mover, position.turn_count, reserves, losses)
        follower = RED if mover is BLUE else BLUE
        return Position(formation, blue, red, follower, position.turn_count + 1, reserves, losses)

    def outcome(self, position: Position) -> Outcome | None:
        """How the game has ended, or None while it goes on."""
        formation = position.formation
        needed = self.score_to_win(formation)
        if (position.blue_mask & formation.target_mask(BLUE)).bit_count() >= needed:
            return Outcome(BLUE, "formation")
        if (position.red_mask & formation.target_mask(RED)).bit_count() >= needed:
            return Outcome(RED, "formation")
        return None

    # The single rules behind those answers. Overriding these keeps searching agents fast.

    def distances(self, roll: int) -> Sequence[int]:
        """How far a pawn may move with this roll."""
        return range(1, roll + 1)

    def protected(self, position: Position, roll: int) -> int:
        """The mask of the enemy pawns that the side to move may not capture with this roll."""
        return 0

    def home_order(self, team: Team) -> Sequence[Square]:
        """The squares that returning and reserve pawns take, first choice first."""
        return team.home

    def score_to_win(self, formation: Formation) -> int:
        """How many of its target squares a team must hold."""
        return formation.cell_count

    def pass_turn(self, position: Position) -> Position:
        """The position after a roll that allows no move."""
        follower = position.to_move.opponent
        return position.replace(to_move=follower, turn_count=position.turn_count + 1)

    def check_start(self, position: Position) -> None:
        """Raise `PositionError`, with the reason, unless play can go on from `position`."""
        if (position.blue_mask | position.red_mask) & ~WHOLE_BOARD:
            raise PositionError("a pawn stands off the board")
        if shared := squares_of(position.blue_mask & position.red_mask):
            raise PositionError(f"both teams have a pawn on {shared[0]}")
        if not isinstance(position.to_move, Team):
            raise PositionError(f"the side to move must be a Team, not {position.to_move!r}")
        counts = position.turn_count, *position.reserves, *position.losses
        if not all(0 <= count < 10**9 for count in counts):
            raise PositionError("turns, reserves and losses count from 0, in nine digits at most")
        usual = self.start(position.formation)
        for team in Team:
            pawns, most = _pawn_count(position, team), max(_pawn_count(usual, team), PAWNS_PER_TEAM)
            if not position.occupancy(team):
                raise PositionError(f"{team} has no pawn on the board")
            if pawns > most:
                raise PositionError(f"{team} has {pawns} pawns with its reserve; a team has {most}")

    # What players are told.

    def refusal(self, position: Position, roll: int, move: Move) -> str:
        """Why `move` is refused. Only asked about a move that is not legal."""
        mover = position.to_move
        if position.team_at(move.origin) is not mover:
            said = tr("{side} has no pawn on {square}", side=mover, square=move.origin)
            return said.or_to(mover, tr("you have no pawn on {square}", square=move.origin))
        if move.origin == move.destination:
            return tr("a pawn must move at least one square")
        if not move.is_straight:
            return tr("{move} is not along a row, a column or a diagonal", move=move)
        if move.distance not in self.distances(roll):
            return trn(
                "{move} is {count} square; you rolled {roll}",
                "{move} is {count} squares; you rolled {roll}",
                move.distance,
                move=move,
                roll=roll,
            )
        if position.team_at(move.destination) is mover:
            return tr("your own pawn is on {square}", square=move.destination)
        if self.protected(position, roll) & move.destination.mask:
            return self.protection_reason(position, move.destination)
        return tr("the {rules} rules do not allow {move}", rules=self.name, move=move)

    def protection_reason(self, position: Position, square: Square) -> str:
        """Why the pawn on `square` cannot be captured. Only asked about a `protected` one."""
        return tr("the pawn on {square} cannot be captured with this roll", square=square)

    def marks(self, position: Position) -> Sequence[Mark]:
        """Badges to draw on the board."""
        return ()

    def notice(self, position: Position) -> str:
        """A sentence to show beside the board, or nothing."""
        return ""

    def outlook(self, formation: Formation, *, searching: bool = False) -> Outlook:
        """How likely a game is to end; `searching` if both players defend. Unknown by default."""
        found: figures.Figures | str | None = figures.shipped(self.measurements, self.id)
        if not found and self._fingerprint:
            found = figures.kept(self.id, self._fingerprint)
        if isinstance(found, figures.Figures):
            return outlook_from(found, formation, searching=searching)
        advice = tr("The owner can run {command}.", command=figures.measure_command(self.id))
        return Outlook(description=joined([found, advice])) if found else Outlook()

    # What searching agents ask. These follow from the rules above.

    def rule_data(self) -> RuleData:
        """The rules as data, and the names of those that the variant only has as code."""
        shield = self.protected if isinstance(self.protected, Shield) else None
        overridden = {
            name
            for name in _CODED_RULES
            if getattr(getattr(self, name), "__func__", None) is not getattr(Variant, name)
        }
        lengths = range(1, BOARD_SIZE)
        allowed = [set(self.distances(roll)) for roll in ROLLS]
        return RuleData(
            distances=tuple(tuple(n for n in lengths if n in each) for each in allowed),
            shield=shield,
            home_orders=tuple(tuple(self.home_order(team)) for team in Team),
            score_to_win=self.score_to_win,
            coded=frozenset(overridden - {"protected"} if shield else overridden),
        )

    def moves_by_roll(self, position: Position) -> dict[int, MoveSet]:
        """The legal moves for each of the six rolls."""
        return {roll: MoveSet.of(self.legal_moves(position, roll)) for roll in ROLLS}

    def capture_roll(self, position: Position, square: Square) -> int | None:
        """The least roll with which the side to move may capture on `square`, distance aside.

        None if no roll will do.
        """
        return next((r for r in ROLLS if not self.protected(position, r) & square.mask), None)

    def winning_moves(self, position: Position, roll: int) -> list[Move]:
        """The legal moves that win at once."""
        mover = position.to_move
        # With the usual ending only the last missing square can win. Otherwise any move might.
        usual = self._ends_as_usual()
        if usual and position.score(mover) + 1 < self.score_to_win(position.formation):
            return []
        moves = self.legal_moves(position, roll)
        if usual:
            moves = MoveSet.of(moves).restricted(destinations=position.formation.target_mask(mover))
        outcomes = ((move, self.outcome(self.apply(position, move))) for move in moves)
        return [move for move, outcome in outcomes if outcome and outcome.winner is mover]

    def safe_moves(self, position: Position, roll: int) -> Sequence[Move]:
        """The legal moves that do not lose at once; or all of them, if each does."""
        moves, rival = self.legal_moves(position, roll), position.to_move.opponent
        if self._ends_as_usual():
            return moves
        outcomes = ((move, self.outcome(self.apply(position, move))) for move in moves)
        return [move for move, end in outcomes if not (end and end.winner is rival)] or moves

    def _ends_as_usual(self) -> bool:
        return type(self).outcome is Variant.outcome and type(self).apply is Variant.apply

    def _send_home(
        self, before: Position, blue: int, red: int
    ) -> tuple[int, int, tuple[int, int], tuple[int, int]]:
        """Return the pawn that was landed on, if any, and let reserves enter."""
        mover = before.to_move
        own, enemy = (0, 1) if mover is BLUE else (1, 0)
        masks, waiting, losses = [blue, red], list(before.reserves), list(before.losses)
        entering = [(mover, own)]
        if taken := blue & red:
            masks[enemy] ^= taken
            losses[enemy] += 1
            waiting[enemy] += 1
            victim = (mover.opponent, enemy)
            entering = [victim, *entering, victim]
        for team, side in entering:
            if waiting[side] and (free := self._free_home(team, masks[0] | masks[1])):
                masks[side] |= free
                waiting[side] -= 1
        return masks[0], masks[1], (waiting[0], waiting[1]), (losses[0], losses[1])

    def _free_home(self, team: Team, occupied: int) -> int:
        for square in self.home_order(team):
            if not occupied >> square.index & 1:
                return square.mask
        return 0

    def __repr__(self) -> str:
        return f"<Variant {self.id}>"


def fingerprint_of(variant: Variant) -> str:
    """Which code a third party's installed variant is. Any other has none."""
    return variant._fingerprint


def set_fingerprint(variant: Variant, fingerprint: str) -> None:
    """For discovery, which knows where a variant is from. Its class may be frozen."""
    object.__setattr__(variant, "_fingerprint", fingerprint)


def _pawn_count(position: Position, team: Team) -> int:
    return position.occupancy(team).bit_count() + position.reserve(team)
