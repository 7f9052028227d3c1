"""The weights of Othello's hand-written features, from the opening to the end."""

from plyground.games.othello.features cimport (
    CORNERS, CORNER_MOVES, C_SQUARES, DISCS, EDGES, FRONTIER, GAPS, LAST_TURN, OPENINGS,
    RISKY_MOVES, SAFE_MOVES, SCARCE_MOVES, STABLE, TURN, WINGS, X_SQUARES
)

# In sixteenths of a disc, at each of these numbers of empty squares, and in proportion between.
cdef tuple STAGES = (60, 44, 28, 14, 2)
cdef dict BY_STAGE = {
    CORNERS: (142, 142, 108, 54, 11),
    X_SQUARES: (-133, -133, -53, -36, 2),
    C_SQUARES: (-84, -84, -46, -49, -3),
    EDGES: (1, 1, 6, -6, -5),
    STABLE: (53, 53, 23, 19, 15),
    DISCS: (1, 1, -9, -2, 2),
    FRONTIER: (-25, -25, -19, -12, -14),
    OPENINGS: (8, 8, 5, -26, -63),
    SAFE_MOVES: (20, 20, 14, 36, 42),
    SCARCE_MOVES: (85, 85, 22, 22, 28),
    RISKY_MOVES: (18, 18, 28, 37, 52),
    CORNER_MOVES: (-10, -10, 38, 40, 29),
    GAPS: (10, 10, -35, -27, -25),
    WINGS: (86, 86, 32, 28, -17),
    TURN: (0, -75, -80, -55, -20),
    LAST_TURN: (0, 44, 34, 37, 47),
}


cdef int weight_at(int empty, tuple weights) except? -1:
    stage = min(sum([empty < later for later in STAGES[1:]]), len(STAGES) - 2)
    share = min(max((STAGES[stage] - empty) / (STAGES[stage] - STAGES[stage + 1]), 0), 1)
    return round(weights[stage] * (1 - share) + weights[stage + 1] * share)


for feature, weights in BY_STAGE.items():
    for empty in range(64 + 1):
        WEIGHTS[empty][feature] = weight_at(empty, weights)
