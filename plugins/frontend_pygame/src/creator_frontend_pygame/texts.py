"""The texts of dialogs."""

import creator_core as cc
from creator_frontend_pygame.ui.dialog import Entry

BOARD_KEYS = (
    ("Arrows", "Move the cursor"),
    ("Enter or Space", "Pick a pawn up, or put it down"),
)
COMMON_KEYS = (
    ("Tab", "Go to the next button; Enter presses it"),
    ("F11", "Full screen"),
    ("F1", "These keys"),
)

_CREDIT = "CREATOR was designed by Dibyanshu Kumar. This is an independent implementation."


def rules(variant: cc.Variant) -> list[Entry]:
    """The classic rules, what the variant changes, and the credit."""
    changes = [] if variant.rules == cc.Variant.rules else list(variant.rules)
    if changes:
        changes[0] = f"{variant.name.upper()}. {changes[0]}"
    return [*cc.Variant.rules, *changes, _CREDIT]


def review(result: cc.Review) -> list[Entry]:
    """Each side's skill and luck, then every move that could have been better."""
    entries: list[Entry] = []
    for team in cc.Team:
        side = result.side(team)
        grades = ", ".join(f"{grade} {count}" for grade, count in side.grades)
        entries += [
            (team, f"Moves: {grades}."),
            ("", f"Skill: {side.loss * 100:.0f} points given away against the best moves."),
            ("", f"Luck: {side.luck * 100:+.0f} points from the dice."),
        ]
    entries += [result.note or "A point is one per cent of winning chance.", ""]
    for number, judged in enumerate(result.turns, 1):
        if judged.better:
            played = f"{judged.turn.team} played {judged.turn.notation}."
            advice = f"{played} Better: {judged.better.move}. {judged.better.reason}"
            entries.append((f"{number}. {judged.grade}", advice))
    return entries


def progress(match: cc.ListedMatch) -> str:
    """How far a match has come."""
    return f"{counted(match.ply, 'move')} in" if match.ply else "no move yet"


def counted(count: int, noun: str) -> str:
    """Such as `1 move` or `2 moves`."""
    return f"{count} {noun}{'s' * (count != 1)}"


def size(formation: cc.Formation) -> str:
    """How much there is to build, and to fight over."""
    return f"{counted(formation.cell_count, 'square')} to hold, {len(formation.shared)} shared"


def sentence(error: cc.CreatorError) -> str:
    """A reason that was written to follow a file's name, standing alone."""
    text = str(error)
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."
