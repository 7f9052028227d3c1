"""One file for each screen, and for the parts of the larger ones. None names a game."""
