"""Formations as files."""
