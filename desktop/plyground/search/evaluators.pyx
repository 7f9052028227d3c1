"""The evaluators that work in any game: random playouts, and a function written in Python."""

from cpython.ref cimport Py_REFCNT
from libc.math cimport isnan

from plyground.games.evaluator cimport MAX_EVALUATION, Evaluator
from plyground.games.knowledge cimport Playout
from plyground.games.position cimport MAX_PLAYOUT, Move, Position, pop, push, sign_of
from plyground.games.rng cimport Rng

cdef int FUNCTION_UNIT = 100  # a function's leads count to two decimal places


cdef class PlayoutEvaluator(Evaluator):
    cdef bint heavy

    def __cinit__(self, position, *arguments, bint heavy=False):
        self.heavy, self.is_random, self.exploration = heavy, True, self.knowledge.exploration

    cdef int sample(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        if self.heavy:
            return self.knowledge.heavy_playout(position, rng, playout)
        return self.knowledge.light_playout(position, rng, playout)

    cdef void priors(
        self, Position position, const Move* moves, int count, float* priors
    ) noexcept nogil:
        self.knowledge.priors(position, moves, count, priors)


cdef class FunctionEvaluator(Evaluator):
    cdef object function
    cdef Position shown, source  # the copy that the function was given last, and its original

    def __cinit__(self, position, function, double clear_lead=10):
        if not 1 <= clear_lead * FUNCTION_UNIT <= MAX_EVALUATION:
            raise ValueError("the size of a clear lead is out of range")
        self.function, self.needs_gil = function, True
        self.unit, self.scale = FUNCTION_UNIT, <int>(clear_lead * FUNCTION_UNIT)

    cdef double lead(self, Position position) except? -1:
        return sign_of(position.side) * checked_lead(self.function(self.copy_of(position)))

    cdef Position copy_of(self, Position position):
        """Takes the last copy to `position`, unless the function has kept it."""
        cdef Position twin = self.shown
        cdef int ply = 0
        if twin is None or Py_REFCNT(twin) > 2 or self.source is not position:
            self.shown, self.source = Position.copy(position), position
            return self.shown
        while ply < min(twin.ply, position.ply) and twin.history[ply] == position.history[ply]:
            ply += 1
        while twin.ply > ply:
            pop(twin)
        twin.reserve(position.ply)
        while twin.ply < position.ply:
            push(twin, position.history[twin.ply])
        return twin


cdef class PolicyEvaluator(PlayoutEvaluator):
    cdef object function

    def __cinit__(self, position, function):
        self.function, self.needs_gil = function, True

    cdef int sample(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        playout.length = 0
        with gil:
            try:
                if self.error is None:
                    return self.play_out(Position.copy(position), playout)
            except BaseException as error:
                self.error = error
        return 0

    cdef int play_out(self, Position board, Playout* playout) except -2:
        while not board.is_over() and playout.length < MAX_PLAYOUT:
            board.play(self.function(board))
            playout.moves[playout.length] = board.history[board.ply - 1]
            playout.length += 1
        return board.result()


cpdef double checked_lead(value) except? -1:
    if not hasattr(value, "__float__"):
        raise TypeError(f"the evaluation is {type(value).__name__}, not a number")
    if isnan(value):
        raise ValueError("the evaluation is not a number")
    return value
