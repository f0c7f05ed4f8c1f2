"""What a frontend draws, beyond the names in `creator_core`."""

from creator_core._coaching.analyst_choice import AnalystChoice
from creator_core._coaching.as_shown import as_shown
from creator_core._coaching.finisher import Finisher
from creator_core._creator_game.finale import Finale
from creator_core._creator_game.journey import Journey, JourneyStep
from creator_core._creator_game.replays import gif_from_a_worker
from creator_core._creator_game.strangers import for_strangers
from creator_core._creator_game.untrusted import drawing, drawn_formation
from creator_core._creator_game.values import (
    BoardJson,
    FormationJson,
    MoveJson,
    OpponentJson,
    TurnJson,
    VariantJson,
    board_json,
    formation_json,
    move_json,
    opponent_json,
    square_names,
    turn_json,
    variant_json,
)
from creator_core._host.clock import CLOCKS
from creator_core._host.records import match_record, record_formats
from creator_core._host.shown import SeatJson, SharedKeys, match_json
from creator_core._match.record import MAX_RECORD_BYTES
from creator_core._player.brought_matches import Brought, bring_matches
from creator_core._player.listing import ListedMatch, details_of
from creator_core._player.player_store import Tile
from creator_core._player.strength import Strength
from creator_core._table.names import Names
from creator_core._table.view import SideView

__all__ = [
    "CLOCKS",
    "MAX_RECORD_BYTES",
    "AnalystChoice",
    "BoardJson",
    "Brought",
    "Finale",
    "Finisher",
    "FormationJson",
    "Journey",
    "JourneyStep",
    "ListedMatch",
    "MoveJson",
    "Names",
    "OpponentJson",
    "SeatJson",
    "SharedKeys",
    "SideView",
    "Strength",
    "Tile",
    "TurnJson",
    "VariantJson",
    "as_shown",
    "board_json",
    "bring_matches",
    "details_of",
    "drawing",
    "drawn_formation",
    "for_strangers",
    "formation_json",
    "gif_from_a_worker",
    "match_json",
    "match_record",
    "move_json",
    "opponent_json",
    "record_formats",
    "square_names",
    "turn_json",
    "variant_json",
]
