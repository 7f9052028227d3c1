"""Othello's moves and flips on bitboards. Bit `8 * row + column` is a square, whatever the size."""

from libc.stdint cimport uint64_t


cdef inline uint64_t off_the_sides(uint64_t discs) noexcept nogil:
    # A line that is not vertical can flip no disc in the outer columns. Leaving those discs out
    # also keeps a shift from wrapping round to the next row.
    return discs & 0x7E7E7E7E7E7E7E7EULL


cdef inline uint64_t run_up(uint64_t starts, uint64_t through, int step) noexcept nogil:
    # The unbroken runs of `through` that begin one step above `starts`; at most six long.
    cdef uint64_t pairs = through & (through << step)
    cdef uint64_t run = through & (starts << step)
    run |= through & (run << step)
    run |= pairs & (run << 2 * step)
    return run | pairs & (run << 2 * step)


cdef inline uint64_t run_down(uint64_t starts, uint64_t through, int step) noexcept nogil:
    cdef uint64_t pairs = through & (through >> step)
    cdef uint64_t run = through & (starts >> step)
    run |= through & (run >> step)
    run |= pairs & (run >> 2 * step)
    return run | pairs & (run >> 2 * step)


cdef inline uint64_t run_ends(uint64_t own, uint64_t other, int step) noexcept nogil:
    return run_up(own, other, step) << step | run_down(own, other, step) >> step


cdef inline uint64_t find_moves(uint64_t own, uint64_t other, uint64_t board) noexcept nogil:
    cdef uint64_t inner = off_the_sides(other)
    return board & ~(own | other) & (
        run_ends(own, inner, 1)
        | run_ends(own, inner, 7)
        | run_ends(own, other, 8)
        | run_ends(own, inner, 9)
    )


cdef inline uint64_t closed_runs(
    uint64_t disc, uint64_t own, uint64_t other, int step
) noexcept nogil:
    # Masks stand in for branches, which a processor would mispredict half of the time.
    cdef uint64_t up = run_up(disc, other, step)
    cdef uint64_t down = run_down(disc, other, step)
    cdef uint64_t keep_up = 0ULL - <uint64_t>((up << step) & own != 0)
    cdef uint64_t keep_down = 0ULL - <uint64_t>((down >> step) & own != 0)
    return up & keep_up | down & keep_down


cdef inline uint64_t find_flips(uint64_t disc, uint64_t own, uint64_t other) noexcept nogil:
    cdef uint64_t inner = off_the_sides(other)
    return (
        closed_runs(disc, own, inner, 1)
        | closed_runs(disc, own, inner, 7)
        | closed_runs(disc, own, other, 8)
        | closed_runs(disc, own, inner, 9)
    )


cdef inline uint64_t beside(uint64_t squares) noexcept nogil:
    return (squares << 1) & 0xFEFEFEFEFEFEFEFEULL | (squares >> 1) & 0x7F7F7F7F7F7F7F7FULL


cdef inline uint64_t above_and_below(uint64_t squares) noexcept nogil:
    return squares << 8 | squares >> 8
