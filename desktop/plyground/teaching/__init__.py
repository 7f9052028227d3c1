"""The coach, puzzles, and a person's progress in them, all without a window."""
