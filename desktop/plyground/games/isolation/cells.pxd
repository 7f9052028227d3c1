"""Sets of Isolation's cells as 128 bits, and how the pieces move over them.

Bit `STRIDE * row + column` is a square. The two spare columns, never free, catch what falls off a
side.
"""

from libc.stdint cimport uint64_t

from plyground.games.bits cimport Bits128, count_bits, leading_zeros, lowest_bit, ray_from

ctypedef Bits128 Cells

cdef enum:
    SIZE_LIMIT = 10
    STRIDE = SIZE_LIMIT + 2
    SQUARES = STRIDE * SIZE_LIMIT
    UNPLACED = SQUARES

cdef enum Variant:
    QUEEN, CRATER, KNIGHT


cdef struct Geometry:  # the same for every size of board
    Cells alone[SQUARES]
    Cells jumps[SQUARES]
    Cells rays[SQUARES][8]  # four that rise, and four that fall
    Cells dark  # the squares of one colour, were the board chequered


cdef inline int count_cells(Cells cells) noexcept nogil:
    return count_bits(<uint64_t>cells) + count_bits(<uint64_t>(cells >> 64))


cdef inline int first_of(Cells cells) noexcept nogil:
    return lowest_bit(<uint64_t>cells) if <uint64_t>cells else 64 + lowest_bit(cells >> 64)


cdef inline int last_of(Cells cells) noexcept nogil:
    return 127 - leading_zeros(cells >> 64) if cells >> 64 else 63 - leading_zeros(<uint64_t>cells)


cdef inline bint is_dark(int square) noexcept nogil:
    return (square // STRIDE + square % STRIDE) % 2


cdef inline Cells king_steps(Cells cells) noexcept nogil:
    cells |= cells << 1 | cells >> 1
    return cells | cells << STRIDE | cells >> STRIDE


cdef inline Cells knight_steps(Cells cells) noexcept nogil:
    cdef Cells one = cells << 1 | cells >> 1, two = cells << 2 | cells >> 2
    return one << 2 * STRIDE | one >> 2 * STRIDE | two << STRIDE | two >> STRIDE


cdef inline Cells steps_from(Variant variant, Cells cells) noexcept nogil:
    # A queen can get anywhere by short steps that she can by long ones.
    return knight_steps(cells) if variant == KNIGHT else king_steps(cells)


cdef inline Cells moves_from(
    const Geometry* geometry, Variant variant, int square, Cells free
) noexcept nogil:
    cdef Cells ray, blocks, moves = 0
    cdef int i
    if square == UNPLACED:
        return free
    if variant == KNIGHT:
        return geometry.jumps[square] & free
    for i in range(4):
        ray = geometry.rays[square][i]
        blocks = ray & ~free
        moves |= ray & (blocks - 1) & ~blocks
        ray = geometry.rays[square][4 + i]
        moves |= ray & ~geometry.rays[last_of(ray & ~free | 1)][4 + i]
    return moves & free


cdef inline Cells free_after(
    const Geometry* geometry, Variant variant, int origin, int target, Cells free
) noexcept nogil:
    cdef Cells taken = geometry.alone[target]
    if variant == CRATER and origin != UNPLACED and not king_steps(taken) & geometry.alone[origin]:
        taken |= taken << 1 | taken >> 1 | taken << STRIDE | taken >> STRIDE
    return free & ~taken


cdef inline Cells region_of(
    const Geometry* geometry, Variant variant, int square, Cells free
) noexcept nogil:
    # The cells that a piece could get to, were it alone and left no trail.
    if square == UNPLACED:
        return free
    cdef Cells region = 0, edge = geometry.alone[square]
    while edge:
        edge = steps_from(variant, edge) & free & ~region
        region |= edge
    return region


cdef inline void init_geometry(Geometry* geometry) noexcept nogil:
    cdef int square, ray
    for square in range(SQUARES):
        geometry.alone[square] = <Cells>1 << square
        geometry.jumps[square] = knight_steps(geometry.alone[square])
        if is_dark(square):
            geometry.dark |= geometry.alone[square]
        for ray in range(8):
            geometry.rays[square][ray] = ray_from(square, ray, SIZE_LIMIT, STRIDE)
