"""The position of a game whose rules are in Python. Each method takes the GIL to ask them."""

cimport cython

from plyground.games.evaluator cimport Evaluator
from plyground.games.knowledge cimport Knowledge
from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move, Position, sign_of

from plyground.errors import UserCodeError
from plyground.games.inputs import InputSpec
from plyground.games.knowledge import CELL_PLANES

cdef int UNIT = 100, CLEAR_LEAD = 10  # an evaluation counts to two decimal places


@cython.final
cdef class Custom(Position):
    cdef readonly object rules
    cdef list states  # the board, the moves and the result, by ply
    cdef int max_moves

    def __cinit__(self, spec, rules):
        cdef int rows = rules.shape.rows, cols = rules.shape.cols
        self.rules, self.max_moves = rules, rules.shape.max_moves
        if not (0 < rows < 20 and 0 < cols < 20 and 0 < self.max_moves < MAX_PLY):
            raise ValueError("there is no such board")
        self.set_up((spec, rules), rows, cols)
        self.states = [self.checked(rules.start)]

    cdef tuple checked(self, state):
        board, moves, result = bytes(state[0]), tuple(map(int, state[1])), int(state[2])
        is_sound = len(board) == self.pass_move and max(board) < 4 and abs(result) <= 1
        if not is_sound or len(moves) > MAX_MOVES or {*moves} - {*range(self.pass_move + 1)}:
            raise ValueError("there is no such state")
        return board, moves, result

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef int count = 0
        with gil:
            for move in self.states[self.ply][1]:
                moves[count] = move
                count += 1
        return count

    cdef void make(self, int move) noexcept nogil:
        with gil:
            board = self.states[self.ply][0]
            state = board, (), 0  # After an error, every game is over.
            try:
                if self.rules.error is None:
                    state = self.next_state(board, move)
            except BaseException as error:
                self.rules.error = error
            self.states[self.ply + 1:] = [state]

    cdef tuple next_state(self, board, int move):
        state = self.checked(self.rules.after(board, self.side, move))
        if state[1] and self.ply + 1 >= self.max_moves:
            raise UserCodeError(
                "{name} has not ended after {count} moves; if it can last longer, set max_moves",
                name=self.rules.shape.title,
                count=self.max_moves,
            )
        return state

    cdef bint is_over(self) noexcept nogil:
        with gil:
            return not self.states[self.ply][1]

    cdef int result(self) noexcept nogil:
        with gil:
            return self.states[self.ply][2]

    cdef int content(self, int cell) noexcept nogil:
        with gil:
            return self.states[self.ply][0][cell]

    def cells(self):
        return self.states[self.ply][0]

    def play(self, move):
        self.raise_error()
        Position.play(self, move)
        if self.rules.error is not None:
            self.undo()
            self.raise_error()

    def waiting_moves(self):
        return list(self.rules.moves_of(self.cells(), self.side ^ 1))

    def raise_error(self):
        if self.rules.error is not None:
            raise self.rules.error


@cython.final
cdef class CustomKnowledge(Knowledge):
    def __cinit__(self, Custom position not None):
        self.proof_growth = 8  # Rules in Python are too slow for the solver to start early.
        # Nothing says that a mirror image of its board is as good as the board.
        title, rows, cols = position.rules.shape.title, position.rows, position.cols
        self.own_input_spec = InputSpec(f"{title} on {rows}x{cols}", rows, cols, CELL_PLANES, 2, 1)

    cdef int remaining(self, Position position) noexcept nogil:
        return (<Custom>position).max_moves - position.ply


@cython.final
cdef class CustomEvaluator(Evaluator):
    def __cinit__(self, Custom position not None):
        self.needs_gil, self.unit, self.scale = True, UNIT, UNIT * CLEAR_LEAD

    cdef double lead(self, Position position) except? -1:
        return sign_of(position.side) * position.rules.evaluate(position.cells(), position.side)
