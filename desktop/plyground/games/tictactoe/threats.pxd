"""Threats: a line that lacks one mark must be blocked, and a fork makes two of those at once."""

from libc.stdint cimport uint8_t
from libc.string cimport memset

from plyground.games.position cimport EMPTY, NO_MOVE, Move
from plyground.games.tictactoe.lines cimport (
    CELLS, NO_LINE, RENJU, SIZE_LIMIT, Lines, erase, gaps_of, held, mark, next_line
)
from plyground.games.tictactoe.renju cimport is_forbidden

cdef enum:
    NO_PARTNER = 255


cdef inline int winning_cell(const Lines* lines, int side) noexcept nogil:
    cdef int[SIZE_LIMIT] gaps
    if lines.tally[held(side, lines.k - 1)] == 0:
        return NO_MOVE
    gaps_of(lines, next_line(lines, held(side, lines.k - 1), NO_LINE), gaps)
    return gaps[0]


cdef inline int forking_cell(const Lines* lines, int side) noexcept nogil:
    # A cell after which `side` has two different cells to win on.
    cdef uint8_t[CELLS] partners
    cdef int[SIZE_LIMIT] gaps
    cdef int i, line = NO_LINE, state = held(side, lines.k - 2)
    if lines.tally[state] < 2:
        return NO_MOVE
    memset(partners, NO_PARTNER, sizeof(partners))
    for _ in range(lines.tally[state]):
        line = next_line(lines, state, line)
        gaps_of(lines, line, gaps)
        for i in range(2):
            if partners[gaps[i]] != NO_PARTNER and partners[gaps[i]] != gaps[1 - i]:
                if not is_forbidden(lines, gaps[i], side):
                    return gaps[i]
            partners[gaps[i]] = gaps[1 - i]
    return NO_MOVE


cdef inline int forced_cell(const Lines* lines, int side) noexcept nogil:
    # The move that is plainly best, if there is one: a win, or else a block, or else a fork.
    cdef int cell = winning_cell(lines, side)
    if cell == NO_MOVE:
        cell = winning_cell(lines, side ^ 1)
    return forking_cell(lines, side) if cell == NO_MOVE else cell


cdef inline int list_defences(const Lines* lines, int side, int fork, Move* moves) noexcept nogil:
    # Against the other side's `fork`, only a cell of its lines helps, or a threat of one's own.
    cdef uint8_t[CELLS] listed
    cdef int i, line, count = 0, own = held(side, lines.k - 2)
    memset(listed, False, sizeof(listed))
    for i in range(lines.count_through[fork]):
        line = lines.through[fork][i]
        if lines.states[line] == held(side ^ 1, lines.k - 2):
            count = list_gaps(lines, line, listed, moves, count)
    line = NO_LINE
    for _ in range(lines.tally[own]):
        line = next_line(lines, own, line)
        count = list_gaps(lines, line, listed, moves, count)
    return count


cdef inline int list_gaps(
    const Lines* lines, int line, uint8_t* listed, Move* moves, int count
) noexcept nogil:
    cdef int[SIZE_LIMIT] gaps
    cdef int i
    for i in range(gaps_of(lines, line, gaps)):
        if not listed[gaps[i]]:
            listed[gaps[i]] = True
            moves[count] = gaps[i]
            count += 1
    return count


cdef inline int list_urgent(const Lines* lines, int side, Move* moves) noexcept nogil:
    # The only moves that may be best, where a threat says so. With no threat, none.
    cdef int cell = forced_cell(lines, side)
    if cell != NO_MOVE:
        moves[0] = cell
        return without_forbidden(lines, side, moves, 1)
    cell = forking_cell(lines, side ^ 1)
    if cell == NO_MOVE:
        return 0
    return without_forbidden(lines, side, moves, list_defences(lines, side, cell, moves))


cdef inline int without_forbidden(
    const Lines* lines, int side, Move* moves, int count
) noexcept nogil:
    cdef int i, kept = 0
    if lines.rule != RENJU or side:
        return count
    for i in range(count):
        moves[kept] = moves[i]
        kept += not is_forbidden(lines, moves[i], side)
    return kept


cdef inline int series_of_threats(
    Lines* lines, int side, int threats, int* budget, Move* series
) noexcept nogil:
    # A win by at most that many threats in a row, each with its forced reply, and then the winning
    # move. In Gomoku it is called a victory by continuous fours. It gives the length, or else 0.
    cdef uint8_t[CELLS] listed
    cdef Move[CELLS] moves
    cdef int i, length = 0, count = 0, line = NO_LINE, state = held(side, lines.k - 2)
    series[0] = winning_cell(lines, side)
    if series[0] != NO_MOVE or threats == 0 or lines.tally[state] == 0:
        return series[0] != NO_MOVE
    memset(listed, False, sizeof(listed))
    for _ in range(lines.tally[state]):
        line = next_line(lines, state, line)
        count = list_gaps(lines, line, listed, moves, count)
    for i in range(without_forbidden(lines, side, moves, count)):
        budget[0] -= 1
        if length or budget[0] < 0:
            break
        mark(lines, moves[i], side)
        series[0], length = moves[i], after_threat(lines, side, threats - 1, budget, series + 1)
        erase(lines, moves[i], side)
    return length + 1 if length else 0


cdef inline int after_threat(
    Lines* lines, int side, int threats, int* budget, Move* series
) noexcept nogil:
    # The rest of such a series, from the reply to the move that `side` has just made.
    cdef int length, block = winning_cell(lines, side)
    if block == NO_MOVE or winning_cell(lines, side ^ 1) != NO_MOVE:
        return 0
    if is_forbidden(lines, block, side ^ 1):
        series[0], series[1] = other_cell(lines, block, side ^ 1), block
        return 2 * (series[0] != NO_MOVE)
    mark(lines, block, side ^ 1)
    series[0], length = block, series_of_threats(lines, side, threats, budget, series + 1)
    erase(lines, block, side ^ 1)
    return length + 1 if length else 0


cdef inline int other_cell(const Lines* lines, int cell, int side) noexcept nogil:
    # The next cell after `cell` on which `side` may play, on a square board.
    cdef int step, other, cells = lines.size * lines.size
    for step in range(1, cells):
        other = (cell + step) % cells
        if lines.board[other] == EMPTY and not is_forbidden(lines, other, side):
            return other
    return NO_MOVE


cdef inline bint can_be_held(const Lines* lines, int side, bint is_to_move) noexcept nogil:
    # Whether `side` can surely be kept from winning, by the theorem of Erdős and Selfridge: a line
    # that lacks n marks weighs 2 ** -n, and all must add up to under 1, or 1/2 if it is to move.
    cdef int marks, weight = 0
    for marks in range(lines.k):
        weight += lines.tally[held(side, marks)] << marks
    return weight << is_to_move < 1 << lines.k
