"""`creator creation`: the game at a keyboard."""
