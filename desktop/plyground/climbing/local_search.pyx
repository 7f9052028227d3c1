"""The compiled algorithms. Each draws the same random numbers as its plain form in steps.py."""

cimport cython
from libc.math cimport exp
from libc.stdint cimport int64_t
from libc.stdlib cimport abs, free, malloc
from libc.string cimport memset

from plyground.climbing.problem cimport NO_MOVE, Rng, Problem, Queens, below, fraction

from plyground.climbing import methods

cdef enum MethodId:  # in the order of `Method`
    STEEPEST, STOCHASTIC, FIRST_CHOICE, RESTART, ANNEALING, MIN_CONFLICTS


@cython.final
cdef class LocalSearch:
    cdef Problem problem
    cdef Queens queens
    cdef Rng rng
    cdef MethodId method_id
    cdef int sideways, max_climbs, max_repairs
    cdef double cooling_rate
    cdef int* list  # room for every move, or in min-conflicts for every row
    cdef char* suspects  # by column: whether its queen was attacked at the last look
    cdef int64_t steps
    cdef readonly int64_t climbs

    def __cinit__(self, Problem problem not None, method, Rng rng not None, int sideways=0):
        self.method_id = methods.methods_for(problem).index(methods.Method(method))
        is_too_large = self.method_id != MIN_CONFLICTS and problem.size > methods.MAX_SCANNED
        if not problem.moves or is_too_large:
            raise ValueError("this method cannot take that problem")
        self.problem, self.rng, self.sideways = problem, rng, max(sideways, 0)
        self.queens = problem if self.method_id == MIN_CONFLICTS else None
        self.max_climbs = methods.max_climbs(problem, self.sideways)
        self.max_repairs, self.cooling_rate = methods.MAX_REPAIRS, methods.cooling_rate(problem)
        self.list = <int*>malloc(sizeof(int) * (problem.size if self.queens else problem.moves))
        self.suspects = <char*>malloc(problem.size)
        if self.list == NULL or self.suspects == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.list)
        free(self.suspects)

    def climb(self):
        self.steps = 0
        with nogil:
            self.run()
        return self.steps

    def randomize(self):
        if self.method_id == MIN_CONFLICTS and self.problem.size >= methods.GREEDY_FROM:
            with nogil:
                self.place_greedily()
        else:
            self.problem.randomize(self.rng)

    cdef void run(self) noexcept nogil:
        self.climbs += 1
        if self.method_id == STOCHASTIC:
            self.stochastic()
        elif self.method_id == FIRST_CHOICE:
            self.first_choice()
        elif self.method_id == ANNEALING:
            self.annealing()
        elif self.method_id == MIN_CONFLICTS:
            self.min_conflicts()
        else:
            self.steepest()
        for _ in range(1, self.max_climbs if self.method_id == RESTART else 0):
            if self.problem.h == 0:
                break
            self.climbs += 1
            self.problem.fill_randomly(self.rng)
            self.problem.recompute()
            self.steepest()

    cdef void play(self, int64_t move) noexcept nogil:
        self.problem.make_move(move)
        self.steps += 1

    cdef void steepest(self) noexcept nogil:
        cdef int move, count, sideways_moves = 0
        cdef int64_t h, best
        while self.problem.h:
            best, count = self.problem.h, 0
            for move in range(self.problem.moves):
                h = self.problem.h_after(move)
                if NO_MOVE != h <= best:
                    count, best = count * (h == best) + 1, h
                    self.list[count - 1] = move
            sideways_moves = sideways_moves + 1 if best == self.problem.h else 0
            if count == 0 or sideways_moves > self.sideways:
                return
            self.play(self.list[below(self.rng, count)])

    cdef void stochastic(self) noexcept nogil:
        cdef int move, weights, draw
        cdef int64_t h
        while True:
            weights = 0
            for move in range(self.problem.moves):
                h = self.problem.h_after(move)
                weights += 0 if h == NO_MOVE else max(self.problem.h - h, 0)
                self.list[move] = weights
            if weights == 0:
                return
            move, draw = 0, below(self.rng, weights)
            while self.list[move] <= draw:
                move += 1
            self.play(move)

    cdef void first_choice(self) noexcept nogil:
        cdef int move, pick, untried = self.problem.moves
        for move in range(untried):
            self.list[move] = move
        while self.problem.h and untried:
            pick = below(self.rng, untried)
            untried -= 1
            move = self.list[pick]
            self.list[pick], self.list[untried] = self.list[untried], move
            if NO_MOVE != self.problem.h_after(move) < self.problem.h:
                self.play(move)
                untried = self.problem.moves

    cdef void annealing(self) noexcept nogil:
        cdef double temperature = self.problem.initial_temperature
        cdef int64_t move, h
        for _ in range(self.problem.tries):
            if self.problem.h == 0:
                return
            move = below(self.rng, self.problem.moves)
            h = self.problem.h_after(move)
            if h != NO_MOVE and (
                h <= self.problem.h or fraction(self.rng) < exp((self.problem.h - h) / temperature)
            ):
                self.play(move)
            temperature *= self.cooling_rate

    cdef void min_conflicts(self) noexcept nogil:
        cdef int row, count, conflicts, fewest, col = 0, n = self.queens.size
        memset(self.suspects, 1, n)
        for _ in range(self.max_repairs):
            count = self.list_attacked(col) if self.queens.h else 0
            if count == 0:
                return
            col, fewest, count = self.list[below(self.rng, count)], n, 0
            for row in range(n):
                conflicts = self.queens.attackers(col, row)
                if conflicts <= fewest and row != self.queens.values[col]:
                    count, fewest = count * (conflicts == fewest) + 1, conflicts
                    self.list[count - 1] = row
            self.play(<int64_t>col * n + self.list[below(self.rng, count)])

    cdef int list_attacked(self, int moved) noexcept nogil:
        """Lists the attacked queens, checking only suspects and those in line with `moved`.

        Each check jumps about in memory, which is what takes the time on a huge board.
        """
        cdef const int* rows = self.queens.values
        cdef int col, rise, count = 0
        for col in range(self.queens.size):
            rise = abs(rows[col] - rows[moved])
            if self.suspects[col] or rise == 0 or rise == abs(col - moved):
                self.suspects[col] = self.queens.attackers(col, rows[col]) > 3
                self.list[count] = col
                count += self.suspects[col]
        return count

    cdef void place_greedily(self) noexcept nogil:
        """Gives each queen an unused row, drawn at random until one is safe or none is left."""
        cdef int* rows = self.queens.values
        cdef int col, untried, pick = 0, n = self.queens.size
        self.queens.clear()
        for col in range(n):
            rows[col] = col
        for col in range(n):
            for untried in range(n - col, 0, -1):
                pick = col + below(self.rng, untried)
                if self.queens.attackers(col, rows[pick]) == 0:
                    break
                rows[pick], rows[col + untried - 1] = rows[col + untried - 1], rows[pick]
            rows[pick], rows[col] = rows[col], rows[pick]
            self.queens.count(col, 1)
