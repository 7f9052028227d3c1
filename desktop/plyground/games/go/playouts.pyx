"""Heavy playouts: each side answers the last move as a beginner would, or else plays at random.

Unlike uniformly random games, these mostly leave the living alive, the dead dead, and a seki alone.
"""

from libc.stdint cimport int16_t, uint16_t
from libc.stdlib cimport abs
from libc.string cimport memset

from plyground.games.go.board cimport (
    CELLS, NO_POINT, POINTS, in_atari, is_suicide, neighbour, opponent, place
)
from plyground.games.go.heuristics cimport PLAYOUT_MOVES_PER_CELL
from plyground.games.go.patterns cimport GOOD_SHAPES
from plyground.games.go.neighbourhood cimport (
    NEIGHBOURS, has_two_empty_sides, is_eye_pattern, may_be_in_eye_space, pattern_at, step_around,
    toggle_in_patterns
)
from plyground.games.go.tactics cimport (
    has_two_liberties, is_sacrifice, is_self_atari, last_liberty, liberties_after,
    vital_point_of_space
)
from plyground.games.position cimport EMPTY, FIRST, SECOND, sign_of
from plyground.games.rng cimport next_below

cdef enum:
    # How often in a hundred each kind of answer is looked for. More makes the games more
    # sensible, but also more alike, so that a wrong habit decides all of them.
    ATARI_CHANCE = 95
    RACE_CHANCE = 70
    SHAPE_CHANCE = 97

    CHOICES = 16  # answers of one kind that are kept to choose from


cdef struct Choices:
    int count
    int16_t points[CHOICES]


cdef struct Empties:
    int count
    int16_t points[CELLS]
    int16_t index[POINTS]  # of each of them in `points`


cdef inline void offer(Choices* choices, const Board* board, int point, int colour) noexcept nogil:
    if choices.count < CHOICES and point != board.ko and not is_self_atari(board, point, colour):
        choices.points[choices.count] = point
        choices.count += 1


cdef void offer_attacks(
    Choices* choices, const Board* board, int start, bint racing
) noexcept nogil:
    """Offers captures of the chains around the one on `start`; in a race, ataris on them too."""
    cdef int16_t liberties[3]
    cdef int i, other, stone = start, seen = NO_POINT, colour = board.colour[start]
    while True:
        for i in range(4):
            other = board.head[neighbour(stone, i)]
            if other == seen or board.colour[other] != opponent(colour):
                continue
            seen = other
            if in_atari(board, other):
                offer(choices, board, last_liberty(board, other), colour)
            elif racing and has_two_liberties(board, other, liberties):
                offer(choices, board, liberties[0], colour)
                offer(choices, board, liberties[1], colour)
        stone = board.next[stone]
        if stone == start:
            return


cdef inline void answer_atari(
    Choices* choices, const Board* board, int last, int colour
) noexcept nogil:
    cdef int i, stone
    if in_atari(board, last):
        offer(choices, board, last_liberty(board, last), colour)
    for i in range(4):
        stone = neighbour(last, i)
        if board.colour[stone] == colour and in_atari(board, stone):
            offer_attacks(choices, board, stone, False)
            offer(choices, board, last_liberty(board, stone), colour)


cdef inline void answer_in_race(
    Choices* choices, const Board* board, int last, int colour
) noexcept nogil:
    cdef int16_t liberties[3]
    cdef int i, stone
    if has_two_liberties(board, last, liberties):
        for i in range(2):
            if liberties_after(board, liberties[i], opponent(colour)) > 2:
                offer(choices, board, liberties[i], colour)  # where it would get away
    for i in range(4):
        stone = neighbour(last, i)
        if board.colour[stone] == colour and has_two_liberties(board, stone, liberties):
            offer_attacks(choices, board, stone, True)


cdef inline void answer_in_eye_space(
    Choices* choices, const Board* board, const uint16_t* patterns, int last, int colour
) noexcept nogil:
    cdef int i, point
    for i in range(4):
        point = neighbour(last, i)
        if (board.colour[point] == EMPTY) & may_be_in_eye_space(patterns[point]):
            point = vital_point_of_space(board, point)
            if point != NO_POINT:
                offer(choices, board, point, colour)


cdef inline int answer_with_shape(
    const Board* board, const uint16_t* patterns, int last, int colour, Rng rng
) noexcept nogil:
    """Draws a good shape next to `last`. Only that move is checked, as checking is costly."""
    cdef int16_t points[NEIGHBOURS]
    cdef int i, point, count = 0
    for i in range(NEIGHBOURS):
        point = points[count] = last + step_around(i)
        count += (board.colour[point] == EMPTY) & GOOD_SHAPES[patterns[point]]
    while count:
        i = next_below(rng, count)
        point = points[i]
        if has_two_empty_sides(patterns[point]) or not (
            point == board.ko
            or is_eye_pattern(patterns[point], colour)
            or is_self_atari(board, point, colour)
        ):
            return point
        count -= 1
        points[i] = points[count]
    return NO_POINT


cdef inline int answer(
    const Board* board, const uint16_t* patterns, int last, int colour, Rng rng
) noexcept nogil:
    cdef Choices choices
    choices.count = 0
    if next_below(rng, 100) < ATARI_CHANCE:
        answer_atari(&choices, board, last, colour)
    if choices.count == 0:
        answer_in_eye_space(&choices, board, patterns, last, colour)
    if choices.count == 0 and next_below(rng, 100) < RACE_CHANCE:
        answer_in_race(&choices, board, last, colour)
    if choices.count:
        return choices.points[next_below(rng, choices.count)]
    if next_below(rng, 100) < SHAPE_CHANCE:
        return answer_with_shape(board, patterns, last, colour, rng)
    return NO_POINT


cdef inline bint is_playable(const Board* board, int pattern, int point, int colour) noexcept nogil:
    if has_two_empty_sides(pattern):
        return True
    if is_eye_pattern(pattern, colour) or point == board.ko or is_suicide(board, point, colour):
        return False
    return not is_self_atari(board, point, colour) or is_sacrifice(board, point, colour)


cdef inline void swap(Empties* empties, int i, int j) noexcept nogil:
    empties.points[i], empties.points[j] = empties.points[j], empties.points[i]
    empties.index[empties.points[i]] = i
    empties.index[empties.points[j]] = j


cdef inline int random_point(
    const Board* board, const uint16_t* patterns, int colour, Empties* empties, Rng rng
) noexcept nogil:
    cdef int i, point, vital, untried = empties.count
    while untried:
        i = next_below(rng, untried)
        point = empties.points[i]
        if is_playable(board, patterns[point], point, colour):
            if may_be_in_eye_space(patterns[point]):
                vital = vital_point_of_space(board, point)
                if vital != NO_POINT and is_playable(board, patterns[vital], vital, colour):
                    return vital
            return point
        untried -= 1
        swap(empties, i, untried)
    return NO_POINT


cdef inline void add_empties(Empties* empties, int count) noexcept nogil:
    """Takes in the points that have been written just past the end."""
    for _ in range(count):
        empties.index[empties.points[empties.count]] = empties.count
        empties.count += 1


cdef void play_heavy(
    Board* board, int colour, int passes, int last, int mercy, Rng rng, Playout* playout
) noexcept nogil:
    cdef Empties empties
    cdef uint16_t patterns[POINTS]
    cdef int i, cell, point, captured, lead = 0, length = 0, cells = board.size * board.size
    empties.count = 0
    memset(patterns, 0, sizeof(patterns))
    for cell in range(cells):
        point = empties.points[empties.count] = board.point_of[cell]
        add_empties(&empties, board.colour[point] == EMPTY)
        patterns[point] = pattern_at(board, point)
        lead += (board.colour[point] == FIRST) - (board.colour[point] == SECOND)
    while passes < 2 and length < PLAYOUT_MOVES_PER_CELL * cells:
        point = NO_POINT if last == NO_POINT else answer(board, patterns, last, colour, rng)
        if point == NO_POINT:
            point = random_point(board, patterns, colour, &empties, rng)
        if point == NO_POINT:
            # A pass that only waits out a ko does not help to end the game.
            passes = passes + 1 if board.ko == NO_POINT else 0
            board.ko = NO_POINT
            playout.moves[length] = cells
        else:
            passes = 0
            empties.count -= 1
            swap(&empties, empties.index[point], empties.count)
            captured = place(board, point, colour, empties.points + empties.count)
            toggle_in_patterns(patterns, point, colour)
            for i in range(empties.count, empties.count + captured):
                toggle_in_patterns(patterns, empties.points[i], opponent(colour))
            add_empties(&empties, captured)
            lead += (1 + captured) * sign_of(colour - FIRST)
            playout.moves[length] = board.cell_of[point]
        length += 1
        last, colour = point, opponent(colour)
        if abs(lead) > mercy:
            break
    playout.length = length
