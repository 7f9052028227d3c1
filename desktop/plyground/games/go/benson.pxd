"""The points that a side keeps even if it only ever passes, by Benson's algorithm.

A chain is safe when it has two regions of which every empty point is its liberty, and which only
safe chains enclose. Those regions are safe too: nothing in them can make an eye. Where suicide is
legal, the enemy's stones in a region can empty their points, and so count as empty.
"""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memset

from plyground.games.go.board cimport CELLS, NO_POINT, POINTS, Board, neighbour
from plyground.games.go.tactics cimport is_in
from plyground.games.position cimport BLOCKED, EMPTY


cdef struct Region:  # connected points without a stone of the side
    int size
    bint is_enclosed  # by chains that may still be safe
    int vital_count  # of chains with each of its empty points as a liberty; -1 before the first
    int16_t heads[4]  # those chains


cdef inline int count_safe(const Board* board, int colour, bint with_suicide) noexcept nogil:
    cdef uint8_t[POINTS] unsafe
    return find_safe(board, colour, with_suicide, unsafe)


cdef inline int find_safe(
    const Board* board, int colour, bint with_suicide, uint8_t* unsafe
) noexcept nogil:
    # Counts the safe points, and says of each of the side's chains, by head, whether it is unsafe.
    cdef uint8_t[POINTS] eyes, seen  # the first by head
    cdef Region region
    cdef int i, cell, point, total = 0
    cdef bint changed = True
    memset(unsafe, False, POINTS)
    while changed:
        memset(eyes, 0, sizeof(eyes))
        memset(seen, False, sizeof(seen))
        changed, total = False, 0
        for cell in range(board.size * board.size):
            point = board.point_of[cell]
            if board.colour[point] != colour and not seen[point]:
                region = flood_region(board, colour, with_suicide, point, unsafe, seen)
                for i in range(region.vital_count if region.is_enclosed else 0):
                    eyes[region.heads[i]] = min(eyes[region.heads[i]] + 1, 2)
                total += region.size * (region.is_enclosed and region.vital_count > 0)
        for cell in range(board.size * board.size):
            point = board.point_of[cell]
            if board.colour[point] == colour and not unsafe[board.head[point]]:
                unsafe[board.head[point]] = eyes[board.head[point]] < 2
                changed |= unsafe[board.head[point]]
                total += 1
    return total


cdef inline Region flood_region(
    const Board* board, int colour, bint with_suicide, int start, const uint8_t* unsafe,
    uint8_t* seen
) noexcept nogil:
    cdef int16_t points[CELLS]
    cdef int16_t beside[4]
    cdef Region region = Region(1, True, -1, [NO_POINT, NO_POINT, NO_POINT, NO_POINT])
    cdef int i, other, count, done = 0
    points[0], seen[start] = start, True
    while done < region.size:
        count = 0
        for i in range(4):
            other = neighbour(points[done], i)
            if board.colour[other] == colour:
                region.is_enclosed &= not unsafe[board.head[other]]
                beside[count] = board.head[other]
                count += not is_in(beside[count], beside, count)
            elif board.colour[other] != BLOCKED and not seen[other]:
                points[region.size], seen[other] = other, True
                region.size += 1
        if board.colour[points[done]] == EMPTY or with_suicide:
            keep_vital(&region, beside, count)
        done += 1
    return region


cdef inline void keep_vital(Region* region, const int16_t* heads, int count) noexcept nogil:
    cdef int i, kept = 0
    cdef int16_t[4] before = region.heads
    for i in range(count):
        if region.vital_count < 0 or is_in(heads[i], before, region.vital_count):
            region.heads[kept] = heads[i]
            kept += 1
    region.vital_count = kept
