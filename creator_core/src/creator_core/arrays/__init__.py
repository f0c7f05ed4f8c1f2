"""The rules for many positions at once. It needs numpy, so the rest of the core never imports it.

An array's last axis is the positions. An axis of two is the side to move, then the other side.
A set of squares is four 64-bit words, so *boards* have the shape (..., 4, positions).

`DESTINATIONS[length - 1, origin, direction]` is the square landed on, or `NOWHERE`. By origin and
destination, `LENGTHS` has the length of the straight move, or 0, and `DISTANCES` `Move.distance`.
"""

from creator_core.arrays._boards import Boards, as_bytes, count, mirrored, pack, reach, unpack
from creator_core.arrays._kernel import Kernel
from creator_core.arrays._lines import DESTINATIONS, DISTANCES, LENGTHS, NOWHERE
from creator_core.arrays._positions import Moves, Positions

__all__ = [
    "DESTINATIONS",
    "DISTANCES",
    "LENGTHS",
    "NOWHERE",
    "Boards",
    "Kernel",
    "Moves",
    "Positions",
    "as_bytes",
    "count",
    "mirrored",
    "pack",
    "reach",
    "unpack",
]
