"""The default knowledge of a game, and the functions through which Python asks for any game's."""

from libc.string cimport memset

from plyground.games.position cimport EMPTY, FIRST, SECOND, WINNERS, pop, push, sign_of
from plyground.games.rng cimport next_below
from plyground.games.symmetry cimport symmetry_count

from plyground.games.inputs import InputSpec

cdef int LEGAL_PLANE = 4  # after those of an empty cell, our own, theirs and a blocked one
CELL_PLANES = LEGAL_PLANE + 1
cdef float PRIOR_SPREAD = 0.3  # between the win rates given to the first and last move in order


cdef class Knowledge:
    def __cinit__(self, Position position not None):
        self.max_score, self.score_unit, self.proof_growth, self.exploration = 1, 256, 2, 0.6
        self.stored_share, self.evaluated_size = 1.0 / 128, 14
        self.made_for = kind_of(position)

    cdef void check(self, Position position):
        if kind_of(position) != self.made_for:
            raise ValueError(f"this was not made for {position!r}")

    cdef int generate_sensible(self, Position position, Move* moves) noexcept nogil:
        """Lists the legal moves that are not plainly pointless."""
        return position.generate(moves)

    cdef int generate_promising(self, Position position, Move* moves) noexcept nogil:
        """Lists the sensible moves that a selective search should consider."""
        return self.generate_sensible(position, moves)

    cdef int prune(self, Position position, Move* moves, int count) noexcept nogil:
        """Drops moves that are surely no better than one that stays, and counts the rest."""
        return count

    cdef int priority(self, Position position, int move) noexcept nogil:
        """The key for move ordering: higher is tried sooner. It is within 1000 of zero."""
        return 0

    cdef void priors(
        self, Position position, const Move* moves, int count, float* priors
    ) noexcept nogil:
        """Estimates by how much each move's win rate differs from the position's own."""
        cdef int i
        cdef float low, high, mean = 0
        for i in range(count):
            priors[i] = self.priority(position, moves[i])
        low = high = priors[0]
        for i in range(count):
            low, high = min(low, priors[i]), max(high, priors[i])
            mean += priors[i] / count
        for i in range(count):
            priors[i] = PRIOR_SPREAD * (priors[i] - mean) / max(high - low, 1)

    cdef bint is_quiet(self, Position position) noexcept nogil:
        """Whether no threat is pending, so that alpha-beta may stop here and evaluate."""
        return True

    cdef int light_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        """Plays uniformly random moves to the end of the game."""
        cdef Move moves[MAX_MOVES]
        cdef int count, result
        playout.length = 0
        while playout.length < MAX_PLAYOUT:
            count = position.generate(moves)
            if count == 0:
                break
            playout.moves[playout.length] = moves[next_below(rng, count)]
            push(position, playout.moves[playout.length])
            playout.length += 1
        result = position.result()
        for _ in range(playout.length):
            pop(position)
        return result

    cdef int heavy_playout(self, Position position, Rng rng, Playout* playout) noexcept nogil:
        """Plays plausible moves to the end of the game."""
        return self.light_playout(position, rng, playout)

    cdef void features(self, Position position, Features* features) noexcept nogil:
        features.stage = features.count = 0

    cdef int weighted_sum(self, Position position, const int16_t* weights) noexcept nogil:
        """Adds up the features, by the weights of their stage."""
        cdef Features features
        cdef int i, total = 0
        self.features(position, &features)
        weights += features.stage * self.stage_size
        for i in range(features.count):
            total += weights[features.indices[i]] * features.amounts[i]
        return total

    cdef int mlp_inputs(self, Position position, int* inputs) noexcept nogil:
        """Lists those that are on, which are at most MAX_FEATURES, and counts them."""
        return 0

    cdef void observe(self, Position position, Observation* observation) noexcept nogil:
        """Gives each cell's content and whether it is a legal move, and whose turn it is."""
        cdef Move moves[MAX_MOVES]
        cdef int i, content
        for i in range(position.pass_move):
            content = position.content(i)
            if content == FIRST or content == SECOND:
                content = FIRST + (content != FIRST + position.side)
            observation.planes[i] = 1 << content
        for i in range(position.generate(moves)):
            observation.planes[moves[i]] |= 1 << LEGAL_PLANE
        observation.scalars[1] = position.side

    @property
    def input_spec(self):
        if self.own_input_spec is None:
            _, rows, cols, spec = self.made_for
            symmetries = symmetry_count(rows, cols)
            self.own_input_spec = InputSpec(spec.text, rows, cols, CELL_PLANES, 2, symmetries)
        return self.own_input_spec

    def final_owners(self, position):
        return None

    cdef bint is_decided(self, Position position) noexcept nogil:
        """Whether the game is over with a result that a network could not improve on."""
        return position.is_over()

    cdef int remaining(self, Position position) noexcept nogil:
        """The most moves, passes aside, that can still come."""
        cdef int cell, count = 0
        for cell in range(position.pass_move):
            count += position.content(cell) == EMPTY
        return count

    cdef Bounds bounds(self, Position position, int goal, int64_t* nodes) noexcept nogil:
        """Bounds the final score, at least against `goal`. Any search for that adds to `nodes`."""
        if not position.is_over():
            return Bounds(-self.max_score, self.max_score)
        cdef int score = sign_of(position.side) * position.result()
        return Bounds(score, score)

    cdef uint64_t proof_key(self, Position position) noexcept nogil:
        """A hash that only positions with the same future share."""
        return position.hash()

    cdef int proof_priority(self, Position position, int move) noexcept nogil:
        return self.priority(position, move)

    def canonical_features(self):
        return None

    def advice(self, position, may_continue):
        return None


cdef tuple kind_of(Position position):
    return type(position), position.rows, position.cols, position.parsed_spec


cpdef Knowledge knowledge_of(Position position):
    knowledge = <Knowledge?>(<Position?>position).game.knowledge(position)
    knowledge.check(position)
    return knowledge


def sensible_moves(Position position not None):
    cdef Move moves[MAX_MOVES]
    return [moves[i] for i in range(knowledge_of(position).generate_sensible(position, moves))]


def moves_left(Position position not None):
    cdef int remaining = knowledge_of(position).remaining(position)
    return None if remaining == ENDLESS else remaining


def playout(Position position not None, Rng rng not None, *, bint heavy=False):
    cdef Playout played
    played.length = 0
    if position.is_over():
        result = position.result()
    elif heavy:
        result = knowledge_of(position).heavy_playout(position, rng, &played)
    else:
        result = knowledge_of(position).light_playout(position, rng, &played)
    return [played.moves[i] for i in range(played.length)], WINNERS[result]


def features(Position position not None):
    cdef Features found
    knowledge_of(position).features(position, &found)
    return found.stage, [(found.indices[i], found.amounts[i]) for i in range(found.count)]


def mlp_inputs(Position position not None):
    cdef int[MAX_FEATURES] inputs
    cdef Knowledge knowledge = knowledge_of(position)
    cdef int count = knowledge.mlp_inputs(position, inputs) if knowledge.feature_spec else 0
    return [inputs[i] for i in range(count)]


cdef Observation observation_of(Knowledge knowledge, Position position):
    cdef Observation observation
    memset(&observation, 0, sizeof(observation))
    knowledge.observe(position, &observation)
    return observation


def observe(Position position not None):
    cdef Knowledge knowledge = knowledge_of(position)
    cdef Observation observation = observation_of(knowledge, position)
    planes = (<char*>observation.planes)[:position.pass_move * sizeof(uint32_t)]
    return planes, tuple(observation.scalars)[:knowledge.input_spec.scalars]
