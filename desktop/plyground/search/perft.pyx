"""Perft: the count of move sequences, by which rules are compared between programs."""

cimport cython
from libc.stdint cimport int64_t

from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move, pop, push
from plyground.search.control cimport Search, checked_count

from plyground.search.limits import Limits

cdef enum:
    POLL_NODES = 4096


@cython.final
cdef class Perft(Search):
    cdef Move moves[MAX_PLY][MAX_MOVES]  # by depth; a thread's stack may be too small for them

    cdef int64_t count_leaves(self, int depth) noexcept nogil:
        if depth == 0:
            return 1
        cdef int i, count = self.position.generate(self.moves[depth])
        cdef int64_t leaves = 0
        if depth == 1:
            return count
        self.nodes += 1
        if self.nodes % POLL_NODES == 0:
            self.poll()
        for i in range(count):
            if self.stopped:
                break
            push(self.position, self.moves[depth][i])
            leaves += self.count_leaves(depth - 1)
            pop(self.position)
        return leaves


def perft(position, depth):
    cdef int plies = checked_count("depth", depth, 0, MAX_PLY - 1)
    cdef int64_t leaves
    cdef Perft search = Perft()
    search.begin(position, Limits(), {})
    with nogil:
        leaves = search.count_leaves(plies)
    search.finish()
    return leaves
