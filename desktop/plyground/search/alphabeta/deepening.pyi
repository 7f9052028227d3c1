MAX_DEPTH: int
WIN_SCORE: int
"""The score of a won game, before its distance from the root is taken off."""

def value_of(score: int, scale: int) -> float:
    """Squeezes a score into -1..1. Only a certain win or loss reaches either end."""
