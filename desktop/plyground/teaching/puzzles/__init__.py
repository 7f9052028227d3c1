"""Puzzles: their files, how they are found, and how a try is judged."""
