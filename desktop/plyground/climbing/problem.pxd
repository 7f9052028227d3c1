"""The interface between the problems and the algorithms. No `cdef` method checks its arguments."""

from libc.stdint cimport int64_t, uint64_t

cdef enum:
    NO_MOVE = -1  # in place of an h


cdef class Rng:
    cdef uint64_t state


cdef inline uint64_t next_bits(Rng rng) noexcept nogil:
    # SplitMix64. The lab stands alone, so it does not share the games' generator.
    rng.state += 0x9E3779B97F4A7C15ULL
    cdef uint64_t z = (rng.state ^ rng.state >> 30) * 0xBF58476D1CE4E5B9ULL
    z = (z ^ z >> 27) * 0x94D049BB133111EBULL
    return z ^ z >> 31


cdef inline int below(Rng rng, int count) noexcept nogil:
    return (next_bits(rng) >> 32) * <uint64_t>count >> 32


cdef inline double fraction(Rng rng) noexcept nogil:
    return (next_bits(rng) >> 11) / 9007199254740992.0


cdef class Problem:
    cdef readonly int size  # how many numbers a state has
    cdef readonly int64_t moves  # they are numbered from 0; a state may allow only some
    cdef readonly int64_t h
    cdef readonly double initial_temperature, final_temperature  # of simulated annealing
    cdef readonly int64_t tries  # how many moves annealing considers
    cdef int* values
    cdef int limit  # each value is below it

    cdef int allocate(self, int size, int limit, int64_t moves) except -1
    cdef int64_t h_after(self, int64_t move) noexcept nogil
    cdef void make_move(self, int64_t move) noexcept nogil
    cdef void fill_randomly(self, Rng rng) noexcept nogil  # fills `values` at random
    cdef void recompute(self) noexcept nogil  # h, after `values` is filled


cdef class Queens(Problem):
    cdef int* lines  # the queens on each row, each rising diagonal and each falling one

    cdef int attackers(self, int col, int row) noexcept nogil
    cdef void count(self, int col, int amount) noexcept nogil
    cdef void clear(self) noexcept nogil
