"""Isolation, on a grid with a blocked border two squares deep, so that no move tests for the edge.

A cell is numbered like a move; a square is an index into the bordered grid.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from plyground.games.bits cimport bit, lowest_bit, zobrist
from plyground.games.position cimport BLOCKED, EMPTY, FIRST, Move, Position, sign_of

from operator import index

from plyground.errors import Illegal

cdef enum:
    SIZE_LIMIT = 10
    CELLS = SIZE_LIMIT * SIZE_LIMIT
    BORDER = 2
    STRIDE = SIZE_LIMIT + 2 * BORDER
    SQUARES = STRIDE * STRIDE
    UNPLACED = 0  # a corner of the border, where no piece can stand

MAX_SIZE = SIZE_LIMIT
VARIANTS = ("queen", "crater", "knight")

# The first four queen steps are also the shape of a crater.
cdef int[8] QUEEN_STEPS = [
    -STRIDE, -1, 1, STRIDE, -STRIDE - 1, -STRIDE + 1, STRIDE - 1, STRIDE + 1
]
cdef int[8] KNIGHT_STEPS = [
    -2 * STRIDE - 1, -2 * STRIDE + 1, -STRIDE - 2, -STRIDE + 2,
    STRIDE - 2, STRIDE + 2, 2 * STRIDE - 1, 2 * STRIDE + 1,
]


cdef struct Record:  # what it takes to undo a move
    uint64_t key
    int origin
    int crater  # one bit for each step in which a square was blocked


@cython.final
cdef class Isolation(Position):
    cdef bint slides, craters
    cdef const int* steps
    cdef uint8_t square_of[CELLS]
    cdef uint8_t cell_of[SQUARES]
    cdef uint8_t grid[SQUARES]
    cdef int pieces[2]
    cdef uint64_t board_key
    cdef Record records[CELLS]

    def __cinit__(self, str spec not None, int rows, int cols, variant, tuple blocked not None):
        cdef int cell, square
        if not (1 <= rows <= SIZE_LIMIT and 1 <= cols <= SIZE_LIMIT and variant in VARIANTS):
            raise ValueError("there is no such board or variant")
        # Plain values, which cannot answer differently when a copy is built from them.
        variant, blocked = VARIANTS[VARIANTS.index(variant)], tuple(map(index, blocked))
        self.set_up((spec, rows, cols, variant, blocked), rows, cols)
        self.slides = variant != "knight"
        self.craters = variant == "crater"
        self.steps = &QUEEN_STEPS[0] if self.slides else &KNIGHT_STEPS[0]
        self.evaluation_scale = rows + cols if self.slides else 5
        memset(self.grid, BLOCKED, sizeof(self.grid))
        for cell in range(rows * cols):
            square = (cell // cols + BORDER) * STRIDE + cell % cols + BORDER
            self.square_of[cell] = square
            self.cell_of[square] = cell
            if cell not in blocked:
                self.grid[square] = EMPTY

    cdef inline int reach(self, int origin, uint64_t* cells) noexcept nogil:
        """Counts the moves of a piece on `origin`, and adds them to the two-word set `cells`."""
        cdef int i, square, count = 0
        for i in range(8):
            square = origin + self.steps[i]
            while self.grid[square] == EMPTY:
                count += 1
                if cells != NULL:
                    cells[self.cell_of[square] >> 6] |= bit(self.cell_of[square] & 63)
                if not self.slides:
                    break
                square += self.steps[i]
        return count

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef uint64_t[2] cells = [0, 0]
        cdef int cell, word, count = 0
        if self.pieces[self.side] == UNPLACED:
            for cell in range(self.pass_move):
                moves[count] = cell
                count += self.content(cell) == EMPTY
            return count
        self.reach(self.pieces[self.side], cells)
        for word in range(2):
            while cells[word]:
                moves[count] = 64 * word + lowest_bit(cells[word])
                cells[word] &= cells[word] - 1
                count += 1
        return count

    cdef inline void put(self, int square, int content) noexcept nogil:
        if self.grid[square] != EMPTY:
            self.board_key ^= zobrist(square, self.grid[square])
        self.grid[square] = content
        self.board_key ^= zobrist(square, content)

    cdef void make(self, int move) noexcept nogil:
        cdef int i, origin = self.pieces[self.side], target = self.square_of[move]
        cdef Record* record = &self.records[self.ply]
        record[0] = Record(self.board_key, origin, 0)
        self.pieces[self.side] = target
        self.put(target, FIRST + self.side)
        self.board_key ^= zobrist(UNPLACED, EMPTY)  # stands for the change of turn
        if origin == UNPLACED:
            return
        self.put(origin, BLOCKED)
        if self.craters and distance(origin, target) > 1:
            for i in range(4):
                if self.grid[target + QUEEN_STEPS[i]] == EMPTY:
                    self.put(target + QUEEN_STEPS[i], BLOCKED)
                    record.crater |= 1 << i

    cdef void unmake(self, int move) noexcept nogil:
        cdef int i, target = self.square_of[move]
        cdef Record* record = &self.records[self.ply]
        for i in range(4):
            if record.crater & (1 << i):
                self.grid[target + QUEEN_STEPS[i]] = EMPTY
        self.grid[target] = EMPTY
        if record.origin != UNPLACED:
            self.grid[record.origin] = FIRST + self.side
        self.pieces[self.side] = record.origin
        self.board_key = record.key

    cdef bint is_over(self) noexcept nogil:
        cdef Move moves[CELLS]
        cdef int i, origin = self.pieces[self.side]
        if origin == UNPLACED:
            return self.generate(moves) == 0
        for i in range(8):
            if self.grid[origin + self.steps[i]] == EMPTY:
                return False
        return True

    cdef int result(self) noexcept nogil:
        return -sign_of(self.side)

    cdef uint64_t hash(self) noexcept nogil:
        return self.board_key

    cdef int content(self, int cell) noexcept nogil:
        return self.grid[self.square_of[cell]]

    cdef object objection(self, int move):
        cdef uint64_t[2] cells = [0, 0]
        cdef int down, across, origin = self.pieces[self.side]
        if move == self.pass_move:
            return Illegal.NO_PASS
        if self.content(move) != EMPTY:
            return Illegal.BLOCKED if self.content(move) == BLOCKED else Illegal.OCCUPIED
        if origin == UNPLACED:
            return None
        self.reach(origin, cells)
        if cells[move >> 6] & bit(move & 63):
            return None
        if not self.slides:
            return Illegal.NOT_A_JUMP
        down = abs(self.square_of[move] // STRIDE - origin // STRIDE)
        across = abs(self.square_of[move] % STRIDE - origin % STRIDE)
        in_line = down == 0 or across == 0 or down == across
        return Illegal.PATH_BLOCKED if in_line else Illegal.NOT_IN_LINE

    cdef int mobility(self, int side) noexcept nogil:
        """A piece that is not placed yet counts as having a fair number of moves."""
        if self.pieces[side] == UNPLACED:
            return self.evaluation_scale
        return self.reach(self.pieces[side], NULL)

    cdef int evaluate(self) noexcept nogil:
        """The first side's moves minus the second's."""
        return self.mobility(0) - self.mobility(1)

    cdef int priority(self, int move) noexcept nogil:
        """Prefers cells with many ways out."""
        cdef int i, exits = 0
        for i in range(8):
            exits += self.grid[self.square_of[move] + self.steps[i]] == EMPTY
        return exits


cdef inline int distance(int a, int b) noexcept nogil:
    """How many king's steps apart two squares are."""
    return max(abs(a // STRIDE - b // STRIDE), abs(a % STRIDE - b % STRIDE))
