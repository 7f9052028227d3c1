"""The lines of an m,n,k game: any `k` cells in a row, each with a count of both sides' marks.

A line's state is `first + 16 * second`. `tally` says how many lines are in each state, which
answers most questions without a look at any line.

Where a longer row does not win, a side's mark just beyond a line spoils that line for it. Its state
is then one in which both sides have a mark.
"""

from libc.stdint cimport int16_t, uint8_t
from libc.string cimport memchr

from plyground.games.position cimport EMPTY, FIRST

cdef enum:
    SIZE_LIMIT = 15
    CELLS = SIZE_LIMIT * SIZE_LIMIT
    LINES = 4 * CELLS
    LINES_THROUGH_CELL = 4 * 8  # in each direction at most 8, when k is 8
    NO_LINE = -1
    SPOILED = 1 + 16

cdef enum Rule:  # in the order of `RULES`
    FREESTYLE
    STANDARD  # no side wins by a longer row
    RENJU  # the first side does not, and has forbidden moves


cdef struct Lines:
    int k
    int size  # of a square board with a rule other than FREESTYLE
    Rule rule
    int count
    uint8_t board[CELLS]
    uint8_t states[LINES]
    int tally[256]
    uint8_t starts[LINES]
    uint8_t steps[LINES]
    int16_t through[CELLS][LINES_THROUGH_CELL]
    uint8_t count_through[CELLS]
    # Only for the other rules: the marks in each line and beside its two ends, counted as states.
    uint8_t marks[LINES]
    uint8_t flanks[LINES]
    int16_t beside[CELLS][8]
    uint8_t count_beside[CELLS]


cdef inline int held(int side, int marks) noexcept nogil:
    # The state of a line that `side` has to itself.
    return marks << 4 * side


cdef inline void add_line(Lines* lines, int cell, int step) noexcept nogil:
    lines.starts[lines.count], lines.steps[lines.count] = cell, step
    for _ in range(lines.k):
        lines.through[cell][lines.count_through[cell]] = lines.count
        lines.count_through[cell] += 1
        cell += step
    lines.count += 1
    lines.tally[0] += 1


cdef inline void add_flank(Lines* lines, int cell) noexcept nogil:
    # Says that a cell continues the line that was added last.
    lines.beside[cell][lines.count_beside[cell]] = lines.count - 1
    lines.count_beside[cell] += 1


cdef inline void restate(Lines* lines, int line) noexcept nogil:
    cdef int state = lines.marks[line], flanks = lines.flanks[line]
    if (state & 15 and flanks & 15) or (state >> 4 and flanks >> 4):
        state = SPOILED
    lines.tally[lines.states[line]] -= 1
    lines.tally[state] += 1
    lines.states[line] = state


cdef inline void count_exactly(Lines* lines, int cell, int change) noexcept nogil:
    cdef int i
    for i in range(lines.count_through[cell]):
        lines.marks[lines.through[cell][i]] += change
        restate(lines, lines.through[cell][i])
    if lines.rule == STANDARD or change & 15:
        for i in range(lines.count_beside[cell]):
            lines.flanks[lines.beside[cell][i]] += change
            restate(lines, lines.beside[cell][i])


cdef inline void count_mark(Lines* lines, int cell, int change) noexcept nogil:
    cdef int i, line, state
    if lines.rule != FREESTYLE:
        count_exactly(lines, cell, change)
        return
    for i in range(lines.count_through[cell]):
        line = lines.through[cell][i]
        state = lines.states[line]
        lines.states[line] = state + change
        lines.tally[state] -= 1
        lines.tally[state + change] += 1


cdef inline void mark(Lines* lines, int cell, int side) noexcept nogil:
    lines.board[cell] = FIRST + side
    count_mark(lines, cell, held(side, 1))


cdef inline void erase(Lines* lines, int cell, int side) noexcept nogil:
    lines.board[cell] = EMPTY
    count_mark(lines, cell, -held(side, 1))


cdef inline int next_line(const Lines* lines, int state, int after) noexcept nogil:
    # The first line in `state` that comes after `after`, which may be NO_LINE.
    cdef const void* found = memchr(lines.states + after + 1, state, lines.count - after - 1)
    return <const uint8_t*>found - lines.states if found != NULL else NO_LINE


cdef inline int gaps_of(const Lines* lines, int line, int* gaps) noexcept nogil:
    # Lists its empty cells, and counts them.
    cdef int cell = lines.starts[line], count = 0
    for _ in range(lines.k):
        gaps[count] = cell
        count += lines.board[cell] == EMPTY
        cell += lines.steps[line]
    return count
