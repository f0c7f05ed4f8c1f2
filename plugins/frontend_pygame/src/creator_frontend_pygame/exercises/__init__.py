"""Lessons, puzzles and retries: moves to find on the board."""
