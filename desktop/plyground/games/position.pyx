"""The base class of every game's rules. position.pxd lists the methods that a game fills in."""

from libc.stdlib cimport free, realloc

from plyground.games.bits cimport zobrist

import operator

from plyground.errors import Illegal, IllegalMoveError, NotationError, PlygroundError
from plyground.games.values import Outcome, Side

MAX_GAME_LENGTH = 100_000  # plies; only Go can get there


cdef tuple SIDES = (Side.FIRST, Side.SECOND)
WINNERS = {1: Side.FIRST, 0: None, -1: Side.SECOND}
cdef str SYMBOLS = ".XO#"  # indexed by `Cell`


cdef class Position:
    """A game in progress. A move is `row * cols + column` from the top left, or `pass_move`."""

    # Games build themselves in `__cinit__`, which runs exactly once and cannot be skipped.
    def __init__(self, *arguments):
        if self.arguments is None:
            raise TypeError("a Position is made by plyground.new_game")

    def __dealloc__(self):
        free(self.history)

    cdef void set_up(self, tuple arguments, int rows, int cols):
        """A game calls this first. `arguments` start with the spec."""
        self.parsed_spec = arguments[0]
        self.arguments = arguments
        self.rows = rows
        self.cols = cols
        self.pass_move = rows * cols
        self.reserve(0)

    cdef void reserve(self, int plies):
        """Makes room for a game of `plies`, so that a search never has to allocate."""
        cdef int needed = plies + MAX_PLY + MAX_PLAYOUT
        cdef int capacity = needed + needed // 2
        if needed <= self.capacity:
            return
        cdef Move* history = <Move*>realloc(self.history, capacity * sizeof(Move))
        if history == NULL:
            raise MemoryError
        self.history = history
        self.grow(capacity)
        self.capacity = capacity

    # The default rules are those of a game with no board, which is over before it starts.
    # `is_over`, `hash` and `illegal_reason` follow from the others, slowly.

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

    cdef object illegal_reason(self, int move):
        if move in self.legal_moves():
            return None
        if move == self.pass_move:
            return Illegal.NO_PASS
        return Illegal.NOT_ALLOWED if self.content(move) == EMPTY else Illegal.OCCUPIED

    cdef object margin(self):
        return None

    cdef void grow(self, int capacity):
        pass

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

    def moves_of(self, side):
        if type(side) is not Side:
            side = Side(side)
        if side is SIDES[self.side]:
            return self.legal_moves()
        return [] if self.is_over() else self.waiting_moves()

    def waiting_moves(self):
        cdef Position twin = Position.copy(self)
        twin.side ^= 1
        return twin.legal_moves()

    def pieces(self, side):
        cdef int cell, wanted = FIRST + SIDES.index(Side(side))
        return [cell for cell in range(self.pass_move) if self.content(cell) == wanted]

    def array(self):
        import numpy

        return numpy.frombuffer(self.cells(), numpy.int8).reshape(self.rows, self.cols).copy()

    def raise_error(self):
        pass

    def why_illegal(self, move):
        move = operator.index(move)
        if self.is_over():
            return Illegal.GAME_OVER
        if not 0 <= move <= self.pass_move:
            return Illegal.OFF_BOARD
        return self.illegal_reason(move)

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
        cdef Position twin = Position.initial(self)
        twin.reserve(self.ply)
        for ply in range(self.ply):
            push(twin, self.history[ply])
        return twin

    def outcome(self):
        return self.raw_outcome()

    def raw_outcome(self):
        return Outcome(WINNERS[self.result()], self.margin()) if self.is_over() else None

    def counts(self):
        return None

    def winning_cells(self):
        return []

    def evaluation(self):
        if self.textbook_evaluator is None:
            self.textbook_evaluator = self.game.evaluator(self)
        return self.textbook_evaluator.evaluate(self)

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

    def _repr_svg_(self):
        from plyground.games.drawing import svg_of

        return svg_of(self)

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
