"""What the referee says. Nothing here is told a pending choice, so nothing here can leak one."""

import textwrap
from collections.abc import Sequence

from creator_game_creation import engine, foresight, guide
from creator_game_creation.game import Game
from creator_game_creation.step import Step

_MOST_LISTED = 12
_LINE = 79


def introduction(game: Game) -> str:
    """The box and who sits where."""
    box = game.state.box
    seats = ", ".join(f"{g.name} ({kind})" for g, kind in zip(box.gates, game.seats, strict=True))
    return f"Creation, {'x'.join(map(str, box.size))}, life {box.life}: {seats}."


def welcome(game: Game, people: Sequence[int]) -> str:
    """The goal, and how to get help."""
    lines = [
        foresight.goal(game.state.box, people[0] if len(people) == 1 else None),
        "Players are drawn by initial. O is the sphere, # a block, ( ) a gate's porch.",
        "Type `help` for your choices, `show` for the board, `quit` to stop.",
    ]
    if not game.guided and not game.history:
        lines.append("New to the game? `creator creation --learn` guides you through one.")
    return "\n".join(lines)


def guidance(state: engine.State) -> str:
    """The guide's advice, and what to type for it."""
    choice, words = guide.advice(state)
    return textwrap.fill(f"Guide: {words}", _LINE) + f"\nType `{choice}`."


def dangers(state: engine.State, seat: int) -> str:
    """Which choices would be fatal; nothing if none would."""
    fatal: list[str] = []
    safe: list[str] = []
    for forecast in foresight.forecasts(state, seat):
        (fatal if forecast.fatal else safe).append(f"`{forecast.choice}`")
    if not fatal:
        return ""
    if not safe:
        listed = "every choice"
    elif len(safe) < len(fatal):
        listed = f"every choice but {', '.join(safe)}"
    else:
        listed = ", ".join(fatal)
    return f"Fatal, unless someone else steps in: {listed}."


def prompt(state: engine.State, seat: int, *, secret: bool) -> str:
    """Ask `seat` for this phase's choice."""
    name = state.box.gates[seat].name
    return f"Turn {state.turn}, {name}'s {state.phase}{' (hidden)' if secret else ''}> "


def choices(state: engine.State, seat: int, *, blind: bool) -> str:
    """What `seat` may type now. A blind game is told the forms, and nothing of the board."""
    steers = "n, s, e, w, or two such as ne"
    if len(state.box.size) == 3:
        steers = "n, s, e, w, u, d, or several such as ne or swu"
    if state.phase is engine.Phase.MOVEMENT:
        return f"Change your velocity with {steers}; `pass` keeps it."
    if blind:
        return f"Type create SQUARE, destroy SQUARE, will DIRECTION ({steers}) or pass."
    legal = engine.legal_choices(state, seat)
    offers = []
    for verb, kind in (("create", engine.Create), ("destroy", engine.Destroy)):
        squares = [engine.square_text(one.square) for one in legal if isinstance(one, kind)]
        if len(squares) > _MOST_LISTED:
            reach = engine.speed(state.players[seat].velocity)
            far = "one square" if reach == 1 else f"up to {reach} squares"
            offers.append(f"{verb} {far} away, as in `{verb} {squares[0]}`")
        elif squares:
            offers.append(f"{verb} at {' '.join(squares)}")
    if any(isinstance(one, engine.Will) for one in legal):
        offers.append(f"will the sphere {steers}")
    return f"You may: {'; '.join([*offers, 'pass'])}."


def secret_slip(state: engine.State, seat: int, *, blind: bool) -> str:
    """The same answer to every slip, since the others are reading too."""
    return (
        f"That is not one of your choices. {choices(state, seat, blind=blind)}\n"
        "(`why` gives the exact reason, where everyone can read it.)"
    )


def help_text(state: engine.State, seat: int, *, blind: bool) -> str:
    """The game in brief, then what can be typed now."""
    square = "b2/1" if len(state.box.size) == 3 else "b2"
    return f"""\
Win by sending the sphere out through your own gate, or by being the last one alive.
Each turn everyone moves, then everyone acts, then the sphere travels.
  ne            movement: add 1 north and 1 east to your velocity
                (a crash at speed 2 or more costs that much life)
  create {square:<6} action: make a block, no farther away than your speed
  destroy {square:<5} action: remove a block, in the same range
  will s        action: add 1 south to the sphere's velocity, from a square next to it
  pass          keep your velocity, or take no action
  show          draw the board
  why           explain your last slip
  resign        give up, and leave the board
  quit          stop; `creator creation --resume{" --blind" if blind else ""}` goes on
{choices(state, seat, blind=blind)}
{"" if blind else _outcomes(state, seat)}""".rstrip()


def _outcomes(state: engine.State, seat: int) -> str:
    """What each choice would do, but for the many that build."""
    alike: dict[str, list[str]] = {}
    for forecast in foresight.forecasts(state, seat):
        if not isinstance(forecast.choice, engine.Create | engine.Destroy):
            outcome = f"{'Fatal! ' if forecast.fatal else ''}{forecast.result}"
            alike.setdefault(outcome, []).append(str(forecast.choice))
    return "\n".join(
        textwrap.fill(
            f"  {', '.join(typed) + ':':<13} {outcome}", _LINE, subsequent_indent=" " * 16
        )
        for outcome, typed in alike.items()
    )


def report(step: Step) -> str:
    """A resolved phase: everyone's choice, revealed together, and what came of them."""
    heading = f"{step.title}: {step.steering}".rstrip()
    return "\n".join([heading, *(f"  {sentence}" for sentence in step.story)])


def result(state: engine.State) -> str:
    """How the game ended, or that it has not."""
    if state.outcome:
        return engine.outcome_text(state)
    return f"The game is unfinished, at turn {state.turn}."
