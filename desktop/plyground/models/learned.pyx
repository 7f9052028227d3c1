"""What the learned evaluators share: their weights, their unit and ProbCut's spreads."""

from plyground.games.evaluator cimport CUT_STAGE_MOVES, MAX_EVALUATION

PROBCUT_STAGES, PROBCUT_STAGE_MOVES = CUT_STAGES, CUT_STAGE_MOVES


cdef class LearnedEvaluator(Evaluator):
    def __cinit__(self, position, bytes weights not None, int spread=0, spreads=()):
        cdef int stage, depth
        self.data, self.weights = weights, <const int16_t*><const char*>weights
        self.spread, self.orders_moves = checked_spread(spread), True
        for stage in range(CUT_STAGES if spreads else 0):
            row = spreads[min(stage, len(spreads) - 1)]
            for depth in range(CUT_DEPTHS):
                self.table[stage][depth] = checked_spread(row[min(depth, len(row) - 1)])
            self.spreads = self.table[0]
        self.unit = self.scale = self.knowledge.score_unit
        if self.knowledge.max_score > 1:
            self.scale = position.game.evaluator(position).scale


cdef int checked_spread(int spread) except -1:
    if not 0 <= spread <= MAX_EVALUATION:
        raise ValueError("the spread is out of range")
    return spread
