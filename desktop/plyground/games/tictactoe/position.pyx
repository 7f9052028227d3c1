"""The m,n,k game: whoever first has `k` marks in a row wins."""

cimport cython
from libc.stdint cimport uint32_t, uint64_t

from plyground.games.bits cimport lowest_bit, zobrist
from plyground.games.position cimport (
    EMPTY,
    FIRST,
    MAX_EVALUATION,
    MAX_MOVES,
    NO_MOVE,
    Bounds,
    Features,
    Move,
    Playout,
    Position,
    pop,
    push,
    sign_of,
)
from plyground.games.rng cimport Rng, next_below
from plyground.games.tictactoe.lines cimport SIZE_LIMIT, Lines, add_line, erase, held, mark
from plyground.games.tictactoe.threats cimport can_be_held, forced_cell, list_urgent

from plyground.errors import Illegal
from plyground.games.features import FeatureSpec

cdef enum:
    NEAR = 2  # a move further than this from every mark neither makes nor meets a threat
    SMALL_BOARD = 36  # cells up to which every move is promising
    TABLE_CELLS = 12  # the most for which every position can have a learned value
    AMAF_WORTH = 100  # a good cell stays good, but a threat cannot wait
    PLAYOUT_TRIES = 3  # random moves, of which a playout takes the one with the highest priority

    # Move order: winning comes before blocking, and blocking before any amount of building.
    WIN_PRIORITY = 1000
    BLOCK_PRIORITY = 999
    BLOCKING = 2  # times the worth of a line that a move spoils; building counts what it adds

    # The evaluation. A line is worth LINE_GROWTH times more for each mark, over the last few.
    LINE_GROWTH = 4
    COUNTED_MARKS = 4
    TO_MOVE = 5  # against WAITING: the side to move gets to use its lines first
    WAITING = 4
    CLEAR_LEAD = 600

MAX_SIZE = SIZE_LIMIT
PROOF_GROWTH = 1.8
EXPLORATION = 0.1
cdef tuple DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))


@cython.final
cdef class TicTacToe(Position):
    cdef Lines lines
    cdef int worths[SIZE_LIMIT + 1]  # of a line, by the marks of the side that has it to itself
    cdef int priorities[2][256]  # of a move in a line, by the side to move and the line's state
    cdef uint32_t taken[SIZE_LIMIT + 2 * NEAR]  # a bit for each mark, by row, between spare rows
    cdef uint64_t board_key

    def __cinit__(self, spec, int rows, int cols, int k):
        cdef int down, across, start, marks, side
        if not (1 <= rows <= SIZE_LIMIT and 1 <= cols <= SIZE_LIMIT and 2 <= k <= SIZE_LIMIT):
            raise ValueError("the board or the line is too large or too small")
        self.set_up((spec, rows, cols, k), rows, cols)
        self.lines.k = k
        self.amaf_worth = AMAF_WORTH
        self.exploration = EXPLORATION
        self.proof_growth = PROOF_GROWTH
        for down, across in DIRECTIONS:
            for start in range(rows * cols):
                if self.holds(start // cols + down * (k - 1), start % cols + across * (k - 1)):
                    add_line(&self.lines, start, down * cols + across)
        most_lines = max([self.lines.count_through[i] for i in range(rows * cols)])
        self.evaluation_scale = 2 * most_lines + 1
        self.judgement_scale = CLEAR_LEAD
        for marks in range(1, k + 1):
            self.worths[marks] = self.worths[marks - 1] * (
                LINE_GROWTH if marks > k - COUNTED_MARKS else 1
            ) + 1
        for side in range(2):
            for marks in range(k - 1):
                worth = self.worths[marks]
                self.priorities[side][held(side ^ 1, marks)] = BLOCKING * worth
                self.priorities[side][held(side, marks)] = self.worths[marks + 1] - worth

    cdef bint holds(self, int row, int col) noexcept:
        return 0 <= row < self.rows and 0 <= col < self.cols

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef int cell, count = 0
        if self.is_won():
            return 0
        for cell in range(self.pass_move):
            moves[count] = cell
            count += self.lines.board[cell] == EMPTY
        return count

    cdef inline void toggle(self, int move) noexcept nogil:
        self.taken[NEAR + move // self.cols] ^= 1 << move % self.cols
        self.board_key ^= zobrist(move, FIRST + self.side)

    cdef void make(self, int move) noexcept nogil:
        mark(&self.lines, move, self.side)
        self.toggle(move)

    cdef void unmake(self, int move) noexcept nogil:
        erase(&self.lines, move, self.side)
        self.toggle(move)

    cdef inline bint is_won(self) noexcept nogil:
        return self.lines.tally[held(self.side ^ 1, self.lines.k)] > 0

    cdef bint is_over(self) noexcept nogil:
        return self.is_won() or self.ply == self.pass_move

    cdef int result(self) noexcept nogil:
        return -sign_of(self.side) if self.is_won() else 0

    cdef uint64_t hash(self) noexcept nogil:
        return self.board_key  # the number of marks says whose turn it is

    cdef int content(self, int cell) noexcept nogil:
        return self.lines.board[cell]

    cdef object objection(self, int move):
        if move == self.pass_move:
            return Illegal.NO_PASS
        return None if self.lines.board[move] == EMPTY else Illegal.OCCUPIED

    cdef int evaluate(self) noexcept nogil:
        """The lines open to the first side minus those open to the second."""
        cdef int marks, lead = 0
        if self.is_won():
            return self.result() * (self.lines.count + 1)
        for marks in range(1, self.lines.k):
            lead += self.lines.tally[held(0, marks)] - self.lines.tally[held(1, marks)]
        return lead

    cdef int judge(self) noexcept nogil:
        """The same, with a fuller line counting for much more."""
        cdef int marks, lead = 0
        for marks in range(1, self.lines.k):
            lead += self.worths[marks] * (
                TO_MOVE * self.lines.tally[held(self.side, marks)]
                - WAITING * self.lines.tally[held(self.side ^ 1, marks)]
            )
        return sign_of(self.side) * min(max(lead, -MAX_EVALUATION), <int>MAX_EVALUATION)

    cdef bint is_quiet(self) noexcept nogil:
        return forced_cell(&self.lines, self.side) == NO_MOVE

    cdef int priority(self, int move) noexcept nogil:
        """Prefers cells on many lines that one side has to itself, the fuller the better."""
        cdef int i, state, total = 0
        for i in range(self.lines.count_through[move]):
            state = self.lines.states[self.lines.through[move][i]]
            if state == held(self.side, self.lines.k - 1):
                return WIN_PRIORITY
            total += self.priorities[self.side][state]
            total += BLOCK_PRIORITY * (state == held(self.side ^ 1, self.lines.k - 1))
        return min(total, <int>BLOCK_PRIORITY)

    cdef int generate_promising(self, Move* moves) noexcept nogil:
        """On a large board, the cells in line with a mark and near it."""
        cdef int row, step, count = 0
        cdef uint32_t near, sources
        if self.pass_move <= SMALL_BOARD or self.ply == 0 or self.is_over():
            return self.generate(moves)
        for row in range(NEAR, NEAR + self.rows):
            near = 0
            for step in range(1, NEAR + 1):
                sources = self.taken[row - step] | self.taken[row + step]
                near |= sources | (sources | self.taken[row]) << step
                near |= (sources | self.taken[row]) >> step
            near &= ~self.taken[row] & (1 << self.cols) - 1
            while near:
                moves[count] = (row - NEAR) * self.cols + lowest_bit(near)
                near &= near - 1
                count += 1
        return count

    cdef int keep_needed(self, Move* moves, int count) noexcept nogil:
        return list_urgent(&self.lines, self.side, moves) or count

    cdef int play_out_informed(self, Rng rng, Playout* playout) noexcept nogil:
        """Meets every threat."""
        cdef Move moves[MAX_MOVES]
        cdef int count, move, other, result
        playout.length = 0
        while not self.is_over():
            count = list_urgent(&self.lines, self.side, moves) or self.generate_promising(moves)
            move = moves[next_below(rng, count)]
            for _ in range(min(count, <int>PLAYOUT_TRIES) - 1):
                other = moves[next_below(rng, count)]
                move = other if self.priority(other) > self.priority(move) else move
            push(self, move)
            playout.moves[playout.length] = move
            playout.length += 1
        result = self.result()
        for _ in range(playout.length):
            pop(self)
        return result

    cdef void describe(self, Features* features) noexcept nogil:
        """The board as a number in base three, turned whichever way makes that the lowest."""
        cdef int mirror, cell, row, col, number
        features.stage, features.count, features.amounts[0] = 0, self.pass_move <= TABLE_CELLS, 1
        for mirror in range(features.count * (8 if self.rows == self.cols else 4)):
            number = 0
            for cell in range(self.pass_move):
                row, col = cell // self.cols, cell % self.cols
                row = self.rows - 1 - row if mirror & 1 else row
                col = self.cols - 1 - col if mirror & 2 else col
                if mirror & 4:
                    row, col = col, row
                number = 3 * number + self.lines.board[row * self.cols + col]
            features.indices[0] = min(number, features.indices[0]) if mirror else number

    def feature_spec(self):
        if self.pass_move > TABLE_CELLS:
            return None
        family = f"Tic-tac-toe on {self.rows}x{self.cols}, {self.lines.k} in a row"
        return FeatureSpec(family, 1, int(3 ** self.pass_move), is_table=True)

    cdef int remaining(self) noexcept nogil:
        return self.pass_move - self.ply

    cdef Bounds bounds(self, int goal) noexcept nogil:
        if self.is_over():
            return Position.bounds(self, goal)
        return Bounds(
            can_be_held(&self.lines, self.side ^ 1, False) - 1,
            1 - can_be_held(&self.lines, self.side, True),
        )

    def winning_cells(self):
        if not self.is_won():
            return []
        last = self.history[self.ply - 1]
        runs = [
            self.run_from(last, -down, -across)[::-1] + [last] + self.run_from(last, down, across)
            for down, across in DIRECTIONS
        ]
        return max(runs, key=len)

    cdef list run_from(self, int cell, int down, int across):
        """The cells beyond `cell` in one direction, for as long as they hold the same mark."""
        cdef int row = cell // self.cols + down, col = cell % self.cols + across
        run = []
        while self.holds(row, col) and self.content(row * self.cols + col) == self.content(cell):
            run.append(row * self.cols + col)
            row += down
            col += across
        return run
