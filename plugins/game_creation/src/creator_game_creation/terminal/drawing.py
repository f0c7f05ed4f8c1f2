"""The board as plain text, one grid a level."""

import shutil
from collections.abc import Sequence

from creator_game_creation import engine
from creator_game_creation.engine import Vector

_GAP = "   "


def picture(state: engine.State, seats: Sequence[str], width: int | None = None) -> str:
    """The board and its key, with as many levels side by side as fit in `width` columns."""
    return f"{board(state, width or shutil.get_terminal_size().columns)}\n\n{key(state, seats)}"


def board(state: engine.State, width: int) -> str:
    """The grids, and a line for each porch under the floor or over the ceiling."""
    marks = _marks(state)
    gates = _open_gates(state)
    size = state.box.size
    if len(size) == 2:
        return "\n".join(line.rstrip() for line in _grid(size, (), marks, gates) if line.strip())
    grids = [_grid(size, (level,), marks, gates) for level in range(1, size[2] + 1)]
    abreast = max(1, (width + len(_GAP)) // (len(grids[0][0]) + len(_GAP)))
    bands = []
    for first in range(0, len(grids), abreast):
        rows = (_GAP.join(row).rstrip() for row in zip(*grids[first:][:abreast], strict=True))
        bands.append("\n".join(filter(None, rows)))
    hatches = [
        f"{'Under the floor' if gate.inward[2] > 0 else 'Over the ceiling'} at "
        f"{engine.square_text(gate.porch)}: ({marks.get(gate.porch, ' ')})"
        for gate in gates
        if gate.inward[2]
    ]
    return "\n\n".join(filter(None, [*bands, "\n".join(hatches)]))


def key(state: engine.State, seats: Sequence[str]) -> str:
    """Where each player and the sphere is, and how it moves."""
    lines = []
    for seat, (player, gate) in enumerate(zip(state.players, state.box.gates, strict=True)):
        porch = engine.square_text(gate.porch)
        facts = f"{_motion(player.square, player.velocity)}, life {player.life}, porch {porch}"
        lines.append(f"{seat + 1} {gate.name} ({seats[seat]}): {facts if player.alive else 'out'}")
    lines.append(f"O sphere: {_motion(state.sphere.square, state.sphere.velocity)}")
    if state.blocks:
        lines.append(f"# blocks: {' '.join(map(engine.square_text, sorted(state.blocks)))}")
    return "\n".join(lines)


def _motion(square: Vector, velocity: Vector) -> str:
    return f"{engine.square_text(square)}, {engine.velocity_text(velocity)}"


def _open_gates(state: engine.State) -> list[engine.Gate]:
    return [
        gate
        for gate in state.box.gates
        if state.gate_left_by(_mouth(gate), tuple(-part for part in gate.inward)) is not None
    ]


def _mouth(gate: engine.Gate) -> Vector:
    """The square just inside a gate."""
    return tuple(at + part for at, part in zip(gate.porch, gate.inward, strict=True))


def _marks(state: engine.State) -> dict[Vector, str]:
    marks = dict.fromkeys(state.blocks, "#")
    marks[state.sphere.square] = "O"
    marks.update({state.players[seat].square: str(seat + 1) for seat in state.living})
    return marks


def _grid(
    size: Vector, level: Vector, marks: dict[Vector, str], gates: Sequence[engine.Gate]
) -> list[str]:
    """One level, as lines of equal length."""
    columns, rows = range(1, size[0] + 1), range(size[1], 0, -1)
    porches = {gate.porch for gate in gates}
    # Room for a side porch is kept on every level, so that the levels line up.
    west = 3 if any(gate.inward[0] > 0 for gate in gates) else 0
    east = 3 if any(gate.inward[0] < 0 for gate in gates) else 0
    hatches = {_mouth(gate) for gate in gates if any(gate.inward[2:])}

    def porch(column: int, row: int) -> str:
        square = (column, row, *level)
        return f"({marks.get(square, ' ')})" if square in porches else "   "

    def wall(column: int, row: int, solid: str) -> str:
        return " " * len(solid) if (column, row, *level) in porches else solid

    def cell(column: int, row: int) -> str:
        square = (column, row, *level)
        mark = marks.get(square, ".")
        return f"[{mark}]" if square in hatches else f" {mark} "

    margin = " " * (3 + west)

    def end(row: int) -> list[str]:
        return [
            f"{margin} {''.join(porch(column, row) for column in columns)}",
            f"{margin}+{''.join(wall(column, row, '---') for column in columns)}+",
        ]

    lines = [f"{margin}Level {level[0]}"] if level else []
    lines += end(size[1] + 1)
    lines += [
        f"{row:2} {porch(0, row)[:west]}{wall(0, row, '|')}"
        f"{''.join(cell(column, row) for column in columns)}"
        f"{wall(size[0] + 1, row, '|')}{porch(size[0] + 1, row)[:east]}"
        for row in rows
    ]
    lines += reversed(end(0))
    lines.append(f"{margin} {''.join(f' {chr(96 + column)} ' for column in columns)}")
    length = len(margin) + 3 * size[0] + 2 + east
    return [line.ljust(length) for line in lines]
