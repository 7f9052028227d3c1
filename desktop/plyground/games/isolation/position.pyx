"""The rules of Isolation, on a stack of bitboards.

A cell is numbered like a move; a square is a bit of a `Cells`.
"""

cimport cython
from libc.stdlib cimport abs

from plyground.games.isolation.cells cimport KNIGHT, STRIDE, first_of, init_geometry
from plyground.games.position cimport BLOCKED, EMPTY, FIRST, Move, sign_of

from operator import index

from plyground.errors import Illegal

MAX_SIZE = SIZE_LIMIT
VARIANTS = ("queen", "crater", "knight")  # in the order of `Variant`

init_geometry(&GEOMETRY)


@cython.final
cdef class Isolation(Position):
    def __cinit__(self, spec, int rows, int cols, variant, tuple blocked not None):
        cdef int cell, square
        if not (1 <= rows <= SIZE_LIMIT and 1 <= cols <= SIZE_LIMIT and variant in VARIANTS):
            raise ValueError("there is no such board or variant")
        # Plain values, which cannot answer differently when a copy is built from them.
        self.variant, blocked = VARIANTS.index(variant), tuple(map(index, blocked))
        self.set_up((spec, rows, cols, VARIANTS[self.variant], blocked), rows, cols)
        self.states[0] = State(0, UNPLACED, UNPLACED)
        for cell in range(rows * cols):
            square = cell // cols * STRIDE + cell % cols
            self.square_of[cell] = square
            self.cell_of[square] = cell
            if cell not in blocked:
                self.states[0].free |= GEOMETRY.alone[square]

    cdef int generate(self, Move* moves) noexcept nogil:
        return list_moves(self, state_of(self).own, moves)

    def waiting_moves(self):
        cdef Move moves[CELLS]
        return [moves[i] for i in range(list_moves(self, state_of(self).other, moves))]

    cdef void make(self, int move) noexcept nogil:
        self.states[self.ply + 1] = after(self, state_of(self), self.square_of[move])

    cdef bint is_over(self) noexcept nogil:
        return is_stuck(self)

    cdef int result(self) noexcept nogil:
        return -sign_of(self.side)

    cdef uint64_t hash(self) noexcept nogil:
        return key_of(state_of(self), state_of(self).free) + self.side

    cdef int content(self, int cell) noexcept nogil:
        cdef const State* state = state_of(self)
        cdef int square = self.square_of[cell]
        if square == state.own or square == state.other:
            return FIRST + (self.side ^ (square == state.other))
        return EMPTY if state.free & GEOMETRY.alone[square] else BLOCKED

    cdef object illegal_reason(self, int move):
        cdef const State* state = state_of(self)
        if move == self.pass_move:
            return Illegal.NO_PASS
        if self.content(move) != EMPTY:
            return Illegal.BLOCKED if self.content(move) == BLOCKED else Illegal.OCCUPIED
        if moves_of(self, state.own, state.free) & GEOMETRY.alone[self.square_of[move]]:
            return None
        if self.variant == KNIGHT:
            return Illegal.NOT_A_JUMP
        cdef int down = abs(self.square_of[move] // STRIDE - state.own // STRIDE)
        cdef int across = abs(self.square_of[move] % STRIDE - state.own % STRIDE)
        in_line = down == 0 or across == 0 or down == across
        return Illegal.PATH_BLOCKED if in_line else Illegal.NOT_IN_LINE


cdef int list_moves(Isolation position, int square, Move* moves) noexcept nogil:
    cdef Cells left = moves_of(position, square, state_of(position).free)
    cdef int count = 0
    while left:
        moves[count] = position.cell_of[first_of(left)]
        left &= left - 1
        count += 1
    return count
