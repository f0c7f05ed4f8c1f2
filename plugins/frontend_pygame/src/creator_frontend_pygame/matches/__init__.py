"""Saved matches: the list, and files to open or copy to."""
