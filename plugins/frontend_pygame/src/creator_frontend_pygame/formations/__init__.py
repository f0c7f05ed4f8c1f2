"""Bringing formations in, sending them out, and deleting them."""
