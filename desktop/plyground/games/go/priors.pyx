"""Priors: how good a move looks before any playout, as the sum of its features' weights."""

from libc.math cimport expf, sqrtf
from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from plyground.games.bits cimport bit, lowest_bit
from plyground.games.go.board cimport CELLS, NO_POINT, POINTS, STRIDE, neighbour, opponent
from plyground.games.go.heuristics cimport diagonal
from plyground.games.go.ladders cimport can_capture, catches, is_caught
from plyground.games.go.patterns cimport GOOD_SHAPES
from plyground.games.go.neighbourhood cimport pattern_at
from plyground.games.go.tactics cimport (
    add_liberties, is_in, is_sacrifice, is_self_atari, liberties_after, vital_point_of_space
)
from plyground.games.position cimport BLOCKED, EMPTY

cdef enum Feature:
    CAPTURE  # of a chain that could still get away
    CAPTURE_OF_THE_DOOMED  # of one that could not
    CAPTURE_THAT_SAVES  # a chain of one's own in atari
    CAPTURE_OF_SEVERAL
    ESCAPE  # from atari
    ESCAPE_OF_SEVERAL
    ESCAPE_INTO_LADDER
    ATARI
    ATARI_THAT_CATCHES  # in a ladder
    ATARI_IN_KO  # while a ko is open
    ATARI_IN_RACE  # on a neighbour of a chain that is itself short of liberties
    DEFENCE  # on a liberty of one's own chain that has two
    LADDER_DEFENCE  # the same, where an atari would catch it
    LIBERTY_REDUCTION  # on a liberty of an enemy chain that has three
    LIBERTY_EXTENSION  # the same, of one's own
    SELF_ATARI
    SACRIFICE  # a self-atari that may kill
    TWO_LIBERTIES  # all that the stone would have
    VITAL_POINT  # of a small eye space
    SHAPE  # one of patterns.pyx
    SHAPE_BY_LAST  # the same, next to the last move
    EMPTY_TRIANGLE
    CONNECTION
    CUT
    FILLING  # next to one's own stones and no others
    CONTACT
    CONTACT_ALONE  # with no friend beside it
    JUMP  # of one point
    LINE  # three of them: the first, the second, the third
    LONE_LINE = LINE + 3  # the same, with no stone near
    NEAR_LAST = LONE_LINE + 3  # four: by the steps from the last move, where a chain is one step
    NEAR_BEFORE = NEAR_LAST + 4
    FEATURES = NEAR_BEFORE + 4

cdef enum:
    LINES = 3
    NEAR = 4

# The logarithm of how much likelier a feature makes a strong player to choose the move.
cdef float PASS_WEIGHT = -3
cdef float[<int>FEATURES] WEIGHTS
for feature, weights in {
    CAPTURE: [1.2], CAPTURE_OF_THE_DOOMED: [0.7], CAPTURE_THAT_SAVES: [2.3],
    CAPTURE_OF_SEVERAL: [0.4],
    ESCAPE: [2.5], ESCAPE_OF_SEVERAL: [0.3], ESCAPE_INTO_LADDER: [0.8],
    ATARI: [0.8], ATARI_THAT_CATCHES: [0.8], ATARI_IN_KO: [0.5], ATARI_IN_RACE: [0.3],
    DEFENCE: [0.5], LADDER_DEFENCE: [0.7], LIBERTY_REDUCTION: [0.5], LIBERTY_EXTENSION: [0.2],
    SELF_ATARI: [-3.1], SACRIFICE: [-1.5], TWO_LIBERTIES: [-0.4], VITAL_POINT: [1],
    SHAPE: [1], SHAPE_BY_LAST: [0.6], EMPTY_TRIANGLE: [-0.6], CONNECTION: [0.2], CUT: [-0.2],
    FILLING: [-1.3], CONTACT: [0.7], CONTACT_ALONE: [-0.3], JUMP: [0.2],
    LINE: [-0.8, 0, 0.4],
    LONE_LINE: [-2.7, -2.3, 0.1],
    NEAR_LAST: [1.2, 0.8, 0.6, 0.1],
    NEAR_BEFORE: [0.7, 0.4, 0.2, 0],
}.items():
    for offset, weight in enumerate(weights):
        WEIGHTS[feature + offset] = weight

# From those to a win rate. The first tells poor moves from fair ones, the second lifts the best.
cdef float RATE_PER_LOGIT = 0.035
cdef float RATE_PER_CHANCE = 0.45


cdef void rate_moves(
    Board* board, int colour, int last, int before, const Move* moves, int count, float* priors
) noexcept nogil:
    cdef uint64_t[POINTS] features
    cdef uint64_t found
    cdef int16_t heads[CELLS]  # listed first, since reading a ladder may give a chain another
    cdef int i, point, chains = 0, cells = board.size * board.size
    cdef float lift, total = 0, mean = 0
    memset(features, 0, sizeof(features))
    for i in range(cells):
        heads[chains] = board.point_of[i]
        chains += board.head[heads[chains]] == heads[chains]
    for i in range(chains):
        mark_chain(board, heads[i], colour, features)
    mark_near(board, last, NEAR_LAST, features)
    mark_near(board, before, NEAR_BEFORE, features)
    for i in range(count):
        priors[i] = PASS_WEIGHT
        if moves[i] < cells:
            point = board.point_of[moves[i]]
            found = features[point] | line_features(board, point)
            found |= shape_features(board, point, colour)
            if found & bit(SHAPE) and last != NO_POINT and is_beside(point, last):
                found |= bit(SHAPE_BY_LAST)
            priors[i] = 0
            while found:
                priors[i] += WEIGHTS[lowest_bit(found)]
                found &= found - 1
        mean += priors[i] / count
        total += expf(priors[i])
    for i in range(count):
        lift = sqrtf(expf(priors[i]) / total) - sqrtf(<float>1 / count)
        priors[i] = RATE_PER_LOGIT * (priors[i] - mean) + RATE_PER_CHANCE * lift


cdef void mark_chain(Board* board, int head, int colour, uint64_t* features) noexcept nogil:
    cdef int16_t liberties[4]
    cdef int i, point, count = add_liberties(board, head, liberties, 0, 4)
    cdef bint own = board.colour[head] == colour, several = board.next[head] != head
    cdef bint in_danger
    if count == 1 and own:
        if is_caught(board, head):
            features[liberties[0]] |= bit(ESCAPE_INTO_LADDER)
        else:
            features[liberties[0]] |= bit(ESCAPE) | several * bit(ESCAPE_OF_SEVERAL)
    elif count == 1:
        features[liberties[0]] |= (
            bit(CAPTURE_OF_THE_DOOMED if is_caught(board, head) else CAPTURE)
            | can_capture(board, head) * bit(CAPTURE_THAT_SAVES)
            | several * bit(CAPTURE_OF_SEVERAL)
        )
    elif count == 2 and own:
        in_danger = catches(board, head, liberties[0]) or catches(board, head, liberties[1])
        for i in range(2):
            features[liberties[i]] |= bit(LADDER_DEFENCE if in_danger else DEFENCE)
    elif count == 2:
        in_danger = has_short_neighbour(board, head)
        for i in range(2):
            point = liberties[i]
            features[point] |= (
                bit(ATARI_THAT_CATCHES if catches(board, head, point) else ATARI)
                | (board.ko != NO_POINT) * bit(ATARI_IN_KO)
                | in_danger * bit(ATARI_IN_RACE)
            )
    elif count == 3:
        for i in range(3):
            features[liberties[i]] |= bit(LIBERTY_EXTENSION if own else LIBERTY_REDUCTION)


cdef bint has_short_neighbour(const Board* board, int start) noexcept nogil:
    cdef int16_t liberties[3]
    cdef int i, other, stone = start
    for _ in range(board.chains[board.head[start]].stones):
        for i in range(4):
            other = neighbour(stone, i)
            if board.colour[other] == opponent(board.colour[start]):
                if add_liberties(board, other, liberties, 0, 3) <= 2:
                    return True
        stone = board.next[stone]
    return False


cdef void mark_near(const Board* board, int start, int feature, uint64_t* features) noexcept nogil:
    """Marks the points near `start`. A whole chain is one step, as its stones share one fate."""
    cdef uint8_t[POINTS] seen
    cdef int16_t queue[CELLS]
    cdef int i, steps, point, end, done = 0, count
    if start == NO_POINT:
        return
    memset(seen, False, sizeof(seen))
    count = reach(board, start, seen, queue, 0)
    for steps in range(NEAR):
        end = count
        while done < end:
            for i in range(4):
                point = neighbour(queue[done], i)
                if not seen[point] and board.colour[point] != BLOCKED:
                    features[point] |= bit(feature + steps)
                    count = reach(board, point, seen, queue, count)
            done += 1


cdef inline int reach(
    const Board* board, int point, uint8_t* seen, int16_t* queue, int count
) noexcept nogil:
    while not seen[point]:
        seen[point] = True
        queue[count] = point
        count += 1
        if board.colour[point] != EMPTY:
            point = board.next[point]
    return count


cdef inline bint is_beside(int point, int other) noexcept nogil:
    cdef int gap = abs(point - other)
    return gap == 1 or STRIDE - 1 <= gap <= STRIDE + 1


cdef uint64_t line_features(const Board* board, int point) noexcept nogil:
    cdef int row = point // STRIDE, col = point % STRIDE, down, across
    cdef int line = min(row - 1, col - 1, board.size - row, board.size - col)
    if line >= LINES:
        return 0
    for down in range(max(1, row - 2), min(board.size, row + 2) + 1):
        for across in range(max(1, col - 2), min(board.size, col + 2) + 1):
            if board.colour[down * STRIDE + across] and abs(down - row) + abs(across - col) < 4:
                return bit(LINE + line)
    return bit(LONE_LINE + line)


cdef uint64_t shape_features(const Board* board, int point, int colour) noexcept nogil:
    cdef int16_t[4] heads
    cdef int i, other, corner, enemy = opponent(colour)
    cdef int[BLOCKED + 1] sides = [0, 0, 0, 0], chains = [0, 0, 0, 0], corners = [0, 0, 0, 0]
    cdef uint64_t found = GOOD_SHAPES[pattern_at(board, point)] * bit(SHAPE)
    for i in range(4):
        other = neighbour(point, i)
        heads[i] = board.head[other]
        sides[board.colour[other]] += 1
        chains[board.colour[other]] += not is_in(heads[i], heads, i)
        if board.colour[other] == EMPTY and board.colour[2 * other - point] == colour:
            found |= bit(JUMP)
        corner = diagonal(point, i)
        corners[board.colour[corner]] += 1
        found |= is_empty_triangle(board, point, corner, colour) * bit(EMPTY_TRIANGLE)
    found |= (chains[colour] > 1) * bit(CONNECTION) | (chains[enemy] > 1) * bit(CUT)
    if sides[enemy]:
        found |= bit(CONTACT if sides[colour] or corners[colour] else CONTACT_ALONE)
    elif sides[colour] and not corners[enemy]:
        found |= bit(FILLING)
    if sides[EMPTY] < 2 and is_self_atari(board, point, colour):
        return found | bit(SACRIFICE if is_sacrifice(board, point, colour) else SELF_ATARI)
    if sides[EMPTY] < 3 and liberties_after(board, point, colour) == 2:
        found |= bit(TWO_LIBERTIES)
    if sides[EMPTY] > 1 and vital_point_of_space(board, point) == point:
        found |= bit(VITAL_POINT)
    return found


cdef inline bint is_empty_triangle(
    const Board* board, int point, int corner, int colour
) noexcept nogil:
    """Whether two of the other three points of their square are friends, and one is empty."""
    cdef int across = (corner - point + STRIDE + 1) % STRIDE - 1
    cdef int a = board.colour[point + across], b = board.colour[corner - across]
    cdef int c = board.colour[corner]
    return (a == colour) + (b == colour) + (c == colour) == 2 and not (a and b and c)
