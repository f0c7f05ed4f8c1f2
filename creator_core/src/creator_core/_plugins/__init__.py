"""Hooks, and the discovery of the plugins that implement them."""
