"""Othello's exact endgame: a search of the last few squares, and the bound from stable discs.

A score is the final margin of the side to move. One at or above `goal` is the least that it will
get, and one below is the most.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t

from plyground.games.bits cimport bit, count_bits, lowest_bit, ray_from, take_least
from plyground.games.othello.bitboard cimport Shape, find_flips, find_moves
from plyground.games.othello.stability cimport find_held, stable_among

cdef enum:
    LAST_SQUARES = 9  # With so few, a table costs more than the nodes that it saves.
    SORTED_SQUARES = 7  # With fewer, so does sorting the moves,
    STABLE_SQUARES = 4  # and then looking for stable discs.
    STABLE_SLACK = 6  # Discs that are only just enough are seldom all stable.
    UNMOVED = -128


cdef struct Lines:  # for counting what the last disc flips
    uint64_t diagonals[64][2]
    uint8_t flips[8][256]  # by its place in a line that is otherwise full, and the mover's discs


cdef struct Endgame:
    const Shape* shape
    const Lines* lines
    int64_t nodes


cdef inline void init_lines(Lines* lines) noexcept nogil:
    cdef int square, own, step, end, i
    for square in range(64):
        for i in range(2):
            lines.diagonals[square][i] = <uint64_t>(
                ray_from(square, 1 + 2 * i, 8, 8) | ray_from(square, 5 + 2 * i, 8, 8)
            )
    for square in range(8):
        for own in range(256):
            for step in range(-1, 2, 2):
                end = square + step
                while 0 <= end < 8 and not own >> end & 1:
                    end += step
                lines.flips[square][own] += (0 <= end < 8) * ((end - square) * step - 1)


cdef inline int count_last_flips(const Lines* lines, uint64_t own, int square) noexcept nogil:
    # A multiplication gathers a column or a diagonal into the top byte.
    cdef uint64_t column = 0x0101010101010101ULL
    cdef const uint8_t* across = lines.flips[square & 7]
    return (
        across[own >> (square & 56) & 255]
        + across[(own & lines.diagonals[square][0]) * column >> 56]
        + across[(own & lines.diagonals[square][1]) * column >> 56]
        + lines.flips[square >> 3][(own >> (square & 7) & column) * 0x0102040810204080ULL >> 56]
    )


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
    if shape.cells - 2 * (count_bits(other) - count_bits(empty)) >= goal + STABLE_SLACK:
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
    const Endgame* endgame, uint64_t own, uint64_t other, int square
) noexcept nogil:
    # Working out every case costs less than a branch that is mispredicted.
    cdef int ours = count_last_flips(endgame.lines, own, square)
    cdef int theirs = count_last_flips(endgame.lines, other, square)
    cdef int lead = 2 * count_bits(own) + 1 - endgame.shape.cells
    cdef int unplayed = lead - 1 - 2 * theirs + 2 * ((theirs == 0) & (lead > 0))
    return unplayed + (ours > 0) * (lead + 1 + 2 * ours - unplayed)


cdef inline int either_square(
    Endgame* endgame, uint64_t own, uint64_t other, int a, int b, int goal
) noexcept nogil:
    cdef uint64_t by_a = find_flips(a, own, other), by_b = find_flips(b, own, other)
    cdef int best = UNMOVED
    if by_a:
        endgame.nodes += 1
        best = -last_square(endgame, other ^ by_a, own | by_a | bit(a), b)
    if (by_b != 0) & (best < goal):
        endgame.nodes += 1
        best = max(best, -last_square(endgame, other ^ by_b, own | by_b | bit(b), a))
    return best


cdef inline int last_two(
    Endgame* endgame, uint64_t own, uint64_t other, int a, int b, int goal
) noexcept nogil:
    cdef int score = either_square(endgame, own, other, a, b, goal)
    endgame.nodes += 1
    if score != UNMOVED:
        return score
    score = either_square(endgame, other, own, a, b, 1 - goal)
    return -score if score != UNMOVED else final_margin(endgame.shape, own, other)


cdef inline int last_three(
    Endgame* endgame, uint64_t own, uint64_t other, uint64_t odd, int goal
) noexcept nogil:
    # All the flips come first: the processor works on them at once, with no branch between.
    cdef uint64_t empty = endgame.shape.board & ~(own | other)
    cdef int a = lowest_bit(empty & odd), b = lowest_bit(empty ^ bit(a))
    cdef int c = lowest_bit(empty ^ bit(a) ^ bit(b)), sign = 1, best = UNMOVED
    cdef uint64_t by_a, by_b, by_c
    endgame.nodes += 1
    while True:
        by_a, by_b = find_flips(a, own, other), find_flips(b, own, other)
        by_c = find_flips(c, own, other)
        if by_a:
            best = -last_two(endgame, other ^ by_a, own | by_a | bit(a), b, c, 1 - goal)
        if (by_b != 0) & (best < goal):
            best = max(best, -last_two(endgame, other ^ by_b, own | by_b | bit(b), a, c, 1 - goal))
        if (by_c != 0) & (best < goal):
            best = max(best, -last_two(endgame, other ^ by_c, own | by_c | bit(c), a, b, 1 - goal))
        if best != UNMOVED:
            return sign * best
        if sign < 0:
            return final_margin(endgame.shape, other, own)
        own, other, goal, sign = other, own, 1 - goal, -1


cdef inline int last_squares(
    Endgame* endgame, uint64_t own, uint64_t other, uint64_t odd, int count, int goal
) noexcept nogil:
    # Four or more, of which those in `odd` are tried first.
    cdef const Shape* shape = endgame.shape
    cdef uint64_t flips, left, ours, theirs, quarter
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
        quarter = shape.quarters[shape.quarter_of[square]]
        if count == 4:
            score = -last_three(endgame, theirs, ours, odd ^ quarter, 1 - goal)
        else:
            score = -last_squares(endgame, theirs, ours, odd ^ quarter, count - 1, 1 - goal)
        if score >= goal:
            return score
        best = max(best, score)
    return best


cdef inline int solve_squares(
    Endgame* endgame, uint64_t own, uint64_t other, uint64_t odd, int count, int goal
) noexcept nogil:
    if count < SORTED_SQUARES:
        return last_squares(endgame, own, other, odd, count, goal)
    cdef uint64_t moves = find_moves(own, other, endgame.shape.board)
    return fastest_first(endgame, own, other, moves, odd, count, goal)


cdef inline int fastest_first(
    Endgame* endgame, uint64_t own, uint64_t other, uint64_t moves, uint64_t odd, int count,
    int goal,
) noexcept nogil:
    # Tries first the moves that leave the fewest replies.
    cdef const Shape* shape = endgame.shape
    cdef uint64_t[LAST_SQUARES] flips, replies
    cdef int[LAST_SQUARES] keys  # the cost of each move, with its square and its index below that
    cdef uint64_t ours, theirs, next_odd
    cdef int i, key, square, score, cost, left = 0, best = UNMOVED
    endgame.nodes += 1
    if moves == 0:
        if (moves := find_moves(other, own, shape.board)) == 0:
            return final_margin(shape, own, other)
        return -fastest_first(endgame, other, own, moves, odd, count, 1 - goal)
    if (score := stability_bound(shape, own, other, goal)) < goal:
        return score
    while moves:
        square = lowest_bit(moves)
        moves &= moves - 1
        flips[left] = find_flips(square, own, other)
        ours = own | flips[left] | bit(square)
        replies[left] = find_moves(other ^ flips[left], ours, shape.board)
        cost = 4 * (count_bits(replies[left]) + count_bits(replies[left] & shape.corners))
        cost += 3 * (~odd >> square & 1) + 2 * (~shape.corners >> square & 1)
        keys[left] = cost << 10 | square << 4 | left
        left += 1
    for _ in range(left):
        key = take_least(keys, left)
        i, square = key & 15, key >> 4 & 63
        ours, theirs = own | flips[i] | bit(square), other ^ flips[i]
        next_odd = odd ^ shape.quarters[shape.quarter_of[square]]
        if count > SORTED_SQUARES:
            score = fastest_first(endgame, theirs, ours, replies[i], next_odd, count - 1, 1 - goal)
        else:
            score = last_squares(endgame, theirs, ours, next_odd, count - 1, 1 - goal)
        if -score >= goal:
            return -score
        best = max(best, -score)
    return best
