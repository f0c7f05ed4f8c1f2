"""Pictures of a match, with no words in them. Pillow loads when the first is drawn."""
