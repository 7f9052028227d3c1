"""The eight points around a point, as one number, and what that alone tells about a move there.

A ring has a bit for each of them, clockwise from the top left: in its low byte where there is a
black stone, in its high byte where there is a white one, and in both for the edge.
"""

from libc.stdint cimport uint16_t

from plyground.games.go.board cimport STRIDE, Board
from plyground.games.position cimport FIRST, SECOND

cdef enum:
    RING = 8
    SIDES = 0b10101010
    CORNERS = 0b01010101


cdef inline int ring_step(int i) noexcept nogil:
    cdef int across = 1 if 2 <= i <= 4 else 0 if i == 1 or i == 5 else -1
    return across + (-STRIDE if i <= 2 else STRIDE if 4 <= i <= 6 else 0)


cdef inline int ring_bits(int content) noexcept nogil:
    return content & FIRST | (content & SECOND) << RING - 1


cdef inline int ring_of(const Board* board, int point) noexcept nogil:
    cdef int i, ring = 0
    for i in range(RING):
        ring |= ring_bits(board.colour[point + ring_step(i)]) << i
    return ring


cdef inline void toggle_in_rings(uint16_t* rings, int point, int colour) noexcept nogil:
    cdef int i
    for i in range(RING):
        rings[point - ring_step(i)] ^= ring_bits(colour) << i


cdef inline int empties_in(int ring) noexcept nogil:
    return ~(ring | ring >> RING) & 0xFF


cdef inline int stones_in(int ring, int colour) noexcept nogil:
    return (ring & ~(ring >> RING) if colour == FIRST else ring >> RING & ~ring) & 0xFF


cdef inline int next_to(int points) noexcept nogil:
    return (points << 1 | points >> 1 | points << RING - 1 | points >> RING - 1) & 0xFF


cdef inline bint are_several(int points) noexcept nogil:
    return points & points - 1 != 0


cdef inline bint is_roomy(int ring) noexcept nogil:
    # With two liberties of its own, a stone is neither suicide nor self-atari.
    return are_several(empties_in(ring) & SIDES)


cdef inline bint is_eye_ring(int ring, int colour) noexcept nogil:
    # Friends on all four sides, and too few enemies on the diagonals to make the eye false.
    cdef int enemies = stones_in(ring, FIRST + SECOND - colour)
    cdef bint is_false = enemies != 0 if ring & ring >> RING else are_several(enemies)
    return ((empties_in(ring) | enemies) & SIDES == 0) & (not is_false)


cdef inline bint may_be_in_eye_space(int ring) noexcept nogil:
    # What the ring shows of the space has one colour around it, and is not too wide for one eye.
    cdef int sides = empties_in(ring) & SIDES, corners = empties_in(ring) & next_to(sides)
    cdef int walls = SIDES | next_to(sides)
    cdef int black = stones_in(ring, FIRST) & walls, white = stones_in(ring, SECOND) & walls
    cdef bint is_wide = are_several(corners) & are_several(sides & sides - 1)
    return (sides != 0) & ((black == 0) | (white == 0)) & (not is_wide)
