"""The `creator` command."""
