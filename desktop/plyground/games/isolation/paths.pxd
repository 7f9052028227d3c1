"""The longest-path endgame: once the pieces are walled apart, the longer path wins."""

from plyground.games.isolation.cells cimport (
    KNIGHT, Cells, Geometry, Variant, count_cells, first_of, free_after, is_dark, moves_from,
    region_of, steps_from
)

cdef enum:
    MAX_STEPS = 1000  # steps, after which the search that asked had better go on by itself


cdef struct Walk:
    const Geometry* geometry
    Variant variant
    int steps


cdef inline int longest_bound(const Walk* walk, int square, Cells region) noexcept nogil:
    # A knight changes colour with every jump.
    if walk.variant != KNIGHT:
        return count_cells(region)
    cdef Cells dark = walk.geometry.dark
    cdef Cells same = dark if is_dark(square) else ~dark
    return min(2 * count_cells(region & ~same), 2 * count_cells(region & same) + 1)


cdef inline bint can_last(Walk* walk, int square, Cells free, int length) noexcept nogil:
    # Whether a piece has a path of `length` moves. Past MAX_STEPS, the answer means nothing.
    if length <= 0:
        return True
    walk.steps += 1
    free = region_of(walk.geometry, walk.variant, square, free)
    if walk.steps > MAX_STEPS or longest_bound(walk, square, free) < length:
        return False
    cdef Cells moves = moves_from(walk.geometry, walk.variant, square, free)
    cdef int target
    while moves:
        target = tightest(walk, moves, free)
        moves ^= walk.geometry.alone[target]
        if can_last(
            walk, target, free_after(walk.geometry, walk.variant, square, target, free), length - 1
        ):
            return True
    return False


cdef inline int tightest(const Walk* walk, Cells moves, Cells free) noexcept nogil:
    # Warnsdorff's rule: a cell with few ways out had best be used before it is cut off.
    cdef int square, exits, best = 0, fewest = 10
    while moves:
        square = first_of(moves)
        moves &= moves - 1
        exits = count_cells(steps_from(walk.variant, walk.geometry.alone[square]) & free)
        if exits < fewest:
            best, fewest = square, exits
    return best


cdef inline int race(Walk* walk, int mover, Cells ours, int waiter, Cells theirs) noexcept nogil:
    # 1 if the piece to move outlasts the other, -1 if not, and 0 if it takes too long to tell.
    cdef int length = min(longest_bound(walk, mover, ours), longest_bound(walk, waiter, theirs) + 1)
    cdef bint we_last = False, they_last = False
    # Down from the bound, the first length that one of them can last decides.
    while not (we_last or they_last):
        they_last = can_last(walk, waiter, theirs, length)
        we_last = not they_last and can_last(walk, mover, ours, length)
        if walk.steps > MAX_STEPS:
            return 0
        length -= 1
    return 1 if we_last else -1
