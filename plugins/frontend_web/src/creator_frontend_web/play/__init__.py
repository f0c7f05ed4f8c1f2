"""CREATOR's setup and board."""
