"""CREATOR as the host meets it: its `Game`, its view and its record."""
