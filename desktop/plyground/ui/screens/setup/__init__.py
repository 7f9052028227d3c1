"""The screen on which a game and its players are chosen."""
