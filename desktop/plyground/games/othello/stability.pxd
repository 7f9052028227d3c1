"""The discs that can never be flipped again. Some that cannot are missed; none is wrongly named."""

from libc.stdint cimport uint64_t

from plyground.games.othello.bitboard cimport Shape


cdef inline uint64_t lines_through(
    uint64_t squares, int step, uint64_t may_rise, uint64_t may_fall
) noexcept nogil:
    # `may_rise` and `may_fall` are where a step up or down may land without having wrapped round.
    cdef uint64_t up = squares, down = squares
    for _ in range(3):
        up |= may_rise & up << step
        down |= may_fall & down >> step
        may_rise &= may_rise << step
        may_fall &= may_fall >> step
        step *= 2
    return up | down


cdef inline void find_held(const Shape* shape, uint64_t empty, uint64_t* held) noexcept nogil:
    # For each kind of line, the squares that it cannot flip: at its ends, or where it is full.
    cdef uint64_t off_left = 0xFEFEFEFEFEFEFEFEULL, off_right = 0x7F7F7F7F7F7F7F7FULL
    held[0] = shape.ends[0] | ~lines_through(empty, 1, off_left, off_right)
    held[1] = shape.ends[1] | ~lines_through(empty, 7, off_right, off_left)
    held[2] = shape.ends[2] | ~lines_through(empty, 8, ~0ULL, ~0ULL)
    held[3] = shape.ends[3] | ~lines_through(empty, 9, off_left, off_right)


cdef inline uint64_t stable_among(uint64_t discs, const uint64_t* held) noexcept nogil:
    # A stable friend beside a disc holds it too. A step that wraps round lands on an end.
    cdef uint64_t before = 0, stable = discs & held[0] & held[1] & held[2] & held[3]
    while stable != before:
        before = stable
        stable = (
            discs
            & (held[0] | stable << 1 | stable >> 1)
            & (held[1] | stable << 7 | stable >> 7)
            & (held[2] | stable << 8 | stable >> 8)
            & (held[3] | stable << 9 | stable >> 9)
        )
    return stable
