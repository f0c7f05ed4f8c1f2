"""Why the solution works and why another move is worse, in sentences made of checked facts."""

from collections.abc import Sequence

import creator_core as cc
from creator_exercises_builtin.mining.effects import Effect

_MOST_MERITS = 3
_MOST_SQUARES_NAMED = 2


def explanation(solution: Effect, chance: float, tempting: Effect, its_chance: float) -> str:
    """Three sentences, for after the puzzle is solved."""
    merits = _listed([*_deeds(solution), *_consequences(solution)][:_MOST_MERITS])
    drawback, comparison = _drawback(tempting, solution)
    return (
        f"{solution.move} {merits}. "
        f"{tempting.move} {_listed(_deeds(tempting))}, but {drawback}{comparison}. "
        f"{solution.team}'s winning chance is {chance:.0%} after {solution.move}, "
        f"and {its_chance:.0%} after {tempting.move}."
    )


def objection(wrong: Effect, solution: Effect) -> str:
    """What is said of a wrong move. It speaks of that move alone, and so gives nothing away."""
    drawback, _ = _drawback(wrong, solution)
    return f"That {_listed(_deeds(wrong))}, but {drawback}. There is a better move."


def _deeds(effect: Effect) -> list[str]:
    """What happens on the move's two squares."""
    origin, destination = effect.move.origin, effect.move.destination
    deeds = []
    if effect.captures:
        kind = "shielded " if effect.breaks_shield else "placed " if effect.knocks_off else ""
        deeds.append(f"captures a {kind}{effect.enemy} pawn")
    if effect.fills:
        deeds.append(f"fills {destination}")
    elif effect.is_placed:
        deeds.append(f"gives up {origin} for {destination}")
    elif effect.was_placed:
        deeds.append(f"gives up {origin}")
    if deeds:
        return deeds
    if (gained := effect.ours.gaps_in_reach - effect.ours_before.gaps_in_reach) > 0:
        return [f"brings {_counted(gained, 'more target square')} within reach"]
    return [f"posts a pawn on {destination}"]


def _consequences(effect: Effect) -> list[str]:
    """What the move changes for the better, the weightiest first."""
    enemy, (own_score, their_score) = effect.enemy, effect.scores
    threats, threats_left = effect.theirs_before.wins, effect.theirs.wins
    lead = "a shielded lead" if effect.is_shielded else "the lead"
    aims = effect.victim_aimed_at[:_MOST_SQUARES_NAMED]
    gains, gains_before = effect.ours.gains, effect.ours_before.gains
    consequences = {
        f"stops {enemy} from winning next turn": threats and not threats_left,
        f"cuts {enemy}'s winning rolls from {threats} to {threats_left}": (
            0 < threats_left < threats
        ),
        f"threatens to win with {_rolls(effect.ours.wins)}": (
            effect.ours.wins > effect.ours_before.wins
        ),
        f"takes {lead} at {own_score}-{their_score}": effect.takes_lead,
        f"levels the score at {own_score}-{their_score}": effect.lead_before < 0 == effect.lead,
        f"stretches the lead to {own_score}-{their_score}": 0 < effect.lead_before < effect.lead,
        f"closes the gap to {own_score}-{their_score}": effect.lead_before < effect.lead < 0,
        f"ends its aim at {_listed([str(aim) for aim in aims])}": aims and not effect.knocks_off,
        f"lands where {enemy} cannot capture next turn": not effect.exposure,
        f"lets {effect.team} gain on {enemy} next turn with {_rolls(gains)}": gains > gains_before,
    }
    return [words for words, is_true in consequences.items() if is_true]


def _drawback(wrong: Effect, solution: Effect) -> tuple[str, str]:
    """The weightiest way in which a move falls short; and the solution's figure, to follow it."""
    team, enemy = wrong.team, wrong.enemy
    if wrong.theirs.wins > solution.theirs.wins:
        return f"lets {enemy} win with {_rolls(wrong.theirs.wins)}", ""
    if wrong.lead < solution.lead:
        return _standing(wrong), ""
    # Each is the words for a number of rolls, that number, and the solution's.
    dangers = [
        (
            f"lets {enemy} capture and fill in one move",
            wrong.theirs.doubles,
            solution.theirs.doubles,
        ),
        (f"lets {enemy} gain on {team} in reply", wrong.theirs.gains, solution.theirs.gains),
        (f"lets {enemy} capture on {wrong.move.destination}", wrong.exposure, solution.exposure),
    ]
    for words, rolls, fewer in dangers:
        if rolls > fewer:
            return f"{words} with {_rolls(rolls)}", _against(fewer, solution, " of the six")
    hopes = [
        ("to win", wrong.ours.wins, solution.ours.wins),
        ("to capture and fill", wrong.ours.doubles, solution.ours.doubles),
        (f"to gain on {enemy}", wrong.ours.gains, solution.ours.gains),
    ]
    for words, rolls, more in hopes:
        if rolls < more:
            few = f"only {_counted(rolls, 'roll')}" if rolls else "no roll"
            return f"leaves {team} {few} {words} next turn", _against(more, solution)
    if (theirs := wrong.theirs.gaps_in_reach) > solution.theirs.gaps_in_reach:
        words = f"leaves {enemy} within reach of {_counted(theirs, 'missing square')}"
        return words, _against(solution.theirs.gaps_in_reach, solution)
    if (ours := wrong.ours.gaps_in_reach) < solution.ours.gaps_in_reach:
        few = f"only {_counted(ours, 'missing square')}" if ours else "no missing square"
        return f"leaves {team} {few} within reach", _against(solution.ours.gaps_in_reach, solution)
    if solution.captures and not wrong.captures:
        return f"leaves all of {enemy}'s pawns where they are", ""
    return f"does less for {team} in the long run", ""


def _standing(effect: Effect) -> str:
    score = "-".join(map(str, effect.scores))
    if effect.lead > 0:
        return f"leaves {effect.team} only {score} ahead"
    return f"leaves {effect.team} {score} behind" if effect.lead else f"leaves the score at {score}"


def _against(number: int, solution: Effect, of: str = "") -> str:
    return f", against {f'{number}{of}' if number else 'none'} after {solution.move}"


def _rolls(number: int) -> str:
    return "any roll" if number == len(cc.ROLLS) else f"{number} of the six rolls"


def _counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def _listed(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(phrases[:-1]), *phrases[-1:]]))
