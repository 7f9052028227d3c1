"""The base class of every evaluator, which derives values and priors from a score."""

from libc.math cimport llround, sqrt

from plyground.games.knowledge cimport knowledge_of
from plyground.games.position cimport pop, push, sign_of
from plyground.games.rng cimport next_below

cdef float LOGITS_PER_WIN = 10  # turns a difference in win rate into one between logits


cdef class Evaluator:
    def __cinit__(self, Position position not None, *arguments, **keywords):
        self.knowledge = knowledge_of(position)
        self.scale, self.unit, self.exploration = 1, 1, 0.15

    cdef int score(self, Position position) noexcept nogil:
        """Asks `lead`, which never sees a finished game, and keeps any error for `raise_error`."""
        if position.is_over():
            return sign_of(position.side) * position.result() * MAX_EVALUATION
        with gil:
            try:
                if self.error is None:
                    return clamped(llround(max(min(self.lead(position) * self.unit, 1e9), -1e9)))
            except BaseException as error:
                self.error = error
        return 0

    cdef double lead(self, Position position) except? -1:
        """The score in units of `unit`, from code that needs the GIL and may raise."""
        raise NotImplementedError(f"{type(self).__name__} gives no score")

    cdef int sample(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        """Draws the first side's result, by a toss of a coin that is weighted by the value."""
        cdef int sides = 1 << 20
        cdef double chance = (1 + value_of(self, position)) / 2
        cdef bint wins = next_below(rng, sides) < sides * chance
        return sign_of(position.side) * (2 * wins - 1)

    cdef void priors(
        self, Position position, const Move* moves, int count, float* priors
    ) noexcept nogil:
        """Estimates the win rate that each move loses against the best, by looking one ahead."""
        cdef int i
        cdef float best = -1
        for i in range(count):
            push(position, moves[i])
            priors[i] = -value_of(self, position) / 2
            pop(position)
            best = max(best, priors[i])
        for i in range(count):
            priors[i] -= best

    cdef object add_to_batch(self, Position position, Rng rng, Leaf* leaf):
        """Fills in `leaf` at once. A subclass that gains by batches returns its input instead."""
        cdef Playout playout
        cdef Move moves[MAX_MOVES]
        cdef float priors[MAX_MOVES]
        cdef int i, count = position.generate(moves)
        leaf.lead = 0
        with nogil:
            if count == 0:
                leaf.value = sign_of(position.side) * position.result()
            elif self.is_random:
                leaf.value = sign_of(position.side) * self.sample(position, rng, &playout)
            else:
                leaf.value = value_of(self, position)
            if count:
                self.priors(position, moves, count, priors)
        for i in range(count):
            leaf.logits[moves[i]] = LOGITS_PER_WIN * priors[i]

    cdef void finish_batch(self, list inputs, Leaf* leaves):
        self.raise_error()

    cdef void raise_error(self):
        error, self.error = self.error, None
        if error is not None:
            raise error

    @property
    def has_spreads(self):
        return self.spreads != NULL

    def evaluate(self, Position position not None):
        self.knowledge.check(position)
        cdef int score = sign_of(position.side) * self.score(position)
        self.raise_error()
        return score


cdef inline double value_of(Evaluator evaluator, Position position) noexcept nogil:
    """The score of the side to move, squeezed into -1..1."""
    cdef double score = evaluator.score(position), scale = evaluator.scale
    return score / sqrt(score * score + scale * scale)
