"""Puts moves in the order in which alpha-beta is likeliest to cut off soon."""

from plyground.games.position cimport Move, Position


cdef inline int promote(Move* moves, int front, int count, int move) noexcept nogil:
    # Swaps `move` to index `front` if it is there or later, and gives the new end of the front.
    cdef int i
    for i in range(front, count):
        if moves[i] == move:
            moves[i], moves[front] = moves[front], moves[i]
            return front + 1
    return front


cdef inline void sort_by_priority(
    Position position, Move* moves, int count, int* priorities
) noexcept nogil:
    # A stable insertion sort, highest first. `priorities` is room to work in.
    cdef int i, gap, move, priority
    for i in range(count):
        move = moves[i]
        priority = position.priority(move)
        gap = i
        while gap and priorities[gap - 1] < priority:
            moves[gap], priorities[gap] = moves[gap - 1], priorities[gap - 1]
            gap -= 1
        moves[gap], priorities[gap] = move, priority
