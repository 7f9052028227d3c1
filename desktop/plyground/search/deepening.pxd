"""What minimax and alpha-beta share: the root, the leaves, and iterative deepening.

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
    LINE_LENGTH = 15  # how many of the expected replies are kept
    POLL_NODES = 512


cdef struct Line:
    int16_t length
    Move moves[LINE_LENGTH]


cdef struct Branch:  # a move at the root
    int move
    int score
    bint exact
    int64_t nodes
    Line line


cdef class Deepening(Search):
    # Lists are kept here by ply, since a thread's stack may be too small for them.
    cdef Move moves[MAX_PLY][MAX_MOVES]
    cdef Line lines[MAX_PLY]
    cdef int64_t guesses  # scores that came from an evaluation; with none, a result is certain
    cdef int64_t most_nodes  # on this thread, or 0 for no limit
    cdef bint prunes
    cdef int scale  # of its scores: a clear lead
    cdef int branch_count
    cdef Branch branches[MAX_MOVES]  # of the iteration under way, in the order of search
    cdef Branch finished[MAX_MOVES]  # of the last one finished
    cdef int depth  # of that one
    cdef int first_depth, last_depth
    cdef object glance  # a shallow answer that stands in until a single pass is finished
    cdef object take_glance

    cdef int search(self, int depth, int ply, int alpha, int beta) noexcept nogil
    cdef int search_branch(self, int depth, int alpha) noexcept nogil
    cdef void reorder_root(self, int best) noexcept nogil
    cdef int search_root(self, int depth) noexcept nogil
    cdef void deepen(self) noexcept nogil
    cdef int limit_depth(self, depth) except -1
    cdef object run(self)


cdef inline void visit(Deepening search, int ply) noexcept nogil:
    search.lines[ply].length = 0
    search.nodes += 1
    if search.nodes % POLL_NODES == 0 and (search.depth or search.first_depth != 1):
        search.poll()  # but not before depth 1 is finished, as there would be no answer
        search.stopped |= 0 < search.most_nodes <= search.nodes


cdef inline int final_score(Deepening search, int ply) noexcept nogil:
    return sign_of(search.position.side) * search.position.result() * (WIN - ply)


cdef inline void expect(Deepening search, int ply, int move) noexcept nogil:
    # The line at `ply` becomes `move`, and then the line that was just found below it.
    cdef Line* line = &search.lines[ply]
    line.length = min(line[1].length + 1, <int>LINE_LENGTH)
    line.moves[0] = move
    memcpy(&line.moves[1], line[1].moves, (LINE_LENGTH - 1) * sizeof(Move))
