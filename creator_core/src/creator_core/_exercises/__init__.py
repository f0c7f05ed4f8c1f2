"""Lessons and puzzles, and a try at one."""
