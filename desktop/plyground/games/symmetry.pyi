from plyground.games.position import Position

MOST_DIFFERENT_FIRST: tuple[int, ...]
"""A square board's symmetries, in an order in which neighbours differ most."""

def permutation(rows: int, symmetry: int, cols: int = 0) -> list[int]:
    """Where a symmetry takes each move, the pass last. With no `cols` the board is square."""

def mirror_images(position: Position) -> list[bytes]:
    """The board's cells under each of its symmetries."""
