"""Reads ladders. Each function leaves the board as it was, but for which stones are heads."""

from libc.stdint cimport int16_t

from plyground.games.go.board cimport (
    Board, in_atari, is_suicide, neighbour, opponent, place, take_back
)
from plyground.games.go.tactics cimport add_liberties, last_liberty

cdef enum:
    LADDER_STEPS = 40  # the longest diagonal, and some to spare; a chain that outlasts them is free


cdef inline bint is_caught(Board* board, int stone) noexcept nogil:
    # Whether the chain, which is in atari, dies even though its owner is to move.
    cdef int steps = LADDER_STEPS
    return cannot_run(board, stone, &steps)


cdef inline bint catches(Board* board, int stone, int point) noexcept nogil:
    # Whether the chain, which has two liberties, dies once the enemy takes the one on `point`.
    cdef int steps = LADDER_STEPS
    return chases(board, stone, point, &steps)


cdef inline bint cannot_run(Board* board, int stone, int* steps) noexcept nogil:
    cdef int16_t liberties[3]
    cdef int count, ko = board.ko, colour = board.colour[stone], point = last_liberty(board, stone)
    cdef bint caught
    steps[0] -= 1
    if steps[0] < 0 or can_capture(board, stone):
        return False
    if is_suicide(board, point, colour):
        return True
    if captures(board, point, colour):
        return False
    place(board, point, colour, NULL)
    count = add_liberties(board, stone, liberties, 0, 3)
    caught = count == 1 or count == 2 and (
        chases(board, stone, liberties[0], steps) or chases(board, stone, liberties[1], steps)
    )
    take_back(board, point, NULL, 0)
    board.ko = ko
    return caught


cdef inline bint chases(Board* board, int stone, int point, int* steps) noexcept nogil:
    cdef int ko = board.ko, colour = opponent(board.colour[stone])
    cdef bint caught
    if is_suicide(board, point, colour) or captures(board, point, colour):
        return False
    place(board, point, colour, NULL)
    caught = cannot_run(board, stone, steps)
    take_back(board, point, NULL, 0)
    board.ko = ko
    return caught


cdef inline bint captures(const Board* board, int point, int colour) noexcept nogil:
    # A capture ends the reading, so that there are never stones to put back.
    cdef int i, other
    for i in range(4):
        other = neighbour(point, i)
        if board.colour[other] == opponent(colour) and in_atari(board, other):
            return True
    return False


cdef inline bint can_capture(const Board* board, int start) noexcept nogil:
    # Whether a chain next to the one on `start` is in atari.
    cdef int stone = start
    while not captures(board, stone, board.colour[start]):
        stone = board.next[stone]
        if stone == start:
            return False
    return True
