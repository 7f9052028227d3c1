"""The features of Isolation's learned evaluator, such as mobility and the nearer cells.

A position has some amount of each of the COUNTS, and one entry in each of the tables after them.
"""

from libc.stdlib cimport abs

from plyground.games.isolation.cells cimport (
    STRIDE, Cells, Geometry, Variant, count_cells, is_dark, moves_from, moves_from_any, steps_from
)
from plyground.games.knowledge cimport Features

cdef enum:
    DISTANCES = 4  # the cells that a piece gets to first in 1, 2, 3, and more steps
    FEW_MOVES = 4
    STAGES = 4

cdef enum:  # for each piece, the side to move's first
    MOVES = 0
    SECOND_STEPS = 1
    CORNERED = 2  # one for each number of moves under FEW_MOVES
    NEARER = CORNERED + FEW_MOVES  # one for each distance
    PIECE_FEATURES = NEARER + DISTANCES

cdef enum:
    TURN = 2 * PIECE_FEATURES
    SAME_COLOUR = TURN + 1
    CONTESTED = TURN + 2  # cells that both could move to
    LARGER_REGION = TURN + 3  # 1, 0 or -1
    FORMER_FEATURES = TURN + 4  # older models have only those so far

    # By the cells within two whole moves. Each of the first three is a pair, one for each piece.
    ONLY_REACHED = FORMER_FEATURES
    SAFE_MOVES = ONLY_REACHED + 2  # to a cell that is not within the other's reach
    OUT_OF_REACH = SAFE_MOVES + 2
    BOTH_REACH = OUT_OF_REACH + 2
    BLOCKING_MOVES = BOTH_REACH + 1  # to a cell from which the other could step on
    COUNTS = BLOCKING_MOVES + 1

    FLAG = 4  # the amount of a feature that is only true or false, to be in scale with the counts

cdef enum:  # where each table starts
    TABLES = 6
    MAX_OFFSET = 4
    MAX_LEAD = 8
    MAX_MOBILITY = 7
    MAX_CELLS = 63

    OWN_NEIGHBOURS = COUNTS  # by which of the eight cells around the piece are free
    OTHER_NEIGHBOURS = OWN_NEIGHBOURS + 256
    OFFSETS = OTHER_NEIGHBOURS + 256  # by the rows and the columns between the pieces
    RACES = OFFSETS + (MAX_OFFSET + 1) * (MAX_OFFSET + 1)  # by the lead in cells, and any wall
    MOBILITIES = RACES + 2 * (2 * MAX_LEAD + 1)  # by both pieces' moves
    CELLS_LEFT = MOBILITIES + (MAX_MOBILITY + 1) * (MAX_MOBILITY + 1)
    FEATURES = CELLS_LEFT + MAX_CELLS + 1


cdef inline void measure(
    const Geometry* geometry, Variant variant, int own, int other, Cells free, Features* features
) noexcept nogil:
    # The amounts of the counts start at zero, and both pieces are placed.
    cdef int* amounts = features.amounts
    cdef int* their_amounts = amounts + PIECE_FEATURES
    cdef int* entries = features.indices + COUNTS
    cdef Cells ours = moves_from(geometry, variant, own, free)
    cdef Cells theirs = moves_from(geometry, variant, other, free)
    cdef Cells our_cells = 0, their_steps = 0
    cdef int i, distance = 0, lead = 0
    measure_moves(variant, ours, free, amounts)
    measure_moves(variant, theirs, free, their_amounts)
    measure_reach(variant, ours, theirs, free, amounts)
    amounts[TURN] = FLAG
    amounts[SAME_COLOUR] = FLAG * (is_dark(own) == is_dark(other))
    amounts[CONTESTED] = count_cells(ours & theirs)
    amounts[BLOCKING_MOVES] = count_cells(ours & steps_from(variant, geometry.alone[other]))
    entries[0] = OWN_NEIGHBOURS + neighbours(own, free)
    entries[1] = OTHER_NEIGHBOURS + neighbours(other, free)
    entries[2] = OFFSETS + offset(own, other)
    entries[3] = MOBILITIES + (MAX_MOBILITY + 1) * min(amounts[MOVES], <int>MAX_MOBILITY)
    entries[3] += min(their_amounts[MOVES], <int>MAX_MOBILITY)
    while ours | theirs:
        our_cells, their_steps = our_cells | ours, their_steps | theirs
        theirs &= ~ours
        free &= ~(ours | theirs)
        amounts[NEARER + distance] += count_cells(ours)
        their_amounts[NEARER + distance] += count_cells(theirs)
        lead += count_cells(ours) - count_cells(theirs)
        ours, theirs = steps_from(variant, ours) & free, steps_from(variant, theirs) & free
        distance = min(distance + 1, DISTANCES - 1)
    amounts[LARGER_REGION] = FLAG * ((lead > 0) - (lead < 0))
    cdef bint is_walled = our_cells & (their_steps | steps_from(variant, their_steps)) == 0
    entries[4] = RACES + 2 * (min(max(lead, -MAX_LEAD), <int>MAX_LEAD) + MAX_LEAD) + is_walled
    entries[5] = CELLS_LEFT + min(2 * count_cells(our_cells) - lead, <int>MAX_CELLS)
    for i in range(TABLES):
        amounts[COUNTS + i] = FLAG
    features.count = COUNTS + TABLES


cdef inline void measure_moves(
    Variant variant, Cells moves, Cells free, int* amounts
) noexcept nogil:
    amounts[MOVES] = count_cells(moves)
    amounts[SECOND_STEPS] = count_cells(steps_from(variant, moves) & free)
    if amounts[MOVES] < FEW_MOVES:
        amounts[CORNERED + amounts[MOVES]] = FLAG


cdef inline void measure_reach(
    Variant variant, Cells ours, Cells theirs, Cells free, int* amounts
) noexcept nogil:
    cdef Cells[2] moves = [ours, theirs]
    cdef Cells[2] reach
    cdef int side
    for side in range(2):
        reach[side] = moves[side] | moves_from_any(variant, moves[side], free)
    for side in range(2):
        amounts[ONLY_REACHED + side] = count_cells(reach[side] & ~reach[1 - side])
        amounts[SAFE_MOVES + side] = count_cells(moves[side] & ~reach[1 - side])
        amounts[OUT_OF_REACH + side] = count_cells(free & ~reach[side])
    amounts[BOTH_REACH] = count_cells(reach[0] & reach[1] & ~(ours | theirs))


cdef inline int neighbours(int square, Cells free) noexcept nogil:
    # The free cells around a square as eight bits, row by row.
    cdef int corner = square - STRIDE - 1
    cdef int rows = <int>(free >> corner if corner >= 0 else free << -corner)
    cdef int beside = rows >> STRIDE - 3 & 8 | rows >> STRIDE - 2 & 16
    return rows & 7 | beside | rows >> 2 * STRIDE - 5 & 224


cdef inline int offset(int own, int other) noexcept nogil:
    cdef int down = min(abs(own // STRIDE - other // STRIDE), <int>MAX_OFFSET)
    cdef int across = min(abs(own % STRIDE - other % STRIDE), <int>MAX_OFFSET)
    return (MAX_OFFSET + 1) * max(down, across) + min(down, across)
