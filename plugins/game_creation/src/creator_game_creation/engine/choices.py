"""What a player may choose, and how it is typed."""

import contextlib
import itertools
import re
from collections.abc import Iterator

import attrs

from creator_game_creation.engine.box import CreationError
from creator_game_creation.engine.messages import tr, trn
from creator_game_creation.engine.state import Phase, State
from creator_game_creation.engine.vectors import (
    Vector,
    change_text,
    changes,
    direction_of,
    distance,
    read_square,
    speed,
    square_text,
)
from creator_game_creation.engine.wording import COMPASS

# What is typed is English in every language, so it is a value.
_ACTIONS = tr(
    "this is the action phase: {create}, {destroy}, {will} or {nothing}",
    create="create",
    destroy="destroy",
    will="will",
    nothing="pass",
)
# Spelt out, a direction begins with its letter.
_SPELT_OUT = re.compile("|".join(COMPASS.values()))
# What a sentence has beyond the notation, as in "Create a block on c4."
_FILLER = re.compile(r" (?:the|sphere|(?:a )?block|on|at|to)\b|[.,!`\"]")
_LEVEL = re.compile(r" ?\(?level (\d+)\)?")


@attrs.frozen
class Steer:
    """Change one's own velocity. No change is coasting."""

    change: Vector

    def __str__(self) -> str:
        return change_text(self.change) or "pass"


@attrs.frozen
class Create:
    """Create a block."""

    square: Vector

    def __str__(self) -> str:
        return f"create {square_text(self.square)}"


@attrs.frozen
class Destroy:
    """Destroy a block."""

    square: Vector

    def __str__(self) -> str:
        return f"destroy {square_text(self.square)}"


@attrs.frozen
class Will:
    """Change the sphere's velocity."""

    change: Vector

    def __str__(self) -> str:
        return f"will {change_text(self.change)}"


@attrs.frozen
class Pass:
    """Take no action."""

    def __str__(self) -> str:
        return "pass"


Choice = Steer | Create | Destroy | Will | Pass


def legal_choices(state: State, seat: int) -> list[Choice]:
    """Everything that a seat may choose now, doing nothing first."""
    return list(_choices(state, seat))


def must_pass(state: State, seat: int) -> bool:
    """Whether passing is all that a seat may do."""
    return list(itertools.islice(_choices(state, seat), 2)) == [Pass()]


def _choices(state: State, seat: int) -> Iterator[Choice]:
    player, every_change = state.players[seat], changes(len(state.box.size))
    if state.outcome or not player.alive:
        return
    if state.phase is Phase.MOVEMENT:
        yield from map(Steer, every_change)
        return
    yield Pass()
    if distance(player.square, state.sphere.square) <= 1:
        yield from map(Will, every_change[1:])
    reach = speed(player.velocity)
    spans = zip(player.square, state.box.size, strict=True)
    for square in itertools.product(
        *(range(max(1, at - reach), min(side, at + reach) + 1) for at, side in spans)
    ):
        if square in state.blocks:
            yield Destroy(square)
        elif _is_empty(state, square):
            yield Create(square)


def check_choice(state: State, seat: int, choice: Choice) -> None:
    """Raise `CreationError`, with the reason, unless the seat may choose this now."""
    if state.outcome:
        raise CreationError(tr("the game is over"))
    if seat not in state.living:
        raise CreationError(tr("that player is not in the game"))
    if state.phase is Phase.MOVEMENT and not isinstance(choice, Steer):
        raise CreationError(
            tr(
                "this is the movement phase: give a direction such as {example}, or {nothing}",
                example="ne",
                nothing="pass",
            )
        )
    if state.phase is Phase.ACTION and isinstance(choice, Steer):
        raise CreationError(_ACTIONS)
    if isinstance(choice, Steer | Will) and choice.change not in changes(len(state.box.size)):
        raise CreationError(tr("a velocity changes by at most 1 on each axis"))
    if isinstance(choice, Will):
        if not any(choice.change):
            raise CreationError(
                tr("say which way to will the sphere, as in: {example}", example="will s")
            )
        if (away := distance(state.players[seat].square, state.sphere.square)) > 1:
            raise CreationError(
                trn(
                    "the sphere is {count} square away; you must be next to it",
                    "the sphere is {count} squares away; you must be next to it",
                    away,
                )
            )
    if isinstance(choice, Create | Destroy):
        _check_block(state, seat, choice)


def parse_choice(text: str, state: State, seat: int) -> Choice:
    """Read a choice in the notation or in plain words; `CreationError` explains a slip."""
    plain = " ".join(text.lower().split())
    verb, *words = _LEVEL.sub(r"/\1", _FILLER.sub(" ", plain)).split() or [""]
    axes = len(state.box.size)
    choice: Choice
    if verb in ("pass", "coast") and not words:
        choice = Steer((0,) * axes) if state.phase is Phase.MOVEMENT else Pass()
    elif verb in ("will", "push"):
        choice = Will(_read_change(words, axes))
    elif verb in ("create", "destroy"):
        square = read_square("".join(words))
        if square is None or len(square) != axes:
            example = f"{verb} {square_text(state.box.centre)}"
            raise CreationError(tr("say which square, as in: {example}", example=example))
        choice = Create(square) if verb == "create" else Destroy(square)
    elif state.phase is Phase.ACTION:
        choice = _bare_will([verb, *words], state, seat)
    elif not verb:
        raise CreationError(
            tr(
                "give a direction such as {example}, or {nothing} to coast",
                example="ne",
                nothing="pass",
            )
        )
    else:
        choice = Steer(_read_change(words if verb == "steer" and words else [verb, *words], axes))
    check_choice(state, seat, choice)
    return choice


def _bare_will(words: list[str], state: State, seat: int) -> Will:
    """Next to the sphere, a direction alone can mean only one thing."""
    if any(words) and distance(state.players[seat].square, state.sphere.square) <= 1:
        with contextlib.suppress(CreationError):
            return Will(_read_change(words, len(state.box.size)))
    raise CreationError(_ACTIONS)


def _read_change(words: list[str], axes: int) -> Vector:
    change = [0] * axes
    text = re.sub(r"(?<=\w)(-| and | )(?=\w)", "", " ".join(words))
    for letter in _SPELT_OUT.sub(lambda word: word[0][0], text):
        direction = direction_of(letter)
        if direction is None or direction[0] >= axes:
            letters = ", ".join("nsewud"[: 2 * axes])
            raise CreationError(
                tr(
                    "a direction is made of the letters {letters}, such as {example}",
                    letters=letters,
                    example="ne",
                )
            )
        if change[direction[0]]:
            raise CreationError(tr("give at most one letter for each axis"))
        change[direction[0]] = direction[1]
    return tuple(change)


def _is_empty(state: State, square: Vector) -> bool:
    return (
        square not in state.blocks
        and square != state.sphere.square
        and state.seat_at(square) is None
    )


def _check_block(state: State, seat: int, choice: Create | Destroy) -> None:
    player, square = state.players[seat], choice.square
    if not state.box.contains(square):
        raise CreationError(tr("that square is outside the box"))
    reach, away, text = speed(player.velocity), distance(player.square, square), square_text(square)
    if not reach:
        raise CreationError(tr("your range is your speed, and you are at rest"))
    if away > reach:
        raise CreationError(
            trn(
                "{square} is {count} square away; your range is your speed, {speed}",
                "{square} is {count} squares away; your range is your speed, {speed}",
                away,
                square=text,
                speed=reach,
            )
        )
    if isinstance(choice, Destroy) and square not in state.blocks:
        raise CreationError(tr("there is no block on {square}", square=text))
    if isinstance(choice, Create) and not _is_empty(state, square):
        if (occupant := state.seat_at(square)) is not None:
            name = state.box.gates[occupant].label
            raise CreationError(tr("{name} is on {square}", name=name, square=text))
        if square in state.blocks:
            raise CreationError(tr("a block is on {square}", square=text))
        raise CreationError(tr("the sphere is on {square}", square=text))
