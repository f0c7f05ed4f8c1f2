"""The HTTP interface of the original game, for clients that were written for it."""
