"""What the agent has noticed, in a sentence."""

import creator_core as cc
from creator_ai_learning.features import FEATURES, FIRST_WEIGHTS
from creator_ai_learning.memory import Experience, read

_NOTICEABLE = 0.05

# Each lesson is a feature's weight moving up (+1) or down (-1).
_LESSONS = (
    ("late_lead", +1, "a lead counts for more as the game goes on"),
    ("closing_lead", +1, "a lead counts for more near the finish"),
    ("own_loose", +1, "it pays to threaten your unguarded pawns"),
    ("own_cover", +1, "it pays to guard its placed pawns"),
    ("own_supply", +1, "it pays to bring up spare pawns"),
    ("own_shield", +1, "a shield is worth having"),
    ("their_swing", -1, "a square that you both need is easily lost"),
    ("their_openings", -1, "it pays to keep you away from your target"),
    ("their_targets", -1, "its placed pawns are best kept out of your reach"),
    ("their_loose", -1, "an unguarded pawn is soon captured"),
)


def describe(memory: cc.Memory) -> str:
    """The opponent's habits and the chief lesson, under the variant played last."""
    try:
        variants = read(memory)
    except ValueError as error:
        return f"Learning starts afresh, since it cannot use its memory: {error}."
    if not variants:
        return "Learning has not studied a match yet."
    variant, experience = variants.popitem()
    matches = f"{experience.matches} {variant} match{'' if experience.matches == 1 else 'es'}"
    captures, contests = experience.opponent
    return (
        f"After {matches}, Learning has noticed that {_share(captures)} of your moves capture "
        f"and {_share(contests)} land on its target{_chief_lesson(experience)}."
    )


def _share(rate: float) -> str:
    return f"about {rate:.0%}" if round(100 * rate) else "hardly any"


def _chief_lesson(experience: Experience) -> str:
    weights = zip(FEATURES, experience.weights, FIRST_WEIGHTS, strict=True)
    changes = {name: now - first for name, now, first in weights}
    change, lesson = max((sign * changes[name], text) for name, sign, text in _LESSONS)
    return f", and that {lesson}" if change > _NOTICEABLE else ""
