"""Relevance zones: the points on which a proof depends. It holds whatever is played elsewhere.

A zone has the whole of each chain that it touches, and one of that chain's liberties, so that no
move outside can change what is inside. The functions here keep that so.
"""

from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memset

from plyground.games.bits cimport bit, lowest_bit
from plyground.games.go.board cimport NO_POINT, POINTS, Board, is_suicide, neighbour, opponent
from plyground.games.go.tactics cimport liberties_after
from plyground.games.position cimport BLOCKED, EMPTY

cdef enum:
    WORDS = (POINTS + 63) // 64
    SAFE_LIBERTIES = 4  # with which a safe chain can answer any approach, so that it needs no zone


cdef struct Zone:  # any set of points
    uint64_t words[WORDS]


cdef inline void fill(Zone* zone, bint with_all) noexcept nogil:
    memset(zone, -with_all, sizeof(Zone))


cdef inline bint has(const Zone* zone, int point) noexcept nogil:
    return zone.words[point >> 6] >> (point & 63) & 1


cdef inline void add(Zone* zone, int point) noexcept nogil:
    zone.words[point >> 6] |= bit(point & 63)


cdef inline void unite(Zone* zone, const Zone* other) noexcept nogil:
    cdef int i
    for i in range(WORDS):
        zone.words[i] |= other.words[i]


cdef inline void intersect(Zone* zone, const Zone* other) noexcept nogil:
    cdef int i
    for i in range(WORDS):
        zone.words[i] &= other.words[i]


cdef inline void subtract(Zone* zone, const Zone* other) noexcept nogil:
    cdef int i
    for i in range(WORDS):
        zone.words[i] &= ~other.words[i]


cdef inline int take_point(Zone* zone) noexcept nogil:
    # Removes the lowest point and returns it, or NO_POINT from an empty zone.
    cdef int i, low
    for i in range(WORDS):
        if zone.words[i]:
            low = lowest_bit(zone.words[i])
            zone.words[i] ^= bit(low)
            return 64 * i + low
    return NO_POINT


cdef struct ChainView:  # one chain, as sets of points
    Zone stones, liberties
    int colour, liberty_count
    bint is_safe


cdef inline void view_chain(
    const Board* board, const int8_t* safe, int start, ChainView* chain
) noexcept nogil:
    # `safe` has, by point, the colour of each stone that is taken to be alive.
    cdef int i, other, stone = start
    memset(chain, 0, sizeof(ChainView))
    chain.colour = board.colour[start]
    while True:
        add(&chain.stones, stone)
        chain.is_safe |= safe[stone] == board.colour[start]
        for i in range(4):
            other = neighbour(stone, i)
            if board.colour[other] == EMPTY and not has(&chain.liberties, other):
                add(&chain.liberties, other)
                chain.liberty_count += 1
        stone = board.next[stone]
        if stone == start:
            break
    chain.is_safe &= chain.liberty_count >= SAFE_LIBERTIES


cdef inline void add_chain(
    Zone* zone, const Board* board, const int8_t* safe, int stone, int filled
) noexcept nogil:
    # Adds a chain, and one liberty other than `filled`: the hardest for the enemy to take.
    cdef ChainView chain
    cdef int point, cost, best = NO_POINT, highest = -1, enemy = opponent(board.colour[stone])
    view_chain(board, safe, stone, &chain)
    unite(zone, &chain.stones)
    while not chain.is_safe and (point := take_point(&chain.liberties)):
        if point == filled:
            continue
        if has(zone, point):
            return
        cost = 8 if is_suicide(board, point, enemy) else 4 - liberties_after(board, point, enemy)
        if cost > highest:
            best, highest = point, cost
    if best:
        add(zone, best)


cdef inline void add_with_neighbours(
    Zone* zone, const Board* board, const int8_t* safe, int point, int filled
) noexcept nogil:
    # Adds a point, the empty ones beside it, and the other chains that it touches.
    cdef int i, other
    add(zone, point)
    for i in range(4):
        other = neighbour(point, i)
        if board.colour[other] == EMPTY:
            add(zone, other)
        elif board.colour[other] != BLOCKED and board.head[other] != board.head[point]:
            add_chain(zone, board, safe, other, filled)


cdef inline void add_surrounded(
    Zone* zone, const Board* board, const int8_t* safe, int start
) noexcept nogil:
    # Adds a chain with its whole border, so that it has the same liberties and no more.
    cdef Zone heads
    cdef int i, other, stone = start
    fill(&heads, False)
    while True:
        add(zone, stone)
        for i in range(4):
            other = neighbour(stone, i)
            if board.colour[other] == EMPTY:
                add(zone, other)
            elif board.colour[other] == opponent(board.colour[start]):
                add(&heads, board.head[other])
        stone = board.next[stone]
        if stone == start:
            break
    while other := take_point(&heads):
        add_chain(zone, board, safe, other, NO_POINT)


cdef inline void add_suicide(
    Zone* zone, const Board* board, const int8_t* safe, int point, int colour
) noexcept nogil:
    # Adds all that makes a stone on `point` a suicide.
    cdef int i
    add_with_neighbours(zone, board, safe, point, point)
    for i in range(4):
        if board.colour[neighbour(point, i)] == colour:
            add_surrounded(zone, board, safe, neighbour(point, i))
