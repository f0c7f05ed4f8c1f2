"""Mines the puzzles from games between the levels. It needs numpy, so the plugin never loads it."""
