"""What waits for a player, wherever they are."""
