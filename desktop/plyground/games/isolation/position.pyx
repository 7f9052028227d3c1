"""Isolation as a stack of bitboards, one entry a ply.

A cell is numbered like a move; a square is a bit of a `Cells`.
"""

cimport cython
from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport abs

from plyground.games.bits cimport go_wide, scramble
from plyground.games.isolation.cells cimport (
    KNIGHT,
    SIZE_LIMIT,
    SQUARES,
    STRIDE,
    UNPLACED,
    Cells,
    Geometry,
    Variant,
    count_cells,
    draw_geometry,
    first_of,
    free_after,
    is_dark,
    moves_from,
    region_of,
    steps_from,
)
from plyground.games.isolation.features cimport FEATURES, STAGES, measure
from plyground.games.isolation.paths cimport Walk, race
from plyground.games.position cimport (
    BLOCKED,
    EMPTY,
    FIRST,
    Bounds,
    Features,
    Move,
    Playout,
    Position,
    sign_of,
)
from plyground.games.rng cimport Rng, next_below

from operator import index

from plyground.errors import Illegal
from plyground.games.features import FeatureSpec

cdef enum:
    CELLS = SIZE_LIMIT * SIZE_LIMIT
    MIRRORS = 8  # bit 0 turns the board over left to right, bit 1 top to bottom, bit 2 diagonally

    # The judgement, in which a legal move counts 1.
    NEARER_CELL = 2  # one that a piece can get to before the other
    SAME_COLOUR = 12  # only then can the knight to move take a cell that the other wants next
    JUDGEMENT_SCALE = 4  # times the evaluation's

    REPLY_PRIORITY = -4  # for each that a move leaves; each way out of its cell counts 1

MAX_SIZE = SIZE_LIMIT
VARIANTS = ("queen", "crater", "knight")  # in the order of `Variant`
PROOF_GROWTHS = (1.75, 1.55, 1.38)

cdef Geometry GEOMETRY
draw_geometry(&GEOMETRY)
go_wide(True)


cdef struct State:
    Cells free
    int own  # the square of the side to move
    int other


cdef struct Regions:  # where each piece can still get to
    State of
    Cells own
    Cells other


@cython.final
cdef class Isolation(Position):
    cdef Variant variant
    cdef uint8_t square_of[CELLS]
    cdef uint8_t cell_of[SQUARES]
    cdef uint8_t mirrors_that_keep[SQUARES + 1]  # one bit for each
    cdef State states[CELLS + 1]
    cdef Regions known  # the last that were asked for

    def __cinit__(self, spec, int rows, int cols, variant, tuple blocked not None):
        cdef int cell, square, mirror, mirrors = MIRRORS if rows == cols else MIRRORS // 2
        if not (1 <= rows <= SIZE_LIMIT and 1 <= cols <= SIZE_LIMIT and variant in VARIANTS):
            raise ValueError("there is no such board or variant")
        # Plain values, which cannot answer differently when a copy is built from them.
        self.variant, blocked = VARIANTS.index(variant), tuple(map(index, blocked))
        self.set_up((spec, rows, cols, VARIANTS[self.variant], blocked), rows, cols)
        self.evaluation_scale = 5 if self.variant == KNIGHT else rows + cols
        self.judgement_scale = JUDGEMENT_SCALE * self.evaluation_scale
        self.proof_growth = PROOF_GROWTHS[self.variant]
        self.states[0] = State(0, UNPLACED, UNPLACED)
        self.mirrors_that_keep[UNPLACED] = (1 << mirrors) - 1
        for cell in range(rows * cols):
            square = cell // cols * STRIDE + cell % cols
            self.square_of[cell] = square
            self.cell_of[square] = cell
            if cell not in blocked:
                self.states[0].free |= GEOMETRY.alone[square]
            for mirror in range(mirrors):
                self.mirrors_that_keep[square] |= (self.image(square, mirror) == square) << mirror

    cdef inline int image(self, int square, int mirror) noexcept nogil:
        cdef int row = square // STRIDE, col = square % STRIDE
        col = self.cols - 1 - col if mirror & 1 else col
        row = self.rows - 1 - row if mirror & 2 else row
        return col * STRIDE + row if mirror & 4 else row * STRIDE + col

    cdef inline Cells moves_of(self, int square, Cells free) noexcept nogil:
        return moves_from(&GEOMETRY, self.variant, square, free)

    cdef inline State after(self, const State* state, int square) noexcept nogil:
        cdef Cells free = free_after(&GEOMETRY, self.variant, state.own, square, state.free)
        return State(free, state.other, square)

    cdef int generate(self, Move* moves) noexcept nogil:
        cdef Cells left = self.moves_of(self.states[self.ply].own, self.states[self.ply].free)
        cdef int count = 0
        while left:
            moves[count] = self.cell_of[first_of(left)]
            left &= left - 1
            count += 1
        return count

    cdef void make(self, int move) noexcept nogil:
        self.states[self.ply + 1] = self.after(&self.states[self.ply], self.square_of[move])

    cdef bint is_over(self) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        if state.own == UNPLACED:
            return state.free == 0
        return self.exits(state.own, state.free) == 0

    cdef inline Cells exits(self, int square, Cells free) noexcept nogil:
        return steps_from(self.variant, GEOMETRY.alone[square]) & free

    cdef int result(self) noexcept nogil:
        return -sign_of(self.side)

    cdef uint64_t hash(self) noexcept nogil:
        return key_of(&self.states[self.ply], self.states[self.ply].free) + self.side

    cdef int content(self, int cell) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        cdef int square = self.square_of[cell]
        if square == state.own or square == state.other:
            return FIRST + (self.side ^ (square == state.other))
        return EMPTY if state.free & GEOMETRY.alone[square] else BLOCKED

    cdef object objection(self, int move):
        cdef State* state = &self.states[self.ply]
        if move == self.pass_move:
            return Illegal.NO_PASS
        if self.content(move) != EMPTY:
            return Illegal.BLOCKED if self.content(move) == BLOCKED else Illegal.OCCUPIED
        if self.moves_of(state.own, state.free) & GEOMETRY.alone[self.square_of[move]]:
            return None
        if self.variant == KNIGHT:
            return Illegal.NOT_A_JUMP
        cdef int down = abs(self.square_of[move] // STRIDE - state.own // STRIDE)
        cdef int across = abs(self.square_of[move] % STRIDE - state.own % STRIDE)
        in_line = down == 0 or across == 0 or down == across
        return Illegal.PATH_BLOCKED if in_line else Illegal.NOT_IN_LINE

    cdef inline int mobility(self, int square, Cells free) noexcept nogil:
        """A piece that is not placed yet counts as having a fair number of moves."""
        if square == UNPLACED:
            return self.evaluation_scale
        return count_cells(self.moves_of(square, free))

    cdef int evaluate(self) noexcept nogil:
        """The first side's moves minus the second's."""
        cdef State* state = &self.states[self.ply]
        cdef int own = self.mobility(state.own, state.free)
        return sign_of(self.side) * (own - self.mobility(state.other, state.free))

    cdef int judge(self) noexcept nogil:
        """Adds the cells that each piece can get to before the other."""
        cdef State* state = &self.states[self.ply]
        if state.own == UNPLACED or state.other == UNPLACED:
            return self.evaluate()
        cdef Cells free = state.free
        cdef Cells ours = self.moves_of(state.own, free), theirs = self.moves_of(state.other, free)
        cdef int lead = count_cells(ours) - count_cells(theirs)
        if self.variant == KNIGHT:
            lead += SAME_COLOUR if is_dark(state.own) == is_dark(state.other) else -SAME_COLOUR
        while ours | theirs:
            theirs &= ~ours
            free &= ~(ours | theirs)
            lead += NEARER_CELL * (count_cells(ours) - count_cells(theirs))
            ours = steps_from(self.variant, ours) & free
            theirs = steps_from(self.variant, theirs) & free
        return sign_of(self.side) * lead

    cdef void describe(self, Features* features) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        cdef int i
        features.count = FEATURES
        features.stage = STAGES * count_cells(state.free) // (self.pass_move + 1)
        for i in range(FEATURES):
            features.indices[i], features.amounts[i] = i, 0
        if state.own != UNPLACED and state.other != UNPLACED:
            measure(&GEOMETRY, self.variant, state.own, state.other, state.free, features.amounts)

    def feature_spec(self):
        return FeatureSpec(f"Isolation, {VARIANTS[self.variant]} variant", STAGES, FEATURES)

    cdef int priority(self, int move) noexcept nogil:
        """Prefers cells with many ways out, that leave the other piece few."""
        cdef State state = self.after(&self.states[self.ply], self.square_of[move])
        cdef int replies = self.mobility(state.own, state.free)
        return count_cells(self.exits(state.other, state.free)) + REPLY_PRIORITY * replies

    cdef int keep_needed(self, Move* moves, int count) noexcept nogil:
        """Of moves that mirror each other in a symmetrical position, the first will do."""
        cdef State* state = &self.states[self.ply]
        cdef int i, kept, mirror, square
        cdef int mirrors = self.mirrors_that_keep[state.own] & self.mirrors_that_keep[state.other]
        for mirror in range(1, MIRRORS if mirrors > 1 else 0):
            if mirrors >> mirror & 1 and self.is_mirrored(state.free, mirror):
                kept = 0
                for i in range(count):
                    square = self.square_of[moves[i]]
                    moves[kept] = moves[i]
                    kept += square <= self.image(square, mirror)
                count = kept
        return count

    cdef bint is_mirrored(self, Cells cells, int mirror) noexcept nogil:
        cdef Cells left = cells
        while left and cells & GEOMETRY.alone[self.image(first_of(left), mirror)]:
            left &= left - 1
        return left == 0

    cdef int play_out_informed(self, Rng rng, Playout* playout) noexcept nogil:
        """Of two random moves, each side takes the one with more ways out."""
        cdef State state = self.states[self.ply]
        cdef Cells moves
        cdef int one, other, exits
        playout.length = 0
        while moves := self.moves_of(state.own, state.free):
            one, other = any_of(moves, rng), any_of(moves, rng)
            exits = count_cells(self.exits(one, state.free))
            if count_cells(self.exits(other, state.free)) > exits:
                one = other
            state = self.after(&state, one)
            playout.moves[playout.length] = self.cell_of[one]
            playout.length += 1
        return -sign_of((self.side + playout.length) & 1)

    cdef inline const Regions* regions(self) noexcept nogil:
        cdef State* state = &self.states[self.ply]
        cdef State* of = &self.known.of
        if of.free != state.free or of.own != state.own or of.other != state.other:
            of[0] = state[0]
            self.known.own = region_of(&GEOMETRY, self.variant, state.own, state.free)
            self.known.other = region_of(&GEOMETRY, self.variant, state.other, state.free)
        return &self.known

    cdef int remaining(self) noexcept nogil:
        cdef const Regions* regions = self.regions()
        return count_cells(regions.own | regions.other)

    cdef Bounds bounds(self, int goal) noexcept nogil:
        if self.is_over():
            return Bounds(-1, -1)
        cdef const Regions* regions = self.regions()
        if regions.own & regions.other:
            return Bounds(-1, 1)
        cdef Walk walk = Walk(&GEOMETRY, self.variant, 0)
        cdef int result = race(&walk, regions.of.own, regions.own, regions.of.other, regions.other)
        self.looked_at += walk.steps
        return Bounds(result, result) if result else Bounds(-1, 1)

    cdef uint64_t proof_key(self) noexcept nogil:
        """Cells that neither piece can get to make no difference."""
        cdef const Regions* regions = self.regions()
        return key_of(&regions.of, regions.own | regions.other)


cdef inline uint64_t key_of(const State* state, Cells free) noexcept nogil:
    cdef uint64_t pieces = scramble((SQUARES + 1) * state.own + state.other + 1)
    return scramble(scramble(pieces + <uint64_t>(free >> 64)) + <uint64_t>free)


cdef inline int any_of(Cells cells, Rng rng) noexcept nogil:
    for _ in range(next_below(rng, count_cells(cells))):
        cells &= cells - 1
    return first_of(cells)
