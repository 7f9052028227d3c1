"""The symmetries of a board: its reflections and rotations, numbered from 0, the identity."""

from plyground.games.position cimport MAX_MOVES, Position

MOST_DIFFERENT_FIRST = (0, 7, 3, 4, 6, 2, 5, 1)


def permutation(int rows, int symmetry, int cols=0):
    cols = cols or rows
    if not (0 < rows < MAX_MOVES and 0 < cols < MAX_MOVES):
        raise ValueError("there is no such board")
    return [transform(cell, rows, cols, symmetry) for cell in range(rows * cols)] + [rows * cols]


def mirror_images(Position position not None):
    cdef bytes cells = Position.cells(position)
    cdef char image[MAX_MOVES]
    cdef int symmetry, cell
    images = []
    for symmetry in range(symmetry_count(position.rows, position.cols)):
        for cell in range(position.pass_move):
            image[transform(cell, position.rows, position.cols, symmetry)] = cells[cell]
        images.append(image[:position.pass_move])
    return images
