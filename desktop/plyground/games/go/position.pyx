"""The part of Go that needs a history: undo, ko and repetition, passes and the end of the game."""

cimport cython
from libc.math cimport fabs, floor
from libc.stdint cimport int16_t, uint64_t
from libc.stdlib cimport free, realloc

from plyground.games.bits cimport scramble, zobrist
from plyground.games.go.board cimport (
    NO_POINT,
    SIZE_LIMIT,
    Board,
    area_lead,
    clear,
    in_atari,
    is_suicide,
    neighbour,
    opponent,
    place,
    take_back,
)
from plyground.games.go.knowledge cimport (
    AMAF_WORTH,
    ENDING_PRIORITY,
    MERCY,
    PASS_PRIORITY,
    POINT,
    estimate_lead,
    is_eye,
    play_randomly,
    urgency,
)
from plyground.games.go.planes cimport FORBIDDEN, PLANES, RECENT, RECENT_MOVES, mark_board
from plyground.games.go.playouts cimport play_plausibly
from plyground.games.go.priors cimport rate_moves
from plyground.games.go.safety cimport count_safe
from plyground.games.go.tactics cimport holds
from plyground.games.position cimport (
    BLOCKED,
    EMPTY,
    ENDLESS,
    FIRST,
    MAX_MOVES,
    SECOND,
    Bounds,
    Move,
    Playout,
    Position,
    Observation,
    sign_of,
)
from plyground.games.rng cimport Rng

from operator import index

from plyground.errors import Illegal
from plyground.games.go.counting import ScoreSheet
from plyground.games.go.counting import count as count_sheet
from plyground.games.go.ending import advise
from plyground.games.go.goban import Goban
from plyground.games.go.life import dead_stones
from plyground.games.inputs import InputSpec

cdef enum:
    BUCKETS = 2048  # of the table of earlier boards; more speed up long games, and slow copying
    NO_PLY = -1
    KOMI_LIMIT = 1000  # keeps the evaluation in its range

MAX_SIZE = SIZE_LIMIT
INPUT_SPEC = InputSpec("Go on 9x9", size=9, planes=PLANES, terms=4)
cdef str COLUMNS = "ABCDEFGHJKLMNOPQRST"


cdef struct Record:  # the state after some number of plies
    uint64_t stones_key
    uint64_t past_key  # of the boards so far, in any order
    int earlier  # the last ply before this one whose board fell in the same bucket
    int captures[2]  # made so far by each side
    int surplus  # the stones that Black has put on the board, less White's
    int ko
    int passes  # in a row
    bint cycled


@cython.final
cdef class Go(Position):
    cdef Board board
    cdef double komi
    cdef int handicap
    cdef double bonus  # all that White adds to its area
    cdef bint chinese  # positional superko and area counting, or else simple ko and territory
    cdef tuple verdict  # the last game that was counted, and its outcome
    cdef Record* records  # by ply
    cdef int16_t* captured  # the point of every stone captured so far, in order
    cdef int buckets[BUCKETS]  # the last ply whose board fell in each

    def __cinit__(
        self,
        spec,
        int size,
        double komi,
        bint chinese,
        tuple black not None,
        tuple white not None,
        bint white_starts,
        int handicap=0,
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
        self.evaluation_scale = 2 * size * POINT
        self.amaf_worth = AMAF_WORTH
        self.exploration = 0  # AMAF and the priors vouch for untried moves
        self.top_score = chinese
        clear(&self.board, size)
        self.records[0] = Record(
            0, 0, NO_PLY, [0, 0], len(black) - len(white), NO_POINT, 0, False
        )
        for colour, cells in enumerate((black, white), start=FIRST):
            for cell in cells:
                self.set_up_stone(cell, colour)
        for bucket in range(BUCKETS):
            self.buckets[bucket] = NO_PLY
        self.remember(0)

    def __dealloc__(self):
        free(self.records)
        free(self.captured)

    cdef int set_up_stone(self, int cell, int colour) except -1:
        if not 0 <= cell < self.pass_move or self.content(cell) != EMPTY:
            raise ValueError("a set-up stone is off the board or on another")
        cdef int point = self.board.point_of[cell]
        if is_suicide(&self.board, point, colour) or place(
            &self.board, point, colour, self.captured
        ):
            raise ValueError("the set-up leaves a stone without liberties")
        self.records[0].stones_key ^= zobrist(point, colour)
        return 0

    cdef int grow(self, int capacity) except -1:
        cdef void* memory = realloc(self.records, (capacity + 1) * sizeof(Record))
        if memory == NULL:
            raise MemoryError
        self.records = <Record*>memory
        # Every captured stone was once played or set up.
        memory = realloc(self.captured, (capacity + MAX_MOVES) * sizeof(int16_t))
        if memory == NULL:
            raise MemoryError
        self.captured = <int16_t*>memory
        return 0

    cdef inline void remember(self, int ply) noexcept nogil:
        cdef int* bucket = &self.buckets[self.records[ply].stones_key % BUCKETS]
        self.records[ply].earlier = bucket[0]
        bucket[0] = ply

    cdef inline bint repeats(self, uint64_t stones_key, bint same_turn) noexcept nogil:
        """Whether the next ply would show an earlier board (and turn, if `same_turn`)."""
        cdef int ply = self.buckets[stones_key % BUCKETS]
        while ply != NO_PLY:
            if self.records[ply].stones_key == stones_key:
                if not same_turn or (self.ply + 1 - ply) % 2 == 0:
                    return True
            ply = self.records[ply].earlier
        return False

    cdef uint64_t key_after(self, int point) noexcept nogil:
        """The `stones_key` that a stone on `point` would lead to."""
        cdef int i, head, stone, colour = FIRST + self.side
        cdef int16_t[4] heads
        cdef uint64_t key = self.records[self.ply].stones_key ^ zobrist(point, colour)
        for i in range(4):
            head = heads[i] = self.board.head[neighbour(point, i)]
            if self.board.colour[head] != opponent(colour) or not in_atari(&self.board, head):
                continue
            if not holds(heads, i, head):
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
        cdef Record* record = &self.records[self.ply]
        return self.captured + record.captures[0] + record.captures[1]

    cdef void make(self, int move) noexcept nogil:
        cdef Record* record = &self.records[self.ply + 1]
        cdef int point
        record[0] = self.records[self.ply]
        if move == self.pass_move:
            record.passes += 1
            self.board.ko = NO_POINT
        else:
            point = self.board.point_of[move]
            record.passes = 0
            record.surplus += sign_of(self.side)
            record.stones_key = self.key_after(point)
            record.past_key += scramble(record.stones_key)
            record.cycled = not self.chinese and self.repeats(record.stones_key, True)
            record.captures[self.side] += place(
                &self.board, point, FIRST + self.side, self.next_captured()
            )
        record.ko = self.board.ko
        self.remember(self.ply + 1)

    cdef void unmake(self, int move) noexcept nogil:
        cdef Record* before = &self.records[self.ply]
        cdef Record* after = before + 1
        cdef int count = after.captures[self.side] - before.captures[self.side]
        self.buckets[after.stones_key % BUCKETS] = after.earlier
        if move != self.pass_move:
            take_back(&self.board, self.board.point_of[move], self.next_captured(), count)
        self.board.ko = before.ko

    cdef bint is_over(self) noexcept nogil:
        return self.records[self.ply].passes == 2 or self.records[self.ply].cycled

    cdef inline int winner_on(self, const Board* board) noexcept nogil:
        cdef int lead = area_lead(board)
        return (lead > self.bonus) - (lead < self.bonus)

    cdef int result(self) noexcept nogil:
        return 0 if self.records[self.ply].cycled else self.winner_on(&self.board)

    cdef object margin(self):
        return None if self.records[self.ply].cycled else area_lead(&self.board) - self.bonus

    cdef uint64_t hash(self) noexcept nogil:
        # No stone is BLOCKED or EMPTY, so those keys are free to stand for the rest of the state.
        cdef Record* record = &self.records[self.ply]
        return (
            record.stones_key
            ^ zobrist(record.ko, BLOCKED)
            ^ zobrist(2 * record.passes + self.side, EMPTY)
        )

    cdef int content(self, int cell) noexcept nogil:
        return self.board.colour[self.board.point_of[cell]]

    cdef object objection(self, int move):
        if move == self.pass_move or self.allows(self.board.point_of[move]):
            return None
        if self.content(move) != EMPTY:
            return Illegal.OCCUPIED
        if self.board.point_of[move] == self.board.ko:
            return Illegal.KO
        if is_suicide(&self.board, self.board.point_of[move], FIRST + self.side):
            return Illegal.SUICIDE
        return Illegal.SUPERKO

    cdef int evaluate(self) noexcept nogil:
        return estimate_lead(&self.board, FIRST + self.side) - <int>(self.bonus * POINT)

    cdef int priority(self, int move) noexcept nogil:
        if move == self.pass_move:
            return PASS_PRIORITY
        return urgency(&self.board, self.board.point_of[move], FIRST + self.side)

    cdef void assess(self, const Move* moves, int count, float* priors) noexcept nogil:
        cdef int last = self.point_played(1), before = self.point_played(2)
        rate_moves(&self.board, FIRST + self.side, last, before, moves, count, priors)

    cdef inline int point_played(self, int back) noexcept nogil:
        if back > self.ply or self.history[self.ply - back] == self.pass_move:
            return NO_POINT
        return self.board.point_of[self.history[self.ply - back]]

    cdef int generate_sensible(self, Move* moves) noexcept nogil:
        """Fills no eye, and passes only after a pass or with less than a row's worth of moves."""
        cdef int i, count = 0, legal = self.generate(moves)
        if legal == 0:
            return 0
        for i in range(legal - 1):
            moves[count] = moves[i]
            count += not is_eye(&self.board, self.board.point_of[moves[i]], FIRST + self.side)
        moves[count] = self.pass_move
        return count + (self.records[self.ply].passes > 0 or count < self.cols)

    cdef int play_out(self, Rng rng, Playout* playout) noexcept nogil:
        cdef Board board = self.board
        play_randomly(&board, FIRST + self.side, self.records[self.ply].passes, rng, playout)
        return self.winner_on(&board)

    cdef int play_out_informed(self, Rng rng, Playout* playout) noexcept nogil:
        cdef Board board = self.board
        cdef int passes = self.records[self.ply].passes, last = self.point_played(1)
        cdef int mercy = MERCY * self.pass_move // 100 + <int>fabs(self.par())
        play_plausibly(&board, FIRST + self.side, passes, last, mercy, rng, playout)
        cdef double lead = area_lead(&board) - self.par()
        return (lead > 0) - (lead < 0)

    cdef inline double par(self) noexcept nogil:
        """The lead on area, once the game is played out, at which the rules' own count is level.

        Territory is area less the stones played. The side to move may yet play one more of them.
        """
        if self.chinese:
            return self.bonus
        return self.komi + self.records[self.ply].surplus + 0.5 * sign_of(self.side)

    cdef void show(self, Observation* sight) noexcept nogil:
        cdef int cell, point, back
        mark_board(&self.board, FIRST + self.side, sight.marks)
        for cell in range(self.pass_move):
            point = self.board.point_of[cell]
            if self.board.colour[point] == EMPTY and not self.allows(point):
                sight.marks[cell] |= 1 << FORBIDDEN
        for back in range(RECENT_MOVES):
            point = self.point_played(back + 1)
            if point != NO_POINT:
                sight.marks[self.board.cell_of[point]] |= 1 << (RECENT + back)
        cdef double white = self.bonus + (0 if self.chinese else self.records[self.ply].surplus)
        cdef double given = -sign_of(self.side) * white
        # A lead on area is nearly always odd, so a komi of 7.5 is as good as one of 8.
        cdef double even = floor((given + 1) / 2) - floor((1 - given) / 2)
        sight.terms[0] = given
        sight.terms[1] = even - given if self.chinese else 0
        sight.terms[2] = not self.chinese
        sight.terms[3] = self.records[self.ply].passes > 0

    cdef bint is_decided(self) noexcept nogil:
        return self.records[self.ply].cycled

    cdef int remaining(self) noexcept nogil:
        return ENDLESS

    cdef Bounds bounds(self, int goal) noexcept nogil:
        if self.is_over():
            return Position.bounds(self, goal)
        cdef double black = 2 * count_safe(&self.board, FIRST) - self.pass_move - self.bonus
        cdef double white = 2 * count_safe(&self.board, SECOND) - self.pass_move + self.bonus
        cdef double own = white if self.side else black, other = black if self.side else white
        return Bounds((own > 0) - (own < 0), (other < 0) - (other > 0))

    cdef uint64_t proof_key(self) noexcept nogil:
        """Which moves are legal depends on every earlier board."""
        return scramble(self.hash()) + self.records[self.ply].past_key

    cdef int proof_priority(self, int move) noexcept nogil:
        if move == self.pass_move and self.records[self.ply].passes:
            return ENDING_PRIORITY
        return self.priority(move)

    cdef str column_name(self, int col):
        return COLUMNS[col]

    cdef int row_number(self, int row) noexcept:
        return self.rows - row

    def input_spec(self):
        return INPUT_SPEC if self.rows == INPUT_SPEC.size else None

    def sheet(self):
        goban = Goban(self.rows, self.cells())
        return ScoreSheet(goban, self.chinese, self.komi, self.handicap, self.counts())

    def outcome(self):
        if self.records[self.ply].passes < 2:
            return self.raw_outcome()
        game, verdict = (self.hash(), self.counts()), self.verdict
        if verdict is None or verdict[0] != game:
            sheet = self.sheet()
            verdict = self.verdict = game, count_sheet(sheet, dead_stones(sheet.goban)).outcome
        return verdict[1]

    def advice(self, has_time):
        ko = None if self.board.ko == NO_POINT else self.board.cell_of[self.board.ko]
        return advise(self, self.sheet(), self.par(), ko, has_time)

    def counts(self):
        return self.records[self.ply].captures[0], self.records[self.ply].captures[1]
