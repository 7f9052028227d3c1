"""The 3x3 shapes around an empty point in which a stone of either colour is usually urgent.

They are the hane, cut and edge shapes that Gelly, Wang, Munos and Teytaud described for MoGo.
"""

from plyground.games.go.neighbourhood cimport NEIGHBOURS, pattern_bits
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


cdef void mark(const int* allowed, int done, int pattern) noexcept:
    """Marks every pattern that fits. `allowed` has a bit for each content of each of its points."""
    cdef int content
    if done == NEIGHBOURS:
        GOOD_SHAPES[pattern] = True
        return
    for content in range(BLOCKED + 1):
        if allowed[done] >> content & 1:
            mark(allowed, done + 1, pattern | pattern_bits(content) << done)


cdef void add_shape(str pattern, int x, int o):
    cdef int[NEIGHBOURS] allowed
    cdef int i, turn, way, anything = (1 << BLOCKED + 1) - 1
    meanings = {
        "X": 1 << x, "x": anything ^ 1 << x, "O": 1 << o, "o": anything ^ 1 << o,
        ".": 1 << EMPTY, "#": 1 << BLOCKED, "?": anything,
    }
    for turn in range(0, NEIGHBOURS, 2):
        for way in (1, NEIGHBOURS - 1):
            for i in range(NEIGHBOURS):
                allowed[i] = meanings[pattern[(turn + way * i) % NEIGHBOURS]]
            mark(allowed, 0, 0)


for drawing in (HANE, CUTS, EDGES):
    for top, middle, bottom in zip(*map(str.split, drawing.strip().splitlines())):
        add_shape(top + middle[2] + bottom[::-1] + middle[0], FIRST, SECOND)
        add_shape(top + middle[2] + bottom[::-1] + middle[0], SECOND, FIRST)
