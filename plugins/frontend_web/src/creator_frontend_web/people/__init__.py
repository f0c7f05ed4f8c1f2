"""Playing people: names, signing in, the lobby and ratings."""
