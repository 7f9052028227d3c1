"""Puts moves in the order in which alpha-beta is likeliest to cut off soon."""

from libc.stdint cimport uint64_t

from plyground.games.position cimport Move
from plyground.search.table cimport Table, is_busy


cdef inline int promote(Move* moves, int front, int count, int move) noexcept nogil:
    # Swaps `move` to index `front` if it is there or later, and gives the new end of the front.
    cdef int i
    for i in range(front, count):
        if moves[i] == move:
            moves[i], moves[front] = moves[front], moves[i]
            return front + 1
    return front


cdef inline void sort_by(int* merits, Move* moves, int count) noexcept nogil:
    # A stable insertion sort, highest first.
    cdef int i, gap, move, merit
    for i in range(1, count):
        move, merit, gap = moves[i], merits[i], i
        while gap and merits[gap - 1] < merit:
            moves[gap], merits[gap] = moves[gap - 1], merits[gap - 1]
            gap -= 1
        moves[gap], merits[gap] = move, merit


cdef inline int put_off_busy(
    Table table, uint64_t key, Move* moves, int index, int fresh
) noexcept nogil:
    # This is how threads share a search: each leaves until last the moves that another is on, and
    # by then finds their results in the table. Those from `fresh` on have been put off already.
    # Gives the new `fresh`.
    cdef int i, move
    while index < fresh - 1 and is_busy(table, key, moves[index]):
        move = moves[index]
        fresh -= 1
        for i in range(index, fresh):
            moves[i] = moves[i + 1]
        moves[fresh] = move
    return fresh
