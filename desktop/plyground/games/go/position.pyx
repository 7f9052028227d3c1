"""The rules of Go that need a history: undo, ko and repetition, passes and the end of the game."""

cimport cython
from libc.stdlib cimport free, realloc

from plyground.games.bits cimport scramble, zobrist
from plyground.games.go.board cimport (
    NO_POINT, SIZE_LIMIT, capture, clear, in_atari, is_illegal_suicide, is_suicide, neighbour,
    opponent, place, take_back, take_back_suicide
)
from plyground.games.go.tactics cimport is_in
from plyground.games.position cimport BLOCKED, EMPTY, FIRST, MAX_MOVES, Move, push, sign_of

from operator import index

from plyground.errors import Illegal
from plyground.games.go.counting import ScoreSheet
from plyground.games.go.goban import Goban
from plyground.games.go.rules import RULES, Superko

cdef enum:
    NO_PLY = -1
    KOMI_LIMIT = 1000  # keeps the evaluation in its range

MAX_SIZE = SIZE_LIMIT
cdef str COLUMNS = "ABCDEFGHJKLMNOPQRST"


@cython.final
cdef class Go(Position):
    def __cinit__(
        self, spec, int size, double komi, tuple black not None, tuple white not None,
        bint white_starts, int handicap=0, disputed=(),
    ):
        fits = 2 <= size <= SIZE_LIMIT and abs(komi) <= KOMI_LIMIT
        if not (fits and 0 <= handicap <= len(black)):
            raise ValueError("there is no such board, komi or handicap")
        # Plain values, which cannot answer differently when a copy is built from them.
        black, white = tuple(map(index, black)), tuple(map(index, white))
        self.disputed = frozenset(map(index, disputed))
        arguments = spec, size, komi, black, white, white_starts, handicap, self.disputed
        self.set_up(arguments, size, size)
        self.side = 1 if white_starts else 0
        self.rules = rules = RULES[spec.values["rules"]]
        self.komi, self.handicap = komi, handicap
        self.bonus = komi + rules.compensation.points(handicap)
        self.by_area, self.allows_suicide = rules.by_area, rules.allows_suicide
        self.has_superko = rules.superko is not Superko.NONE
        self.is_situational = rules.superko is Superko.SITUATIONAL
        self.has_pass_stones = rules.has_pass_stones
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
        cdef int colour = FIRST + self.side
        cdef uint64_t key = self.states[self.ply].stones_key
        if self.allows_suicide and is_suicide(&self.board, point, colour):
            return key ^ self.key_of_ataris(point, colour)
        return key ^ zobrist(point, colour) ^ self.key_of_ataris(point, opponent(colour))

    cdef inline uint64_t key_of_ataris(self, int point, int colour) noexcept nogil:
        """The key of that colour's stones whose last liberty is `point`."""
        cdef int i, head, stone
        cdef int16_t[4] heads
        cdef uint64_t key = 0
        for i in range(4):
            head = heads[i] = self.board.head[neighbour(point, i)]
            if self.board.colour[head] != colour or not in_atari(&self.board, head):
                continue
            if not is_in(head, heads, i):
                stone = head
                for _ in range(self.board.chains[head].stones):
                    key ^= zobrist(stone, colour)
                    stone = self.board.next[stone]
        return key

    cdef inline bint must_pass(self) noexcept nogil:
        """Whether two passes have stopped play, and only White's last pass is still owed."""
        return self.states[self.ply].passes == 2

    cdef inline bint allows(self, int point) noexcept nogil:
        cdef int colour = FIRST + self.side
        if self.board.colour[point] != EMPTY or point == self.board.ko:
            return False
        if is_illegal_suicide(&self.board, point, colour, self.allows_suicide):
            return False
        return not (self.has_superko and self.repeats(self.key_after(point), self.is_situational))

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef int cell, count = 0
        if self.is_over():
            return 0
        for cell in range(0 if self.must_pass() else self.pass_move):
            moves[count] = cell
            count += self.allows(self.board.point_of[cell])
        moves[count] = self.pass_move
        return count + 1

    def waiting_moves(self):
        cdef Go twin = Position.copy(self)
        twin.reserve(twin.ply + 1)
        push(twin, twin.pass_move)
        twin.states[twin.ply].passes = 0
        return twin.legal_moves()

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
            state.cycled = not self.has_superko and self.repeats(state.stones_key, True)
            state.captures[self.side] += place(
                &self.board, point, FIRST + self.side, self.next_captured()
            )
            if self.board.chains[self.board.head[point]].liberties == 0:
                state.captures[self.side ^ 1] += capture(
                    &self.board, self.board.head[point], self.next_captured()
                )
        if self.is_situational:  # Each board then counts with its side to move, after a pass too.
            state.past_key += scramble(state.stones_key + 1 + self.side)
        state.ko = self.board.ko
        self.index_board(self.ply + 1)

    cdef void unmake(self, int move) noexcept nogil:
        cdef State* before = &self.states[self.ply]
        cdef State* after = before + 1
        cdef int count = after.captures[self.side] - before.captures[self.side]
        cdef int point, lost = after.captures[self.side ^ 1] - before.captures[self.side ^ 1]
        self.buckets[after.stones_key % BUCKETS] = after.earlier
        if lost:
            point = self.board.point_of[move]
            take_back_suicide(&self.board, point, FIRST + self.side, self.next_captured(), lost)
        elif move != self.pass_move:
            take_back(&self.board, self.board.point_of[move], self.next_captured(), count)
        self.board.ko = before.ko

    cdef bint is_over(self) noexcept nogil:
        cdef const State* state = &self.states[self.ply]
        return state.cycled or state.passes >= 2 and not (self.has_pass_stones and self.side)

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
        if move == self.pass_move:
            return None
        if self.must_pass():
            return Illegal.GAME_OVER
        cdef int point = self.board.point_of[move], colour = FIRST + self.side
        if self.allows(point):
            return None
        if self.content(move) != EMPTY:
            return Illegal.OCCUPIED
        if point == self.board.ko:
            return Illegal.KO
        if is_illegal_suicide(&self.board, point, colour, self.allows_suicide):
            return Illegal.SUICIDE
        return Illegal.SUPERKO

    cdef str column_name(self, int col):
        return COLUMNS[col]

    cdef int row_number(self, int row) noexcept:
        return self.rows - row

    @property
    def ko(self):
        return None if self.board.ko == NO_POINT else self.board.cell_of[self.board.ko]

    def sheet(self):
        cdef const State* state = &self.states[self.ply]
        goban, captures = Goban(self.rows, self.cells()), (state.captures[0], state.captures[1])
        return ScoreSheet(goban, self.rules, self.komi, self.handicap, captures, self.disputed)

    def with_disputed(self, cells):
        cdef Go twin = Go(*self.arguments[:len(self.arguments) - 1], cells)
        twin.reserve(self.ply)
        for ply in range(self.ply):
            push(twin, self.history[ply])
        return twin

    def outcome(self):
        if self.states[self.ply].passes < 2 or not self.is_over():
            return self.raw_outcome()
        game, counted = (self.hash(), self.counts()), self.counted
        if counted is None or counted[0] != game:
            scorer = self.game.scorer
            counted = self.counted = game, scorer.count(self, scorer.propose(self)).outcome
        return counted[1]

    def counts(self):
        cdef int ply
        cdef int[2] prisoners = self.states[self.ply].captures
        for ply in range(self.ply if self.has_pass_stones else 0):
            prisoners[(self.side + self.ply - ply + 1) % 2] += self.history[ply] == self.pass_move
        return prisoners[0], prisoners[1]
