"""The screen of puzzles, old mistakes, problem files and first steps."""
