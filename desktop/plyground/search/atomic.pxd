"""Atomic operations on memory that threads share. GCC, Clang and `zig cc` have these built in."""

from libc.stdint cimport int8_t, int16_t, int32_t, uint64_t


cdef extern from * nogil:
    """
    #define ply_add(place, amount) __atomic_fetch_add(place, amount, __ATOMIC_RELAXED)
    #define ply_claim(place) (!__atomic_exchange_n(place, 1, __ATOMIC_RELAXED))
    #define ply_publish(place, value) __atomic_store_n(place, value, __ATOMIC_RELEASE)
    #define ply_published(place) __atomic_load_n(place, __ATOMIC_ACQUIRE)
    #define ply_store(place, value) __atomic_store_n(place, value, __ATOMIC_RELAXED)
    #define ply_load(place) __atomic_load_n(place, __ATOMIC_RELAXED)
    """
    int32_t add "ply_add"(int32_t* place, int32_t amount)  # gives what was there before
    bint claim "ply_claim"(int8_t* place)  # true for the first caller only

    # A thread that sees a published value also sees all that was written before it.
    void publish "ply_publish"(int16_t* place, int16_t value)
    int16_t published "ply_published"(const int16_t* place)

    void atomic_store "ply_store"(uint64_t* place, uint64_t value)
    uint64_t atomic_load "ply_load"(const uint64_t* place)
    void prefetch "__builtin_prefetch"(const void* place)
