"""One entry of a game's history: a resolved phase, or a resignation."""

import functools
import json
from collections.abc import Mapping, Sequence
from typing import Any, Self

import attrs

from creator_game_creation import engine
from creator_game_creation.engine import Choice, Event, State
from creator_game_creation.engine.events import sentence
from creator_game_creation.engine.messages import joined, tr

_NOTHING = tr("Nothing changes.")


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
    """`told` in plain English, in a step that was stored before there were `facts`."""
    steering: str = ""
    """How everyone steered, in plain English, for the terminal."""
    on_time: bool = False
    """Whether the seat that `resigned` ran out of time."""
    facts: str = ""
    """What `_worded` tells in any language. It is JSON text, so that it can key a cache."""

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
        setting = before.box.size, before.box.players, before.turn, before.phase
        facts = [event.fact() for event in events if event.kind != "end"]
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
            (),
            ", ".join(
                f"{gates[seat].name} steers {say.direction(choice.change)}"
                for seat, choice in sorted(choices.items())
                if isinstance(choice, engine.Steer) and any(choice.change)
            ),
            facts=json.dumps([*setting, facts], separators=(",", ":")),
        )

    @property
    def story(self) -> Sequence[str]:
        """What happened, in plain words, up to the outcome."""
        if self.facts:
            return _worded(self.facts)[1]
        return (self.plain[:-1] if self.ended else self.plain) or [_NOTHING]

    def log_entry(self) -> dict[str, str]:
        """What a browser is told of it: `text` in the notation, and plain `words`."""
        text = " ".join(self.told or self.story)
        title = _worded(self.facts)[0] if self.facts else self.title
        return {"title": title, "text": text, "words": joined(*self.story)}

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


def _title(turn: int, phase: str) -> str:
    if phase == engine.Phase.MOVEMENT:
        return tr("Turn {turn}, movement", turn=turn)
    return tr("Turn {turn}, action", turn=turn)


@functools.lru_cache(maxsize=1024)
def _worded(facts: str) -> tuple[str, Sequence[str]]:
    """A step's title and its story. Each is in a dozen views, one after another."""
    size, players, turn, phase, events = _frozen(json.loads(facts))
    say = _plain_words(size, players)
    return _title(turn, phase), tuple(sentence(fact, say) for fact in events) or (_NOTHING,)


@functools.lru_cache(maxsize=32)
def _plain_words(size: engine.Vector, players: int) -> engine.PlainWords:
    return engine.PlainWords(engine.Box(size, players))


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value
