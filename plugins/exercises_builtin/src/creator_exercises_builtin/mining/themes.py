"""What a puzzle is about, as a key of `puzzles.THEMES`."""

from creator_exercises_builtin.mining.effects import Effect


def theme_of(solution: Effect, tempting: Effect) -> str:
    """The first theme that is true of the solution, beside the move that tempts."""
    only_fills = solution.fills and not solution.captures
    themes = {
        "win": solution.wins,
        "block": solution.blocks,
        "threat": solution.threatens,
        "right-pawn": solution.move.destination == tempting.move.destination,
        "out-of-reach": only_fills and not solution.is_exposed and tempting.is_exposed,
        "build": only_fills,
        "capture-and-fill": solution.captures and solution.fills,
        "lead": solution.takes_lead,
        "shield": solution.breaks_shield,
        "knock-off": solution.knocks_off,
        "attacker": solution.removes_attacker,
        "capture": solution.captures,
    }
    return next((theme for theme, is_true in themes.items() if is_true), "quiet")
