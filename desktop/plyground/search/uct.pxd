"""The tree of a Monte Carlo search, and the phases that a variant may replace."""

from libc.stdint cimport int16_t, int32_t

from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move, Playout
from plyground.games.rng cimport Rng
from plyground.search.control cimport Search


cdef struct Node:  # its tallies are for the side that moved into it
    Move move
    int16_t child_count  # none until it is expanded
    int16_t tried  # its first children, which have been visited
    int32_t first_child  # the children are next to each other in the pool
    int32_t visits
    int32_t lead  # wins minus losses
    # Only RAVE keeps these.
    int32_t amaf_visits
    int32_t amaf_lead
    float prior


cdef class Uct(Search):
    cdef Rng rng
    cdef double c
    cdef Node* pool  # the root comes first
    cdef int used, capacity
    cdef Node* path[MAX_PLY]  # of the simulation under way, from the root
    cdef int depth  # the index of its last node
    cdef Playout playout
    cdef Move moves[MAX_MOVES]

    cdef object run(self, Rng rng, c, sims, memory)
    cdef int allocate(self, int sims, int memory) except -1
    cdef void simulate(self) noexcept nogil
    cdef void descend(self) noexcept nogil
    cdef int play_out(self) noexcept nogil  # gives the result
    cdef void step_to(self, Node* child) noexcept nogil
    cdef bint add_children(self, Node* node, int count) noexcept nogil  # from `moves`, if they fit
    cdef void back_up(self, int result) noexcept nogil  # for the side to move at the root
    cdef object describe(self, const Node* node)
