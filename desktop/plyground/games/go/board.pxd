"""Stones, chains and liberties: the part of Go that needs no history.

A point is an index into a grid with a BLOCKED border. A chain's stones are a circular list through
`next`, and its `head` stone keeps the totals. It counts pseudo-liberties: once for each stone that
they touch, which is cheap to update. With their sum and the sum of their squares that still tells
atari exactly: n numbers are all the same just when n * (sum of squares) = sum * sum.
"""

from libc.stdint cimport int16_t, int32_t, int64_t, uint8_t
from libc.string cimport memcpy, memset

from plyground.games.position cimport BLOCKED, EMPTY, FIRST, SECOND

cdef enum:
    SIZE_LIMIT = 19
    CELLS = SIZE_LIMIT * SIZE_LIMIT
    STRIDE = SIZE_LIMIT + 1  # one border column serves both sides
    POINTS = (SIZE_LIMIT + 2) * STRIDE + 1
    NO_POINT = 0  # in the border; also the `head` of every point without a stone


cdef struct Chain:
    int16_t stones
    int16_t liberties
    int32_t liberty_sum
    int32_t liberty_squares


cdef struct Board:
    int size
    int ko  # where the side to move may not retake
    int16_t point_of[CELLS]
    int16_t cell_of[POINTS]
    uint8_t colour[POINTS]
    int16_t head[POINTS]
    int16_t next[POINTS]
    Chain chains[POINTS]  # by head; that of NO_POINT soaks up updates, which saves a branch


cdef inline int neighbour(int point, int i) noexcept nogil:
    return point + (-STRIDE if i == 0 else -1 if i == 1 else 1 if i == 2 else STRIDE)


cdef inline int opponent(int colour) noexcept nogil:
    return FIRST + SECOND - colour


cdef inline void clear(Board* board, int size) noexcept nogil:
    cdef int cell, point
    memset(board, 0, sizeof(Board))
    memset(board.colour, BLOCKED, sizeof(board.colour))
    board.size = size
    for cell in range(size * size):
        point = (cell // size + 1) * STRIDE + cell % size + 1
        board.point_of[cell] = point
        board.cell_of[point] = cell
        board.colour[point] = EMPTY


cdef inline void count_liberty(Chain* chain, int point, int change) noexcept nogil:
    chain.liberties += change
    chain.liberty_sum += change * point
    chain.liberty_squares += change * point * point


cdef inline void count_liberty_around(Board* board, int point, int change) noexcept nogil:
    # Gives `point` as a liberty to the chains that touch it (1), or takes it from them (-1).
    cdef int i
    for i in range(4):
        count_liberty(&board.chains[board.head[neighbour(point, i)]], point, change)
    board.chains[NO_POINT] = Chain(0, 0, 0, 0)


cdef inline bint in_atari(const Board* board, int stone) noexcept nogil:
    cdef const Chain* chain = &board.chains[board.head[stone]]
    return (
        <int64_t>chain.liberties * chain.liberty_squares
        == <int64_t>chain.liberty_sum * chain.liberty_sum
    )


cdef inline bint is_suicide(const Board* board, int point, int colour) noexcept nogil:
    cdef int i, other
    cdef bint has_liberty = False
    for i in range(4):
        has_liberty |= board.colour[neighbour(point, i)] == EMPTY
    if has_liberty:
        return False
    for i in range(4):
        other = neighbour(point, i)
        # A friend with a liberty to spare saves the stone, and so does an enemy without one.
        if board.colour[other] != BLOCKED:
            if in_atari(board, other) != (board.colour[other] == colour):
                return False
    return True


cdef inline bint is_lone_stone(const Board* board, int point, int colour) noexcept nogil:
    # Whether a stone here would have no friend beside it.
    cdef int i
    for i in range(4):
        if board.colour[neighbour(point, i)] == colour:
            return False
    return True


cdef inline bint is_illegal_suicide(
    const Board* board, int point, int colour, bint allows_suicide
) noexcept nogil:
    # Even the rules that allow suicide forbid that of a lone stone.
    if not is_suicide(board, point, colour):
        return False
    return not allows_suicide or is_lone_stone(board, point, colour)


cdef inline void add_to_chain(Board* board, int stone, int head) noexcept nogil:
    # `stone` is in no chain. With itself as `head`, it starts one.
    cdef Chain chain = Chain(0, 0, 0, 0) if stone == head else board.chains[head]
    cdef int i, other
    for i in range(4):
        other = neighbour(stone, i)
        count_liberty(&chain, other, board.colour[other] == EMPTY)
    chain.stones += 1
    board.chains[head] = chain
    board.head[stone] = head
    board.next[stone] = board.next[head]
    board.next[head] = stone


cdef inline void set_heads(Board* board, int start, int head) noexcept nogil:
    cdef int stone = start
    while True:
        board.head[stone] = head
        stone = board.next[stone]
        if stone == start:
            return


cdef inline void merge(Board* board, int kept, int joined) noexcept nogil:
    if board.chains[kept].stones < board.chains[joined].stones:
        kept, joined = joined, kept
    board.chains[kept].stones += board.chains[joined].stones
    board.chains[kept].liberties += board.chains[joined].liberties
    board.chains[kept].liberty_sum += board.chains[joined].liberty_sum
    board.chains[kept].liberty_squares += board.chains[joined].liberty_squares
    set_heads(board, joined, kept)
    board.next[kept], board.next[joined] = board.next[joined], board.next[kept]


cdef inline int capture(Board* board, int head, int16_t* captured) noexcept nogil:
    cdef int i, stone = head, count = board.chains[head].stones
    for i in range(count):
        captured[i] = stone
        board.colour[stone] = EMPTY
        board.head[stone] = NO_POINT
        count_liberty_around(board, stone, 1)
        stone = board.next[stone]
    return count


cdef inline int place(Board* board, int point, int colour, int16_t* captured) noexcept nogil:
    # Plays a legal stone. Writes the points that it captures to `captured`, and counts them.
    cdef int i, other, count = 0
    cdef Chain* chain
    board.colour[point] = colour
    count_liberty_around(board, point, -1)
    add_to_chain(board, point, point)
    for i in range(4):
        other = board.head[neighbour(point, i)]
        if board.colour[other] == colour:
            if other != board.head[point]:
                merge(board, other, board.head[point])
        elif (board.chains[other].liberties == 0) & (other != NO_POINT):
            count += capture(board, other, captured + count)
    # A snapback is no ko: there the capturing stone is part of a larger chain.
    chain = &board.chains[board.head[point]]
    if count == 1 and chain.stones == 1 and chain.liberties == 1:
        board.ko = captured[0]
    else:
        board.ko = NO_POINT
    return count


cdef inline void rebuild_chain(Board* board, int head) noexcept nogil:
    # Gathers the chainless stones connected to `head`.
    cdef int16_t found[CELLS]
    cdef int i, stone, other, count = 1
    found[0] = head
    add_to_chain(board, head, head)
    while count:
        count -= 1
        stone = found[count]
        for i in range(4):
            other = neighbour(stone, i)
            if board.colour[other] == board.colour[head] and board.head[other] == NO_POINT:
                add_to_chain(board, other, head)
                found[count] = other
                count += 1


cdef inline void take_back(
    Board* board, int point, const int16_t* captured, int count
) noexcept nogil:
    # Undoes `place`, but for `ko`. Only the chains that touch `point` are rebuilt.
    cdef int i, other, enemy = opponent(board.colour[point])
    set_heads(board, point, NO_POINT)
    board.colour[point] = EMPTY
    count_liberty_around(board, point, 1)
    for i in range(count):
        board.colour[captured[i]] = enemy
        count_liberty_around(board, captured[i], -1)
    for i in range(4):
        other = neighbour(point, i)
        if FIRST <= board.colour[other] <= SECOND and board.head[other] == NO_POINT:
            rebuild_chain(board, other)


cdef inline void take_back_suicide(
    Board* board, int point, int colour, const int16_t* lost, int count
) noexcept nogil:
    # Undoes `place` and the `capture` of its own chain, which was the `lost` stones.
    cdef int stone
    for stone in lost[:count]:
        if stone != point:
            board.colour[stone] = colour
            count_liberty_around(board, stone, -1)
    for stone in lost[:count]:
        if stone != point and board.head[stone] == NO_POINT:
            rebuild_chain(board, stone)


cdef inline int area_lead(const Board* board) noexcept nogil:
    # Black's stones and the empty regions that only they touch, minus White's.
    cdef uint8_t colour[POINTS]
    cdef int16_t region[CELLS]
    cdef int cell, i, point, other, size, done, touched, lead = 0
    memcpy(colour, board.colour, sizeof(colour))
    for cell in range(board.size * board.size):
        point = board.point_of[cell]
        lead += (colour[point] == FIRST) - (colour[point] == SECOND)
        if colour[point] != EMPTY:
            continue
        colour[point] = BLOCKED
        region[0] = point
        size, done, touched = 1, 0, 0
        while done < size:
            for i in range(4):
                other = neighbour(region[done], i)
                touched |= 1 << colour[other]
                if colour[other] == EMPTY:
                    colour[other] = BLOCKED
                    region[size] = other
                    size += 1
            done += 1
        lead += size * ((touched >> FIRST & 1) - (touched >> SECOND & 1))
    return lead
