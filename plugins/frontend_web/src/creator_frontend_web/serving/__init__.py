"""What every feature is served with: routes, guards, waiting, and the frame of a page."""
