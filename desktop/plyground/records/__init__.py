"""The files in which games are kept, and the library."""
