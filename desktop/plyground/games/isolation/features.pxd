"""The features of Isolation's linear evaluator, such as mobility and the nearer cells."""

from plyground.games.isolation.cells cimport (
    Cells, Geometry, Variant, count_cells, is_dark, moves_from, steps_from
)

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
    FEATURES = TURN + 4

    FLAG = 4  # the amount of a feature that is only true or false, to be in scale with the counts


cdef inline void measure(
    const Geometry* geometry, Variant variant, int own, int other, Cells free, int* amounts
) noexcept nogil:
    # `amounts` start at zero, and both pieces are placed.
    cdef Cells ours = moves_from(geometry, variant, own, free)
    cdef Cells theirs = moves_from(geometry, variant, other, free)
    cdef int* their_amounts = amounts + PIECE_FEATURES
    cdef int distance = 0, lead = 0
    measure_moves(variant, ours, free, amounts)
    measure_moves(variant, theirs, free, their_amounts)
    amounts[TURN] = FLAG
    amounts[SAME_COLOUR] = FLAG * (is_dark(own) == is_dark(other))
    amounts[CONTESTED] = count_cells(ours & theirs)
    while ours | theirs:
        theirs &= ~ours
        free &= ~(ours | theirs)
        amounts[NEARER + distance] += count_cells(ours)
        their_amounts[NEARER + distance] += count_cells(theirs)
        lead += count_cells(ours) - count_cells(theirs)
        ours, theirs = steps_from(variant, ours) & free, steps_from(variant, theirs) & free
        distance = min(distance + 1, DISTANCES - 1)
    amounts[LARGER_REGION] = FLAG * ((lead > 0) - (lead < 0))


cdef inline void measure_moves(
    Variant variant, Cells moves, Cells free, int* amounts
) noexcept nogil:
    amounts[MOVES] = count_cells(moves)
    amounts[SECOND_STEPS] = count_cells(steps_from(variant, moves) & free)
    if amounts[MOVES] < FEW_MOVES:
        amounts[CORNERED + amounts[MOVES]] = FLAG
