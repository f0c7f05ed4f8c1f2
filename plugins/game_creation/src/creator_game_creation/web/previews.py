"""What each legal choice would do if nobody else did anything."""

from typing import Any

from creator_game_creation import engine

# A fast player in a large box has thousands of squares to build on.
_MOST_BLOCK_FORECASTS = 160


def previews(state: engine.State, seat: int) -> list[dict[str, Any]]:
    """One entry for each legal choice. Only the public state goes in, so nothing can leak."""
    choices = engine.legal_choices(state, seat)
    found = []
    for choice in choices:
        entry: dict[str, Any] = {"text": str(choice), "kind": type(choice).__name__.lower()}
        if isinstance(choice, engine.Steer):
            entry |= _steer(state, seat, choice)
        elif isinstance(choice, engine.Create | engine.Destroy):
            entry["square"] = choice.square
            if len(choices) <= _MOST_BLOCK_FORECASTS:
                entry |= _sphere(state, seat, choice)
        else:
            entry |= _sphere(state, seat, choice)
            if isinstance(choice, engine.Will):
                entry["change"] = choice.change
        found.append(entry)
    return found


def _steer(state: engine.State, seat: int, steer: engine.Steer) -> dict[str, Any]:
    journey = engine.trace(state, seat, steer.change)
    end = journey.path[-1]
    note = f"You end on {engine.square_text(end)}, {engine.velocity_text(journey.velocity)}."
    if journey.crashed:
        note = f"A crash that costs {journey.damage or 'no'} life. {note}"
    return {
        "text": str(steer) if any(steer.change) else "coast",
        "change": steer.change,
        "square": end,
        "path": journey.path,
        "crashed": journey.crashed,
        "damage": journey.damage,
        "note": note,
    }


def _sphere(state: engine.State, seat: int, choice: engine.Choice) -> dict[str, Any]:
    _, events = engine.resolve(state, {seat: choice})
    path = [square for event in events if event.kind == "sphere" for square in event.path]
    story = " ".join(event.text for event in events) or "Nothing changes."
    return {"path": path, "note": f"If nobody else acts: {story}"}
