"""Quick heuristics on a board: light playouts, influence, and the urgency of a move."""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memcpy, memset

from plyground.games.go.board cimport (
    CELLS, NO_POINT, POINTS, STRIDE, Board, in_atari, is_suicide, neighbour, opponent, place
)
from plyground.games.go.neighbourhood cimport is_eye
from plyground.games.knowledge cimport Playout
from plyground.games.position cimport BLOCKED, EMPTY, FIRST, SECOND
from plyground.games.rng cimport Rng, next_below

cdef enum:
    PLAYOUT_MOVES_PER_CELL = 3  # ends the rare playout that cycles; a normal one needs about 1.4
    MERCY = 21  # a lead in stones, in percent of the board beyond the komi, that ends a playout

    # The evaluation, in twelfths of a point.
    POINT = 12
    STONE = 11  # a little under a point, so that filling one's own territory loses something
    REACH = 3  # how far a stone claims empty points; the claim fades with each step
    STONE_IN_ATARI = 4  # when its owner is to move; otherwise it counts as captured

    # Move order.
    ATARI_PRIORITY = 50  # for capturing a chain, or extending one's own out of atari
    CONTACT_PRIORITY = 2  # for each enemy stone touched; each liberty adds 1
    PASS_PRIORITY = -1
    ENDING_PRIORITY = 1000  # for the solver: a second pass is the quickest move to settle
    EYE_PRIORITY = -2


cdef inline int diagonal(int point, int i) noexcept nogil:
    return point + (STRIDE if i & 2 else -STRIDE) + (1 if i & 1 else -1)


cdef inline int take_random_point(
    const Board* board, int colour, int16_t* empties, int count, Rng rng
) noexcept nogil:
    # Draws uniformly from the playable `empties`, and fills the gap with the last of them.
    cdef int i, point, untried = count
    while untried:
        i = next_below(rng, untried)
        point = empties[i]
        if not (
            point == board.ko or is_eye(board, point, colour) or is_suicide(board, point, colour)
        ):
            empties[i] = empties[count - 1]
            return point
        untried -= 1
        empties[i] = empties[untried]
        empties[untried] = point
    return NO_POINT


cdef inline void play_light(
    Board* board, int colour, int passes, Rng rng, Playout* playout
) noexcept nogil:
    # Plays until neither side has a move outside its own eyes. Only simple ko is kept.
    cdef int16_t empties[CELLS]
    cdef int cell, point, count = 0, length = 0, cells = board.size * board.size
    for cell in range(cells):
        empties[count] = board.point_of[cell]
        count += board.colour[board.point_of[cell]] == EMPTY
    while passes < 2 and length < PLAYOUT_MOVES_PER_CELL * cells:
        point = take_random_point(board, colour, empties, count, rng)
        if point == NO_POINT:
            passes += 1
            board.ko = NO_POINT
            playout.moves[length] = cells
        else:
            passes = 0
            count -= 1
            count += place(board, point, colour, empties + count)
            playout.moves[length] = board.cell_of[point]
        length += 1
        colour = opponent(colour)
    playout.length = length


cdef inline int estimate_lead(const Board* board, int to_move) noexcept nogil:
    # Black's lead, giving each empty point to the side whose stones are nearer.
    cdef uint8_t owner[POINTS]  # FIRST | SECOND, for a tie, is the same as BLOCKED
    cdef uint8_t distance[POINTS]
    cdef int16_t queue[CELLS]
    cdef int cell, i, point, other, worth, done = 0, count = 0, lead = 0
    memcpy(owner, board.colour, sizeof(owner))
    memset(distance, 0, sizeof(distance))
    for cell in range(board.size * board.size):
        queue[count] = board.point_of[cell]
        count += owner[board.point_of[cell]] != EMPTY
    while done < count:
        point = queue[done]
        done += 1
        if distance[point]:
            worth = POINT * (REACH + 1 - distance[point]) // REACH
        elif in_atari(board, point):
            worth = STONE_IN_ATARI if owner[point] == to_move else -STONE
        else:
            worth = STONE
        lead += worth * ((owner[point] == FIRST) - (owner[point] == SECOND))
        if distance[point] == REACH:
            continue
        for i in range(4):
            other = neighbour(point, i)
            if owner[other] == EMPTY:
                distance[other] = distance[point] + 1
                queue[count] = other
                count += 1
            if distance[other] == distance[point] + 1:
                owner[other] |= owner[point]
    return lead


cdef inline int urgency(const Board* board, int point, int colour) noexcept nogil:
    cdef int i, other, total = 0
    if is_eye(board, point, colour):
        return EYE_PRIORITY
    for i in range(4):
        other = neighbour(point, i)
        if board.colour[other] == EMPTY:
            total += 1
        elif board.colour[other] != BLOCKED and in_atari(board, other):
            total += ATARI_PRIORITY
        elif board.colour[other] == opponent(colour):
            total += CONTACT_PRIORITY
    return total
