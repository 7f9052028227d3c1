from plyground.games.position import Position

MOST_DIFFERENT_FIRST: tuple[int, ...]
"""A square board's symmetries, in an order in which neighbours differ most."""

def permutation(size: int, symmetry: int) -> list[int]:
    """Where a symmetry takes each move of a square board. The pass is last."""

def mirror_images(position: Position) -> list[bytes]:
    """The board's cells under each of its symmetries."""
