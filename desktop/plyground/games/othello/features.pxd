"""The features of the hand-written evaluation, such as stable discs, mobility and frontier."""

from libc.stdint cimport uint64_t

from plyground.games.bits cimport count_bits
from plyground.games.othello.bitboard cimport Shape, above_and_below, around, beside, find_moves
from plyground.games.othello.stability cimport find_held, stable_among

cdef enum Feature:  # each counts the side to move's, less the other side's
    CORNERS
    X_SQUARES  # diagonally next to an empty corner, which they usually give away
    C_SQUARES  # on the edge next to an empty corner: the same risk, but smaller
    EDGES
    STABLE
    DISCS
    FRONTIER  # discs next to an empty square, which offer moves to the other side
    OPENINGS  # empty squares next to the other side's discs, which may yet become moves
    SAFE_MOVES
    SCARCE_MOVES  # the first few of those again, since it is running out of them that hurts
    RISKY_MOVES  # next to an empty corner
    CORNER_MOVES
    GAPS  # single empty squares between two of one's discs on an edge
    WINGS  # C squares with an edge of one's own behind them that is open at the far end
    TURN  # 1
    LAST_TURN  # 1 if the side to move will have the last move, unless there is a pass
    FEATURES

cdef enum:
    FEW_MOVES = 3


cdef inline uint64_t x_squares(uint64_t open_corners) noexcept nogil:
    return above_and_below(beside(open_corners))


cdef inline uint64_t c_squares(uint64_t open_corners) noexcept nogil:
    return above_and_below(open_corners) | beside(open_corners)


cdef inline void count_side(
    const Shape* shape, uint64_t own, uint64_t other, uint64_t moves, const uint64_t* held,
    int sign, int* features,
) noexcept nogil:
    cdef uint64_t empty = shape.board & ~(own | other), open_corners = shape.corners & empty
    cdef uint64_t x = x_squares(open_corners), c = c_squares(open_corners)
    cdef uint64_t across = own & shape.ends[2], down = own & shape.ends[0]
    cdef int safe = count_bits(moves & ~(x | c))
    features[<int>CORNERS] += sign * count_bits(own & shape.corners)
    features[<int>X_SQUARES] += sign * count_bits(own & x)
    features[<int>C_SQUARES] += sign * count_bits(own & c)
    features[<int>EDGES] += sign * count_bits(across | down)
    features[<int>STABLE] += sign * count_bits(stable_among(own, held))
    features[<int>DISCS] += sign * count_bits(own)
    features[<int>FRONTIER] += sign * count_bits(own & around(empty & ~(x | c)))
    features[<int>OPENINGS] += sign * count_bits(empty & ~(x | c) & around(other))
    features[<int>SAFE_MOVES] += sign * safe
    features[<int>SCARCE_MOVES] += sign * min(safe, <int>FEW_MOVES)
    features[<int>RISKY_MOVES] += sign * count_bits(moves & (x | c))
    features[<int>CORNER_MOVES] += sign * count_bits(moves & shape.corners)
    features[<int>GAPS] += sign * count_bits(
        empty & ~shape.corners & (across << 1 & across >> 1 | down << 8 & down >> 8)
    )
    features[<int>WINGS] += sign * count_bits(c & (
        across & ~shape.ends[0] & beside(across) | down & ~shape.ends[2] & above_and_below(down)
    ))


cdef inline void count_features(
    const Shape* shape, uint64_t own, uint64_t other, uint64_t moves, int* features
) noexcept nogil:
    cdef uint64_t replies = find_moves(other, own, shape.board)
    cdef uint64_t empty = shape.board & ~(own | other)
    cdef uint64_t[4] held = [0, 0, 0, 0]
    cdef int i
    for i in range(<int>FEATURES):
        features[i] = 0
    if shape.corners & ~empty:  # before that, hardly any disc is stable
        find_held(shape, empty, held)
    count_side(shape, own, other, moves, held, 1, features)
    count_side(shape, other, own, replies, held, -1, features)
    features[<int>TURN] = 1
    features[<int>LAST_TURN] = count_bits(empty) & 1
