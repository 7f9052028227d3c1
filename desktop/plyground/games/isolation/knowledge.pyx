"""What the searches know about Isolation: its evaluators, move order, playouts and endgame."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint64_t

from plyground.games.bits cimport use_wide_instructions
from plyground.games.evaluator cimport Evaluator
from plyground.games.isolation.cells cimport (
    KNIGHT, SQUARES, UNPLACED, Cells, Variant, count_cells, first_of, is_dark, region_of, steps_from
)
from plyground.games.isolation.endgame cimport LAST_CELLS, is_trapped, wins_last_cells
from plyground.games.isolation.features cimport FEATURES, STAGES, measure
from plyground.games.isolation.inputs cimport ACTIVE, INPUTS, list_inputs
from plyground.games.isolation.paths cimport Walk, race
from plyground.games.isolation.position cimport (
    GEOMETRY, Isolation, Regions, State, after, exits, key_of, moves_of, state_of
)
from plyground.games.knowledge cimport Bounds, Features, Knowledge, Playout
from plyground.games.position cimport Move, Position, sign_of
from plyground.games.rng cimport Rng, next_below
from plyground.games.symmetry cimport SYMMETRIES, symmetry_count, transform

from plyground.games.inputs import FeatureSpec
from plyground.games.isolation.position import VARIANTS

cdef enum:
    # The tuned evaluation, in which a legal move counts 1.
    NEARER_CELL = 2  # one that a piece can get to before the other
    SAME_COLOUR = 12  # only then can the knight to move take a cell that the other wants next

    REPLY_PRIORITY = -4  # for each that a move leaves; each way out of its cell counts 1

    # The solver's move order for queens.
    FOR_CORNERED = -4
    FOR_REPLY = -5
    FOR_THEIR_STEP = -2
    FOR_KILLER = 3
    FOR_TRAPPED = -900

PROOF_GROWTHS = (1.75, 1.55, 1.38)  # by variant
FEATURE_SPECS = [
    FeatureSpec(f"Isolation, {name} variant", STAGES, FEATURES, mlp_inputs=INPUTS)
    for name in VARIANTS
]

use_wide_instructions(True)


cdef class MobilityEvaluator(Evaluator):
    def __cinit__(self, Isolation position):
        self.scale = usual_mobility(position)

    cdef int score(self, Position position) noexcept nogil:
        return mobility_lead(position)


cdef class VoronoiEvaluator(Evaluator):
    def __cinit__(self, Isolation position):
        self.scale = 4 * usual_mobility(position)

    cdef int score(self, Position position) noexcept nogil:
        cdef const State* state = state_of(position)
        if state.own == UNPLACED or state.other == UNPLACED:
            return mobility_lead(position)
        cdef Variant variant = (<Isolation>position).variant
        cdef Cells free = state.free
        cdef Cells ours = moves_of(position, state.own, free)
        cdef Cells theirs = moves_of(position, state.other, free)
        cdef int lead = count_cells(ours) - count_cells(theirs)
        if variant == KNIGHT:
            lead += SAME_COLOUR if is_dark(state.own) == is_dark(state.other) else -SAME_COLOUR
        while ours | theirs:
            theirs &= ~ours
            free &= ~(ours | theirs)
            lead += NEARER_CELL * (count_cells(ours) - count_cells(theirs))
            ours, theirs = steps_from(variant, ours) & free, steps_from(variant, theirs) & free
        return lead


@cython.final
cdef class IsolationKnowledge(Knowledge):
    cdef Variant variant
    cdef uint8_t images[SYMMETRIES][SQUARES]  # where each symmetry takes each square
    cdef uint8_t fixed_by[SQUARES + 1]  # a bit for each symmetry that leaves the square in place

    def __cinit__(self, Isolation position):
        cdef int cell, square, symmetry, rows = position.rows, cols = position.cols
        self.variant = position.variant
        self.proof_growth, self.stored_share = PROOF_GROWTHS[self.variant], 1.0 / 8
        self.killer_priority, self.evaluated_size = FOR_KILLER, 10
        self.feature_spec = FEATURE_SPECS[self.variant]
        for symmetry in range(symmetry_count(rows, cols)):
            self.fixed_by[UNPLACED] |= 1 << symmetry
            for cell in range(rows * cols):
                square = position.square_of[transform(cell, rows, cols, symmetry)]
                self.images[symmetry][position.square_of[cell]] = square
                self.fixed_by[square] |= (square == position.square_of[cell]) << symmetry

    cdef int prune(self, Position position, Move* moves, int count) noexcept nogil:
        """Keeps only the first of the moves that mirror each other in a symmetrical position."""
        cdef const State* state = state_of(position)
        cdef int i, kept, symmetry, square
        cdef int symmetries = self.fixed_by[state.own] & self.fixed_by[state.other]
        for symmetry in range(1, SYMMETRIES if symmetries > 1 else 0):
            if symmetries >> symmetry & 1 and is_symmetric(state.free, self.images[symmetry]):
                kept = 0
                for i in range(count):
                    square = (<Isolation>position).square_of[moves[i]]
                    moves[kept] = moves[i]
                    kept += square <= self.images[symmetry][square]
                count = kept
        return count

    cdef int priority(self, Position position, int move) noexcept nogil:
        """Prefers cells with many ways out, that leave the other piece few."""
        cdef int square = (<Isolation>position).square_of[move]
        cdef State state = after(position, state_of(position), square)
        cdef int replies = mobility(position, state.own, state.free)
        return count_cells(exits(position, square, state.free)) + REPLY_PRIORITY * replies

    cdef int heavy_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        """Each side takes, of two random moves, the one with more ways out."""
        cdef State state = state_of(position)[0]
        cdef Cells moves
        cdef int one, other, ways_out
        playout.length = 0
        while moves := moves_of(position, state.own, state.free):
            one, other = any_of(moves, rng), any_of(moves, rng)
            ways_out = count_cells(exits(position, one, state.free))
            if count_cells(exits(position, other, state.free)) > ways_out:
                one = other
            state = after(position, &state, one)
            playout.moves[playout.length] = (<Isolation>position).cell_of[one]
            playout.length += 1
        return -sign_of((position.side + playout.length) & 1)

    cdef void features(self, Position position, Features* features) noexcept nogil:
        cdef const State* state = state_of(position)
        cdef int i
        features.count = FEATURES
        features.stage = STAGES * count_cells(state.free) // (position.pass_move + 1)
        for i in range(FEATURES):
            features.indices[i], features.amounts[i] = i, 0
        if state.own != UNPLACED and state.other != UNPLACED:
            measure(&GEOMETRY, self.variant, state.own, state.other, state.free, features.amounts)

    cdef int mlp_inputs(self, Position position, int* inputs) noexcept nogil:
        cdef const State* state = state_of(position)
        if state.own == UNPLACED or state.other == UNPLACED:
            return 0
        list_inputs(&GEOMETRY, self.variant, state.own, state.other, state.free, inputs)
        return ACTIVE

    cdef int remaining(self, Position position) noexcept nogil:
        cdef const Regions* regions = regions_of(position)
        return count_cells(regions.own | regions.other)

    cdef Bounds bounds(self, Position position, int goal, int64_t* nodes) noexcept nogil:
        cdef const State* state = state_of(position)
        cdef Cells moves = moves_of(position, state.own, state.free)
        if moves == 0:
            return Bounds(-1, -1)
        if state.other != UNPLACED and is_trapped(exits(position, state.other, state.free), moves):
            return Bounds(1, 1)
        cdef const Regions* regions = regions_of(position)
        cdef Walk walk = Walk(&GEOMETRY, self.variant, 0)
        cdef Cells free = regions.own | regions.other
        cdef int result = 0
        if regions.own & regions.other == 0:
            result = race(&walk, state.own, regions.own, state.other, regions.other)
        elif count_cells(free) <= LAST_CELLS and UNPLACED not in (state.own, state.other):
            result = 2 * wins_last_cells(&walk, state.own, state.other, free, moves) - 1
        nodes[0] += walk.steps
        return Bounds(result, result) if result else Bounds(-1, 1)

    cdef uint64_t proof_key(self, Position position) noexcept nogil:
        """Leaves out the cells that neither piece can get to."""
        cdef const Regions* regions = regions_of(position)
        return key_of(&regions.of, regions.own | regions.other)

    cdef int proof_priority(self, Position position, int move) noexcept nogil:
        """Prefers the moves that hem the other piece in, for the next two steps."""
        cdef int square = (<Isolation>position).square_of[move]
        cdef State state = after(position, state_of(position), square)
        if state.own == UNPLACED or self.variant == KNIGHT:
            return self.priority(position, move)
        cdef Cells replies = moves_of(position, state.own, state.free)
        cdef Cells ways_out = exits(position, square, state.free)
        if replies and is_trapped(ways_out, replies):
            return FOR_TRAPPED
        return (
            FOR_CORNERED * (count_cells(ways_out) < 2)
            + FOR_REPLY * count_cells(replies)
            + FOR_THEIR_STEP * count_cells(exits(position, state.own, state.free))
            + FOR_THEIR_STEP * count_cells(steps_from(self.variant, replies) & state.free)
        )


cdef inline int usual_mobility(Position position) noexcept nogil:
    return 5 if (<Isolation>position).variant == KNIGHT else position.rows + position.cols


cdef inline int mobility(Position position, int square, Cells free) noexcept nogil:
    """The number of a piece's moves, or a usual number if it is not placed yet."""
    if square == UNPLACED:
        return usual_mobility(position)
    return count_cells(moves_of(position, square, free))


cdef inline int mobility_lead(Position position) noexcept nogil:
    cdef const State* state = state_of(position)
    return mobility(position, state.own, state.free) - mobility(position, state.other, state.free)


cdef inline const Regions* regions_of(Position position) noexcept nogil:
    cdef const State* state = state_of(position)
    cdef Regions* regions = &(<Isolation>position).regions
    cdef State* of = &regions.of
    if of.free != state.free or of.own != state.own or of.other != state.other:
        of[0] = state[0]
        regions.own = region_of(&GEOMETRY, (<Isolation>position).variant, of.own, of.free)
        if of.other == UNPLACED or of.own == UNPLACED:
            regions.other = of.free
        else:  # What it shares with the first need not be walked again; one cell of it will do.
            regions.other = exits(position, of.other, regions.own) | region_of(
                &GEOMETRY, (<Isolation>position).variant, of.other, of.free & ~regions.own
            )
    return regions


cdef bint is_symmetric(Cells cells, const uint8_t* image) noexcept nogil:
    cdef Cells left = cells
    while left and cells & GEOMETRY.alone[image[first_of(left)]]:
        left &= left - 1
    return left == 0


cdef inline int any_of(Cells cells, Rng rng) noexcept nogil:
    for _ in range(next_below(rng, count_cells(cells))):
        cells &= cells - 1
    return first_of(cells)
