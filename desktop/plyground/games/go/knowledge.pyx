"""What the searches know about Go: its evaluator, priors, playouts, network inputs and endgame."""

cimport cython
cimport plyground.games.go.heuristics as heuristics
from libc.math cimport fabs, floor
from libc.stdint cimport int64_t, uint64_t

from plyground.games.bits cimport scramble
from plyground.games.evaluator cimport Evaluator
from plyground.games.go.benson cimport count_safe
from plyground.games.go.board cimport NO_POINT, SIZE_LIMIT, Board, area_lead, is_suicide
from plyground.games.go.neighbourhood cimport is_eye
from plyground.games.go.planes cimport FORBIDDEN, PLANES, RECENT, RECENT_MOVES, mark_board
from plyground.games.go.playouts cimport play_heavy
from plyground.games.go.position cimport Go, State, winner_on
from plyground.games.go.priors cimport rate_moves
from plyground.games.knowledge cimport ENDLESS, Bounds, Knowledge, Observation, Playout
from plyground.games.position cimport EMPTY, FIRST, SECOND, Move, Position, sign_of
from plyground.games.rng cimport Rng

from plyground.games.go import counting
from plyground.games.go.endgame import advise
from plyground.games.inputs import InputSpec

INPUT_SPECS = [
    InputSpec("Go", size, size, PLANES, 4, is_any_size=True) for size in range(SIZE_LIMIT + 1)
]


cdef class InfluenceEvaluator(Evaluator):
    def __cinit__(self, Go position):
        self.scale = 2 * position.rows * heuristics.POINT

    cdef int score(self, Position position) noexcept nogil:
        cdef int lead = heuristics.estimate_lead(board_of(position), FIRST + position.side)
        return sign_of(position.side) * (lead - <int>((<Go>position).bonus * heuristics.POINT))


@cython.final
cdef class GoKnowledge(Knowledge):
    def __cinit__(self, Go position):
        self.rave_equivalence = 3000  # a good point stays good for a long time
        self.exploration = 0  # AMAF and the priors vouch for untried moves
        self.max_score, self.score_unit = position.by_area, heuristics.POINT
        self.own_input_spec = INPUT_SPECS[position.rows]

    cdef int generate_sensible(self, Position position, Move* moves) noexcept nogil:
        """Lists the moves but eyes and suicides, with the pass after a pass or among few moves."""
        cdef const Board* board = board_of(position)
        cdef int i, point, colour = FIRST + position.side, count = 0
        cdef int legal = position.generate(moves)
        cdef bint may_die = (<Go>position).allows_suicide
        if legal == 0:
            return 0
        for i in range(legal - 1):
            moves[count] = moves[i]
            point = board.point_of[moves[i]]
            if not (may_die and is_suicide(board, point, colour)):
                count += not is_eye(board, point, colour)
        moves[count] = position.pass_move
        return count + (state_of(position).passes > 0 or count < position.cols)

    cdef int priority(self, Position position, int move) noexcept nogil:
        cdef const Board* board = board_of(position)
        if move == position.pass_move:
            return heuristics.PASS_PRIORITY
        return heuristics.urgency(board, board.point_of[move], FIRST + position.side)

    cdef void priors(
        self, Position position, const Move* moves, int count, float* priors
    ) noexcept nogil:
        cdef int last = point_played(position, 1), before = point_played(position, 2)
        rate_moves(board_of(position), FIRST + position.side, last, before, moves, count, priors)

    cdef int light_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        cdef Board board = board_of(position)[0]
        cdef int passes = state_of(position).passes
        heuristics.play_light(&board, FIRST + position.side, passes, rng, playout)
        return winner_on(<Go>position, &board)

    cdef int heavy_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        cdef Board board = board_of(position)[0]
        cdef int passes = state_of(position).passes, last = point_played(position, 1)
        cdef double komi = area_komi(<Go>position)
        cdef int mercy = heuristics.MERCY * position.pass_move // 100 + <int>fabs(komi)
        play_heavy(&board, FIRST + position.side, passes, last, mercy, rng, playout)
        cdef double lead = area_lead(&board) - komi
        return (lead > 0) - (lead < 0)

    cdef void observe(self, Position position, Observation* observation) noexcept nogil:
        cdef Board* board = board_of(position)
        cdef int cell, point, back, colour = FIRST + position.side
        cdef bint may_die = (<Go>position).allows_suicide
        mark_board(board, colour, observation.planes)
        for cell in range(position.pass_move):
            point = board.point_of[cell]
            if board.colour[point] != EMPTY:
                continue
            # The networks have only seen rules that forbid suicide.
            if not (<Go>position).allows(point) or may_die and is_suicide(board, point, colour):
                observation.planes[cell] |= 1 << FORBIDDEN
        for back in range(RECENT_MOVES):
            point = point_played(position, back + 1)
            if point != NO_POINT:
                observation.planes[board.cell_of[point]] |= 1 << (RECENT + back)
        cdef bint by_area = (<Go>position).by_area
        cdef double white = (<Go>position).bonus + (0 if by_area else state_of(position).surplus)
        cdef double given = -sign_of(position.side) * white
        # A lead on area is nearly always odd, so a komi of 7.5 is as good as one of 8.
        cdef double even = floor((given + 1) / 2) - floor((1 - given) / 2)
        observation.scalars[0] = given
        observation.scalars[1] = even - given if by_area else 0
        observation.scalars[2] = not by_area
        observation.scalars[3] = state_of(position).passes > 0

    cdef bint is_decided(self, Position position) noexcept nogil:
        return state_of(position).cycled

    cdef int remaining(self, Position position) noexcept nogil:
        return ENDLESS

    cdef Bounds bounds(self, Position position, int goal, int64_t* nodes) noexcept nogil:
        if position.is_over():
            return Knowledge.bounds(self, position, goal, nodes)
        cdef double bonus = (<Go>position).bonus
        cdef const Board* board = board_of(position)
        cdef bint suicide = (<Go>position).allows_suicide
        cdef double black = 2 * count_safe(board, FIRST, suicide) - position.pass_move - bonus
        cdef double white = 2 * count_safe(board, SECOND, suicide) - position.pass_move + bonus
        cdef double own = white if position.side else black
        cdef double other = black if position.side else white
        return Bounds((own > 0) - (own < 0), (other < 0) - (other > 0))

    cdef uint64_t proof_key(self, Position position) noexcept nogil:
        """Hashes every earlier board too, since they decide which moves are legal."""
        return scramble(position.hash()) + state_of(position).past_key

    cdef int proof_priority(self, Position position, int move) noexcept nogil:
        if move == position.pass_move and state_of(position).passes:
            return heuristics.ENDING_PRIORITY
        return self.priority(position, move)

    def final_owners(self, Go position not None):
        territory = counting.count(position.sheet(), frozenset()).territory
        return bytes([stone or owner for stone, owner in zip(position.cells(), territory)])

    def advice(self, Go position not None, may_continue):
        return advise(position, position.sheet(), area_komi(position), position.ko, may_continue)


cdef inline Board* board_of(Position position) noexcept nogil:
    return &(<Go>position).board


cdef inline const State* state_of(Position position) noexcept nogil:
    return &(<Go>position).states[position.ply]


cdef inline int point_played(Position position, int back) noexcept nogil:
    if back > position.ply or position.history[position.ply - back] == position.pass_move:
        return NO_POINT
    return board_of(position).point_of[position.history[position.ply - back]]


cdef inline double area_komi(Go position) noexcept nogil:
    """Black's lead on area, once the game is played out, at which the rules' own count is level.

    Territory is area less the stones played. The side to move may yet play one more of them.
    """
    if position.by_area:
        return position.bonus
    return position.komi + state_of(position).surplus + 0.5 * sign_of(position.side)
