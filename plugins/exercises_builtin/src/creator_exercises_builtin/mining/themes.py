"""What a puzzle is about, in players' words."""

from creator_exercises_builtin.mining.effects import Effect


def theme_of(solution: Effect, tempting: Effect) -> str:
    """The first theme that is true of the solution, beside the move that tempts."""
    only_fills = solution.fills and not solution.captures
    themes = {
        "Stop the win": solution.theirs.wins < solution.theirs_before.wins,
        "Threaten to win": solution.ours.wins > solution.ours_before.wins,
        "The right pawn": solution.move.destination == tempting.move.destination,
        "Out of reach": only_fills and not solution.exposure and bool(tempting.exposure),
        "Keep building": only_fills,
        "Capture and fill": solution.captures and solution.fills,
        "Take the lead": solution.takes_lead,
        "Break the shield": solution.breaks_shield,
        "Knock it off": solution.knocks_off,
        "Remove the attacker": bool(solution.victim_aimed_at),
        "Send it home": solution.captures,
    }
    return next((theme for theme, is_true in themes.items() if is_true), "Quiet move")
