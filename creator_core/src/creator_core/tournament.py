"""Pairings and standings. Pairing needs the extra `pairing`."""

from creator_core._tournament.round_robin import round_robin_round, unmet
from creator_core._tournament.standings import (
    TIE_BREAKS,
    Encounter,
    Pairing,
    Standing,
    System,
    standings,
)
from creator_core._tournament.swiss import swiss_round

__all__ = [
    "TIE_BREAKS",
    "Encounter",
    "Pairing",
    "Standing",
    "System",
    "round_robin_round",
    "standings",
    "swiss_round",
    "unmet",
]
