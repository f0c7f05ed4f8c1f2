"""The screen on which a match is reviewed and analysed."""
