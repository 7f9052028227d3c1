"""Othello as a stack of bitboards, one entry a ply, so that undoing a move costs nothing."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from plyground.games.bits cimport bit, count_bits, lowest_bit, scramble, zobrist
from plyground.games.othello.bitboard cimport find_flips, find_moves
from plyground.games.othello.knowledge cimport CLEAR_LEAD, MOBILITY, side_value, square_values
from plyground.games.position cimport EMPTY, FIRST, Move, Playout, Position, sign_of
from plyground.games.rng cimport Rng, next_below

from plyground.errors import Illegal

cdef enum:
    LONGEST_GAME = 2 * 64  # a pass is always followed by a disc

SIZES = (4, 6, 8)


cdef struct State:
    uint64_t own  # the discs of the side to move
    uint64_t other
    uint64_t moves


@cython.final
cdef class Othello(Position):
    cdef uint64_t board, corners
    cdef uint64_t disc_of[64 + 1]  # by move; a pass places no disc
    cdef uint8_t move_of[64]  # by bit
    cdef State states[LONGEST_GAME + 1]

    def __cinit__(self, str spec not None, int size, bytes cells not None, bint second_starts):
        cdef State* state = &self.states[0]
        cdef int move, square
        if size not in SIZES or len(cells) != size * size:
            raise ValueError("there is no such board")
        self.set_up((spec, size, cells, second_starts), size, size)
        self.side = 1 if second_starts else 0
        self.evaluation_scale = CLEAR_LEAD
        for move in range(size * size):
            square = 8 * (move // size) + move % size
            self.disc_of[move] = bit(square)
            self.move_of[square] = move
            self.board |= bit(square)
            if cells[move] == FIRST + self.side:
                state.own |= bit(square)
            elif cells[move] != EMPTY:
                state.other |= bit(square)
        self.corners = bit(0) | bit(size - 1) | bit(8 * (size - 1)) | bit(9 * (size - 1))
        state.moves = find_moves(state.own, state.other, self.board)

    cdef inline State after(self, const State* state, uint64_t disc) noexcept nogil:
        cdef uint64_t flips = find_flips(disc, state.own, state.other)
        cdef uint64_t own = state.other ^ flips, other = state.own | flips | disc
        return State(own, other, find_moves(own, other, self.board))

    cdef inline bint is_final(self, const State* state) noexcept nogil:
        return state.moves == 0 and find_moves(state.other, state.own, self.board) == 0

    cdef inline uint64_t discs(self, int side) noexcept nogil:
        return self.states[self.ply].own if side == self.side else self.states[self.ply].other

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef uint64_t left = self.states[self.ply].moves
        cdef int count = 0
        if left == 0:
            moves[0] = self.pass_move
            return not self.is_over()
        while left:
            moves[count] = self.move_of[lowest_bit(left)]
            left &= left - 1
            count += 1
        return count

    cdef void make(self, int move) noexcept nogil:
        self.states[self.ply + 1] = self.after(&self.states[self.ply], self.disc_of[move])

    cdef bint is_over(self) noexcept nogil:
        return self.is_final(&self.states[self.ply])

    cdef int result(self) noexcept nogil:
        return compare(self.discs(0), self.discs(1))

    cdef object margin(self):
        """Empty squares count for the winner."""
        cdef int first = count_bits(self.discs(0)), second = count_bits(self.discs(1))
        return first - second + self.result() * (self.pass_move - first - second)

    cdef uint64_t hash(self) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        return scramble(scramble(state.own ^ zobrist(0, self.side)) + state.other)

    cdef int content(self, int cell) noexcept nogil:
        cdef int side
        for side in range(2):
            if self.discs(side) & self.disc_of[cell]:
                return FIRST + side
        return EMPTY

    cdef object objection(self, int move):
        cdef uint64_t moves = self.states[self.ply].moves
        if move == self.pass_move:
            return Illegal.NO_PASS if moves else None
        if moves & self.disc_of[move]:
            return None
        return Illegal.FLIPS_NOTHING if self.content(move) == EMPTY else Illegal.OCCUPIED

    cdef int evaluate(self) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        cdef uint64_t empty = self.board & ~(state.own | state.other)
        cdef uint64_t replies = find_moves(state.other, state.own, self.board)
        return sign_of(self.side) * (
            side_value(state.own, state.moves, self.corners, empty)
            - side_value(state.other, replies, self.corners, empty)
        )

    cdef int priority(self, int move) noexcept nogil:
        """Prefers good squares, and moves that leave few replies."""
        cdef State state = self.after(&self.states[self.ply], self.disc_of[move])
        cdef uint64_t empty = self.board & ~(state.own | state.other)
        return (
            square_values(self.disc_of[move], self.corners, empty)
            - MOBILITY * count_bits(state.moves)
        )

    cdef int play_out(self, Rng rng, Playout* playout) noexcept nogil:
        """The default playout, without ever turning a bitboard into a list of moves."""
        cdef State state = self.states[self.ply]
        cdef uint64_t left
        cdef int move, length = 0
        while not self.is_final(&state):
            move = self.pass_move
            left = state.moves
            if left:
                for _ in range(next_below(rng, count_bits(left))):
                    left &= left - 1
                move = self.move_of[lowest_bit(left)]
            state = self.after(&state, self.disc_of[move])
            playout.moves[length] = move
            length += 1
        playout.length = length
        return sign_of((self.side + length) & 1) * compare(state.own, state.other)

    def counts(self):
        return count_bits(self.discs(0)), count_bits(self.discs(1))


cdef inline int compare(uint64_t these, uint64_t those) noexcept nogil:
    cdef int lead = count_bits(these) - count_bits(those)
    return (lead > 0) - (lead < 0)
