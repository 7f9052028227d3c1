"""Renju's forbidden moves: Black may make no overline, and neither two fours nor two open threes.

A move that makes five is always allowed. A three is open only if a move that is itself allowed can
turn it into a straight four, so the question is recursive.
"""

from plyground.games.position cimport BLOCKED, EMPTY, FIRST
from plyground.games.tictactoe.lines cimport RENJU, Lines

cdef enum Foul:
    NO_FOUL
    OVERLINE
    DOUBLE_FOUR
    DOUBLE_THREE

cdef enum:
    FIVE = 5


cdef inline bint is_forbidden(const Lines* lines, int cell, int side) noexcept nogil:
    # The cell is empty.
    if lines.rule != RENJU or side != 0 or not may_be_foul(lines, cell):
        return False
    return foul_of(<Lines*>lines, cell) != NO_FOUL


cdef inline bint may_be_foul(const Lines* lines, int cell) noexcept nogil:
    # A foul needs three black stones in one of the cell's lines, or two in each of two directions.
    cdef int i, line, step = 0
    for i in range(lines.count_through[cell]):
        line = lines.through[cell][i]
        if 2 <= lines.marks[line] <= FIVE:
            if lines.marks[line] > 2 or (step and step != lines.steps[line]):
                return True
            step = lines.steps[line]
    return False


cdef inline int along(const Lines* lines, int cell, int direction, int distance) noexcept nogil:
    # The cell that far from `cell`, or -1 if it is off the board.
    cdef int row = cell // lines.size + distance * (direction > 0)
    cdef int col = cell % lines.size + distance * (-1 if direction == 3 else <int>(direction != 1))
    return row * lines.size + col if 0 <= row < lines.size and 0 <= col < lines.size else -1


cdef inline int seen(const Lines* lines, int cell, int direction, int distance) noexcept nogil:
    cell = along(lines, cell, direction, distance)
    return lines.board[cell] if cell >= 0 else BLOCKED


cdef inline int run_end(
    const Lines* lines, int cell, int direction, int start, int way
) noexcept nogil:
    # The distance of the first cell beyond `start`, going one `way`, that is not black.
    start += way
    while seen(lines, cell, direction, start) == FIRST:
        start += way
    return start


cdef inline int run_through(const Lines* lines, int cell, int direction, int at) noexcept nogil:
    # The length of the black row that a stone at that distance would be in.
    return run_end(lines, cell, direction, at, 1) - run_end(lines, cell, direction, at, -1) - 1


cdef inline int fives_to_make(const Lines* lines, int cell, int direction) noexcept nogil:
    # At how many of its two ends the row through a black stone can become exactly five.
    cdef int way, end, count = 0
    for way in range(-1, 2, 2):
        end = run_end(lines, cell, direction, 0, way)
        if seen(lines, cell, direction, end) == EMPTY:
            count += run_through(lines, cell, direction, end) == FIVE
    return count


cdef inline bint makes_five(const Lines* lines, int cell) noexcept nogil:
    cdef int direction
    for direction in range(4):
        if run_through(lines, cell, direction, 0) == FIVE:
            return True
    return False


cdef inline bint is_open_three(Lines* lines, int cell, int direction) noexcept nogil:
    cdef int way, end, other
    cdef bint is_straight
    for way in range(-1, 2, 2):
        end = run_end(lines, cell, direction, 0, way)
        if seen(lines, cell, direction, end) != EMPTY:
            continue
        other = along(lines, cell, direction, end)
        lines.board[other] = FIRST
        is_straight = run_through(lines, cell, direction, 0) == 4
        is_straight = is_straight and fives_to_make(lines, cell, direction) == 2
        lines.board[other] = EMPTY
        if is_straight and not makes_five(lines, other) and foul_of(lines, other) == NO_FOUL:
            return True
    return False


cdef inline Foul foul_of(Lines* lines, int cell) noexcept nogil:
    # It tries stones on the board, and takes them off again.
    cdef int direction, length, fours = 0, threes = 0
    cdef int[4] fives
    if makes_five(lines, cell):
        return NO_FOUL
    for direction in range(4):
        if run_through(lines, cell, direction, 0) > FIVE:
            return OVERLINE
    lines.board[cell] = FIRST
    for direction in range(4):
        fives[direction] = fives_to_make(lines, cell, direction)
        length = run_through(lines, cell, direction, 0)
        fours += min(fives[direction], 1) if length == 4 else fives[direction]
    for direction in range(4):
        if fours < 2 and threes < 2 and direction < 3 + threes and not fives[direction]:
            threes += is_open_three(lines, cell, direction)
    lines.board[cell] = EMPTY
    return DOUBLE_FOUR if fours > 1 else DOUBLE_THREE if threes > 1 else NO_FOUL
