"""The library: every game played, watched or imported."""
