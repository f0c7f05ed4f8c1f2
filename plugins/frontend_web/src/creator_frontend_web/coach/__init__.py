"""Advice, reviews, lessons and puzzles."""
