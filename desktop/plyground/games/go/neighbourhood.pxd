"""The 3x3 pattern around a point as one number, and what that alone tells about a move there.

A pattern has a bit for each of the eight neighbours, clockwise from the top left: in its low byte
where there is a black stone, in its high byte where there is a white one, and in both for the edge.
"""

from libc.stdint cimport uint16_t

from plyground.games.go.board cimport STRIDE, Board, neighbour
from plyground.games.position cimport FIRST, SECOND

cdef enum:
    NEIGHBOURS = 8
    SIDES = 0b10101010
    CORNERS = 0b01010101


cdef inline int step_around(int i) noexcept nogil:
    cdef int across = 1 if 2 <= i <= 4 else 0 if i == 1 or i == 5 else -1
    return across + (-STRIDE if i <= 2 else STRIDE if 4 <= i <= 6 else 0)


cdef inline int pattern_bits(int content) noexcept nogil:
    return content & FIRST | (content & SECOND) << NEIGHBOURS - 1


cdef inline int pattern_at(const Board* board, int point) noexcept nogil:
    cdef int i, pattern = 0
    for i in range(NEIGHBOURS):
        pattern |= pattern_bits(board.colour[point + step_around(i)]) << i
    return pattern


cdef inline void toggle_in_patterns(uint16_t* patterns, int point, int colour) noexcept nogil:
    cdef int i
    for i in range(NEIGHBOURS):
        patterns[point - step_around(i)] ^= pattern_bits(colour) << i


cdef inline int empties_in(int pattern) noexcept nogil:
    return ~(pattern | pattern >> NEIGHBOURS) & 0xFF


cdef inline int stones_in(int pattern, int colour) noexcept nogil:
    cdef int white = pattern >> NEIGHBOURS
    return (pattern & ~white if colour == FIRST else white & ~pattern) & 0xFF


cdef inline int next_to(int points) noexcept nogil:
    return (points << 1 | points >> 1 | points << NEIGHBOURS - 1 | points >> NEIGHBOURS - 1) & 0xFF


cdef inline bint are_several(int points) noexcept nogil:
    return points & points - 1 != 0


cdef inline bint has_two_empty_sides(int pattern) noexcept nogil:
    # With two liberties of its own, a stone is neither suicide nor self-atari.
    return are_several(empties_in(pattern) & SIDES)


cdef inline bint is_eye_pattern(int pattern, int colour) noexcept nogil:
    # Friends on all four sides, and too few enemies on the diagonals to make the eye false.
    cdef int enemies = stones_in(pattern, FIRST + SECOND - colour)
    cdef bint is_false = enemies != 0 if pattern & pattern >> NEIGHBOURS else are_several(enemies)
    return ((empties_in(pattern) | enemies) & SIDES == 0) & (not is_false)


cdef inline bint is_eye(const Board* board, int point, int colour) noexcept nogil:
    # BLOCKED has the bits of both colours, so a look at the sides rules out most points at once.
    cdef int i, common = colour
    for i in range(4):
        common &= board.colour[neighbour(point, i)]
    return common and is_eye_pattern(pattern_at(board, point), colour)


cdef inline bint may_be_in_eye_space(int pattern) noexcept nogil:
    # What the pattern shows of the space has one colour around it, and is not too wide for one eye.
    cdef int sides = empties_in(pattern) & SIDES, corners = empties_in(pattern) & next_to(sides)
    cdef int walls = SIDES | next_to(sides)
    cdef int black = stones_in(pattern, FIRST) & walls, white = stones_in(pattern, SECOND) & walls
    cdef bint is_wide = are_several(corners) & are_several(sides & sides - 1)
    return (sides != 0) & ((black == 0) | (white == 0)) & (not is_wide)
