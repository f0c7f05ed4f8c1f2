"""The board that matches, reviews and exercises are played on."""
