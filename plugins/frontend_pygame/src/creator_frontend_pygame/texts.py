"""The texts of dialogs."""

import creator_core as cc
from creator_core import tr, trc, trn
from creator_core.frontend import ListedMatch
from creator_frontend_pygame.ui.dialog import Entry

BOARD_KEYS = (
    (tr("Arrows"), tr("Move the cursor")),
    (tr("Enter or Space"), tr("Pick a pawn up, or put it down")),
)
COMMON_KEYS = (
    (trc("key", "Tab"), tr("Go to the next button; Enter presses it")),
    ("F11", tr("Full screen")),
    ("F1", tr("These keys")),
)

_TURNS_OF_A_LINE = 8
_CREDIT = tr("CREATOR was designed by Dibyanshu Kumar. This is an independent implementation.")


def rules(variant: cc.Variant) -> list[Entry]:
    """The classic rules, what the variant changes, and the credit."""
    changes = [] if variant.rules == cc.Variant.rules else list(variant.rules)
    if changes:
        changes[0] = cc.joined([variant.name, changes[0]], ": ")
    return [*cc.Variant.rules, *changes, _CREDIT]


def setting(table: cc.Table) -> str:
    """The formation and the rules."""
    return cc.joined([table.formation.title, table.variant.name], " · ")


def own_line(study: cc.Study) -> str:
    """The latest of the moves that the player has tried in place of the match's."""
    if not study.line:
        return ""
    turns = ["…"] * (len(study.line) > _TURNS_OF_A_LINE)
    turns += [f"{turn.notation} ({turn.roll})" for turn in study.line[-_TURNS_OF_A_LINE:]]
    return tr("Tried from turn {turn}: {moves}.", turn=study.at + 1, moves=", ".join(turns))


def progress(match: ListedMatch) -> str:
    """How far a match has come."""
    return trn("{count} move in", "{count} moves in", match.ply) if match.ply else tr("no move yet")


def size(formation: cc.Formation) -> str:
    """How much there is to build, and to fight over."""
    return trn(
        "{count} square to hold, {shared} shared",
        "{count} squares to hold, {shared} shared",
        formation.cell_count,
        shared=len(formation.shared),
    )
