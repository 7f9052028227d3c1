"""What the searches know about the m,n,k game: its evaluators, threats, playouts and endgame."""

cimport cython
from libc.stdint cimport int64_t, uint32_t
from libc.string cimport memcpy

from plyground.games.bits cimport lowest_bit
from plyground.games.evaluator cimport Evaluator, clamped
from plyground.games.knowledge cimport Bounds, Features, Knowledge, Playout
from plyground.games.position cimport MAX_MOVES, NO_MOVE, Move, Position, pop, push
from plyground.games.rng cimport Rng, next_below
from plyground.games.symmetry cimport symmetry_count, transform
from plyground.games.tictactoe.lines cimport CELLS, SIZE_LIMIT, Lines, held
from plyground.games.tictactoe.position cimport PADDING, TicTacToe, is_finished, is_won, lines_of
from plyground.games.tictactoe.threats cimport (
    after_threat, can_be_held, forced_cell, list_urgent, series_of_threats, winning_cell,
    without_forbidden
)

from functools import lru_cache

from plyground.games.inputs import FeatureSpec

cdef enum:
    NEAR = PADDING  # a move further than this from every mark neither makes nor meets a threat
    SMALL_BOARD = 36  # cells up to which every move is promising
    TABLE_CELLS = 12  # the most for which every position can have a learned value
    PLAYOUT_TRIES = 3  # random moves, of which a playout takes the one with the highest priority

    # The series of threats that Gomoku's searches read at each node, and the moves they may try.
    MAX_THREATS = 10
    THREAT_MOVES = 40

    # Move order: winning comes before blocking, and blocking before any amount of building.
    WIN_PRIORITY = 1000
    BLOCK_PRIORITY = 999
    BLOCKING = 2  # times the worth of a line that a move spoils; building counts what it adds

    # The tuned evaluation. A line is worth LINE_GROWTH times more for each of its last few marks.
    LINE_GROWTH = 4
    COUNTED_MARKS = 4
    TO_MOVE = 5  # against WAITING: the side to move gets to use its lines first
    WAITING = 4

# Gomoku's evaluation: the worth of the turn, and of a line with one, two, three and four stones
# for the side to move and the other. They were fitted to the results of self-play.
cdef int TEMPO = 150, CLEAR_LEAD = 600
cdef int[5] OWN_WORTHS = [0, 3, 85, 332, 1000], OTHER_WORTHS = [0, 2, 59, 330, 1000]
cdef int[2][256] GAINS  # by side and a line's state: what one more stone there adds to a priority
cdef int CROSSING_DIVISOR = 16
for _stones, _gain in enumerate((3, 10, 16, 500), start=1):
    GAINS[0][held(0, _stones)] = GAINS[1][held(1, _stones)] = _gain


cdef class OpenLinesEvaluator(Evaluator):
    def __cinit__(self, TicTacToe position):
        self.scale = 2 * max(position.lines.count_through[:position.pass_move]) + 1

    cdef int score(self, Position position) noexcept nogil:
        cdef const Lines* lines = lines_of(position)
        cdef int marks, lead = 0, side = position.side
        if is_won(position):
            return -lines.count - 1
        for marks in range(1, lines.k):
            lead += lines.tally[held(side, marks)] - lines.tally[held(side ^ 1, marks)]
        return lead


cdef class WeightedLinesEvaluator(Evaluator):
    cdef int worths[SIZE_LIMIT + 1]

    def __cinit__(self, TicTacToe position):
        self.scale = 600
        init_worths(self.worths, position.lines.k)

    cdef int score(self, Position position) noexcept nogil:
        cdef const Lines* lines = lines_of(position)
        cdef int marks, lead = 0
        for marks in range(1, lines.k):
            lead += self.worths[marks] * (
                TO_MOVE * lines.tally[held(position.side, marks)]
                - WAITING * lines.tally[held(position.side ^ 1, marks)]
            )
        return clamped(lead)


cdef class FittedLinesEvaluator(Evaluator):
    def __cinit__(self, TicTacToe position):
        self.scale = CLEAR_LEAD

    cdef int score(self, Position position) noexcept nogil:
        cdef const Lines* lines = lines_of(position)
        cdef int marks, lead = TEMPO
        for marks in range(1, 5):
            lead += OWN_WORTHS[marks] * lines.tally[held(position.side, marks)]
            lead -= OTHER_WORTHS[marks] * lines.tally[held(position.side ^ 1, marks)]
        return clamped(lead)


@cython.final
cdef class TicTacToeKnowledge(Knowledge):
    cdef int priorities[2][256]  # of a move in a line, by the side to move and the line's state
    cdef int worths[SIZE_LIMIT + 1]
    cdef bint reads_series

    def __cinit__(self, TicTacToe position):
        cdef int* worths = self.worths
        cdef int side, marks, k = position.lines.k
        # A good cell stays good, but a threat cannot wait.
        self.rave_equivalence, self.exploration, self.proof_growth = 100, 0.1, 1.8
        self.reads_series = self.reduces_late_moves = position.is_gomoku
        if position.pass_move <= TABLE_CELLS:
            self.feature_spec = _table_spec(position.rows, position.cols, k)
        init_worths(worths, k)
        for side in range(2):
            for marks in range(k - 1):
                self.priorities[side][held(side ^ 1, marks)] = BLOCKING * worths[marks]
                self.priorities[side][held(side, marks)] = worths[marks + 1] - worths[marks]

    cdef int generate_promising(self, Position position, Move* moves) noexcept nogil:
        """Lists, on a large board, the cells in line with a mark and near it."""
        cdef const uint32_t* taken = (<TicTacToe>position).taken
        cdef int row, step, count = 0
        cdef uint32_t near, sources
        if position.pass_move <= SMALL_BOARD or position.ply == 0 or is_finished(position):
            return position.generate(moves)
        for row in range(PADDING, PADDING + position.rows):
            near = 0
            for step in range(1, NEAR + 1):
                sources = taken[row - step] | taken[row + step]
                near |= sources | (sources | taken[row]) << step | (sources | taken[row]) >> step
            near &= ~taken[row] & (1 << position.cols) - 1
            while near:
                moves[count] = (row - PADDING) * position.cols + lowest_bit(near)
                near &= near - 1
                count += 1
        count = without_forbidden(lines_of(position), position.side, moves, count)
        return count or position.generate(moves)

    cdef int prune(self, Position position, Move* moves, int count) noexcept nogil:
        cdef int first = self.first_of_series(position)
        if first != NO_MOVE:
            moves[0] = first
            return 1
        return self.urgent_or(position, moves, count)

    cdef int urgent_or(self, Position position, Move* moves, int count) noexcept nogil:
        cdef Move urgent[CELLS]
        cdef int found = list_urgent(lines_of(position), position.side, urgent)
        memcpy(moves, urgent, found * sizeof(Move))
        return found or count

    cdef int first_of_series(self, Position position) noexcept nogil:
        """The move that starts a win by threats, if one is found soon and nothing is forced."""
        cdef Lines* lines = <Lines*>lines_of(position)
        cdef Move series[2 * MAX_THREATS + 1]
        cdef int budget = THREAT_MOVES
        if not self.reads_series or forced_cell(lines, position.side) != NO_MOVE:
            return NO_MOVE
        if series_of_threats(lines, position.side, MAX_THREATS, &budget, series):
            return series[0]
        return NO_MOVE

    cdef int priority(self, Position position, int move) noexcept nogil:
        """Prefers cells on many lines that one side has to itself, the fuller the better."""
        cdef const Lines* lines = lines_of(position)
        cdef int i, state, total = 0, side = position.side
        if self.reads_series:
            return shape_priority(lines, side, move)
        for i in range(lines.count_through[move]):
            state = lines.states[lines.through[move][i]]
            if state == held(side, lines.k - 1):
                return WIN_PRIORITY
            total += self.priorities[side][state]
            total += BLOCK_PRIORITY * (state == held(side ^ 1, lines.k - 1))
        return min(total, <int>BLOCK_PRIORITY)

    cdef bint is_quiet(self, Position position) noexcept nogil:
        if forced_cell(lines_of(position), position.side) != NO_MOVE:
            return False
        return self.first_of_series(position) == NO_MOVE

    cdef int heavy_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        """Each side meets every threat, and otherwise takes the best of a few random moves."""
        cdef Move moves[MAX_MOVES]
        cdef int count, move, other, result
        playout.length = 0
        while not is_finished(position):
            count = self.urgent_or(position, moves, 0) or self.generate_promising(position, moves)
            move = moves[next_below(rng, count)]
            for _ in range(min(count, <int>PLAYOUT_TRIES) - 1):
                other = moves[next_below(rng, count)]
                if self.priority(position, other) > self.priority(position, move):
                    move = other
            push(position, move)
            playout.moves[playout.length] = move
            playout.length += 1
        result = position.result()
        for _ in range(playout.length):
            pop(position)
        return result

    cdef void features(self, Position position, Features* features) noexcept nogil:
        """Gives one feature: the board as a number in base three, lowest over the symmetries."""
        cdef int symmetry, cell, number, rows = position.rows, cols = position.cols
        features.stage, features.count, features.amounts[0] = 0, rows * cols <= TABLE_CELLS, 1
        for symmetry in range(features.count * symmetry_count(rows, cols)):
            number = 0
            for cell in range(rows * cols):
                number = 3 * number + position.content(transform(cell, rows, cols, symmetry))
            features.indices[0] = min(number, features.indices[0]) if symmetry else number

    cdef int remaining(self, Position position) noexcept nogil:
        return position.pass_move - position.ply

    cdef Bounds bounds(self, Position position, int goal, int64_t* nodes) noexcept nogil:
        if is_finished(position):
            return Knowledge.bounds(self, position, goal, nodes)
        return Bounds(
            can_be_held(lines_of(position), position.side ^ 1, False) - 1,
            1 - can_be_held(lines_of(position), position.side, True),
        )


cdef inline int shape_priority(const Lines* lines, int side, int move) noexcept nogil:
    """Adds up both sides' gains in each direction, and rewards those that cross."""
    cdef int i, line, state, turn, step = 0
    cdef int[2] along = [0, 0], earlier = [0, 0], crossings = [0, 0]
    for i in range(lines.count_through[move]):
        line = lines.through[move][i]
        for turn in range(2):
            if lines.steps[line] != step:
                earlier[turn], along[turn] = earlier[turn] + along[turn], 0
            state = GAINS[turn][lines.states[line]]
            along[turn] += state
            crossings[turn] += state * earlier[turn]
        step = lines.steps[line]
    for turn in range(2):
        along[turn] += earlier[turn] + crossings[turn] // CROSSING_DIVISOR
    return min(along[side] + along[side ^ 1] * 3 // 4, <int>BLOCK_PRIORITY)


def winning_series(TicTacToe position not None, bint has_moved, int budget):
    """The shortest series of threats that wins for the side to move or, after its move, the other.

    It is empty if there is none, and None if that many moves were too few to tell.
    """
    cdef TicTacToe board = position.copy()
    cdef Move series[CELLS + 2]
    cdef int threats, length = 0, left = budget, side = board.side ^ has_moved
    cdef int most = (board.pass_move - board.ply) // 2
    if is_finished(board):
        return ()
    with nogil:  # The deepest search comes first, since most often there is no series at all.
        length = _series(&board.lines, side, has_moved, most, &left, series)
    if length == 0:
        return () if left >= 0 else None
    found = tuple([series[i] for i in range(length)])
    for threats in range((length - 1) // 2):
        left = budget
        if length := _series(&board.lines, side, has_moved, threats, &left, series):
            return tuple([series[i] for i in range(length)])
    return found


def is_threat(TicTacToe position not None, int cell):
    """Whether that cell is where the side that is not to move threatens to win."""
    return winning_cell(&position.lines, position.side ^ 1) == cell


cdef int _series(
    Lines* lines, int side, bint has_moved, int threats, int* budget, Move* series
) noexcept nogil:
    if has_moved:
        return after_threat(lines, side, threats, budget, series)
    return series_of_threats(lines, side, threats, budget, series)


cdef void init_worths(int* worths, int k) noexcept:
    """Works out a line's worth, by the marks of the side that has it to itself."""
    cdef int marks
    for marks in range(1, k + 1):
        worths[marks] = worths[marks - 1] * (LINE_GROWTH if marks > k - COUNTED_MARKS else 1) + 1


@lru_cache
def _table_spec(rows, cols, k):
    family = f"Tic-tac-toe on {rows}x{cols}, {k} in a row"
    return FeatureSpec(family, 1, 3 ** (rows * cols), is_table=True)
