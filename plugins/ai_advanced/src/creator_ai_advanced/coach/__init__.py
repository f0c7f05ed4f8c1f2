"""The coach: hints, winning chances and reviews, from the Advanced player's judgement."""
