"""The rules of Go that need a history: undo, ko and repetition, passes and the end of the game."""

cimport cython
from libc.stdlib cimport free, realloc

from plyground.games.bits cimport scramble, zobrist
from plyground.games.go.board cimport (
    NO_POINT, SIZE_LIMIT, clear, in_atari, is_suicide, neighbour, opponent, place, take_back
)
from plyground.games.go.tactics cimport is_in
from plyground.games.position cimport BLOCKED, EMPTY, FIRST, MAX_MOVES, Move, sign_of

from operator import index

from plyground.errors import Illegal
from plyground.games.go.counting import ScoreSheet
from plyground.games.go.counting import count as count_sheet
from plyground.games.go.dead_stones import dead_stones
from plyground.games.go.goban import Goban

cdef enum:
    NO_PLY = -1
    KOMI_LIMIT = 1000  # keeps the evaluation in its range

MAX_SIZE = SIZE_LIMIT
cdef str COLUMNS = "ABCDEFGHJKLMNOPQRST"


@cython.final
cdef class Go(Position):
    def __cinit__(
        self, spec, int size, double komi, bint chinese,
        tuple black not None, tuple white not None, bint white_starts, int handicap=0,
    ):
        fits = 2 <= size <= SIZE_LIMIT and abs(komi) <= KOMI_LIMIT
        if not (fits and 0 <= handicap <= len(black)):
            raise ValueError("there is no such board, komi or handicap")
        # Plain values, which cannot answer differently when a copy is built from them.
        black, white = tuple(map(index, black)), tuple(map(index, white))
        self.set_up((spec, size, komi, chinese, black, white, white_starts, handicap), size, size)
        self.side = 1 if white_starts else 0
        self.komi = komi
        self.handicap = handicap
        self.bonus = komi + (handicap if chinese else 0)
        self.chinese = chinese
        clear(&self.board, size)
        self.states[0] = State(0, 0, NO_PLY, [0, 0], len(black) - len(white), NO_POINT, 0, False)
        for colour, cells in enumerate((black, white), start=FIRST):
            for cell in cells:
                self.set_up_stone(cell, colour)
        for bucket in range(BUCKETS):
            self.buckets[bucket] = NO_PLY
        self.index_board(0)

    def __dealloc__(self):
        free(self.states)
        free(self.captured)

    cdef void set_up_stone(self, int cell, int colour):
        if not 0 <= cell < self.pass_move or self.content(cell) != EMPTY:
            raise ValueError("a set-up stone is off the board or on another")
        cdef Board* board = &self.board
        cdef int point = board.point_of[cell]
        if is_suicide(board, point, colour) or place(board, point, colour, self.captured):
            raise ValueError("the set-up leaves a stone without liberties")
        self.states[0].stones_key ^= zobrist(point, colour)

    cdef void grow(self, int capacity):
        cdef void* memory = realloc(self.states, (capacity + 1) * sizeof(State))
        if memory == NULL:
            raise MemoryError
        self.states = <State*>memory
        # Every captured stone was once played or set up.
        memory = realloc(self.captured, (capacity + MAX_MOVES) * sizeof(int16_t))
        if memory == NULL:
            raise MemoryError
        self.captured = <int16_t*>memory

    cdef inline void index_board(self, int ply) noexcept nogil:
        cdef int* bucket = &self.buckets[self.states[ply].stones_key % BUCKETS]
        self.states[ply].earlier = bucket[0]
        bucket[0] = ply

    cdef inline bint repeats(self, uint64_t stones_key, bint same_turn) noexcept nogil:
        """Whether the next ply would show an earlier board (and turn, if `same_turn`)."""
        cdef int ply = self.buckets[stones_key % BUCKETS]
        while ply != NO_PLY:
            if self.states[ply].stones_key == stones_key:
                if not same_turn or (self.ply + 1 - ply) % 2 == 0:
                    return True
            ply = self.states[ply].earlier
        return False

    cdef uint64_t key_after(self, int point) noexcept nogil:
        """The `stones_key` that a stone on `point` would lead to."""
        cdef int i, head, stone, colour = FIRST + self.side
        cdef int16_t[4] heads
        cdef uint64_t key = self.states[self.ply].stones_key ^ zobrist(point, colour)
        for i in range(4):
            head = heads[i] = self.board.head[neighbour(point, i)]
            if self.board.colour[head] != opponent(colour) or not in_atari(&self.board, head):
                continue
            if not is_in(head, heads, i):
                stone = head
                for _ in range(self.board.chains[head].stones):
                    key ^= zobrist(stone, opponent(colour))
                    stone = self.board.next[stone]
        return key

    cdef inline bint allows(self, int point) noexcept nogil:
        return (
            self.board.colour[point] == EMPTY
            and point != self.board.ko
            and not is_suicide(&self.board, point, FIRST + self.side)
            and not (self.chinese and self.repeats(self.key_after(point), False))
        )

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef int cell, count = 0
        if self.is_over():
            return 0
        for cell in range(self.pass_move):
            moves[count] = cell
            count += self.allows(self.board.point_of[cell])
        moves[count] = self.pass_move
        return count + 1

    cdef inline int16_t* next_captured(self) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        return self.captured + state.captures[0] + state.captures[1]

    cdef void make(self, int move) noexcept nogil:
        cdef State* state = &self.states[self.ply + 1]
        cdef int point
        state[0] = self.states[self.ply]
        if move == self.pass_move:
            state.passes += 1
            self.board.ko = NO_POINT
        else:
            point = self.board.point_of[move]
            state.passes = 0
            state.surplus += sign_of(self.side)
            state.stones_key = self.key_after(point)
            state.past_key += scramble(state.stones_key)
            state.cycled = not self.chinese and self.repeats(state.stones_key, True)
            state.captures[self.side] += place(
                &self.board, point, FIRST + self.side, self.next_captured()
            )
        state.ko = self.board.ko
        self.index_board(self.ply + 1)

    cdef void unmake(self, int move) noexcept nogil:
        cdef State* before = &self.states[self.ply]
        cdef State* after = before + 1
        cdef int count = after.captures[self.side] - before.captures[self.side]
        self.buckets[after.stones_key % BUCKETS] = after.earlier
        if move != self.pass_move:
            take_back(&self.board, self.board.point_of[move], self.next_captured(), count)
        self.board.ko = before.ko

    cdef bint is_over(self) noexcept nogil:
        return self.states[self.ply].passes == 2 or self.states[self.ply].cycled

    cdef int result(self) noexcept nogil:
        return 0 if self.states[self.ply].cycled else winner_on(self, &self.board)

    cdef object margin(self):
        return None if self.states[self.ply].cycled else area_lead(&self.board) - self.bonus

    cdef uint64_t hash(self) noexcept nogil:
        # No stone is BLOCKED or EMPTY, so those keys are free to stand for the rest of the state.
        cdef State* state = &self.states[self.ply]
        return (
            state.stones_key
            ^ zobrist(state.ko, BLOCKED)
            ^ zobrist(2 * state.passes + self.side, EMPTY)
        )

    cdef int content(self, int cell) noexcept nogil:
        return self.board.colour[self.board.point_of[cell]]

    cdef object illegal_reason(self, int move):
        if move == self.pass_move or self.allows(self.board.point_of[move]):
            return None
        if self.content(move) != EMPTY:
            return Illegal.OCCUPIED
        if self.board.point_of[move] == self.board.ko:
            return Illegal.KO
        if is_suicide(&self.board, self.board.point_of[move], FIRST + self.side):
            return Illegal.SUICIDE
        return Illegal.SUPERKO

    cdef str column_name(self, int col):
        return COLUMNS[col]

    cdef int row_number(self, int row) noexcept:
        return self.rows - row

    def sheet(self):
        goban = Goban(self.rows, self.cells())
        return ScoreSheet(goban, self.chinese, self.komi, self.handicap, self.counts())

    def outcome(self):
        if self.states[self.ply].passes < 2:
            return self.raw_outcome()
        game, counted = (self.hash(), self.counts()), self.counted
        if counted is None or counted[0] != game:
            sheet = self.sheet()
            counted = self.counted = game, count_sheet(sheet, dead_stones(sheet.goban)).outcome
        return counted[1]

    def counts(self):
        return self.states[self.ply].captures[0], self.states[self.ply].captures[1]
