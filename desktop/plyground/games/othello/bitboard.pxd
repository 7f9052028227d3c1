"""Othello's moves and flips on bitboards. Bit `8 * row + column` is a square, whatever the size."""

from libc.stdint cimport uint8_t, uint64_t

from plyground.games.bits cimport bit, ray_from, wide


cdef extern from "plyground/games/othello/avx2.h" nogil:
    uint64_t[64][8] RAYS "ply_rays"
    uint64_t wide_run_ends "ply_wide_run_ends"(uint64_t own, uint64_t other)
    uint64_t wide_flips "ply_wide_flips"(const uint64_t* rays, uint64_t own, uint64_t other)


cdef struct Shape:  # of a board of some size
    int cells
    uint64_t board
    uint64_t corners
    uint64_t ends[4]  # of the lines whose steps are 1, 7, 8 and 9
    uint64_t quarters[4]
    uint8_t quarter_of[64]
    uint8_t square_of[64]  # by move
    uint8_t move_of[64]  # by square


cdef inline void init_shape(Shape* shape, int size) noexcept nogil:
    cdef int row, col, square
    shape.cells = size * size
    for row in range(size):
        for col in range(size):
            square = 8 * row + col
            shape.square_of[size * row + col], shape.move_of[square] = square, size * row + col
            shape.board |= bit(square)
            shape.ends[0] |= bit(square) * (col == 0 or col == size - 1)
            shape.ends[2] |= bit(square) * (row == 0 or row == size - 1)
            shape.quarter_of[square] = 2 * (2 * row // size) + 2 * col // size
            shape.quarters[shape.quarter_of[square]] |= bit(square)
    shape.ends[1] = shape.ends[3] = shape.ends[0] | shape.ends[2]
    shape.corners = shape.ends[0] & shape.ends[2]


cdef inline void init_rays() noexcept nogil:
    # A module calls this once, before it turns on the wide instructions.
    cdef int square, ray
    for square in range(64):
        for ray in range(8):
            RAYS[square][ray] = <uint64_t>ray_from(square, ray, 8, 8)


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
    if wide:
        return board & ~(own | other) & wide_run_ends(own, other)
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


cdef inline uint64_t find_flips(int square, uint64_t own, uint64_t other) noexcept nogil:
    if wide:
        return wide_flips(RAYS[square], own, other)
    return narrow_flips(bit(square), own, other)


cdef inline uint64_t narrow_flips(uint64_t disc, uint64_t own, uint64_t other) noexcept nogil:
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


cdef inline uint64_t around(uint64_t squares) noexcept nogil:
    return beside(squares) | above_and_below(squares | beside(squares))
