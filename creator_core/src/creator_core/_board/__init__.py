"""Board values: immutable, hashable, each with a text form that reads back."""
