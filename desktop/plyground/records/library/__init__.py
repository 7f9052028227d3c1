"""The library: the SQLite database of the user's games."""
