"""Agents that no plugin provides: a class in a Python file, or an engine in any language."""
