"""The base class of the Monte Carlo searches. A variant replaces its phases."""

from libc.stdint cimport int32_t

from plyground.games.knowledge cimport Playout
from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move, push
from plyground.games.rng cimport Rng
from plyground.search.control cimport Search
from plyground.search.mcts.tree cimport Node, Tree, TreeCache


cdef class UCT(Search):
    cdef Rng rng
    cdef double c
    cdef int32_t limit  # of this thread's simulations
    cdef Tree tree
    cdef TreeCache cache  # where it leaves its tree, if anywhere
    cdef TreeCache previous  # from an earlier search, until it is taken over
    cdef Node* path[MAX_PLY]  # of the simulation under way, from the root
    cdef int depth  # the index of its last node
    cdef Playout playout
    cdef Move moves[MAX_MOVES]

    cdef void prepare(self, limits, Rng rng, c, memory, TreeCache reuse)
    cdef void reuse_subtree(self)
    cdef void split_among_threads(self, threads)
    cdef void keep_subtree(self, int move)
    cdef void simulate(self) noexcept nogil


cdef inline void step_to(UCT search, Node* child) noexcept nogil:
    push(search.position, child.move)
    search.depth += 1
    search.path[search.depth] = child
