"""Puts moves in the order in which alpha-beta is likeliest to cut off soon."""

from libc.stdint cimport uint64_t

from plyground.games.position cimport Move
from plyground.search.alphabeta.tt cimport TranspositionTable, is_busy


cdef inline int move_to_front(Move* moves, int front, int count, int move) noexcept nogil:
    # Swaps `move` to index `front` if it is there or later, and gives the new end of the front.
    cdef int i
    for i in range(front, count):
        if moves[i] == move:
            moves[i], moves[front] = moves[front], moves[i]
            return front + 1
    return front


cdef inline void sort_by(int* sort_keys, Move* moves, int count) noexcept nogil:
    # A stable insertion sort, highest first.
    cdef int i, gap, move, key
    for i in range(1, count):
        move, key, gap = moves[i], sort_keys[i], i
        while gap and sort_keys[gap - 1] < key:
            moves[gap], sort_keys[gap] = moves[gap - 1], sort_keys[gap - 1]
            gap -= 1
        moves[gap], sort_keys[gap] = move, key


cdef inline int defer_busy(
    TranspositionTable tt, uint64_t key, Move* moves, int index, int fresh
) noexcept nogil:
    # This is how threads share a search: each leaves until last the moves that another is on, and
    # by then finds their results in the table. Those from `fresh` on have been put off already.
    # Gives the new `fresh`.
    cdef int i, move
    while index < fresh - 1 and is_busy(tt, key, moves[index]):
        move = moves[index]
        fresh -= 1
        for i in range(index, fresh):
            moves[i] = moves[i + 1]
        moves[fresh] = move
    return fresh
