from libc.stdint cimport uint16_t, uint64_t

from plyground.games.knowledge cimport Features

cdef enum:
    PLACES = 46  # where a pattern lies on the board, over all the patterns
    LANES = 48  # a whole number of vectors
    STAGES = 12
    MAX_MOBILITY = 31  # more count as this many

cdef int STAGE_SIZE

# `moves` and `replies` count the legal moves of each side.
cdef void list_patterns(
    uint64_t own, uint64_t other, int moves, int replies, Features* features
) noexcept nogil
cdef bytes list_canonical()
