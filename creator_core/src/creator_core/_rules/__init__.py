"""The classic rules, and the interface through which variants change them."""
