"""The rules of Othello, on a stack of bitboards, so that undoing a move costs nothing."""

cimport cython

from plyground.games.bits cimport lowest_bit, scramble, use_wide_instructions, zobrist
from plyground.games.othello.bitboard cimport init_rays, init_shape
from plyground.games.othello.endgame cimport final_margin
from plyground.games.position cimport EMPTY, FIRST, Move

from plyground.errors import Illegal

SIZES = (4, 6, 8)


def use_avx2(bint wanted):
    return use_wide_instructions(wanted)


init_rays()


@cython.final
cdef class Othello(Position):
    def __cinit__(self, spec, int size, bytes cells not None, bint second_starts):
        cdef State* state = &self.states[0]
        cdef int move
        if size not in SIZES or len(cells) != size * size:
            raise ValueError("there is no such board")
        self.set_up((spec, size, cells, second_starts), size, size)
        self.side = 1 if second_starts else 0
        init_shape(&self.shape, size)
        for move in range(size * size):
            if cells[move] == FIRST + self.side:
                state.own |= bit(self.shape.square_of[move])
            elif cells[move] != EMPTY:
                state.other |= bit(self.shape.square_of[move])
        state.moves = find_moves(state.own, state.other, self.shape.board)

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef uint64_t left = state_of(self).moves
        cdef int count = 0
        if left == 0:
            moves[0] = self.pass_move
            return not is_final(&self.shape, state_of(self))
        while left:
            moves[count] = self.shape.move_of[lowest_bit(left)]
            left &= left - 1
            count += 1
        return count

    cdef void make(self, int move) noexcept nogil:
        self.states[self.ply + 1] = after(&self.shape, state_of(self), move)

    cdef bint is_over(self) noexcept nogil:
        return is_final(&self.shape, state_of(self))

    cdef int result(self) noexcept nogil:
        return compare(discs(self, 0), discs(self, 1))

    cdef object margin(self):
        return final_margin(&self.shape, discs(self, 0), discs(self, 1))

    cdef uint64_t hash(self) noexcept nogil:
        cdef const State* state = state_of(self)
        return scramble(scramble(state.own ^ zobrist(0, self.side)) + state.other)

    cdef int content(self, int cell) noexcept nogil:
        cdef int side
        for side in range(2):
            if discs(self, side) & bit(self.shape.square_of[cell]):
                return FIRST + side
        return EMPTY

    cdef object illegal_reason(self, int move):
        if move == self.pass_move:
            return Illegal.NO_PASS if state_of(self).moves else None
        if state_of(self).moves & bit(self.shape.square_of[move]):
            return None
        return Illegal.FLIPS_NOTHING if self.content(move) == EMPTY else Illegal.OCCUPIED

    def waiting_moves(self):
        return Othello(self.parsed_spec, self.rows, self.cells(), not self.side).legal_moves()

    def counts(self):
        return count_bits(discs(self, 0)), count_bits(discs(self, 1))


cdef inline uint64_t discs(Othello position, int side) noexcept nogil:
    return state_of(position).own if side == position.side else state_of(position).other
