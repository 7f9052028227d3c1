"""What the searches know about Othello: its evaluator, move order, playouts and endgame."""

cimport cython
cimport plyground.games.othello.endgame as endgame
cimport plyground.games.othello.patterns as patterns
from libc.stdint cimport int16_t, int64_t, uint64_t

from plyground.games.bits cimport bit, count_bits, lowest_bit
from plyground.games.evaluator cimport Evaluator
from plyground.games.knowledge cimport Bounds, Features, Knowledge, Playout
from plyground.games.othello.bitboard cimport Shape, around, init_rays
from plyground.games.othello.features cimport FEATURES, c_squares, count_features, x_squares
from plyground.games.othello.position cimport (
    Othello, State, after, compare, empty_squares, is_final, shape_of, state_of
)
from plyground.games.othello.weights cimport WEIGHTS
from plyground.games.position cimport Position, sign_of
from plyground.games.rng cimport Rng, next_below

from plyground.games.inputs import FeatureSpec

cdef enum:
    DISC = 16  # the score of one disc at the end

    # Move order.
    CORNER_PRIORITY = 12  # for taking one, and against offering one
    X_PRIORITY = -12
    C_PRIORITY = -4
    REPLY_PRIORITY = -3  # for each that the move leaves

    # The solver's move order, in the unit of the score.
    FOR_REPLY = -32  # a corner counts twice
    FOR_OPENING = -8  # an empty square next to the mover's discs
    FOR_PARITY = 8
    FOR_CORNER = 30
    FOR_X_SQUARE = -20

FEATURE_SPEC = FeatureSpec(
    "Othello on 8x8", patterns.STAGES, patterns.STAGE_SIZE, mlp_inputs=patterns.STAGE_SIZE + 64 + 1
)
cdef endgame.Lines LINES

init_rays()
endgame.init_lines(&LINES)


cdef class FeatureEvaluator(Evaluator):
    def __cinit__(self, Othello position):
        self.scale = 14 * DISC

    cdef int score(self, Position position) noexcept nogil:
        cdef const Shape* shape = shape_of(position)
        cdef const State* state = state_of(position)
        cdef const int* weights = WEIGHTS[count_bits(empty_squares(shape, state))]
        cdef int[<int>FEATURES] features
        cdef int i, total = 0
        count_features(shape, state.own, state.other, state.moves, features)
        for i in range(<int>FEATURES):
            total += weights[i] * features[i]
        return total


@cython.final
cdef class OthelloKnowledge(Knowledge):
    def __cinit__(self, Othello position):
        self.max_score, self.score_unit, self.proof_growth = position.pass_move, DISC, 2.3
        self.feature_spec = FEATURE_SPEC if position.rows == 8 else None

    cdef int priority(self, Position position, int move) noexcept nogil:
        """Prefers corners to the squares next to them, and moves that leave few replies."""
        if move == position.pass_move:
            return 0
        cdef const Shape* shape = shape_of(position)
        cdef State state = after(shape, state_of(position), move)
        cdef uint64_t disc = bit(shape.square_of[move]), corners = shape.corners
        cdef uint64_t open_corners = corners & empty_squares(shape, state_of(position))
        return (
            CORNER_PRIORITY * ((disc & corners != 0) - (state.moves & corners != 0))
            + X_PRIORITY * (disc & x_squares(open_corners) != 0)
            + C_PRIORITY * (disc & c_squares(open_corners) != 0)
            + REPLY_PRIORITY * count_bits(state.moves)
        )

    cdef int light_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        return play_out(position, rng, playout, False)

    cdef int heavy_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        return play_out(position, rng, playout, True)

    cdef void features(self, Position position, Features* features) noexcept nogil:
        patterns.list_patterns(position, features)

    cdef int weighted_sum(self, Position position, const int16_t* weights) noexcept nogil:
        return patterns.weighted_sum(position, weights)

    cdef int mlp_inputs(self, Position position, int* inputs) noexcept nogil:
        return patterns.list_inputs(position, inputs)

    cdef int remaining(self, Position position) noexcept nogil:
        return count_bits(empty_squares(shape_of(position), state_of(position)))

    cdef Bounds bounds(self, Position position, int goal, int64_t* nodes) noexcept nogil:
        cdef const Shape* shape = shape_of(position)
        cdef const State* state = state_of(position)
        cdef int score, count = self.remaining(position), top = self.max_score
        cdef endgame.Endgame last = endgame.Endgame(shape, &LINES, -1)  # The caller counts this.
        if is_final(shape, state):
            score = endgame.final_margin(shape, state.own, state.other)
            return Bounds(score, score)
        if not 4 <= count <= endgame.LAST_SQUARES:
            return Bounds(-top, endgame.stability_bound(shape, state.own, state.other, goal))
        cdef uint64_t odd = endgame.odd_quarters(shape, empty_squares(shape, state))
        score = endgame.solve_squares(&last, state.own, state.other, odd, count, goal)
        nodes[0] += last.nodes
        return Bounds(score, top) if score >= goal else Bounds(-top, score)

    cdef int proof_priority(self, Position position, int move) noexcept nogil:
        """Fastest first: the move that leaves the fewest replies has the smallest proof."""
        if move == position.pass_move:
            return 0
        cdef const Shape* shape = shape_of(position)
        cdef State state = after(shape, state_of(position), move)
        cdef int square = shape.square_of[move]
        cdef uint64_t empty = empty_squares(shape, state_of(position)), corners = shape.corners
        return (
            FOR_REPLY * (count_bits(state.moves) + count_bits(state.moves & corners))
            + FOR_OPENING * count_bits(empty & around(state.other))
            + FOR_PARITY * (count_bits(empty & shape.quarters[shape.quarter_of[square]]) & 1)
            + FOR_CORNER * (bit(square) & corners != 0)
            + FOR_X_SQUARE * (bit(square) & x_squares(corners & empty) != 0)
        )

    def final_owners(self, position):
        return position.cells()

    def canonical_features(self):
        return patterns.list_canonical()


cdef inline int play_out(Position position, Rng rng, Playout* playout, bint heavy) noexcept nogil:
    """Plays on bitboards alone. A heavy playout takes a corner if it can, and avoids X squares."""
    cdef const Shape* shape = shape_of(position)
    cdef State state = state_of(position)[0]
    cdef uint64_t left, safe
    cdef int move, length = 0
    while not is_final(shape, &state):
        move, left = shape.cells, state.moves
        if heavy:
            safe = left & ~x_squares(shape.corners & empty_squares(shape, &state))
            left = left & shape.corners if left & shape.corners else safe if safe else left
        if left:
            for _ in range(next_below(rng, count_bits(left))):
                left &= left - 1
            move = shape.move_of[lowest_bit(left)]
        state = after(shape, &state, move)
        playout.moves[length] = move
        length += 1
    playout.length = length
    return sign_of((position.side + length) & 1) * compare(state.own, state.other)
