from libc.stdint cimport uint16_t, uint64_t

from plyground.games.bits cimport bit, count_bits
from plyground.games.othello.bitboard cimport Shape, find_flips, find_moves
from plyground.games.position cimport Position

cdef enum:
    MAX_PLIES = 2 * 64  # a pass is always followed by a disc
    LANES = 48  # one for each place of a pattern, and enough more for a whole number of vectors
    INDEXED_PLIES = 8

cdef struct State:
    uint64_t own  # the discs of the side to move
    uint64_t other
    uint64_t moves

cdef struct Indices:  # of the patterns on a board; see patterns.pxd
    uint16_t ours[LANES]  # as the side to move sees them
    uint16_t theirs[LANES]
    uint64_t own  # the board
    uint64_t other


cdef class Othello(Position):
    cdef Shape shape
    cdef State states[MAX_PLIES + 1]
    cdef Indices indices[INDEXED_PLIES]  # by ply; a cache, which an evaluation fills


cdef inline const Shape* shape_of(Position position) noexcept nogil:
    return &(<Othello>position).shape


cdef inline const State* state_of(Position position) noexcept nogil:
    return &(<Othello>position).states[position.ply]


cdef inline State after(const Shape* shape, const State* state, int move) noexcept nogil:
    cdef uint64_t flips, own = state.other, other = state.own
    if move != shape.cells:
        flips = find_flips(shape.square_of[move], other, own)
        own ^= flips
        other |= flips | bit(shape.square_of[move])
    return State(own, other, find_moves(own, other, shape.board))


cdef inline uint64_t empty_squares(const Shape* shape, const State* state) noexcept nogil:
    return shape.board & ~(state.own | state.other)


cdef inline bint is_final(const Shape* shape, const State* state) noexcept nogil:
    return state.moves == 0 and find_moves(state.other, state.own, shape.board) == 0


cdef inline int compare(uint64_t these, uint64_t those) noexcept nogil:
    cdef int lead = count_bits(these) - count_bits(those)
    return (lead > 0) - (lead < 0)
