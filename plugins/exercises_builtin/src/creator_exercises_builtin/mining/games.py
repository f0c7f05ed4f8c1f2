"""The games that are mined."""

import random
from collections.abc import Iterator, Sequence

import creator_core as cc
from creator_exercises_builtin.mining.cast import LEVELS, Cast

_LONGEST = 300


def turns_of_game(
    cast: Cast, number: int, rng: random.Random, among: Sequence[int] = LEVELS[2:]
) -> Iterator[cc.Turn]:
    """The turns of one game between two levels, the stronger from `among`.

    The games go round the formations.
    """
    lap, place = divmod(number, len(cast.formations))
    formation = cast.formations[place]
    variant = cast.variants["classic"]
    if lap % 2 == 0 or not _has_chances(cast, variant, formation):
        variant = cast.variants["momentum"]
    # Levels that are far apart soon reach positions in which no move matters.
    stronger = rng.choice(among)
    levels = rng.sample([stronger, stronger - rng.randrange(2)], 2)
    agents = {team: cast.levels[level] for team, level in zip(cc.Team, levels, strict=True)}

    position = variant.start(formation)
    while not variant.outcome(position) and position.turn_count < _LONGEST:
        turn = cc.Turn(position, variant, rng.choice(cc.ROLLS), rng=rng)
        if turn.moves:
            yield turn
            position = variant.apply(position, agents[turn.team].choose(turn))
        else:
            position = variant.pass_turn(position)


def _has_chances(cast: Cast, variant: cc.Variant, formation: cc.Formation) -> bool:
    first_turn = cc.Turn(variant.start(formation), variant, 1)
    return cast.coach.rank(first_turn)[0].chance is not None
