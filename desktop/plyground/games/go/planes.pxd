"""A network's input planes: facts about each point. Their order is part of a model's file.

A small network has few layers in which to count liberties or read a ladder, so that is done here.
"""

from libc.stdint cimport int16_t, uint8_t, uint32_t
from libc.string cimport memset

from plyground.games.go.benson cimport find_safe
from plyground.games.go.board cimport CELLS, POINTS, Board, neighbour, opponent
from plyground.games.go.ladders cimport catches, is_caught
from plyground.games.go.neighbourhood cimport is_eye
from plyground.games.go.tactics cimport add_liberties, liberties_after
from plyground.games.position cimport BLOCKED, EMPTY

cdef enum Plane:
    ON_BOARD  # tells the edge from the zeros beyond it
    OWN
    ENEMY
    LIBERTIES  # four planes: of a stone whose chain has one, two, three or four
    LARGE = LIBERTIES + 4  # a stone in a chain of LARGE_CHAIN or more
    DOOMED  # a stone that a ladder catches
    SAFE  # a stone that lives even if its owner only passes
    FORBIDDEN  # an empty point that may not be played
    CAPTURES  # the last liberty of an enemy chain
    ESCAPES  # the last liberty of an own chain that can get away
    CATCHES  # an atari that starts a working ladder
    OWN_SHORTAGE  # two planes: an own stone here would have at most one liberty, or two
    ENEMY_SHORTAGE = OWN_SHORTAGE + 2  # the same, for an enemy stone
    EYE = ENEMY_SHORTAGE + 2  # of either side
    OWN_SPACE  # in an empty space that only own stones touch
    ENEMY_SPACE
    RECENT  # RECENT_MOVES planes: the last move, the one before it, and so on

cdef enum:
    RECENT_MOVES = 3
    PLANES = RECENT + RECENT_MOVES
    LIBERTY_PLANES = 4
    LARGE_CHAIN = 4


cdef inline void mark_board(Board* board, int colour, uint32_t* marks) noexcept nogil:
    # Sets every plane that needs no history, as a bit of each cell's mark.
    cdef uint8_t[POINTS] unsafe_own, unsafe_enemy
    cdef int16_t heads[CELLS]  # listed first, since reading a ladder may give a chain another
    cdef int cell, point, head, chains = 0, enemy = opponent(colour)
    find_safe(board, colour, False, unsafe_own)
    find_safe(board, enemy, False, unsafe_enemy)
    for cell in range(board.size * board.size):
        point = heads[chains] = board.point_of[cell]
        head = board.head[point]
        chains += head == point
        marks[cell] = 1 << ON_BOARD
        if board.colour[point] == colour:
            marks[cell] |= 1 << OWN | (not unsafe_own[head]) << SAFE
        elif board.colour[point] == enemy:
            marks[cell] |= 1 << ENEMY | (not unsafe_enemy[head]) << SAFE
        else:
            marks[cell] |= shortage(board, point, colour) << OWN_SHORTAGE
            marks[cell] |= shortage(board, point, enemy) << ENEMY_SHORTAGE
            marks[cell] |= (is_eye(board, point, colour) or is_eye(board, point, enemy)) << EYE
    for head in heads[:chains]:
        mark_chain(board, head, colour, marks)
    mark_spaces(board, colour, marks)


cdef inline uint32_t shortage(const Board* board, int point, int colour) noexcept nogil:
    cdef int liberties = liberties_after(board, point, colour)
    return (liberties <= 1) | (liberties == 2) << 1


cdef inline void mark_chain(Board* board, int start, int colour, uint32_t* marks) noexcept nogil:
    cdef int16_t liberties[LIBERTY_PLANES + 1]
    cdef int count = add_liberties(board, start, liberties, 0, LIBERTY_PLANES + 1)
    cdef int point, stone = start, stones = board.chains[board.head[start]].stones
    cdef bint own = board.colour[start] == colour, doomed = False
    if count == 1:
        doomed = is_caught(board, start)
        marks[board.cell_of[liberties[0]]] |= (not doomed) << ESCAPES if own else 1 << CAPTURES
    elif count == 2:
        for point in liberties[:2]:
            if catches(board, start, point):
                doomed = True
                marks[board.cell_of[point]] |= (not own) << CATCHES
    cdef uint32_t mark = doomed << DOOMED | (stones >= LARGE_CHAIN) << LARGE
    mark |= (count <= LIBERTY_PLANES) << (LIBERTIES + count - 1)
    for _ in range(stones):
        marks[board.cell_of[stone]] |= mark
        stone = board.next[stone]


cdef inline void mark_spaces(const Board* board, int colour, uint32_t* marks) noexcept nogil:
    cdef uint8_t[POINTS] seen
    cdef int16_t space[CELLS]
    cdef int cell, i, point, size, done, walls
    memset(seen, False, sizeof(seen))
    for cell in range(board.size * board.size):
        point = space[0] = board.point_of[cell]
        if board.colour[point] != EMPTY or seen[point]:
            continue
        seen[point], size, done, walls = True, 1, 0, 0
        while done < size:
            for i in range(4):
                point = neighbour(space[done], i)
                if board.colour[point] == EMPTY and not seen[point]:
                    seen[point], space[size] = True, point
                    size += 1
                elif board.colour[point] != BLOCKED:
                    walls |= board.colour[point]
            done += 1
        for point in space[:size]:
            marks[board.cell_of[point]] |= (
                (walls == colour) << OWN_SPACE | (walls == opponent(colour)) << ENEMY_SPACE
            )
