"""Makes a kernel's board from Python's values, which are checked."""

from libc.stdint cimport int16_t

from plyground.games.go.board cimport CELLS, SIZE_LIMIT, Board, clear, is_suicide, place
from plyground.games.position cimport EMPTY, SECOND


cdef inline void set_up(Board* board, goban):
    cdef int16_t captured[CELLS]
    cdef int cell, point, colour, size = goban.size
    cdef bytes cells = <bytes?>goban.cells
    if not (2 <= size <= SIZE_LIMIT and len(cells) == size * size and max(cells) <= SECOND):
        raise ValueError("there is no such board")
    clear(board, size)
    for cell in range(size * size):
        point, colour = board.point_of[cell], cells[cell]
        if colour != EMPTY:
            if is_suicide(board, point, colour) or place(board, point, colour, captured):
                raise ValueError("a stone has no liberties")


cdef inline int empty_point(const Board* board, int cell) except -1:
    if not 0 <= cell < board.size * board.size or board.colour[board.point_of[cell]] != EMPTY:
        raise ValueError("there is no such empty point")
    return board.point_of[cell]


cdef inline int stone_point(const Board* board, int cell) except -1:
    if not 0 <= cell < board.size * board.size or board.colour[board.point_of[cell]] == EMPTY:
        raise ValueError("there is no such stone")
    return board.point_of[cell]
