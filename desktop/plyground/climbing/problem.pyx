"""The three problems, and their base class, which checks the calls from Python."""

cimport cython
from libc.stdlib cimport abs, calloc, free
from libc.string cimport memset

import operator
import random

MAX_QUEENS = 4_000_000
cdef enum:
    SIDE = 3
    TILES = SIDE * SIDE


@cython.final
cdef class Rng:
    def __cinit__(self, seed=None):
        self.state = random.Random(seed).getrandbits(64)

    def below(self, int count):
        return below(self, max(count, 1))

    def fraction(self):
        return fraction(self)


cdef class Problem:
    def __dealloc__(self):
        free(self.values)

    cdef int allocate(self, int size, int limit, int64_t moves) except -1:
        self.values = <int*>calloc(size, sizeof(int))
        if self.values == NULL:
            raise MemoryError
        self.size, self.limit, self.moves = size, limit, moves
        return 0

    cdef int64_t h_after(self, int64_t move) noexcept nogil:
        return NO_MOVE

    cdef void make_move(self, int64_t move) noexcept nogil:
        pass

    cdef void fill_randomly(self, Rng rng) noexcept nogil:
        cdef int i
        for i in range(self.size):
            self.values[i] = below(rng, self.limit)

    cdef void recompute(self) noexcept nogil:
        pass

    @property
    def state(self):
        return tuple([self.values[i] for i in range(self.size)])

    def set_state(self, state):
        state = list(map(operator.index, state))
        if len(state) != self.size or not all([0 <= each < self.limit for each in state]):
            raise ValueError("that is no state of this problem")
        for i, value in enumerate(state):
            self.values[i] = value
        self.recompute()

    def randomize(self, Rng rng not None):
        self.fill_randomly(rng)
        self.recompute()

    def neighbour_h(self, int64_t move):
        h = self.h_after(move) if 0 <= move < self.moves else NO_MOVE
        return None if h == NO_MOVE else h

    def play(self, int64_t move):
        if self.neighbour_h(move) is None:
            raise ValueError("that move is not open")
        self.make_move(move)


@cython.final
cdef class Queens(Problem):
    def __cinit__(self, int n):
        if not 1 <= n <= MAX_QUEENS:
            raise ValueError("there is no such board")
        self.lines = <int*>calloc(5 * n, sizeof(int))
        if self.lines == NULL:
            raise MemoryError
        self.allocate(n, n, <int64_t>n * n)
        self.initial_temperature, self.final_temperature, self.tries = 0.8, 0.1, 80 * self.moves
        self.recompute()

    def __dealloc__(self):
        free(self.lines)

    cdef int attackers(self, int col, int row) noexcept nogil:
        """The queens on the three lines through a square. One that stands on it counts thrice."""
        cdef int n = self.size
        return self.lines[row] + self.lines[n + row + col] + self.lines[4 * n + row - col]

    cdef void count(self, int col, int amount) noexcept nogil:
        """Adds a column's queen to the counts of its lines, or with -1 removes it."""
        cdef int n = self.size, row = self.values[col]
        self.h += amount * (self.attackers(col, row) - 3 * (amount < 0))
        self.lines[row] += amount
        self.lines[n + row + col] += amount
        self.lines[4 * n + row - col] += amount

    cdef void clear(self) noexcept nogil:
        memset(self.lines, 0, 5 * self.size * sizeof(int))
        self.h = 0

    cdef void recompute(self) noexcept nogil:
        cdef int col
        self.clear()
        for col in range(self.size):
            self.count(col, 1)

    cdef int64_t h_after(self, int64_t move) noexcept nogil:
        cdef int col = move // self.size, row = move % self.size
        if row == self.values[col]:
            return NO_MOVE
        return self.h + self.attackers(col, row) - self.attackers(col, self.values[col]) + 3

    cdef void make_move(self, int64_t move) noexcept nogil:
        cdef int col = move // self.size
        self.count(col, -1)
        self.values[col] = move % self.size
        self.count(col, 1)

    def conflicts(self, int col, int row):
        if not (0 <= col < self.size and 0 <= row < self.size):
            raise ValueError("that is off the board")
        return self.attackers(col, row) - 3 * (row == self.values[col])


@cython.final
cdef class Puzzle(Problem):
    cdef int gap
    cdef int costs[TILES][TILES]  # by tile and cell
    cdef int sources[TILES][4]  # by the gap's cell and move: that of the tile which slides, or -1

    def __cinit__(self, bint is_manhattan):
        cdef int tile, cell, row, col, distance
        self.allocate(TILES, TILES, 4)
        self.initial_temperature, self.final_temperature, self.tries = 1.0, 0.4, 20_000
        for cell in range(TILES):
            row, col = cell // SIDE, cell % SIDE
            self.values[cell] = (cell + 1) % TILES
            self.sources[cell][0] = cell - SIDE if row else -1
            self.sources[cell][1] = cell + SIDE if row < SIDE - 1 else -1
            self.sources[cell][2] = cell - 1 if col else -1
            self.sources[cell][3] = cell + 1 if col < SIDE - 1 else -1
            for tile in range(1, TILES):
                distance = abs(row - (tile - 1) // SIDE) + abs(col - (tile - 1) % SIDE)
                self.costs[tile][cell] = distance if is_manhattan else distance > 0
        self.recompute()

    cdef void recompute(self) noexcept nogil:
        cdef int cell
        self.h = 0
        for cell in range(TILES):
            self.h += self.costs[self.values[cell]][cell]
            if self.values[cell] == 0:
                self.gap = cell

    cdef void fill_randomly(self, Rng rng) noexcept nogil:
        """Picks uniformly among the solvable states."""
        cdef int i, j, inversions = 1
        while inversions % 2:
            for i in range(TILES):
                j = below(rng, i + 1)
                self.values[i] = self.values[j]
                self.values[j] = i
            inversions = 0
            for i in range(TILES):
                for j in range(i):
                    inversions += self.values[j] > self.values[i] > 0

    cdef int64_t h_after(self, int64_t move) noexcept nogil:
        cdef int cell = self.sources[self.gap][move]
        if cell < 0:
            return NO_MOVE
        cdef int* costs = self.costs[self.values[cell]]
        return self.h + costs[self.gap] - costs[cell]

    cdef void make_move(self, int64_t move) noexcept nogil:
        cdef int cell = max(self.sources[self.gap][move], 0)
        self.h = self.h_after(move)
        self.values[self.gap], self.values[cell] = self.values[cell], 0
        self.gap = cell


@cython.final
cdef class Landscape(Problem):
    cdef bytes gaps  # below the top, at each place
    cdef const unsigned char* depths

    def __cinit__(self, bytes heights not None):
        top = max(heights)
        self.gaps = bytes([top - height for height in heights])
        self.depths = self.gaps
        self.allocate(1, len(heights), 2)
        self.initial_temperature, self.final_temperature, self.tries = top / 2, top / 100, 1500
        self.recompute()

    cdef void recompute(self) noexcept nogil:
        self.h = self.depths[self.values[0]]

    cdef int64_t h_after(self, int64_t move) noexcept nogil:
        cdef int place = self.values[0] + 2 * move - 1
        return self.depths[place] if 0 <= place < self.limit else NO_MOVE

    cdef void make_move(self, int64_t move) noexcept nogil:
        self.values[0] = min(max(self.values[0] + 2 * move - 1, 0), self.limit - 1)
        self.recompute()
