"""Pictures of a match, the same in any language. Pillow loads when the first is drawn."""
