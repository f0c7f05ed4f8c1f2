"""One entry of a game's history: a resolved phase, or a resignation."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import attrs

from creator_game_creation import engine
from creator_game_creation.engine import Choice, Event, State


def typed(choices: Mapping[int, Choice], players: int) -> list[str | None]:
    """Each seat's choice as it is typed, or None."""
    return [str(choices[seat]) if seat in choices else None for seat in range(players)]


@attrs.frozen
class Step:
    """It holds what came of it too, so that telling it needs no replay."""

    title: str
    choices: Sequence[str | None]
    resigned: int | None
    told: Sequence[str]
    """What happened, in the notation. The last sentence says how the game ended, if it did."""
    ended: bool
    journeys: Sequence[Mapping[str, Any]] = attrs.field(eq=False)
    """The `path` of each `seat` that moved; the sphere's seat is None."""
    plain: Sequence[str] = attrs.Factory(lambda self: self.told, takes_self=True)
    """`told`, in plain words."""
    steering: str = ""
    """How everyone steered, in plain words."""
    on_time: bool = False
    """Whether the seat that `resigned` ran out of time."""

    @classmethod
    def telling(
        cls,
        before: State,
        choices: Mapping[int, Choice],
        events: Sequence[Event],
        resigned: int | None = None,
    ) -> Self:
        """The step that led from `before` to these events."""
        say, gates = engine.PlainWords(before.box), before.box.gates
        return cls(
            f"Turn {before.turn}, {before.phase}",
            typed(choices, before.box.players),
            resigned,
            [event.text for event in events],
            any(event.kind == "end" for event in events),
            [
                {"seat": event.seat if event.kind == "move" else None, "path": event.path}
                for event in events
                if event.kind in {"move", "sphere"}
            ],
            [event.told(say) for event in events],
            ", ".join(
                f"{gates[seat].name} steers {say.direction(choice.change)}"
                for seat, choice in sorted(choices.items())
                if isinstance(choice, engine.Steer) and any(choice.change)
            ),
        )

    @property
    def story(self) -> Sequence[str]:
        """What happened, in plain words, up to the outcome."""
        return (self.plain[:-1] if self.ended else self.plain) or ["Nothing changes."]

    def log_entry(self) -> dict[str, str]:
        """What a browser is told of it: `text` in the notation, and plain `words`."""
        text = " ".join(self.told or self.story)
        return {"title": self.title, "text": text, "words": " ".join(self.story)}

    def applied_to(self, state: State) -> tuple[State, tuple[Event, ...]]:
        """Play it again."""
        if self.resigned is not None:
            return engine.resign(state, self.resigned, on_time=self.on_time)
        texts = {seat: text for seat, text in enumerate(self.choices) if text is not None}
        choices = {seat: engine.parse_choice(text, state, seat) for seat, text in texts.items()}
        return engine.resolve(state, choices)

    def saved(self) -> object:
        """What a saved game holds of it."""
        if self.resigned is None:
            return list(self.choices)
        return {"resigns": self.resigned, **({"on_time": True} if self.on_time else {})}

    def to_json(self) -> list[Any]:
        """The fields, in order. The snapshot's version covers it."""
        return list(attrs.astuple(self, recurse=False))
