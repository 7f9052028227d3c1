"""Bit tricks that the kernels share. GCC, Clang and `zig cc` all have these built in."""

from libc.stdint cimport uint64_t


cdef extern from "plyground/games/processor.h" nogil:
    bint wide "ply_wide"
    void set_wide "ply_set_wide"(bint on)
    bint can_be_wide "ply_can_be_wide"()
    int count_bits "ply_count_bits"(uint64_t bits)
    int leading_zeros "__builtin_clzll"(uint64_t bits)
    int lowest_bit "__builtin_ctzll"(uint64_t bits)

cdef extern from *:
    """
    #include <stdint.h>
    typedef uint16_t ply_vector __attribute__((vector_size(32), aligned(2), may_alias));
    """
    ctypedef unsigned long long Vector "ply_vector"  # 16 lanes; `+` and `-` work on each
    ctypedef unsigned long long Bits128 "unsigned __int128"


cdef inline bint use_wide_instructions(bint wanted) noexcept nogil:
    # Lets the calling module use AVX2 and POPCNT where the processor has them, and says if it will.
    set_wide(wanted and can_be_wide())
    return wide


cdef inline uint64_t bit(int index) noexcept nogil:
    return (<uint64_t>1) << index


cdef inline int take_least(int* keys, int count) noexcept nogil:
    # Each key holds its own index in its low four bits. The one taken is never the least again.
    cdef int i, key = keys[0]
    for i in range(1, count):
        key = min(key, keys[i])
    keys[key & 15] = 1 << 30
    return key


cdef inline Bits128 ray_from(int square, int ray, int size, int stride) noexcept nogil:
    # The squares in line with `square` on a square board. Rays 0 to 3 rise, and 4 to 7 fall.
    cdef int[8] downs = [0, 1, 1, 1, 0, -1, -1, -1], acrosses = [1, -1, 0, 1, -1, 1, 0, -1]
    cdef int row = square // stride + downs[ray], col = square % stride + acrosses[ray]
    cdef Bits128 squares = 0
    while 0 <= row < size and 0 <= col < size:
        squares |= <Bits128>1 << stride * row + col
        row, col = row + downs[ray], col + acrosses[ray]
    return squares


cdef inline uint64_t scramble(uint64_t x) noexcept nogil:
    # SplitMix64's finaliser: a one-to-one map under which near inputs give unrelated outputs.
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9ULL
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBULL
    return x ^ (x >> 31)


cdef inline uint64_t zobrist(int cell, int content) noexcept nogil:
    # The random key of `content` (0 to 3) on `cell`. A board's key is the XOR of its cells' keys.
    return scramble(<uint64_t>(4 * cell + content + 1) * 0x9E3779B97F4A7C15ULL)
