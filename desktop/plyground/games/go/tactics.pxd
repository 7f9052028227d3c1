"""Local facts that need no reading: liberties, self-atari, and the shapes that make one eye."""

from libc.stdint cimport int16_t

from plyground.games.go.board cimport NO_POINT, Board, in_atari, neighbour, opponent
from plyground.games.position cimport BLOCKED, EMPTY

cdef enum:
    NAKADE_LIMIT = 6  # the largest space that one stone can reduce to a single eye
    MAX_TOUCHES = 4  # how often a chain can count one liberty


cdef inline bint is_in(int point, const int16_t* points, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        if points[i] == point:
            return True
    return False


cdef inline int last_liberty(const Board* board, int stone) noexcept nogil:
    # The one liberty of a chain in atari.
    cdef int head = board.head[stone]
    return board.chains[head].liberty_sum // board.chains[head].liberties


cdef inline int add_liberties(
    const Board* board, int start, int16_t* found, int count, int enough
) noexcept nogil:
    # Adds the chain's liberties to the `count` in `found`, and stops once there are `enough`.
    cdef int i, other, stone = start
    while count < enough:
        for i in range(4):
            other = neighbour(stone, i)
            if board.colour[other] == EMPTY and count < enough and not is_in(other, found, count):
                found[count] = other
                count += 1
        stone = board.next[stone]
        if stone == start:
            break
    return count


cdef inline bint has_two_liberties(const Board* board, int stone, int16_t* found) noexcept nogil:
    # Lists the chain's liberties in `found`, which has room for three, and says if there are two.
    if board.chains[board.head[stone]].liberties > 2 * MAX_TOUCHES:
        return False
    return add_liberties(board, stone, found, 0, 3) == 2


cdef inline bint is_self_atari(const Board* board, int point, int colour) noexcept nogil:
    # Whether a stone here would capture nothing, and leave its chain one liberty or none.
    cdef int16_t found[5]
    cdef int i, other, count = 1
    found[0] = point
    for i in range(4):
        found[count] = neighbour(point, i)
        count += board.colour[found[count]] == EMPTY
    for i in range(4):
        if count >= 3:
            return False
        other = neighbour(point, i)
        if board.colour[other] == colour:
            if board.chains[board.head[other]].liberties > 2 * MAX_TOUCHES:
                return False
            count = add_liberties(board, other, found, count, 3)
        elif board.colour[other] == opponent(colour) and in_atari(board, other):
            return False
    return count < 3


cdef inline int liberties_after(const Board* board, int point, int colour) noexcept nogil:
    # Counts up to three liberties of a stone played here, without any that a capture would give.
    cdef int16_t found[5]
    cdef int i, count = 1
    found[0] = point
    for i in range(4):
        found[count] = neighbour(point, i)
        count += board.colour[found[count]] == EMPTY
    for i in range(4):
        if board.colour[neighbour(point, i)] == colour:
            count = add_liberties(board, neighbour(point, i), found, count, 4)
    return count - 1


cdef inline int vital_point(const int16_t* points, int count) noexcept nogil:
    # The one of these connected points that decides between one eye and two, if there is one.
    cdef int i, links, most = 0, ends = 0, centre = NO_POINT
    for i in range(count):
        links = touches(points, count, points[i])
        ends += links
        if links > most:
            most, centre = links, points[i]
    # Either all the others touch it, or all but the far corner of a square.
    if count >= 3 and (most == count - 1 or most == count - 2 >= 3 and ends == 2 * count):
        return centre
    return NO_POINT


cdef inline int vital_point_of_space(const Board* board, int start) noexcept nogil:
    # The same, for the empty space around `start`, if it is small and one colour encloses it.
    cdef int16_t space[NAKADE_LIMIT]
    cdef int i, other, colour, walls = 0, done = 0, count = 1
    space[0] = start
    while done < count:
        for i in range(4):
            other = neighbour(space[done], i)
            colour = board.colour[other]
            if colour == EMPTY:
                if not is_in(other, space, count):
                    if count == NAKADE_LIMIT:
                        return NO_POINT
                    space[count] = other
                    count += 1
            elif colour != BLOCKED:
                walls |= colour
        if walls == BLOCKED:  # FIRST | SECOND
            return NO_POINT
        done += 1
    return vital_point(space, count) if count >= 3 else NO_POINT


cdef inline bint is_sacrifice(const Board* board, int point, int colour) noexcept nogil:
    # Whether a self-atari may be worth it: a throw-in, or stones whose capture leaves one eye to a
    # chain that has no other. Every other one is refused, and that leaves a seki standing.
    cdef int16_t stones[NAKADE_LIMIT]
    cdef int i, stone, count = 1
    stones[0] = point
    for i in range(4):
        stone = neighbour(point, i)
        while board.colour[stone] == colour and not is_in(stone, stones, count):
            if count == NAKADE_LIMIT:
                return False
            stones[count] = stone
            count += 1
            stone = board.next[stone]
    if count == 1:
        return True
    if count == 2 or is_square(stones, count) or vital_point(stones, count) != NO_POINT:
        return fills_last_eye(board, stones, count, opponent(colour))
    return False


cdef inline bint fills_last_eye(
    const Board* board, const int16_t* stones, int count, int enemy
) noexcept nogil:
    # Whether a chain next to `stones` has no liberties but the first of them and their own last.
    cdef int16_t liberties[3]
    cdef int i, j, stone
    for i in range(count):
        for j in range(4):
            stone = neighbour(stones[i], j)
            if board.colour[stone] == enemy and has_two_liberties(board, stone, liberties):
                if touches(stones, count, liberties[0]) and touches(stones, count, liberties[1]):
                    return True
    return False


cdef inline int touches(const int16_t* points, int count, int point) noexcept nogil:
    # How many of `points` are next to `point`.
    cdef int i, total = 0
    for i in range(4):
        total += is_in(neighbour(point, i), points, count)
    return total


cdef inline bint is_square(const int16_t* points, int count) noexcept nogil:
    cdef int i
    for i in range(count):
        if touches(points, count, points[i]) != 2:
            return False
    return count == 4
