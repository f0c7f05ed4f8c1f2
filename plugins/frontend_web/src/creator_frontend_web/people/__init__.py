"""Playing people: names, signing in, ratings, and who is there."""
