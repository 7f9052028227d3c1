from libc.stdint cimport uint8_t, uint64_t

from plyground.games.bits cimport scramble
from plyground.games.isolation.cells cimport (
    SIZE_LIMIT, SQUARES, UNPLACED, Cells, Geometry, Variant, free_after, moves_from, steps_from
)
from plyground.games.position cimport Position

cdef enum:
    CELLS = SIZE_LIMIT * SIZE_LIMIT

cdef struct State:
    Cells free
    int own  # the square of the side to move
    int other

cdef struct Regions:  # the cells that each piece can still get to
    State of
    Cells own
    Cells other  # with only some of those that it shares

cdef Geometry GEOMETRY


cdef class Isolation(Position):
    cdef Variant variant
    cdef uint8_t square_of[CELLS]
    cdef uint8_t cell_of[SQUARES]
    cdef State states[CELLS + 1]
    cdef Regions regions  # a cache of the last that were worked out


cdef inline const State* state_of(Position position) noexcept nogil:
    return &(<Isolation>position).states[position.ply]


cdef inline Cells moves_of(Position position, int square, Cells free) noexcept nogil:
    return moves_from(&GEOMETRY, (<Isolation>position).variant, square, free)


cdef inline Cells exits(Position position, int square, Cells free) noexcept nogil:
    return steps_from((<Isolation>position).variant, GEOMETRY.alone[square]) & free


cdef inline State after(Position position, const State* state, int square) noexcept nogil:
    cdef Variant variant = (<Isolation>position).variant
    return State(free_after(&GEOMETRY, variant, state.own, square, state.free), state.other, square)


cdef inline bint is_stuck(Position position) noexcept nogil:
    cdef const State* state = state_of(position)
    return (state.free if state.own == UNPLACED else exits(position, state.own, state.free)) == 0


cdef inline uint64_t key_of(const State* state, Cells free) noexcept nogil:
    cdef uint64_t pieces = scramble((SQUARES + 1) * state.own + state.other + 1)
    return scramble(scramble(pieces + <uint64_t>(free >> 64)) + <uint64_t>free)
