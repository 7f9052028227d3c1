"""The transposition table: what a search has already learnt about a position, by its key.

Threads share it with no lock. A slot holds its data, and its key XOR its data, so a slot that two
threads wrote at once matches no key.
"""

from libc.stdint cimport uint64_t

from plyground.games.bits cimport scramble
from plyground.search.atomic cimport atomic_load, atomic_store, prefetch

cdef enum:
    WAYS = 4  # the slots that a key may take; they fill one cache line
    BUSY_SLOTS = 1 << 12
    SCORE_BITS = 21
    MOVE_BITS = 9
    SCORE_LIMIT = 1 << SCORE_BITS - 1  # no score is this far from zero
    AGE_SHIFT = 2 * SCORE_BITS + MOVE_BITS
    AGES = 4
    DOUBT_SHIFT = AGE_SHIFT + 2
    DEPTH_SHIFT = DOUBT_SHIFT + 3


cdef struct Entry:  # the score is from `low` to `high`
    int low
    int high
    int move
    int depth  # 1 to 255; of the entries that share slots, the shallowest gives way
    int doubt  # 0 to 7: how selective the proof of those bounds was


cdef struct Slot:
    uint64_t check
    uint64_t data


cdef class TranspositionTable:
    cdef void* block
    cdef Slot* slots
    cdef uint64_t mask
    cdef uint64_t age  # of the search that is using it; the entries of earlier ones give way first
    cdef uint64_t* busy  # the moves that threads are searching just now; NULL with only one

    cdef void allocate(self, double entries, bint shared)


cdef class TableCache:
    cdef TranspositionTable table
    cdef tuple subject  # the game and the evaluation that its entries are about

    cdef TranspositionTable table_for(self, tuple subject, double entries, bint shared)


cdef inline Slot* slots_for(TranspositionTable tt, uint64_t key) noexcept nogil:
    return &tt.slots[key & tt.mask]


cdef inline void prefetch_entry(TranspositionTable tt, uint64_t key) noexcept nogil:
    prefetch(slots_for(tt, key))


cdef inline bint probe(TranspositionTable tt, uint64_t key, Entry* entry) noexcept nogil:
    cdef Slot* slots = slots_for(tt, key)
    cdef uint64_t data
    cdef int i
    for i in range(WAYS):
        data = atomic_load(&slots[i].data)
        if atomic_load(&slots[i].check) ^ data == key and data:
            entry.low = <int>(data & (1 << SCORE_BITS) - 1) - SCORE_LIMIT
            entry.high = <int>(data >> SCORE_BITS & (1 << SCORE_BITS) - 1) - SCORE_LIMIT
            entry.move = <int>(data >> 2 * SCORE_BITS & (1 << MOVE_BITS) - 1) - 1
            entry.depth, entry.doubt = data >> DEPTH_SHIFT, data >> DOUBT_SHIFT & 7
            return True
    return False


cdef inline void store(TranspositionTable tt, uint64_t key, Entry entry) noexcept nogil:
    cdef Slot* slots = slots_for(tt, key)
    cdef int i, chosen = 0
    cdef uint64_t data = (
        <uint64_t>(entry.low + SCORE_LIMIT)
        | <uint64_t>(entry.high + SCORE_LIMIT) << SCORE_BITS
        | <uint64_t>(entry.move + 1) << 2 * SCORE_BITS
        | tt.age << AGE_SHIFT
        | <uint64_t>entry.doubt << DOUBT_SHIFT
        | <uint64_t>entry.depth << DEPTH_SHIFT
    )
    cdef uint64_t other, worth, least = <uint64_t>-1
    for i in range(WAYS):
        other = atomic_load(&slots[i].data)
        if atomic_load(&slots[i].check) ^ other == key:
            chosen = i
            break
        # The older or else the shallower, as the depth is in the top bits.
        worth = other >> 1 | <uint64_t>(other >> AGE_SHIFT & AGES - 1 == tt.age) << 63
        chosen, least = i if worth < least else chosen, min(worth, least)
    atomic_store(&slots[chosen].check, key ^ data)
    atomic_store(&slots[chosen].data, data)


cdef inline bint is_busy(TranspositionTable tt, uint64_t key, int move) noexcept nogil:
    cdef uint64_t mark = scramble(key + move)
    return atomic_load(&tt.busy[mark % BUSY_SLOTS]) == mark


cdef inline void set_busy(TranspositionTable tt, uint64_t key, int move, bint busy) noexcept nogil:
    cdef uint64_t mark = scramble(key + move)
    atomic_store(&tt.busy[mark % BUSY_SLOTS], mark * busy)
