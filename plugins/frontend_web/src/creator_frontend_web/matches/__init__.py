"""Matches of any game."""
