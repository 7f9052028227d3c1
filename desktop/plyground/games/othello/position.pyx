"""Othello as a stack of bitboards, one entry a ply, so that undoing a move costs nothing."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from plyground.games.bits cimport bit, count_bits, go_wide, lowest_bit, scramble, zobrist
from plyground.games.othello.bitboard cimport (
    Shape,
    around,
    draw_rays,
    draw_shape,
    find_flips,
    find_moves,
)
from plyground.games.othello.endgame cimport (
    FOR_CORNER,
    FOR_OPENING,
    FOR_PARITY,
    FOR_REPLY,
    FOR_X_SQUARE,
    LAST_SQUARES,
    Ending,
    ceiling,
    final_margin,
    last_squares,
    odd_quarters,
)
from plyground.games.othello.knowledge cimport (
    C_PRIORITY,
    CLEAR_LEAD,
    CORNER_PRIORITY,
    DISC,
    FEATURES,
    REPLY_PRIORITY,
    X_PRIORITY,
    c_squares,
    count_features,
    plausible,
    x_squares,
)
from plyground.games.othello.patterns cimport STAGE_SIZE, STAGES, list_patterns, list_twins
from plyground.games.othello.weights cimport WEIGHTS
from plyground.games.position cimport (
    EMPTY,
    FIRST,
    Bounds,
    Features,
    Move,
    Playout,
    Position,
    sign_of,
)
from plyground.games.rng cimport Rng, next_below

from plyground.errors import Illegal
from plyground.games.features import FeatureSpec

cdef enum:
    LONGEST_GAME = 2 * 64  # a pass is always followed by a disc

SIZES = (4, 6, 8)
PROOF_GROWTH = 2.3
FEATURE_SPEC = FeatureSpec("Othello on 8x8", STAGES, STAGE_SIZE)


def use_avx2(bint wanted):
    return go_wide(wanted)


draw_rays()
use_avx2(True)


cdef struct State:
    uint64_t own  # the discs of the side to move
    uint64_t other
    uint64_t moves


@cython.final
cdef class Othello(Position):
    cdef Shape shape
    cdef uint8_t square_of[64]  # by move
    cdef uint8_t move_of[64]  # by bit
    cdef State states[LONGEST_GAME + 1]

    def __cinit__(self, spec, int size, bytes cells not None, bint second_starts):
        cdef State* state = &self.states[0]
        cdef int move, square
        if size not in SIZES or len(cells) != size * size:
            raise ValueError("there is no such board")
        self.set_up((spec, size, cells, second_starts), size, size)
        self.side = 1 if second_starts else 0
        self.evaluation_scale = CLEAR_LEAD
        self.top_score, self.score_unit, self.proof_growth = size * size, DISC, PROOF_GROWTH
        draw_shape(&self.shape, size)
        for move in range(size * size):
            square = 8 * (move // size) + move % size
            self.square_of[move] = square
            self.move_of[square] = move
            if cells[move] == FIRST + self.side:
                state.own |= bit(square)
            elif cells[move] != EMPTY:
                state.other |= bit(square)
        state.moves = find_moves(state.own, state.other, self.shape.board)

    cdef inline State after(self, const State* state, int move) noexcept nogil:
        cdef uint64_t flips, own = state.other, other = state.own
        if move != self.pass_move:
            flips = find_flips(self.square_of[move], other, own)
            own ^= flips
            other |= flips | bit(self.square_of[move])
        return State(own, other, find_moves(own, other, self.shape.board))

    cdef inline uint64_t empty(self, const State* state) noexcept nogil:
        return self.shape.board & ~(state.own | state.other)

    cdef inline bint is_final(self, const State* state) noexcept nogil:
        return state.moves == 0 and find_moves(state.other, state.own, self.shape.board) == 0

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
        self.states[self.ply + 1] = self.after(&self.states[self.ply], move)

    cdef bint is_over(self) noexcept nogil:
        return self.is_final(&self.states[self.ply])

    cdef int result(self) noexcept nogil:
        return compare(self.discs(0), self.discs(1))

    cdef object margin(self):
        return final_margin(&self.shape, self.discs(0), self.discs(1))

    cdef uint64_t hash(self) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        return scramble(scramble(state.own ^ zobrist(0, self.side)) + state.other)

    cdef int content(self, int cell) noexcept nogil:
        cdef int side
        for side in range(2):
            if self.discs(side) & bit(self.square_of[cell]):
                return FIRST + side
        return EMPTY

    cdef object objection(self, int move):
        cdef uint64_t moves = self.states[self.ply].moves
        if move == self.pass_move:
            return Illegal.NO_PASS if moves else None
        if moves & bit(self.square_of[move]):
            return None
        return Illegal.FLIPS_NOTHING if self.content(move) == EMPTY else Illegal.OCCUPIED

    cdef int evaluate(self) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        cdef int[<int>FEATURES] features
        cdef int i, total = 0
        cdef const int* weights = WEIGHTS[self.remaining()]
        count_features(&self.shape, state.own, state.other, state.moves, features)
        for i in range(<int>FEATURES):
            total += weights[i] * features[i]
        return sign_of(self.side) * total

    cdef int priority(self, int move) noexcept nogil:
        """Prefers corners to the squares next to them, and moves that leave few replies."""
        if move == self.pass_move:
            return 0
        cdef State* before = &self.states[self.ply]
        cdef State state = self.after(before, move)
        cdef uint64_t disc = bit(self.square_of[move]), corners = self.shape.corners
        cdef uint64_t open_corners = corners & self.empty(before)
        return (
            CORNER_PRIORITY * ((disc & corners != 0) - (state.moves & corners != 0))
            + X_PRIORITY * (disc & x_squares(open_corners) != 0)
            + C_PRIORITY * (disc & c_squares(open_corners) != 0)
            + REPLY_PRIORITY * count_bits(state.moves)
        )

    cdef int play_out(self, Rng rng, Playout* playout) noexcept nogil:
        return self.play_on(rng, playout, False)

    cdef int play_out_informed(self, Rng rng, Playout* playout) noexcept nogil:
        return self.play_on(rng, playout, True)

    cdef inline int play_on(self, Rng rng, Playout* playout, bint informed) noexcept nogil:
        """The default playout, without ever turning a bitboard into a list of moves."""
        cdef State state = self.states[self.ply]
        cdef uint64_t left
        cdef int move, length = 0
        while not self.is_final(&state):
            move = self.pass_move
            left = state.moves
            if informed:
                left = plausible(&self.shape, left, self.empty(&state))
            if left:
                for _ in range(next_below(rng, count_bits(left))):
                    left &= left - 1
                move = self.move_of[lowest_bit(left)]
            state = self.after(&state, move)
            playout.moves[length] = move
            length += 1
        playout.length = length
        return sign_of((self.side + length) & 1) * compare(state.own, state.other)

    cdef void describe(self, Features* features) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        cdef int replies = count_bits(find_moves(state.other, state.own, self.shape.board))
        list_patterns(state.own, state.other, count_bits(state.moves), replies, features)

    cdef int remaining(self) noexcept nogil:
        return count_bits(self.empty(&self.states[self.ply]))

    cdef Bounds bounds(self, int goal) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        cdef int score, count = self.remaining(), top = self.top_score
        cdef Ending ending = Ending(&self.shape, -1)  # the caller has counted this position
        if self.is_final(state):
            score = final_margin(&self.shape, state.own, state.other)
            return Bounds(score, score)
        if not 3 <= count <= LAST_SQUARES:
            return Bounds(-top, ceiling(&self.shape, state.own, state.other, goal))
        cdef uint64_t odd = odd_quarters(&self.shape, self.empty(state))
        score = last_squares(&ending, state.own, state.other, odd, count, goal)
        self.looked_at += ending.nodes
        return Bounds(score, top) if score >= goal else Bounds(-top, score)

    cdef int proof_priority(self, int move) noexcept nogil:
        """Fastest first: the move that leaves the fewest replies has the smallest proof."""
        if move == self.pass_move:
            return 0
        cdef State* before = &self.states[self.ply]
        cdef State state = self.after(before, move)
        cdef int square = self.square_of[move]
        cdef uint64_t empty = self.empty(before), corners = self.shape.corners
        cdef uint64_t quarter = self.shape.quarters[self.shape.quarter_of[square]]
        return (
            FOR_REPLY * (count_bits(state.moves) + count_bits(state.moves & corners))
            + FOR_OPENING * count_bits(empty & around(state.other))
            + FOR_PARITY * (count_bits(empty & quarter) & 1)
            + FOR_CORNER * (bit(square) & corners != 0)
            + FOR_X_SQUARE * (bit(square) & x_squares(corners & empty) != 0)
        )

    def feature_spec(self):
        return FEATURE_SPEC if self.rows == 8 else None

    def twins(self):
        return list_twins()

    def counts(self):
        return count_bits(self.discs(0)), count_bits(self.discs(1))


cdef inline int compare(uint64_t these, uint64_t those) noexcept nogil:
    cdef int lead = count_bits(these) - count_bits(those)
    return (lead > 0) - (lead < 0)
