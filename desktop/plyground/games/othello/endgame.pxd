"""Othello's exact endgame: a search of the last few squares, and the bound from stable discs.

A score is the final margin of the side to move. One at or above `goal` is the least that it will
get, and one below is the most.
"""

from libc.stdint cimport int64_t, uint64_t

from plyground.games.bits cimport bit, count_bits, lowest_bit
from plyground.games.othello.bitboard cimport Shape, find_flips, find_moves
from plyground.games.othello.stability cimport find_held, stable_among

cdef enum:
    # With so few, a table and a sorted list of moves cost more than the nodes that they save.
    LAST_SQUARES = 7
    STABLE_SQUARES = 4  # with fewer, so does looking for stable discs
    UNMOVED = -128


cdef struct Endgame:
    const Shape* shape
    int64_t nodes


cdef inline int final_margin(const Shape* shape, uint64_t own, uint64_t other) noexcept nogil:
    # Empty squares count for the winner.
    cdef int ours = count_bits(own), theirs = count_bits(other)
    return ours - theirs + ((ours > theirs) - (ours < theirs)) * (shape.cells - ours - theirs)


cdef inline int stability_bound(
    const Shape* shape, uint64_t own, uint64_t other, int goal
) noexcept nogil:
    # The most that the other side's stable discs leave, if that may be below `goal`.
    cdef uint64_t[4] held
    cdef uint64_t empty = shape.board & ~(own | other)
    if shape.cells - 2 * (count_bits(other) - count_bits(empty)) >= goal:
        return shape.cells  # too many of them would have to be stable for it to be worth a look
    find_held(shape, empty, held)
    return shape.cells - 2 * count_bits(stable_among(other, held))


cdef inline uint64_t odd_quarters(const Shape* shape, uint64_t empty) noexcept nogil:
    # Whoever moves first in a region with an odd number of squares is likely to move last there.
    cdef uint64_t odd = 0
    cdef int i
    for i in range(4):
        odd |= shape.quarters[i] & -<uint64_t>(count_bits(empty & shape.quarters[i]) & 1)
    return odd


cdef inline int last_square(
    const Shape* shape, uint64_t own, uint64_t other, int square
) noexcept nogil:
    # Working out every case costs less than a branch that is mispredicted.
    cdef int ours = count_bits(find_flips(square, own, other))
    cdef int theirs = count_bits(find_flips(square, other, own))
    cdef int lead = 2 * count_bits(own) + 1 - shape.cells
    cdef int unplayed = lead - 1 - 2 * theirs + 2 * ((theirs == 0) & (lead > 0))
    return unplayed + (ours > 0) * (lead + 1 + 2 * ours - unplayed)


cdef inline int either_square(
    Endgame* endgame, uint64_t own, uint64_t other, int a, int b, int goal
) noexcept nogil:
    cdef uint64_t by_a = find_flips(a, own, other), by_b = find_flips(b, own, other)
    cdef int best = UNMOVED
    if by_a:
        endgame.nodes += 1
        best = -last_square(endgame.shape, other ^ by_a, own | by_a | bit(a), b)
    if (by_b != 0) & (best < goal):
        endgame.nodes += 1
        best = max(best, -last_square(endgame.shape, other ^ by_b, own | by_b | bit(b), a))
    return best


cdef inline int last_two(
    Endgame* endgame, uint64_t own, uint64_t other, uint64_t empty, int goal
) noexcept nogil:
    cdef int a = lowest_bit(empty), b = lowest_bit(empty & empty - 1)
    cdef int score = either_square(endgame, own, other, a, b, goal)
    endgame.nodes += 1
    if score != UNMOVED:
        return score
    score = either_square(endgame, other, own, a, b, 1 - goal)
    return -score if score != UNMOVED else final_margin(endgame.shape, own, other)


cdef inline int last_squares(
    Endgame* endgame, uint64_t own, uint64_t other, uint64_t odd, int count, int goal
) noexcept nogil:
    # Three or more, of which those in `odd` are tried first.
    cdef const Shape* shape = endgame.shape
    cdef uint64_t flips, left, ours, theirs, quarter, empty = shape.board & ~(own | other)
    cdef uint64_t moves = find_moves(own, other, shape.board)
    cdef int square, score, best = UNMOVED
    endgame.nodes += 1
    if moves == 0:
        if find_moves(other, own, shape.board) == 0:
            return final_margin(shape, own, other)
        return -last_squares(endgame, other, own, odd, count, 1 - goal)
    if count >= STABLE_SQUARES and (score := stability_bound(shape, own, other, goal)) < goal:
        return score
    while moves:
        left = moves & odd if moves & odd else moves
        square = lowest_bit(left & shape.corners if left & shape.corners else left)
        moves ^= bit(square)
        flips = find_flips(square, own, other)
        ours, theirs = own | flips | bit(square), other ^ flips
        if count == 3:
            score = -last_two(endgame, theirs, ours, empty ^ bit(square), 1 - goal)
        else:
            quarter = shape.quarters[shape.quarter_of[square]]
            score = -last_squares(endgame, theirs, ours, odd ^ quarter, count - 1, 1 - goal)
        if score >= goal:
            return score
        best = max(best, score)
    return best
