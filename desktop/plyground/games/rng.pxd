from libc.stdint cimport int16_t, uint64_t

from plyground.games.bits cimport scramble


cdef class Rng:
    cdef uint64_t state


cdef inline uint64_t next_bits(Rng rng) noexcept nogil:
    rng.state += 0x9E3779B97F4A7C15ULL
    return scramble(rng.state)


cdef inline int next_below(Rng rng, int bound) noexcept nogil:
    # Scaling 32 bits avoids a division; for a board's worth of moves the bias is under 1e-7.
    return <int>(((next_bits(rng) >> 32) * <uint64_t>bound) >> 32)


cdef inline void shuffle(Rng rng, int16_t* items, int count) noexcept nogil:
    cdef int i, other
    for i in range(1, count):
        other = next_below(rng, i + 1)
        items[i], items[other] = items[other], items[i]
