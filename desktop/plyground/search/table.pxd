"""The transposition table: what a search has already learnt about a position, by its key."""

from libc.stdint cimport int32_t, uint8_t, uint64_t

from plyground.games.position cimport Move
from plyground.search.deepening cimport SLOWEST_WIN

cdef enum:
    # 32 MB. From that size up, allocators map pages as they are touched and give them all back.
    ENTRIES = 1 << 21
    CERTAIN = 255  # the depth of a score that rests on no evaluation

cdef enum:  # what a score says of the true one; an exact score says both
    AT_LEAST = 1
    AT_MOST = 2


cdef struct Entry:
    uint64_t key
    int32_t score
    Move move
    uint8_t depth
    uint8_t bounds  # none in an unused entry


cdef inline int shifted(int score, int plies) noexcept nogil:
    # The table counts the distance of a win from the position itself, a search from its root.
    if score >= SLOWEST_WIN:
        return score + plies
    return score - plies if score <= -SLOWEST_WIN else score


cdef inline Entry* slot(Entry* table, uint64_t key) noexcept nogil:
    return &table[key % ENTRIES]


cdef inline bint settles(const Entry* entry, int score, int alpha, int beta) noexcept nogil:
    # Whether `entry`, whose score is `score` from here, makes a search of this window needless.
    return (
        entry.bounds == AT_LEAST | AT_MOST
        or entry.bounds == AT_LEAST and score >= beta
        or entry.bounds == AT_MOST and score <= alpha
    )


cdef inline int bounds_of(int score, int alpha, int beta) noexcept nogil:
    return AT_LEAST * (score > alpha) | AT_MOST * (score < beta)
