"""Pairings and standings, as pure functions of what has been played."""
