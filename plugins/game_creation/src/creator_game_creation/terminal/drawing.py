"""The board as plain text, one grid a level."""

import shutil
from collections.abc import Sequence

from creator_game_creation import engine
from creator_game_creation.engine import Vector
from creator_game_creation.game import HUMAN

_GAP = "   "


def picture(state: engine.State, seats: Sequence[str], width: int | None = None) -> str:
    """The board and its key, with as many levels side by side as fit in `width` columns."""
    you = seats.index(HUMAN) if seats.count(HUMAN) == 1 else None
    drawing = board(state, width or shutil.get_terminal_size().columns, you)
    yours = "\n{ } your gate" if you is not None and state.is_open(you) else ""
    return f"{drawing}\n\n{key(state, seats)}{yours}"


def board(state: engine.State, width: int, you: int | None = None) -> str:
    """The grids, and a line for each porch under the floor or over the ceiling."""
    marks = _marks(state)
    gates = {
        gate: ("{%s}" if seat == you else "(%s)") % marks.get(gate.porch, " ")
        for seat, gate in enumerate(state.box.gates)
        if state.is_open(seat)
    }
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
        f"{engine.square_text(gate.porch[:2])}: {porch}"
        for gate, porch in gates.items()
        if gate.inward[2]
    ]
    return "\n\n".join(filter(None, [*bands, "\n".join(hatches)]))


def key(state: engine.State, seats: Sequence[str]) -> str:
    """Where each player and the sphere is, and how it moves."""
    say, lines = engine.PlainWords(state.box), []
    for player, gate, kind in zip(state.players, state.box.gates, seats, strict=True):
        where = say.whereabouts(player.square, player.velocity)
        facts = f"{where}; life {player.life}; gate by {say.square(gate.mouth)}"
        lines.append(f"{_letter(gate)} {gate.name} ({kind}): {facts if player.alive else 'out'}")
    lines.append(f"O sphere: {say.whereabouts(state.sphere.square, state.sphere.velocity)}")
    if state.blocks:
        lines.append(f"# blocks: {', '.join(map(say.square, sorted(state.blocks)))}")
    return "\n".join(lines)


def _letter(gate: engine.Gate) -> str:
    """A square has room for one letter, so the second seat on a wall has a small one."""
    return gate.initials[0].lower() if gate.initials.endswith("2") else gate.initials[0]


def _marks(state: engine.State) -> dict[Vector, str]:
    marks = dict.fromkeys(state.blocks, "#")
    marks[state.sphere.square] = "O"
    for seat in state.living:
        marks[state.players[seat].square] = _letter(state.box.gates[seat])
    return marks


def _grid(
    size: Vector, level: Vector, marks: dict[Vector, str], gates: dict[engine.Gate, str]
) -> list[str]:
    """One level, as lines of equal length. `gates` has the open ones, each with its porch."""
    columns, rows = range(1, size[0] + 1), range(size[1], 0, -1)
    porches = {gate.porch: drawn for gate, drawn in gates.items()}
    # Room for a side porch is kept on every level, so that the levels line up.
    west = 3 if any(gate.inward[0] > 0 for gate in gates) else 0
    east = 3 if any(gate.inward[0] < 0 for gate in gates) else 0
    hatches = {gate.mouth for gate in gates if any(gate.inward[2:])}

    def porch(column: int, row: int) -> str:
        return porches.get((column, row, *level), "   ")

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
