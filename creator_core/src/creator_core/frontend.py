"""What a frontend draws, beyond the names in `creator_core`."""

from creator_core._coaching.finisher import Finisher
from creator_core._creator_game.finale import Finale
from creator_core._creator_game.game import as_shown
from creator_core._host.clock import CLOCKS
from creator_core._match.record import MAX_RECORD_BYTES
from creator_core._player.listing import ListedMatch
from creator_core._player.player_store import Tile
from creator_core._table.view import SideView

__all__ = [
    "CLOCKS",
    "MAX_RECORD_BYTES",
    "Finale",
    "Finisher",
    "ListedMatch",
    "SideView",
    "Tile",
    "as_shown",
]
