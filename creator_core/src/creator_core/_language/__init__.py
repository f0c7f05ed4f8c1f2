"""The languages that a message can be worded in."""
