"""Reads the patterns of a position, by updating those of the position before it.

A pattern's index is its squares as a number in base three: 1 for a disc of the side to move, and 2
for the other's. Each place of a pattern has a lane, so a few vector additions update them all.
"""

from libc.stdint cimport int16_t, uint16_t, uint64_t

from plyground.games.bits cimport Vector, count_bits, lowest_bit
from plyground.games.knowledge cimport Features
from plyground.games.othello.bitboard cimport find_moves
from plyground.games.othello.position cimport (
    INDEXED_PLIES, LANES, Indices, Othello, State, shape_of, state_of
)
from plyground.games.position cimport Position

cdef enum:
    VECTORS = LANES // 16
    PLACES = 46  # where a pattern lies on the board, over all the patterns
    STAGES = 12
    NIBBLES = 16
    MAX_MOBILITY = 31  # more count as this many
    MOBILITIES = 2 * (MAX_MOBILITY + 1)  # by the number of moves, and the parity of the empties

    # A lane has 16 bits, and counts from the start of a block of weights. The two patterns of ten
    # squares each fill a block, and the rest share the third.
    BLOCK = 59049
    FIRST_LANES = 4
    SECOND_LANES = 12

cdef int STAGE_SIZE
cdef uint16_t[LANES] STARTS  # of each lane's weights in its block
cdef uint16_t[NIBBLES][16][LANES] DIGITS  # what one side's discs on four squares add to each lane

cdef bytes list_canonical()


cdef inline void read_indices(Indices* indices, const State* state) noexcept nogil:
    cdef Vector[VECTORS] own, other
    cdef const Vector* starts = <const Vector*>STARTS
    cdef int nibble, i
    for i in range(VECTORS):
        own[i] = other[i] = starts[i] - starts[i]
    for nibble in range(NIBBLES):
        for i in range(VECTORS):
            own[i] += (<const Vector*>DIGITS[nibble][state.own >> 4 * nibble & 15])[i]
            other[i] += (<const Vector*>DIGITS[nibble][state.other >> 4 * nibble & 15])[i]
    for i in range(VECTORS):
        (<Vector*>indices.ours)[i] = starts[i] + own[i] + other[i] + other[i]
        (<Vector*>indices.theirs)[i] = starts[i] + other[i] + own[i] + own[i]
    indices.own, indices.other = state.own, state.other


cdef inline const Vector* digits_of(uint64_t squares) noexcept nogil:
    # Those of the lowest square, or zeros for none.
    cdef int square = lowest_bit(squares | <uint64_t>1 << 63)
    return <const Vector*>DIGITS[square >> 2][(squares != 0) << (square & 3)]


cdef inline void update_indices(
    Indices* indices, const Indices* before, const State* state
) noexcept nogil:
    cdef uint64_t flips = before.other & state.other
    cdef const Vector* placed = digits_of(state.other & ~(before.own | before.other))
    cdef const Vector* one
    cdef const Vector* two
    cdef Vector[VECTORS] change
    cdef int i
    for i in range(VECTORS):
        change[i] = placed[i]
    while flips:  # Two at a time, so that its end is mispredicted less often.
        one, two = digits_of(flips), digits_of(flips & flips - 1)
        flips &= flips - 1
        flips &= flips - 1
        for i in range(VECTORS):
            change[i] += one[i] + two[i]
    for i in range(VECTORS):
        (<Vector*>indices.ours)[i] = (<const Vector*>before.theirs)[i] + change[i] + placed[i]
        (<Vector*>indices.theirs)[i] = (
            (<const Vector*>before.ours)[i] - change[i] + placed[i] + placed[i]
        )
    indices.own, indices.other = state.own, state.other


cdef inline bint is_for(const Indices* indices, const State* state) noexcept nogil:
    return indices.own == state.own and indices.other == state.other


cdef inline const uint16_t* lanes_of(Position position) noexcept nogil:
    cdef const State* state = state_of(position)
    cdef Indices* indices = &(<Othello>position).indices[position.ply & INDEXED_PLIES - 1]
    cdef Indices* before = &(<Othello>position).indices[position.ply - 1 & INDEXED_PLIES - 1]
    if position.ply == 0:
        read_indices(indices, state)
    elif not is_for(indices, state):
        if not is_for(before, state - 1):
            read_indices(before, state - 1)
        update_indices(indices, before, state)
    return indices.ours


cdef inline int block_of(int lane) noexcept nogil:
    return BLOCK * ((lane >= FIRST_LANES) + (lane >= SECOND_LANES))


cdef inline int stage_of(const State* state) noexcept nogil:
    return min(max(count_bits(state.own | state.other) - 4, 0) * STAGES // 60, STAGES - 1)


cdef inline int mobility_index(Position position, int side) noexcept nogil:
    # Side 0 is the one to move.
    cdef const State* state = state_of(position)
    cdef uint64_t board = shape_of(position).board
    cdef uint64_t moves = find_moves(state.other, state.own, board) if side else state.moves
    return (
        STAGE_SIZE
        - (2 - side) * MOBILITIES
        + 2 * min(count_bits(moves), <int>MAX_MOBILITY)
        + (count_bits(state.own | state.other) & 1)
    )


cdef inline void list_patterns(Position position, Features* features) noexcept nogil:
    cdef Indices indices
    cdef int lane
    read_indices(&indices, state_of(position))
    for lane in range(LANES):
        features.indices[lane], features.amounts[lane] = block_of(lane) + indices.ours[lane], 1
    features.indices[PLACES] = mobility_index(position, 0)
    features.indices[PLACES + 1] = mobility_index(position, 1)
    features.count, features.stage = LANES, stage_of(state_of(position))


cdef inline int list_inputs(Position position, int* inputs) noexcept nogil:
    # An MLP has no stages. Its last inputs, after the patterns', count the discs.
    cdef const uint16_t* lanes = lanes_of(position)
    cdef const State* state = state_of(position)
    cdef int lane
    for lane in range(FIRST_LANES):
        inputs[lane] = lanes[lane]
    for lane in range(FIRST_LANES, SECOND_LANES):
        inputs[lane] = BLOCK + lanes[lane]
    for lane in range(SECOND_LANES, PLACES, 2):
        inputs[lane], inputs[lane + 1] = 2 * BLOCK + lanes[lane], 2 * BLOCK + lanes[lane + 1]
    inputs[PLACES], inputs[PLACES + 1] = mobility_index(position, 0), mobility_index(position, 1)
    inputs[PLACES + 2] = STAGE_SIZE + count_bits(state.own | state.other)
    return PLACES + 3


cdef inline int weighted_sum(Position position, const int16_t* weights) noexcept nogil:
    cdef const uint16_t* lanes = lanes_of(position)
    cdef int lane, total = 0
    weights += stage_of(state_of(position)) * STAGE_SIZE
    for lane in range(FIRST_LANES):
        total += weights[lanes[lane]]
    for lane in range(FIRST_LANES, SECOND_LANES):
        total += (weights + BLOCK)[lanes[lane]]
    for lane in range(SECOND_LANES, PLACES, 2):  # In pairs, so that the loop is unrolled.
        total += (weights + 2 * BLOCK)[lanes[lane]] + (weights + 2 * BLOCK)[lanes[lane + 1]]
    return total + weights[mobility_index(position, 0)] + weights[mobility_index(position, 1)]
