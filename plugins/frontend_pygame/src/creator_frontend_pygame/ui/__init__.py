"""Drawing and controls that every screen shares."""
