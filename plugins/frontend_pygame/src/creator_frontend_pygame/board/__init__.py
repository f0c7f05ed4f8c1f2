"""The board that matches and lessons are played on."""
