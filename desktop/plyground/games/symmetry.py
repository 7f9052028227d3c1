"""The reflections and rotations of a board."""

from collections.abc import Iterator

from plyground.games.position import Position


def mirror_images(position: Position) -> Iterator[bytes]:
    """The board's cells under each of them."""
    cells, cols = position.cells(), position.cols
    grids = [[cells[first : first + cols] for first in range(0, len(cells), cols)]]
    if position.rows == cols:
        grids.append([cells[column::cols] for column in range(cols)])
    for grid in grids:
        for image in (b"".join(grid), b"".join(reversed(grid))):
            yield image
            yield image[::-1]
