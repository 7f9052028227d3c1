"""Monte Carlo tree search that asks a network in place of a playout, as AlphaZero does (PUCT).

Simulations go down in small batches. Each counts as lost until its leaf has been evaluated,
which sends the next one elsewhere. The network runs without the GIL, and is nearly all the work;
so threads share the tree with the GIL for their lock.
"""

cimport cython
from libc.math cimport INFINITY, expf, fabsf, logf, powf, sqrtf
from libc.stdlib cimport calloc, free

from plyground.games.evaluator cimport Leaf
from plyground.games.position cimport MAX_MOVES, MAX_PLY, Move, pop, sign_of
from plyground.games.rng cimport Rng
from plyground.search.mcts.backup cimport (
    Bias, Utility, add_error, mean_square, recompute, utility_of
)
from plyground.search.mcts.tree cimport Evaluation, Means, Node, evaluation_of
from plyground.search.mcts.uct cimport UCT, step_to

cdef enum:
    BATCH = 8  # more would be no faster on a processor, and would go down on older news
    VISITS_PER_LEAF = 24  # a young tree has too few good lines for a whole batch

C_PUCT = 1.0
cdef float C_GROWTH = 0.45  # with the logarithm of the visits, so that a long search stays wide
cdef float C_VISITS = 500
cdef float USUAL_SPREAD = 0.4  # of the utilities below a node; where it is wider, so is the search
cdef float SPREAD_WEIGHT = 0.85
cdef float FPU_REDUCTION = 0.25  # what an untried move is taken to lose (first-play urgency)
cdef float TEMPERATURE = 1.15  # of the priors; a small network is often too sure
cdef float MIN_PRIOR = 0.0005  # against the likeliest move's; rarer ones get no node
cdef float LEAD_WEIGHT = 0.2  # in wins, in an even game
cdef float DECIDED_LEAD_WEIGHT = 0.8  # once the winner is clear, so that it plays on for points
cdef float DECIDED_POWER = 8  # of the root's value, by which the one weight becomes the other
cdef float LEAD_SCALE = 0.9  # points for each row, around the root's lead, where it counts most
cdef float DECIDED = 0.98  # a value at which the game is as good as won
cdef float DECIDED_SHARE = 0.2  # of the time, that a move then takes


cdef struct Simulation:  # one that waits for its leaf to be evaluated
    Node* path[MAX_PLY]
    int depth
    int count
    Move moves[MAX_MOVES]


@cython.final
cdef class BiasTable:
    cdef Bias* entries
    cdef int moves

    def __cinit__(self, int moves):
        self.moves, self.entries = moves, <Bias*>calloc(2 * (moves + 1) * moves, sizeof(Bias))
        if self.entries == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.entries)

    cdef Bias* find(self, int depth, int earlier, int last) noexcept:
        """The entry for a node after those two moves. The root and a pass have none."""
        if depth == 0 or last == self.moves - 1:
            return NULL
        return &self.entries[2 * ((earlier + 1) * self.moves + last) + depth % 2]


@cython.final
cdef class PUCT(UCT):
    cdef bint stops_early  # it stops once its choice is sure
    cdef Utility weights
    cdef BiasTable biases
    cdef int reused  # visits
    cdef Simulation batch[BATCH]
    cdef Leaf leaves[BATCH]  # what the evaluator says of each
    cdef float priors[MAX_MOVES]

    cdef void work(self) noexcept nogil:
        with gil:
            try:
                while self.nodes < self.limit and not self.stopped:
                    self.simulate_batch()
                    self.poll()
                    self.stopped |= self.stops_early and self.is_choice_settled()
            except BaseException as error:
                self.error, self.stopped, self.done.raised = error, True, True

    cdef void start(self):
        """Evaluates the root, and gives it every move that the search may choose from."""
        cdef Simulation* root = self.batch
        self.path[0], self.depth, inputs = self.tree.pool, 0, []
        self.enqueue(inputs)
        root.count = self.knowledge.generate_sensible(self.position, root.moves)
        root.count = self.copy_root_moves(root.moves, root.count)
        self.evaluator.finish_batch(inputs, self.leaves)
        cdef float decided = powf(fabsf(self.leaves.value), DECIDED_POWER)
        cdef float weight = LEAD_WEIGHT + decided * (DECIDED_LEAD_WEIGHT - LEAD_WEIGHT)
        self.weights = Utility(self.leaves.lead, weight, LEAD_SCALE * self.position.rows)
        self.biases = BiasTable(self.position.pass_move + 1)
        self.tree.pool.stats.means.virtual_loss = 1
        self.expand(root, self.leaves, 0)
        self.back_up(root, self.leaves.value, self.leaves.lead)
        self.reuse_subtree()
        self.reused = self.tree.pool.visits
        cdef int i
        for i in range(self.tree.pool.child_count):  # A reused child brings its old prior.
            self.tree.pool[self.tree.pool.first_child + i].prior = self.priors[i]
        self.restore_biases(self.tree.pool, 0, 0)
        recompute(self.tree, &self.weights, self.tree.pool, 0, NULL)

    cdef void restore_biases(self, const Node* node, int depth, int earlier) noexcept:
        """Enters what a reused subtree has found out about the network's errors."""
        cdef Bias* bias = self.biases.find(depth, earlier, node.move)
        cdef const Node* children = &self.tree.pool[node.first_child]
        cdef int i
        if bias != NULL:
            add_error(bias, evaluation_of(self.tree, node), 1)
        for i in range(node.child_count):
            if children[i].child_count:
                self.restore_biases(&children[i], depth + 1, node.move)

    cdef void simulate_batch(self):
        cdef int most = min(1 + self.tree.pool.visits // VISITS_PER_LEAF, <int>BATCH)
        cdef int i
        cdef bint is_clear = True
        most = min(most, self.limit - self.nodes)
        self.path[0], inputs = self.tree.pool, []
        for _ in range(most):
            self.depth = 0
            is_clear = self.descend()
            if is_clear:
                self.nodes += 1
                self.arrive(inputs)
            for _ in range(self.depth):
                pop(self.position)
            if not is_clear:
                break
        if not inputs:
            with nogil:  # Another thread may have the leaf that this one wants.
                return
        self.evaluator.finish_batch(inputs, self.leaves)
        for i in range(len(inputs)):
            self.expand(&self.batch[i], &self.leaves[i], MIN_PRIOR)
            self.back_up(&self.batch[i], self.leaves[i].value, self.leaves[i].lead)

    cdef bint descend(self) noexcept:
        """Selects a leaf, and says whether it is free of other simulations."""
        cdef Node* node = self.tree.pool
        while node.child_count and self.depth < MAX_PLY - 1:
            node = self.select(node)
            step_to(self, node)
        if node.stats.means.virtual_loss:
            return False
        for node in self.path[:self.depth + 1]:
            node.stats.means.virtual_loss += 1
        return True

    cdef Node* select(self, const Node* parent) noexcept:
        """Picks the best child. They are sorted by prior, so only the first untried one counts."""
        cdef Node* child = &self.tree.pool[parent.first_child]
        cdef Node* best = child
        cdef float visits = parent.visits + parent.stats.means.virtual_loss, tried = 0
        cdef float exploration = (self.c + C_GROWTH * logf(1 + visits / C_VISITS)) * sqrtf(visits)
        cdef float utility, bound, highest = -INFINITY, untried = -self.utility(parent, self.depth)
        exploration *= 1 + SPREAD_WEIGHT * (self.spread(parent, self.depth) / USUAL_SPREAD - 1)
        for _ in range(parent.child_count):
            visits = child.visits + child.stats.means.virtual_loss
            if visits:
                utility = child.visits * self.utility(child, self.depth + 1)
                utility = (utility - child.stats.means.virtual_loss) / visits
                tried += child.prior
            else:
                utility = untried - FPU_REDUCTION * sqrtf(tried)
            bound = utility + exploration * child.prior / (1 + visits)
            if bound > highest:
                best, highest = child, bound
            if not visits and parent != self.tree.pool:
                break
            child += 1
        return best

    cdef inline float utility(self, const Node* node, int depth) noexcept:
        return utility_of(&self.weights, &node.stats.means, depth)

    cdef float spread(self, const Node* node, int depth) noexcept:
        """The standard deviation of the utilities below a node, or the usual one if it has few."""
        cdef float mean = self.utility(node, depth), visits = node.visits
        cdef float square = mean_square(self.tree, &self.weights, node, depth)
        cdef float prior = 2 * USUAL_SPREAD * USUAL_SPREAD + mean * mean * (visits > 1)
        return sqrtf((prior + visits * max(square - mean * mean, 0)) / (visits + 1))

    cdef void arrive(self, list inputs):
        """Backs up the result of a decided game, and queues any other leaf for the evaluator."""
        if not self.knowledge.is_decided(self.position):
            self.enqueue(inputs)
            return
        cdef Simulation* simulation = &self.batch[len(inputs)]
        simulation.path, simulation.depth = self.path, self.depth
        cdef int sign = sign_of(self.position.side)
        margin = self.position.margin() if self.knowledge.max_score > 1 else 0
        self.back_up(simulation, sign * self.position.result(), sign * margin)

    cdef void enqueue(self, list inputs):
        cdef Simulation* simulation = &self.batch[len(inputs)]
        cdef Leaf* leaf = &self.leaves[len(inputs)]
        simulation.path, simulation.depth = self.path, self.depth
        simulation.count = self.position.generate(simulation.moves)
        inputs.append(self.evaluator.add_to_batch(self.position, self.rng, leaf))

    cdef void expand(self, Simulation* simulation, const Leaf* leaf, float min_prior) noexcept:
        """Gives a leaf its children, and leaves their priors in `priors`."""
        cdef Node* node = simulation.path[simulation.depth]
        cdef int place, count = 0
        cdef float prior, top = -INFINITY, total = 0
        cdef Move move
        if node.child_count:  # as deep as a search may go
            return
        for move in simulation.moves[:simulation.count]:
            top = max(top, leaf.logits[move])
        for move in simulation.moves[:simulation.count]:
            prior = expf((leaf.logits[move] - top) / TEMPERATURE)
            if prior < min_prior:
                continue
            place, count, total = count, count + 1, total + prior
            while place and self.priors[place - 1] < prior:
                self.priors[place] = self.priors[place - 1]
                self.moves[place] = self.moves[place - 1]
                place -= 1
            self.priors[place], self.moves[place] = prior, move
        cdef Node* children = self.tree.new_children(node, self.moves, count)
        if children != NULL:
            for place in range(count):
                self.priors[place] /= total
                children[place].prior = self.priors[place]
            node.child_count = count
            evaluation_of(self.tree, node)[0] = Evaluation(0, -leaf.value, -leaf.lead, 0, 0, 0, 0)

    cdef void back_up(self, const Simulation* simulation, float value, float lead) noexcept:
        """Takes a value and a lead, for the side to move at the leaf, up to the root."""
        cdef Node* node
        cdef Means* means
        cdef Bias* bias
        cdef int depth
        for depth in range(simulation.depth, -1, -1):
            node = simulation.path[depth]
            means = &node.stats.means
            node.visits += 1
            means.virtual_loss -= 1
            if node.child_count:
                bias = self.biases.find(depth, simulation.path[max(depth - 1, 0)].move, node.move)
                recompute(self.tree, &self.weights, node, depth, bias)
            else:  # The game is over there, or the tree is full.
                means.value += (-value - means.value) / node.visits
                means.lead += (-lead - means.lead) / node.visits

    cdef bint is_choice_settled(self) noexcept:
        cdef Node* children = &self.tree.pool[self.tree.pool.first_child]
        cdef int i, most = 0, second = 0
        cdef float value = 0
        cdef double end = self.deadline if self.is_hard() else min(self.target, self.deadline)
        cdef double seconds = self.seconds(), left = end - self.started - seconds
        for i in range(self.tree.pool.child_count):
            second = max(second, min(most, children[i].visits))
            if children[i].visits > most:
                most, value = children[i].visits, children[i].stats.means.value
        if value > DECIDED and seconds > DECIDED_SHARE * (seconds + left):
            return True
        return (most - second) * seconds > left * (self.tree.pool.visits - self.reused)

    cdef void split_among_threads(self, threads):
        cdef PUCT helper
        UCT.split_among_threads(self, threads)
        for helper in self.helpers:
            helper.weights, helper.biases = self.weights, self.biases


def puct(
    position, limits, *, Rng rng not None, c=None, threads=1, memory=None, reuse=None, **options
):
    cdef PUCT search = PUCT()
    search.begin(position, limits, options)
    search.prepare(limits, rng, C_PUCT if c is None else c, memory, reuse)
    search.tree.has_means, search.stops_early = True, limits.nodes is None
    search.start()
    search.simulate_batch()  # so that there is an answer, whatever the helpers do first
    search.limit -= search.nodes
    search.split_among_threads(threads)
    search.limit += search.nodes
    return search.run()
