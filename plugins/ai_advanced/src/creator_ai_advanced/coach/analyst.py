"""The coach's three answers."""

import bisect
import statistics

import creator_core as cc
from creator_ai_advanced.agent import AdvancedAgent
from creator_ai_advanced.analysis import rate_roll, winning_chance
from creator_ai_advanced.coach.reasons import reason_for

# The lost winning chance at which each grade after "good" starts.
_GRADE_FROM = (0.03, 0.07, 0.15)
# Only the rules can make a result certain, so an estimate never rounds to 0% or 100%.
_LEAST_ESTIMATE = 0.01


class Coach:
    """A `cc.Analyst` that judges as the Advanced player does."""

    def hint(self, turn: cc.Turn) -> cc.Hint:
        """The move that Advanced would play."""
        move = AdvancedAgent().choose(turn)
        return cc.Hint(move, reason_for(turn.variant, turn.position, move))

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
            chance = _estimate(_roll_value(variant, position, roll))
        blue = chance if position.to_move is cc.Team.BLUE else 1 - chance
        return cc.Chances(blue, 1 - blue)

    def review_turn(self, turn: cc.PlayedTurn, variant: cc.Variant) -> cc.TurnReview:
        """Luck compares the roll with the other five; the grade, the move with the best."""
        before = turn.before
        values = {roll: _roll_value(variant, before, roll) for roll in cc.ROLLS}
        luck = values[turn.roll] - statistics.fmean(values.values())
        grade, better, loss, chance = None, None, 0.0, values[turn.roll]
        if turn.move is not None:
            rated = rate_roll(variant, before, turn.roll, include=(turn.move,))
            (best, best_chance), chance = rated[0], dict(rated)[turn.move]
            loss = best_chance - chance
            step = bisect.bisect_right(_GRADE_FROM, loss)
            wins = variant.winning_moves(before, turn.roll)
            if wins and turn.move not in wins:
                best, step = wins[0], max(step, 1)  # However far ahead, a missed win is a slip.
            grade = cc.GRADES[step]
            better = cc.Hint(best, reason_for(variant, before, best)) if step else None
        if variant.outcome(turn.after):
            return cc.TurnReview(turn, grade, loss, luck, better, chance)
        shown = None if _why_no_chances(variant, before.formation) else _estimate(chance)
        return cc.TurnReview(turn, grade, loss, luck, better, shown)


def _estimate(chance: float) -> float:
    return min(max(chance, _LEAST_ESTIMATE), 1 - _LEAST_ESTIMATE)


def _roll_value(variant: cc.Variant, position: cc.Position, roll: int) -> float:
    """The mover's winning chance after the best move with `roll`, or after passing."""
    if rated := rate_roll(variant, position, roll):
        return rated[0][1]
    passed = variant.pass_turn(position)
    chance = winning_chance(variant, passed)
    return chance if passed.to_move is position.to_move else 1 - chance


def _why_no_chances(variant: cc.Variant, formation: cc.Formation) -> str:
    def rarely_ends(*, searching: bool) -> bool:
        return variant.outlook(formation, searching=searching).verdict == "rarely ends"

    if rarely_ends(searching=True) and rarely_ends(searching=False):
        why = "a game on this formation is unlikely ever to end if both sides defend"
    elif rarely_ends(searching=True):
        # The setup screen may have said that this very match ends, as it does against Basic.
        why = "a game on this formation is won when one side fails to defend, which the coach "
        why += "cannot foresee"
    elif "outcome" in variant.rule_data().coded:
        why = "a game can end in a way that the coach sees only a turn or two ahead"
    else:
        return ""
    return f"No chances are given: under the {variant.name} rules, {why}."
