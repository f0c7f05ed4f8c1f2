"""What the agent has noticed, in a few sentences."""

import creator_core as cc
from creator_ai_learning.features import FEATURES, FIRST_WEIGHTS
from creator_ai_learning.memory import Experience, read
from creator_core import tr, trn

_NOTICEABLE = 0.05

# Each lesson is a feature's weight moving up (+1) or down (-1).
_LESSONS = (
    ("late_lead", +1, tr("It has learnt that a lead counts for more as the game goes on.")),
    ("closing_lead", +1, tr("It has learnt that a lead counts for more near the finish.")),
    ("own_loose", +1, tr("It has learnt that it pays to threaten your unguarded pawns.")),
    ("own_cover", +1, tr("It has learnt that it pays to guard its placed pawns.")),
    ("own_supply", +1, tr("It has learnt that it pays to bring up spare pawns.")),
    ("own_shield", +1, tr("It has learnt that a shield is worth having.")),
    ("their_swing", -1, tr("It has learnt that a square that you both need is easily lost.")),
    ("their_openings", -1, tr("It has learnt that it pays to keep you away from your target.")),
    (
        "their_targets",
        -1,
        tr("It has learnt that its placed pawns are best kept out of your reach."),
    ),
    ("their_loose", -1, tr("It has learnt that an unguarded pawn is soon captured.")),
)


def describe(memory: cc.Memory) -> str:
    """The opponent's habits and the chief lesson, under the variant played last."""
    try:
        variants = read(memory)
    except ValueError as error:
        return tr("Learning starts afresh, since it cannot use its memory: {reason}.", reason=error)
    if not variants:
        return tr("Learning has not studied a match yet.")
    variant, experience = variants.popitem()
    studied = trn(
        "Learning has studied {count} {rules} match.",
        "Learning has studied {count} {rules} matches.",
        experience.matches,
        rules=variant,
    )
    captures, contests = experience.opponent
    return cc.joined([studied, _captures(captures), _contests(contests), _chief_lesson(experience)])


def _captures(share: float) -> str:
    if round(100 * share):
        return tr("About {share:.0%} of your moves capture.", share=share)
    return tr("Hardly any of your moves capture.")


def _contests(share: float) -> str:
    if round(100 * share):
        return tr("About {share:.0%} of your moves land on its target.", share=share)
    return tr("Hardly any of your moves land on its target.")


def _chief_lesson(experience: Experience) -> str:
    weights = zip(FEATURES, experience.weights, FIRST_WEIGHTS, strict=True)
    changes = {name: now - first for name, now, first in weights}
    change, lesson = max((sign * changes[name], text) for name, sign, text in _LESSONS)
    return lesson if change > _NOTICEABLE else ""
