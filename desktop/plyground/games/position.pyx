"""The checked, Python-facing half of every game. position.pxd lists what a game fills in."""

from libc.stdlib cimport free, realloc
from libc.string cimport memset

from plyground.games.bits cimport zobrist
from plyground.games.rng cimport next_below

import operator

from plyground.errors import Illegal, IllegalMoveError, NotationError, PlygroundError
from plyground.games.values import Outcome, Side

WEIGHT_FINENESS = FINENESS
MAX_GAME_LENGTH = 100_000  # plies; only Go can get there

SCORE_UNIT = 256
PROOF_GROWTH = 2
EXPLORATION = 0.6
cdef float PRIOR_SPREAD = 0.3  # between the win rates given to the first and last move in order

cdef tuple SIDES = (Side.FIRST, Side.SECOND)
cdef dict WINNERS = {1: Side.FIRST, 0: None, -1: Side.SECOND}
cdef str SYMBOLS = ".XO#"  # indexed by `Cell`


cdef class Position:
    """A game in progress. A move is `row * cols + column` from the top left, or `pass_move`."""

    # Games build themselves in `__cinit__`, which runs exactly once and cannot be skipped.
    def __init__(self, *arguments):
        if self.arguments is None:
            raise TypeError("a Position is made by plyground.new_game")

    def __dealloc__(self):
        free(self.history)

    cdef int set_up(self, tuple arguments, int rows, int cols) except -1:
        """A game calls this first. `arguments` start with the spec."""
        self.parsed_spec = arguments[0]
        self.arguments = arguments
        self.rows = rows
        self.cols = cols
        self.pass_move = rows * cols
        self.top_score, self.score_unit = 1, SCORE_UNIT
        self.proof_growth = PROOF_GROWTH
        self.exploration = EXPLORATION
        return self.reserve(0)

    cdef int reserve(self, int plies) except -1:
        """Makes room for a game of `plies`, so that a search never has to allocate."""
        cdef int needed = plies + MAX_PLY + MAX_PLAYOUT
        cdef int capacity = needed + needed // 2
        if needed <= self.capacity:
            return 0
        cdef Move* history = <Move*>realloc(self.history, capacity * sizeof(Move))
        if history == NULL:
            raise MemoryError
        self.history = history
        self.grow(capacity)
        self.capacity = capacity
        return 0

    # The default rules are those of a game with no board, which is over before it starts.
    # `is_over`, `hash` and `objection` follow from the others, slowly.

    cdef int generate(self, Move* moves) noexcept nogil:
        return 0

    cdef void make(self, int move) noexcept nogil:
        pass

    cdef void unmake(self, int move) noexcept nogil:
        pass

    cdef bint is_over(self) noexcept nogil:
        cdef Move moves[MAX_MOVES]
        return self.generate(moves) == 0

    cdef int result(self) noexcept nogil:
        return 0

    cdef uint64_t hash(self) noexcept nogil:
        cdef int cell
        cdef uint64_t key = self.side
        for cell in range(self.pass_move):
            key ^= zobrist(cell, self.content(cell))
        return key

    cdef int content(self, int cell) noexcept nogil:
        return EMPTY

    cdef object objection(self, int move):
        if move in self.legal_moves():
            return None
        if move == self.pass_move:
            return Illegal.NO_PASS
        return Illegal.NOT_ALLOWED if self.content(move) == EMPTY else Illegal.OCCUPIED

    cdef object margin(self):
        return None

    cdef int grow(self, int capacity) except -1:
        return 0

    cdef int evaluate(self) noexcept nogil:
        return 0

    cdef int judge(self) noexcept nogil:
        return self.evaluate()

    cdef bint is_quiet(self) noexcept nogil:
        return True

    cdef int priority(self, int move) noexcept nogil:
        return 0

    cdef void assess(self, const Move* moves, int count, float* priors) noexcept nogil:
        """By how much each move's win rate is likely to differ from the position's own."""
        cdef int i
        cdef float low, high, mean = 0
        for i in range(count):
            priors[i] = self.priority(moves[i])
        low = high = priors[0]
        for i in range(count):
            low, high = min(low, priors[i]), max(high, priors[i])
            mean += priors[i] / count
        for i in range(count):
            priors[i] = PRIOR_SPREAD * (priors[i] - mean) / max(high - low, 1)

    cdef int generate_sensible(self, Move* moves) noexcept nogil:
        return self.generate(moves)

    cdef int generate_promising(self, Move* moves) noexcept nogil:
        return self.generate_sensible(moves)

    cdef int keep_needed(self, Move* moves, int count) noexcept nogil:
        return count

    cdef int play_out(self, Rng rng, Playout* playout) noexcept nogil:
        """Plays uniformly random moves to the end, then takes them back."""
        cdef Move moves[MAX_MOVES]
        cdef int count, result
        playout.length = 0
        while playout.length < MAX_PLAYOUT:
            count = self.generate(moves)
            if count == 0:
                break
            playout.moves[playout.length] = moves[next_below(rng, count)]
            push(self, playout.moves[playout.length])
            playout.length += 1
        result = self.result()
        for _ in range(playout.length):
            pop(self)
        return result

    cdef int play_out_informed(self, Rng rng, Playout* playout) noexcept nogil:
        return self.play_out(rng, playout)

    cdef void describe(self, Features* features) noexcept nogil:
        features.stage = features.count = 0

    cdef void show(self, Observation* sight) noexcept nogil:
        pass

    cdef bint is_decided(self) noexcept nogil:
        return self.is_over()

    cdef int remaining(self) noexcept nogil:
        cdef int cell, count = 0
        for cell in range(self.pass_move):
            count += self.content(cell) == EMPTY
        return count

    cdef Bounds bounds(self, int goal) noexcept nogil:
        if not self.is_over():
            return Bounds(-self.top_score, self.top_score)
        cdef int score = sign_of(self.side) * self.result()
        return Bounds(score, score)

    cdef uint64_t proof_key(self) noexcept nogil:
        return self.hash()

    cdef int proof_priority(self, int move) noexcept nogil:
        return self.priority(move)

    cdef str column_name(self, int col):
        return chr(ord("a") + col)

    cdef int row_number(self, int row) noexcept:
        return row + 1

    @property
    def spec(self):
        return self.parsed_spec.text

    @property
    def game(self):
        return self.parsed_spec.game

    @property
    def to_move(self):
        return None if self.is_over() else SIDES[self.side]

    @property
    def moves(self):
        return [self.history[ply] for ply in range(self.ply)]

    @property
    def key(self):
        return self.hash()

    def cells(self):
        return bytes([self.content(cell) for cell in range(self.pass_move)])

    def legal_moves(self):
        cdef Move moves[MAX_MOVES]
        return [moves[i] for i in range(self.generate(moves))]

    def sensible_moves(self):
        cdef Move moves[MAX_MOVES]
        return [moves[i] for i in range(self.generate_sensible(moves))]

    def why_illegal(self, move):
        move = operator.index(move)
        if self.is_over():
            return Illegal.GAME_OVER
        if not 0 <= move <= self.pass_move:
            return Illegal.OFF_BOARD
        return self.objection(move)

    def play(self, move):
        move = operator.index(move)
        reason = self.why_illegal(move)
        if reason is not None:
            on_board = 0 <= move <= self.pass_move
            raise IllegalMoveError(self.format_move(move) if on_board else _name(move), reason)
        if self.ply >= MAX_GAME_LENGTH:
            raise PlygroundError(f"a game may have at most {MAX_GAME_LENGTH:,} moves")
        self.reserve(self.ply + 1)
        push(self, move)

    def undo(self):
        if self.ply == 0:
            raise PlygroundError("there is no move to undo")
        pop(self)
        return self.history[self.ply]

    def initial(self):
        return type(self)(*self.arguments)

    def copy(self):
        # A replay costs tens of nanoseconds a move, and spares every game its own copying code.
        cdef Position twin = self.initial()
        twin.reserve(self.ply)
        for ply in range(self.ply):
            push(twin, self.history[ply])
        twin.model, twin.weights = self.model, self.weights
        twin.stage_size, twin.spread = self.stage_size, self.spread
        return twin

    def feature_spec(self):
        return None

    def twins(self):
        return None

    def features(self):
        cdef Features features
        self.describe(&features)
        pairs = [(features.indices[i], features.amounts[i]) for i in range(features.count)]
        return features.stage, pairs

    def with_weights(self, bytes weights not None, int spread=0):
        spec = self.feature_spec()
        if spec is None or len(weights) != spec.stages * spec.size * sizeof(int16_t):
            raise ValueError("these are not weights for this game")
        if not 0 <= spread <= MAX_EVALUATION:
            raise ValueError("the spread is out of range")
        cdef Position twin = Position.copy(self)
        twin.model, twin.weights = weights, <const int16_t*><const char*>weights
        twin.stage_size, twin.spread = spec.size, spread
        return twin

    def input_spec(self):
        return None

    def sight(self):
        cdef Observation sight
        memset(&sight, 0, sizeof(sight))
        if (input_spec := self.input_spec()) is None:
            raise ValueError("no network can see this game")
        self.show(&sight)
        marks = (<char*>sight.marks)[:self.pass_move * sizeof(uint32_t)]
        return marks, tuple(sight.terms)[:input_spec.terms]

    def outcome(self):
        return self.raw_outcome()

    def raw_outcome(self):
        return Outcome(WINNERS[self.result()], self.margin()) if self.is_over() else None

    def advice(self, has_time):
        return None

    def counts(self):
        return None

    def winning_cells(self):
        return []

    def evaluation(self):
        return self.evaluate() if self.weights == NULL else sign_of(self.side) * learned(self)

    def moves_left(self):
        cdef int remaining = self.remaining()
        return None if remaining == ENDLESS else remaining

    def playout(self, Rng rng not None, *, bint informed=False):
        cdef Playout playout
        playout.length = 0
        if self.is_over():
            result = self.result()
        elif informed:
            result = self.play_out_informed(rng, &playout)
        else:
            result = self.play_out(rng, &playout)
        return [playout.moves[i] for i in range(playout.length)], WINNERS[result]

    def parse_move(self, text):
        if not isinstance(text, str):
            raise NotationError(f"a move is written as a string, not as {type(text).__name__}")
        word = text.strip().lower()
        if word == "pass":
            return self.pass_move
        cols = {self.column_name(col).lower(): col for col in range(self.cols)}
        rows = {str(self.row_number(row)): row for row in range(self.rows)}
        if word[:1] not in cols or word[1:] not in rows:
            last = f"{self.column_name(self.cols - 1)}{self.rows}"
            raise NotationError(
                f"{text!r} is not a move; the cells are {self.column_name(0)}1 to {last}"
            )
        return rows[word[1:]] * self.cols + cols[word[:1]]

    def format_move(self, move):
        move = operator.index(move)
        if not 0 <= move <= self.pass_move:
            raise NotationError(f"{_name(move)} is not on the board")
        if move == self.pass_move:
            return "pass"
        return f"{self.column_name(move % self.cols)}{self.row_number(move // self.cols)}"

    def __str__(self):
        lines = ["   " + " ".join([self.column_name(col) for col in range(self.cols)])]
        for row in range(self.rows):
            symbols = [SYMBOLS[self.content(row * self.cols + col)] for col in range(self.cols)]
            lines.append(f"{self.row_number(row):2} {' '.join(symbols)}")
        return "\n".join(lines)

    def __repr__(self):
        return f"<Position {self.spec} after {self.ply} moves>"

    def __copy__(self):
        return self.copy()

    def __deepcopy__(self, memo):
        return self.copy()

    def __reduce__(self):
        return _replay, (type(self), self.arguments, self.moves)


def _replay(game, arguments, moves):
    position = game(*arguments)
    for move in moves:
        position.play(move)
    return position


cdef str _name(move):
    """Names a number that is no move. Python refuses to print a huge one."""
    return f"move {move}" if move.bit_length() <= 64 else "the move"
