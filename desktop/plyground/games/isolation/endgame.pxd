"""Isolation's exact endgame: a search of the last few cells, while the pieces can still meet."""

from plyground.games.bits cimport take_least
from plyground.games.isolation.cells cimport (
    Cells, count_cells, first_of, free_after, moves_from, steps_from
)
from plyground.games.isolation.paths cimport Walk

cdef enum:
    LAST_CELLS = 8  # With so few, a table costs more than the nodes that it saves.


cdef inline bint is_trapped(Cells exits, Cells their_moves) noexcept nogil:
    # Whether a piece with these ways out will have none, once the other has moved.
    return exits & (exits - 1) == 0 and exits & ~their_moves == 0


cdef inline bint wins_last_cells(
    Walk* walk, int own, int other, Cells free, Cells moves
) noexcept nogil:
    # The piece to move has `moves`, and cannot trap the other at once.
    cdef Cells[LAST_CELLS] frees, replies
    cdef int[LAST_CELLS] keys  # the replies to each move, with its square and its index below that
    cdef int i, key, square, left = 0
    cdef Cells exits
    while moves:
        square = first_of(moves)
        moves &= moves - 1
        frees[left] = free_after(walk.geometry, walk.variant, own, square, free)
        replies[left] = moves_from(walk.geometry, walk.variant, other, frees[left])
        if replies[left] == 0:
            return True
        exits = steps_from(walk.variant, walk.geometry.alone[square]) & frees[left]
        keys[left] = count_cells(replies[left]) << 12 | square << 4 | left
        left += not is_trapped(exits, replies[left])
    for _ in range(left):
        key = take_least(keys, left)
        i, square = key & 15, key >> 4 & 255
        walk.steps += 1
        if not wins_last_cells(walk, other, square, frees[i], replies[i]):
            return True
    return False
