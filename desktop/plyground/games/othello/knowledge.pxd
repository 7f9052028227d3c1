"""What makes an Othello position or move good: corners, the squares next to them, and mobility."""

from libc.stdint cimport uint64_t

from plyground.games.bits cimport count_bits
from plyground.games.othello.bitboard cimport above_and_below, beside

cdef enum:
    CORNER = 100  # can never be flipped, and anchors two edges
    X_SQUARE = -45  # diagonally next to an empty corner, which it usually gives away
    C_SQUARE = -18  # on the edge next to an empty corner: the same risk, but smaller
    MOBILITY = 10  # for each legal move; a side with few is soon forced into a bad one
    ENDGAME = 14  # discs count only with fewer empty squares than this, and more with each move
    CLEAR_LEAD = 250


cdef inline int square_values(uint64_t discs, uint64_t corners, uint64_t empty) noexcept nogil:
    cdef uint64_t open_corners = corners & empty
    return (
        CORNER * count_bits(discs & corners)
        + X_SQUARE * count_bits(discs & above_and_below(beside(open_corners)))
        + C_SQUARE * count_bits(discs & (above_and_below(open_corners) | beside(open_corners)))
    )


cdef inline int side_value(
    uint64_t discs, uint64_t moves, uint64_t corners, uint64_t empty
) noexcept nogil:
    cdef int disc_weight = max(0, ENDGAME - count_bits(empty))
    return (
        square_values(discs, corners, empty)
        + MOBILITY * count_bits(moves)
        + disc_weight * count_bits(discs)
    )
