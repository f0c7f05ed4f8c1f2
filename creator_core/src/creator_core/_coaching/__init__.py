"""What an analyst offers a player: analysis, a review, retries and the quick finish."""
