"""The inputs of Isolation's MLP: the cells around each piece, and counts of moves and of cells.

They are in groups, and a position turns on one input of each.
"""

from plyground.games.isolation.cells cimport (
    SIZE_LIMIT, STRIDE, Cells, Geometry, Variant, count_cells, moves_from, steps_from
)

cdef enum:
    RADIUS = 3  # of the square around a piece, each row of which is a group
    WIDTH = 2 * RADIUS + 1
    MAX_OFFSET = 4
    MAX_LEAD = 16

cdef enum:  # where each group starts
    OWN_ROWS = 0
    OTHER_ROWS = WIDTH << WIDTH
    OFFSETS = 2 * OTHER_ROWS  # the rows and the columns from one piece to the other
    OWN_MOVES = OFFSETS + (2 * MAX_OFFSET + 1) * (2 * MAX_OFFSET + 1)
    OTHER_MOVES = OWN_MOVES + 16
    CONTESTED = OTHER_MOVES + 16  # cells that both could move to
    BLOCKS = CONTESTED + 8  # each piece's moves to a cell beside the other
    LEADS = BLOCKS + 8 * 8  # in the cells that a piece gets to first, and whether they can meet
    CELLS_LEFT = LEADS + 2 * (2 * MAX_LEAD + 1)
    BORDER = CELLS_LEFT + 64  # the other's cells that touch our own
    INPUTS = BORDER + 16

    ACTIVE = 2 * WIDTH + 8


cdef inline void list_inputs(
    const Geometry* geometry, Variant variant, int own, int other, Cells free, int* inputs
) noexcept nogil:
    # Both pieces are placed.
    cdef Cells ours = moves_from(geometry, variant, own, free)
    cdef Cells theirs = moves_from(geometry, variant, other, free)
    cdef Cells our_cells = 0, their_cells = 0, their_steps = 0
    cdef int down = nearby(own // STRIDE - other // STRIDE, MAX_OFFSET)
    cdef int across = nearby(own % STRIDE - other % STRIDE, MAX_OFFSET)
    cdef int our_blocks = up_to(ours & steps_from(variant, geometry.alone[other]), 7)
    cdef int their_blocks = up_to(theirs & steps_from(variant, geometry.alone[own]), 7)
    list_rows(own, free, OWN_ROWS, inputs)
    list_rows(other, free, OTHER_ROWS, inputs + WIDTH)
    inputs += 2 * WIDTH
    inputs[0] = OFFSETS + (2 * MAX_OFFSET + 1) * down + across
    inputs[1] = OWN_MOVES + up_to(ours, 15)
    inputs[2] = OTHER_MOVES + up_to(theirs, 15)
    inputs[3] = CONTESTED + up_to(ours & theirs, 7)
    inputs[4] = BLOCKS + 8 * our_blocks + their_blocks
    while ours | theirs:
        their_steps |= theirs
        theirs &= ~ours
        free &= ~(ours | theirs)
        our_cells, their_cells = our_cells | ours, their_cells | theirs
        ours, theirs = steps_from(variant, ours) & free, steps_from(variant, theirs) & free
    cdef Cells border = steps_from(variant, our_cells) & their_cells
    cdef bint are_apart = border | our_cells & their_steps == 0
    cdef int lead = count_cells(our_cells) - count_cells(their_cells)
    inputs[5] = LEADS + 2 * nearby(lead, MAX_LEAD) + are_apart
    inputs[6] = CELLS_LEFT + up_to(our_cells | their_cells, 63)
    inputs[7] = BORDER + up_to(border, 15)


cdef inline void list_rows(int square, Cells free, int start, int* inputs) noexcept nogil:
    cdef int row, col = square % STRIDE, corner = square - RADIUS * (STRIDE + 1)
    # At either side, the square is wider than the spare columns, and would take in another row.
    cdef int columns = (1 << WIDTH) - 1 - (col == 0) - ((col == SIZE_LIMIT - 1) << WIDTH - 1)
    free = free >> corner if corner >= 0 else free << -corner
    for row in range(WIDTH):
        inputs[row] = start + (row << WIDTH) + (<int>(free >> STRIDE * row) & columns)


cdef inline int up_to(Cells cells, int most) noexcept nogil:
    return min(count_cells(cells), most)


cdef inline int nearby(int difference, int most) noexcept nogil:
    # Numbers the differences from `-most` to `most`. A larger one counts as that.
    return min(max(difference, -most), most) + most
