"""What one game yields for beginners: a win in one, a block, and moves that low levels find."""

import itertools
import random

import creator_core as cc
from creator_exercises_builtin.mining.cast import LEVELS, Cast, installed_cast
from creator_exercises_builtin.mining.claims import LEAD, claim_about
from creator_exercises_builtin.mining.effects import winning_rolls
from creator_exercises_builtin.mining.finds import (
    FIRST_TURN,
    TRIES,
    TURNS_APART,
    Find,
    Rival,
    examine,
    played_rivals,
)
from creator_exercises_builtin.mining.games import turns_of_game
from creator_exercises_builtin.mining.labels import difficulty_of

_HARDEST = 2
# Nearly every game ends with a win in one, and so many games may give theirs.
_GAMES_PER_WIN = 12
_MOST_PER_GAME = 2
# Lower levels leave more easy chances to each other, and play faster.
_PLAYERS = LEVELS[2:5]
# Low levels overlook most moves, and long ones above all. So they solve only what can be done in
# several ways, each of which counts as one over its length.
_MOST_SQUARES, _LEAST_WAYS = 3, 1.3
# Where one side is far ahead, no move matters much.
_WIDEST_LEAD = 2
# Asking these is quicker than play-outs, and rules out most clear turns.
_SCREENING_LEVELS = LEVELS[:3]


def mine_easy_game(seed: int, number: int) -> list[Find]:
    """The finds of one game. They depend on these two numbers alone."""
    cast, rng = installed_cast(), random.Random(f"easy {seed}:{number}")
    turns = list(turns_of_game(cast, number, rng, _PLAYERS))[FIRST_TURN:]
    rng.shuffle(turns)
    # Blocks are rare, so they come first, and are sought with every roll.
    threatened = _threatened(turns, rng)
    finds: dict[int, Find] = {}
    for turn in *threatened, *turns:
        count = turn.position.turn_count
        if _wins(turn) or any(abs(count - taken) < TURNS_APART for taken in finds):
            continue
        if find := _easy(cast, turn, _blocks(turn) if turn in threatened else _gains(turn)):
            finds[count] = find
        if len(finds) == _MOST_PER_GAME:
            break
    # The rules prove a win, so it has no rivals to play out.
    won = [] if number % _GAMES_PER_WIN else list(filter(_wins, turns))
    return [*finds.values(), *(_graded(cast, turn, _wins(turn), 1.0, []) for turn in won)]


def mine_block_game(seed: int, number: int) -> list[Find]:
    """At most one turn of a game, with some roll, in which the rival's win must be stopped."""
    cast, rng = installed_cast(), random.Random(f"block {seed}:{number}")
    turns = list(turns_of_game(cast, number, rng, _PLAYERS))[FIRST_TURN:]
    finds = (_block(cast, turn) for turn in _threatened(turns, rng) if not _wins(turn))
    return list(itertools.islice(filter(None, finds), 1))


def _threatened(turns: list[cc.Turn], rng: random.Random) -> list[cc.Turn]:
    return [
        cc.Turn(turn.position, turn.variant, roll, rng=rng)
        for turn in turns
        if winning_rolls(turn.variant, turn.position, turn.team.opponent)
        for roll in cc.ROLLS
    ]


def _block(cast: Cast, turn: cc.Turn) -> Find | None:
    """Every block solves it. The best must lead every other move, as any solution must."""
    blocks = _blocks(turn)
    if _ways(blocks) < _LEAST_WAYS or not _is_easy(cast, turn, blocks):
        return None
    for include in blocks, turn.moves:
        claim = claim_about(cast.coach, turn, include)
        others = [move for move in claim.chances if move not in blocks]
        # Where blocking matters most, the coach's best few moves are all blocks.
        if (claim.loss(others[0]) if others else claim.chance) < LEAD:
            return None
    solutions = [move for move in claim.chances if move in blocks]
    return _graded(cast, turn, solutions, claim.chance, played_rivals(turn, claim, others[:1]))


def _ways(moves: list[cc.Move]) -> float:
    return sum(1 / move.distance for move in moves)


def _is_easy(cast: Cast, turn: cc.Turn, solutions: list[cc.Move]) -> bool:
    """The difficulty is measured afresh, so that luck in this screening does not lower it."""
    screened = [_solved(cast.levels[level], turn, solutions) for level in _SCREENING_LEVELS]
    return difficulty_of(screened) <= _HARDEST


def _wins(turn: cc.Turn) -> list[cc.Move]:
    return list(turn.variant.winning_moves(turn.position, turn.roll))


def _blocks(turn: cc.Turn) -> list[cc.Move]:
    """The captures after which the rival cannot win at once."""
    variant, position, rival = turn.variant, turn.position, turn.team.opponent
    captures = (move for move in turn.moves if position.team_at(move.destination) is rival)
    return [m for m in captures if not winning_rolls(variant, variant.apply(position, m), rival)]


def _gains(turn: cc.Turn) -> list[cc.Move]:
    """The moves that gain the most on the rival, if the score is close."""
    position, team = turn.position, turn.team
    if abs(position.score(team) - position.score(team.opponent)) > _WIDEST_LEAD:
        return []
    target, theirs = position.formation.target_mask(team), position.held_mask(team.opponent)

    def gain(move: cc.Move) -> int:
        leaves, lands = move.origin.mask, move.destination.mask
        return bool(lands & target) + bool(lands & theirs) - bool(leaves & target)

    most = max(1, *map(gain, turn.moves))
    best = [move for move in turn.moves if gain(move) == most]
    return best if len({move.destination for move in best}) <= _MOST_SQUARES else []


def _solved(agent: cc.Agent, turn: cc.Turn, solutions: list[cc.Move]) -> int:
    return sum(agent.choose(turn) in solutions for _ in range(TRIES))


def _easy(cast: Cast, turn: cc.Turn, likely: list[cc.Move]) -> Find | None:
    if _ways(likely) < _LEAST_WAYS:
        return None
    glance = claim_about(cast.coach, turn, likely, _MOST_SQUARES)
    if not (glance.is_clear and _is_easy(cast, turn, glance.solutions)):
        return None
    return examine(cast, turn, may_be_obvious=True, most_squares=_MOST_SQUARES)


def _graded(
    cast: Cast, turn: cc.Turn, solutions: list[cc.Move], chance: float, rivals: list[Rival]
) -> Find:
    return Find(
        str(turn.position),
        turn.variant.id,
        turn.roll,
        [str(move) for move in solutions],
        chance,
        rivals,
        str(cast.published_basic.choose(turn)),
        _solved(cast.published_basic, turn, solutions),
        [_solved(cast.levels[level], turn, solutions) for level in LEVELS[:-1]],
    )
