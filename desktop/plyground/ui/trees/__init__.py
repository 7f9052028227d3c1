"""Draws the trace of a search as a tree, for the explorer and for files."""
