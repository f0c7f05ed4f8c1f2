"""The formation editor."""
