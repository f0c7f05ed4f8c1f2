"""Tournaments, and their projector."""
