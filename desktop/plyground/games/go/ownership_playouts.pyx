"""Plays a board out many times, and tallies who ends up with each point."""

from libc.stdint cimport int16_t
from libc.string cimport memset

from plyground.games.go.board cimport (
    CELLS,
    NO_POINT,
    SIZE_LIMIT,
    Board,
    clear,
    is_suicide,
    neighbour,
    opponent,
    place,
)
from plyground.games.go.playouts cimport play_plausibly
from plyground.games.knowledge cimport Playout
from plyground.games.position cimport EMPTY, FIRST, SECOND
from plyground.games.rng cimport Rng

cdef enum:
    MAX_PLAYOUTS = 1024  # in one call, which nothing can interrupt


def sample(
    int size, bytes cells not None, int colour, Rng rng not None, int playouts, move=None, ko=None
):
    cdef Board start, board
    cdef Playout playout
    cdef int16_t captured[CELLS]
    cdef int owners[CELLS]
    cdef int leads[MAX_PLAYOUTS]
    cdef int i, last = NO_POINT, moves = 0
    if not (FIRST <= colour <= SECOND and 0 <= playouts <= MAX_PLAYOUTS):
        raise ValueError("there is no such colour or number of playouts")
    set_up(&start, size, cells)
    if ko is not None:
        start.ko = empty_point(&start, ko)
    if move is not None:
        last = empty_point(&start, move)
        if is_suicide(&start, last, colour):
            raise ValueError("the move is suicide")
        place(&start, last, colour, captured)
        colour = opponent(colour)
    memset(owners, 0, sizeof(owners))
    with nogil:
        for i in range(playouts):
            board = start
            play_plausibly(&board, colour, 0, last, CELLS, rng, &playout)
            leads[i] = tally(&board, owners)
            moves += playout.length
    return [owners[i] for i in range(size * size)], [leads[i] for i in range(playouts)], moves


cdef int set_up(Board* board, int size, bytes cells) except -1:
    cdef int16_t captured[CELLS]
    cdef int cell, point, colour
    if not (2 <= size <= SIZE_LIMIT and len(cells) == size * size and max(cells) <= SECOND):
        raise ValueError("there is no such board")
    clear(board, size)
    for cell in range(size * size):
        point, colour = board.point_of[cell], cells[cell]
        if colour != EMPTY:
            if is_suicide(board, point, colour) or place(board, point, colour, captured):
                raise ValueError("a stone has no liberties")
    return 0


cdef int empty_point(const Board* board, int cell) except -1:
    if not 0 <= cell < board.size * board.size or board.colour[board.point_of[cell]] != EMPTY:
        raise ValueError("there is no such empty point")
    return board.point_of[cell]


cdef int tally(const Board* board, int* owners) noexcept nogil:
    """Adds 1 for each of Black's points and -1 for each of White's, and gives their sum."""
    cdef int cell, i, point, seen, owner, lead = 0
    for cell in range(board.size * board.size):
        point = board.point_of[cell]
        seen = 1 << board.colour[point]
        if board.colour[point] == EMPTY:  # a played-out board has no larger spaces to speak of
            for i in range(4):
                seen |= 1 << board.colour[neighbour(point, i)]
        owner = (seen >> FIRST & 1) - (seen >> SECOND & 1)
        owners[cell] += owner
        lead += owner
    return lead
