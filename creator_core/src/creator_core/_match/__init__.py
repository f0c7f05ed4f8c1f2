"""A game in progress: dice, history and records."""
