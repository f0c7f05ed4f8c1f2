"""What belongs to one player: choices, matches and progress."""
