"""The forecasts of a seat's choices, as the page gets them."""

from typing import Any

from creator_game_creation import engine, foresight

# A fast player in a large box has thousands of squares to build on.
_MOST_TOLD_IN_FULL = 160


def previews(state: engine.State, seat: int) -> list[dict[str, Any]]:
    """One entry for each legal choice."""
    forecasts = list(foresight.forecasts(state, seat))
    crowded = len(forecasts) > _MOST_TOLD_IN_FULL
    return [preview(state, seat, forecast, crowded=crowded) for forecast in forecasts]


def preview(
    state: engine.State, seat: int, forecast: foresight.Forecast, *, crowded: bool = False
) -> dict[str, Any]:
    """`label` and `words` are plain; `text` and `note` are in the notation."""
    choice = forecast.choice
    entry: dict[str, Any] = {
        "text": choice_text(choice),
        "kind": type(choice).__name__.lower(),
        "label": forecast.label,
        "fatal": forecast.fatal,
        "wins": forecast.wins,
    }
    if isinstance(choice, engine.Create | engine.Destroy):
        entry["square"] = choice.square
        if crowded:
            return entry
    elif not isinstance(choice, engine.Pass):
        entry["change"] = choice.change
    entry |= {"path": forecast.path, "words": forecast.words}
    if isinstance(choice, engine.Steer):
        return entry | _steer(state, seat, choice)
    story = " ".join(event.text for event in engine.resolve(state, {seat: choice})[1])
    return entry | {"note": f"If nobody else acts: {story or 'Nothing changes.'}"}


def choice_text(choice: engine.Choice) -> str:
    """What the page calls a choice, and types for it."""
    return "coast" if isinstance(choice, engine.Steer) and not any(choice.change) else str(choice)


def _steer(state: engine.State, seat: int, steer: engine.Steer) -> dict[str, Any]:
    journey = engine.trace(state, seat, steer.change)
    end = journey.path[-1]
    note = f"You end on {engine.square_text(end)}, {engine.velocity_text(journey.velocity)}."
    if journey.crashed:
        note = f"A crash that costs {journey.damage or 'no'} life. {note}"
    return {"square": end, "crashed": journey.crashed, "damage": journey.damage, "note": note}
