"""What one game yields: clear turns, with all that was measured about each."""

import collections
import itertools
import random
from collections.abc import Iterable, Iterator

import attrs

import creator_core as cc
from creator_exercises_builtin.mining.cast import LEVELS, Cast, installed_cast
from creator_exercises_builtin.mining.claims import Claim, claim_about
from creator_exercises_builtin.mining.games import turns_of_game
from creator_exercises_builtin.mining.playouts import Comparison, compare, play_out

TRIES = 12
"""For each player with a random element."""
# The top level only leaves ties to chance, and is slow.
_TRIES_OF_TOP_LEVEL = 2
_CLOSEST_RIVALS = 2
_MOST_PER_GAME = 3
# Most clear turns are obvious ones, which `published-basic` solves. So many games may give one.
_GAMES_PER_OBVIOUS = 4
# Until then the teams have hardly met, and it does not pay to ask the coach.
FIRST_TURN = 14
# A game is left once the coach has given one side so small a chance for so many turns.
_HOPELESS, _HOPELESS_TURNS = 0.03, 4
# Turns that are closer than this often pose the same problem twice.
TURNS_APART = 7


@attrs.frozen
class Rival:
    """A wrong move: its chance by the coach, and the solution's lead over it in play-outs."""

    move: str
    chance: float
    played: Comparison


@attrs.frozen
class Find:
    """A turn that the coach calls a puzzle, and that the top level solves."""

    position: str
    variant: str
    roll: int
    solutions: list[str]
    chance: float
    rivals: list[Rival]
    """The closest first. What `published-basic` plays is among them, if that is wrong."""
    basic_move: str
    """The move that `published-basic` played most often."""
    basic_solved: int
    """In how many of the `TRIES`."""
    levels_solved: list[int]
    """Likewise, for each level below the top."""

    @property
    def is_confirmed(self) -> bool:
        """Whether play-outs bear the solution out against every rival."""
        return all(rival.played.confirms for rival in self.rivals)

    @property
    def fools_basic(self) -> bool:
        """Whether `published-basic` got it wrong in every try."""
        return not self.basic_solved


def mine_game(seed: int, number: int) -> list[Find]:
    """The finds of one game. They depend on these two numbers alone."""
    cast, rng = installed_cast(), random.Random(f"{seed}:{number}")
    turns = list(_promising(cast, turns_of_game(cast, number, rng)))
    # Taken in order, the first few would all be from the opening.
    rng.shuffle(turns)
    finds: dict[int, Find] = {}
    may_be_obvious = number % _GAMES_PER_OBVIOUS == 0
    for turn in turns:
        if len(finds) == _MOST_PER_GAME:
            break
        count = turn.position.turn_count
        if any(abs(count - taken) < TURNS_APART for taken in finds):
            continue
        if find := examine(cast, turn, may_be_obvious=may_be_obvious):
            finds[count] = find
            may_be_obvious &= find.fools_basic
    return list(finds.values())


def _promising(cast: Cast, turns: Iterable[cc.Turn]) -> Iterator[cc.Turn]:
    """The turns that are clear among the best few moves, which are far quicker to rate than all."""
    hopeless_turns = 0
    for turn in itertools.islice(turns, FIRST_TURN, None):
        glance = claim_about(cast.coach, turn)
        if glance.is_clear and not turn.variant.winning_moves(turn.position, turn.roll):
            yield turn
        hopeless = min(glance.chance, 1 - glance.chance) < _HOPELESS
        hopeless_turns = hopeless_turns + 1 if hopeless else 0
        if hopeless_turns == _HOPELESS_TURNS:
            return


def examine(
    cast: Cast, turn: cc.Turn, *, may_be_obvious: bool, most_squares: int = 1
) -> Find | None:
    """The turn as a find, if it is clear among all its moves and the top level solves it."""
    basic_moves = collections.Counter(cast.published_basic.choose(turn) for _ in range(TRIES))
    if not may_be_obvious:
        glance = claim_about(cast.coach, turn, basic_moves)
        if not glance.is_clear or basic_moves.keys() & glance.solutions:
            return None
    claim = claim_about(cast.coach, turn, turn.moves, most_squares)
    if not claim.is_clear:
        return None
    solutions = claim.solutions

    def solved(agent: cc.Agent, tries: int) -> int:
        return sum(agent.choose(turn) in solutions for _ in range(tries))

    [(basic_move, _)] = basic_moves.most_common(1)
    if solved(cast.levels[LEVELS[-1]], _TRIES_OF_TOP_LEVEL) < _TRIES_OF_TOP_LEVEL:
        return None
    return Find(
        str(turn.position),
        turn.variant.id,
        turn.roll,
        [str(move) for move in solutions],
        claim.chance,
        played_rivals(turn, claim, _rivals(claim, basic_move)),
        str(basic_move),
        sum(basic_moves[move] for move in solutions),
        [solved(cast.levels[level], TRIES) for level in LEVELS[:-1]],
    )


def _rivals(claim: Claim, basic_move: cc.Move) -> list[cc.Move]:
    moves = claim.rivals[:_CLOSEST_RIVALS]
    if basic_move not in [*claim.solutions, *moves]:
        moves.append(basic_move)
    return moves


def played_rivals(turn: cc.Turn, claim: Claim, moves: list[cc.Move]) -> list[Rival]:
    """Wrong moves, each played out beside the claim's best."""
    comparisons = compare(play_out(turn, [claim.best, *moves], turn.rng.getrandbits(64)))
    return [
        Rival(str(move), claim.chances[move], comparison)
        for move, comparison in zip(moves, comparisons, strict=True)
    ]
