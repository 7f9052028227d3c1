"""The phases of a Monte Carlo search, which a variant may replace."""

from libc.stdint cimport int32_t

from plyground.games.position cimport (
    MAX_MOVES,
    MAX_PLY,
    Move,
    Playout,
    learned_value,
    push,
    sign_of,
)
from plyground.games.rng cimport Rng, next_below
from plyground.search.control cimport Search
from plyground.search.tree cimport Memory, Node, Tree


cdef class Uct(Search):
    cdef Rng rng
    cdef double c
    cdef int32_t limit  # of this thread's simulations
    cdef Tree tree
    cdef Memory heritage  # from an earlier search, until it is taken over
    cdef Node* path[MAX_PLY]  # of the simulation under way, from the root
    cdef int depth  # the index of its last node
    cdef Playout playout
    cdef Move moves[MAX_MOVES]

    cdef int prepare(self, Rng rng, c, sims, memory, Memory earlier) except -1
    cdef int inherit(self) except -1
    cdef int share_out(self, threads) except -1
    cdef int bequeath(self, Memory memory, int move) except -1
    cdef void simulate(self) noexcept nogil


cdef inline int draw_result(Uct search) noexcept nogil:
    # With a model, a playout is replaced by a toss of a coin that is weighted by its value.
    cdef int sides = 1 << 20
    cdef double chance = (1 + learned_value(search.position)) / 2
    cdef bint wins = next_below(search.rng, sides) < sides * chance
    return sign_of(search.position.side) * (2 * wins - 1)


cdef inline void step_to(Uct search, Node* child) noexcept nogil:
    push(search.position, child.move)
    search.depth += 1
    search.path[search.depth] = child
