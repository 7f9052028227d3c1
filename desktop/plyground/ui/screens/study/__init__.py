"""Screens that look into a position or a game: analysis, the reasons for a move, review."""
