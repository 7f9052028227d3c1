"""The order in which the local search tries its moves. No result depends on it, only the time."""

from libc.stdlib cimport abs

from plyground.games.go.board cimport STRIDE, in_atari, is_lone_stone, neighbour, opponent
from plyground.games.go.neighbourhood cimport is_eye, pattern_at
from plyground.games.go.patterns cimport GOOD_SHAPES
from plyground.games.go.tactics cimport add_liberties, has_two_liberties, liberties_after
from plyground.games.go.zones cimport add, has, take_point
from plyground.games.position cimport BLOCKED, EMPTY

cdef enum:
    FEW_LIBERTIES = 3  # of a target that must run, where one with more must make eyes
    OUTSIDE = 8  # the `openings` from which a point cannot become an eye
    MAX_TRIES = 64  # after which a move's history is halved
    HISTORY = 62  # the score of a move that has always won
    COUNTERMOVE = 26

cdef struct Weights:
    int capture, rescue, atari
    int throw_in, self_atari, two_liberties
    int liberty, gain  # for one of the target's liberties, and each that it would gain there
    int last_liberties, last_gain  # the same, where it has few
    int out_of_atari, connection  # of the target
    int eye_made, inner_neighbour, inner_point, own_eye
    int beside_last, diagonal_to_last, shape, beside_wall, edge, lone_stone

# They were tuned by SPSA, for the fewest nodes on problems from the ends of games.
cdef Weights ATTACK = Weights(
    capture=34, rescue=56, atari=-4, throw_in=-54, self_atari=-46, two_liberties=6, liberty=14,
    gain=16, last_liberties=56, last_gain=20, out_of_atari=10000, connection=-8, eye_made=-1,
    inner_neighbour=9, inner_point=-23, own_eye=-100, beside_last=6, diagonal_to_last=12, shape=17,
    beside_wall=31, edge=-25, lone_stone=-26,
)
cdef Weights DEFENCE = Weights(
    capture=78, rescue=45, atari=47, throw_in=-38, self_atari=-37, two_liberties=-26, liberty=39,
    gain=3, last_liberties=57, last_gain=10, out_of_atari=100, connection=13, eye_made=98,
    inner_neighbour=15, inner_point=7, own_eye=-100, beside_last=61, diagonal_to_last=-23, shape=2,
    beside_wall=16, edge=-11, lone_stone=-44,
)


cdef void add_likely_moves(Zone* moves, const Board* board, const ChainView* target) noexcept nogil:
    """Adds the points within two steps of the target, and those that take its weak neighbours."""
    cdef int16_t liberties[3]
    cdef Zone left = target.liberties
    cdef int i, j, point, other, count
    while point := take_point(&left):
        add(moves, point)
        for i in range(4):
            add(moves, neighbour(point, i))
    left = target.stones
    while point := take_point(&left):
        for i in range(4):
            other = neighbour(point, i)
            if board.colour[other] == opponent(target.colour) and not is_firm(board, other):
                count = add_liberties(board, other, liberties, 0, 3)
                for j in range(count if count < 3 else 0):
                    add(moves, liberties[j])


cdef int score_move(
    const Board* board, const int8_t* safe, const ChainView* target, const History* history,
    int colour, int point, int last
) noexcept nogil:
    cdef const Weights* w = &DEFENCE if colour == target.colour else &ATTACK
    cdef int16_t liberties[5]
    cdef int i, other, content, count, score = 0, gain = -1
    cdef int own = liberties_after(board, point, colour), step = abs(point - last)
    cdef bint is_liberty = has(&target.liberties, point)
    cdef bint is_lone = is_lone_stone(board, point, colour)
    cdef bint captures = False, rescues = False, ataris = False
    cdef bint connects = False, is_beside_wall = False, is_on_edge = False
    for i in range(4):
        other = neighbour(point, i)
        content = board.colour[other]
        if content == EMPTY:
            gain += not has(&target.liberties, other)
            count = openings(board, other, target.colour)
            score += w.eye_made * (count == 1) + w.inner_neighbour * (count < OUTSIDE)
        elif content == colour:
            rescues |= in_atari(board, other) and own > 1
        elif content != BLOCKED:
            captures |= in_atari(board, other)
            ataris |= has_two_liberties(board, other, liberties)
        if content == target.colour and not has(&target.stones, other):
            connects, gain = True, gain + add_liberties(board, other, liberties, 0, 5) - 1
        is_beside_wall |= safe[other] == opponent(target.colour)
        is_on_edge |= content == BLOCKED
    if not captures and own <= 2:
        score += w.two_liberties if own == 2 else w.throw_in if is_lone else w.self_atari
    if is_liberty and target.liberty_count <= FEW_LIBERTIES:
        score += w.last_liberties + w.last_gain * gain
    elif is_liberty:
        score += w.liberty + w.gain * gain
    if target.liberty_count == 1 and (is_liberty or captures and colour == target.colour):
        score += w.out_of_atari
    return (
        score + w.capture * captures + w.rescue * rescues + w.atari * ataris
        + w.connection * connects + w.own_eye * is_eye(board, point, colour)
        + w.inner_point * (openings(board, point, target.colour) < OUTSIDE)
        + w.beside_last * (step == 1 or step == STRIDE)
        + w.diagonal_to_last * (abs(step - STRIDE) == 1)
        + w.shape * GOOD_SHAPES[pattern_at(board, point)]
        + w.beside_wall * is_beside_wall + w.edge * is_on_edge + w.lone_stone * is_lone
        + HISTORY * (history.wins[point] + 1) // (history.tries[point] + 2)
        + COUNTERMOVE * (point == history.replies[last])
    )


cdef void learn(History* history, int last, int move, bint has_won) noexcept nogil:
    history.wins[move] += has_won
    history.tries[move] += 1
    if history.tries[move] == MAX_TRIES:
        history.wins[move] //= 2
        history.tries[move] //= 2
    if has_won:
        history.replies[last] = move


cdef inline bint is_firm(const Board* board, int stone) noexcept nogil:
    """Whether its chain touches more empty points than a lone stone can."""
    return board.chains[board.head[stone]].liberties > 4


cdef inline int openings(const Board* board, int point, int defender) noexcept nogil:
    """The stones that it takes to make an eye of `point`. A solid attacker beside it is OUTSIDE."""
    cdef int i, other, count = 0
    for i in range(4):
        other = neighbour(point, i)
        if board.colour[other] == EMPTY:
            count += 1
        elif board.colour[other] == opponent(defender):
            count += OUTSIDE if board.chains[board.head[other]].liberties > 3 else 1
    return count
