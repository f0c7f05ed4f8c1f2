"""The coach's answers."""

import statistics
from collections.abc import Iterable

import creator_core as cc
from creator_ai_advanced.agent import AdvancedAgent
from creator_ai_advanced.analysis import Rated, Ratings, winning_chance
from creator_ai_advanced.coach.drawbacks import drawback_of
from creator_ai_advanced.coach.grades import grade, is_lopsided
from creator_ai_advanced.coach.variety import unalike
from creator_core import tr

# Only the rules can make a result certain, so an estimate never rounds to 0% or 100%.
_LEAST_ESTIMATE = 0.01
_MOVES_WEIGHED, _MOVES_SHOWN = 12, 4


class Coach:
    """A `cc.Analyst` that judges as the Advanced player does."""

    def hint(self, turn: cc.Turn) -> cc.Hint:
        """The move that Advanced would play."""
        return cc.advice_for(turn.variant, turn.position, AdvancedAgent().choose(turn))

    def chances(self, question: cc.Question) -> cc.Chances:
        """Each side's chance with good play, given the roll if there is one."""
        variant, position, roll = question.variant, question.position, question.roll
        if roll is not None and variant.winning_moves(position, roll):
            chance = 1.0
        elif sentence := _why_no_chances(variant, position.formation):
            return cc.Chances(sentence=sentence)
        elif roll is None:
            chance = _estimate(winning_chance(variant, position))
        else:
            chance = _estimate(Ratings(variant, position, [roll]).rated({})[roll][0].chance)
        blue = chance if position.to_move is cc.Team.BLUE else 1 - chance
        return cc.Chances(blue, 1 - blue)

    def rank(self, turn: cc.Turn, include: Iterable[cc.Move] = ()) -> list[cc.Candidate]:
        """The best few moves that really differ, and those in `include`, best first."""
        variant, position, roll, included = turn.variant, turn.position, turn.roll, set(include)
        ratings = Ratings(variant, position, [roll])
        rated = _weighed(ratings, position, roll, included)
        if is_lopsided(rated[0].chance):
            rated.sort(key=lambda each: (-round(_estimate(each.chance), 2), -each.worth))
        chances = {each.move: each.chance for each in rated if each.move}
        shown = {*unalike(position, chances, _MOVES_SHOWN), *included}
        has_chances = not _why_no_chances(variant, position.formation)
        ranked = []
        for move in filter(shown.__contains__, chances):
            told, after = cc.advice_for(variant, position, move), variant.apply(position, move)
            chance = _shown(variant, after, chances[move], has_chances=has_chances)
            ranked.append(
                cc.Candidate(move, told.reason, chance, squares=told.squares, rival=told.rival)
            )
        return ranked

    def review_turn(self, turn: cc.PlayedTurn, variant: cc.Variant) -> cc.TurnReview:
        """Luck compares the roll with the other five; the grade, the move with the best."""
        before, roll, move = turn.before, turn.roll, turn.move
        ratings = Ratings(variant, before, cc.ROLLS)
        by_roll = ratings.rated({roll: [move] if move else []})
        rated = by_roll[roll]
        luck = rated[0].chance - statistics.fmean(each[0].chance for each in by_roll.values())
        played = next(each for each in rated if each.move == move)
        has_chances = not _why_no_chances(variant, before.formation)
        chance = _shown(variant, turn.after, played.chance, has_chances=has_chances)
        if move is None:
            return cc.TurnReview(turn, None, 0.0, luck, None, chance)
        name, best, wasted = grade(variant, turn, played, rated)
        if best:  # The move to advise is sought as widely as `rank` seeks its first.
            rated = _weighed(ratings, before, roll, [move])
            name, best, wasted = grade(variant, turn, played, rated)
        better = cc.advice_for(variant, before, best) if best else None
        drawback = drawback_of(variant, turn, best) if best else None
        loss = rated[0].chance - played.chance
        return cc.TurnReview(turn, name, loss, luck, better, chance, wasted, drawback=drawback)


def _weighed(
    ratings: Ratings, position: cc.Position, roll: int, include: Iterable[cc.Move]
) -> list[Rated]:
    varied = unalike(position, ratings.at_a_glance(roll), _MOVES_WEIGHED)
    return ratings.rated({roll: [*varied, *include]})[roll]


def _shown(
    variant: cc.Variant, after: cc.Position, chance: float, *, has_chances: bool
) -> float | None:
    if variant.outcome(after):
        return chance
    return _estimate(chance) if has_chances else None


def _estimate(chance: float) -> float:
    return min(max(chance, _LEAST_ESTIMATE), 1 - _LEAST_ESTIMATE)


def _why_no_chances(variant: cc.Variant, formation: cc.Formation) -> str:
    def rarely_ends(*, searching: bool) -> bool:
        return variant.outlook(formation, searching=searching).verdict == "rarely ends"

    if rarely_ends(searching=True) and rarely_ends(searching=False):
        why = tr("If both sides defend, this game is unlikely ever to end.")
    elif rarely_ends(searching=True):
        # The setup screen may have said that this very match ends, as it does against Basic.
        why = tr("This game is won when one side fails to defend, which the coach cannot foresee.")
    elif "outcome" in variant.rule_data().coded:
        why = tr("This game can end in a way that the coach sees only a turn or two ahead.")
    else:
        return ""
    none = tr("No chances are given under the {rules} rules.", rules=variant.name)
    return cc.joined([none, why])
