"""The 3x3 shapes around an empty point in which a stone of either colour is usually urgent.

They are the hane, cut and edge shapes that Gelly, Wang, Munos and Teytaud described for MoGo.
"""

from libc.stdint cimport uint8_t

from plyground.games.go.board cimport STRIDE
from plyground.games.position cimport BLOCKED, EMPTY, FIRST, SECOND

# X and O are stones, x is anything but X, o anything but O, ? anything, # the edge, * the move.
# Each also stands for its turns and mirror images, and for the same with the colours swapped.
cdef str HANE = """
    XOX  XO.  XO?  XOO
    .*.  .*.  X*.  .*.
    ???  ?.?  ?.?  ?.?
"""
cdef str CUTS = """
    XO?  XO?  ?X?
    O*o  O*X  O*O
    ?o?  ???  ooo
"""
cdef str EDGES = """
    X.?  ?X?  ?XO  ?XO
    O*?  x*O  ?*?  O*X
    ###  ###  ###  ###
"""

cdef enum:
    RING = 8  # the points around the move, clockwise from the top left, at two bits each

cdef int[RING] OFFSETS = [-STRIDE - 1, -STRIDE, -STRIDE + 1, 1, STRIDE + 1, STRIDE, STRIDE - 1, -1]
cdef uint8_t[1 << 2 * RING] GOOD


cdef bint is_good_shape(const Board* board, int point) noexcept nogil:
    cdef int i, code = 0
    for i in range(RING):
        code = code << 2 | board.colour[point + OFFSETS[i]]
    return GOOD[code]


cdef void mark(const int* allowed, int done, int code) noexcept:
    """Marks every ring that fits. `allowed` has a bit for each content of each of its points."""
    cdef int content
    if done == RING:
        GOOD[code] = True
        return
    for content in range(BLOCKED + 1):
        if allowed[done] >> content & 1:
            mark(allowed, done + 1, code << 2 | content)


cdef int learn(str ring, int x, int o) except -1:
    cdef int[RING] allowed
    cdef int i, turn, way, anything = (1 << BLOCKED + 1) - 1
    meanings = {
        "X": 1 << x, "x": anything ^ 1 << x, "O": 1 << o, "o": anything ^ 1 << o,
        ".": 1 << EMPTY, "#": 1 << BLOCKED, "?": anything,
    }
    for turn in range(0, RING, 2):
        for way in (1, RING - 1):
            for i in range(RING):
                allowed[i] = meanings[ring[(turn + way * i) % RING]]
            mark(allowed, 0, 0)
    return 0


for drawing in (HANE, CUTS, EDGES):
    for top, middle, bottom in zip(*[line.split() for line in drawing.strip().splitlines()]):
        learn(top + middle[2] + bottom[::-1] + middle[0], FIRST, SECOND)
        learn(top + middle[2] + bottom[::-1] + middle[0], SECOND, FIRST)
