"""What a `MatchStore` is given and gives back, and where this computer keeps its data."""

from creator_core._board.formation import CLUB
from creator_core._errors import UnavailableError
from creator_core._host.bots import BOT_ENDING, are_rated_together, is_bot, label
from creator_core._host.profile import Profile
from creator_core._host.records import read_record, write_record
from creator_core._host.store import (
    Belongings,
    LastingStore,
    Store,
    StoredMatch,
    StoredMemory,
    StoredProfile,
)
from creator_core._match.history import LazyTurns
from creator_core._player.old_files import take_in
from creator_core._storage import data_dir
from creator_core._text import clean_name

__all__ = [
    "BOT_ENDING",
    "CLUB",
    "Belongings",
    "LastingStore",
    "LazyTurns",
    "Profile",
    "Store",
    "StoredMatch",
    "StoredMemory",
    "StoredProfile",
    "UnavailableError",
    "are_rated_together",
    "clean_name",
    "data_dir",
    "is_bot",
    "label",
    "read_record",
    "take_in",
    "write_record",
]
