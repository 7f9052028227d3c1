"""The files in which games are kept."""
