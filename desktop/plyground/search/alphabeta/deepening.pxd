"""The base class of minimax and alpha-beta: the root, the leaves, and iterative deepening.

A score is for the side to move. A finished game scores WIN less its distance from the root, so that
the quicker win and the slower loss come out ahead, and any win is above any evaluation.
"""

from libc.stdint cimport int16_t, int64_t
from libc.string cimport memcpy

from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move, sign_of
from plyground.search.control cimport Search

cdef enum:
    WIN = 1000000
    SLOWEST_WIN = WIN - MAX_PLY
    UNBOUNDED = WIN + 1
    PV_LENGTH = 15  # how many of the expected replies are kept
    POLL_NODES = 512


cdef struct PV:  # a principal variation
    int16_t length
    Move moves[PV_LENGTH]


cdef struct RootMove:
    int move
    int score
    bint exact
    bint is_certain  # its score rests on no evaluation
    int64_t nodes
    PV line


cdef class IterativeDeepening(Search):
    # Lists are kept here by ply, since a thread's stack may be too small for them.
    cdef Move moves[MAX_PLY][MAX_MOVES]
    cdef PV pv[MAX_PLY]
    cdef int64_t evaluations  # scores that came from an evaluation; with none, a result is certain
    cdef int64_t max_nodes  # on this thread, or 0 for no limit
    cdef bint prunes
    cdef int poll_mask  # one less than the nodes between polls
    cdef int move_count
    cdef RootMove current[MAX_MOVES]  # of the iteration under way, in the order of search
    cdef RootMove finished[MAX_MOVES]  # of the last one finished
    cdef int depth  # of that one
    cdef int first_depth, last_depth
    cdef int best_move, changed_at  # the depth at which that move became the best
    cdef bint keeps_unfinished  # it uses what an iteration had found when it was stopped
    cdef int searched  # the root moves that the iteration under way is done with
    cdef int rising_score  # the least for the next one, once that is known to be the best so far
    cdef object fallback  # a shallow answer that stands in until a single pass is finished
    cdef object run_fallback

    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil
    cdef int search_root_move(self, int depth, int alpha) noexcept nogil
    cdef void reorder_root(self, int best) noexcept nogil
    cdef int search_root(self, int depth) noexcept nogil
    cdef void keep_unfinished(self, int best) noexcept nogil
    cdef bint is_decided(self, int best) noexcept nogil
    cdef void deepen(self) noexcept nogil
    cdef void set_limits(self, limits)


cdef inline void count_node(IterativeDeepening search, int ply) noexcept nogil:
    search.pv[ply].length = 0
    search.nodes += 1
    if search.nodes & search.poll_mask == 0 and (search.depth or search.first_depth != 1):
        search.poll()  # but not before depth 1 is finished, as there would be no answer
        search.stopped |= 0 < search.max_nodes <= search.nodes


cdef inline int final_score(IterativeDeepening search, int ply) noexcept nogil:
    return sign_of(search.position.side) * search.position.result() * (WIN - ply)


cdef inline void update_pv(IterativeDeepening search, int ply, int move) noexcept nogil:
    # The line at `ply` becomes `move`, and then the line that was just found below it.
    cdef PV* line = &search.pv[ply]
    line.length = min(line[1].length + 1, <int>PV_LENGTH)
    line.moves[0] = move
    memcpy(&line.moves[1], line[1].moves, (PV_LENGTH - 1) * sizeof(Move))
