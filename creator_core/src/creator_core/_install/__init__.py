"""Installing plugins into the data folder."""
