"""The screen on which Plyground learns a game by playing itself."""
