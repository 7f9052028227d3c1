"""An exact search for the fate of one chain: depth-first proof numbers, with relevance zones.

The attacker wins by capturing the target, and the defender by never being captured. A side has lost
once each of its moves in the zone of the refutations has been refuted. A move outside the zone of
its own refutation was as good as a pass, and so is every other move outside that zone.

A ko master has as many ko threats as it needs, and so may retake a ko at once. It loses a cycle in
which it does that, since no one has threats without end.

Unsolved nodes form a tree, so that each knows its path. Only solved ones are shared, in a table.
"""

cimport cython
from libc.stdint cimport int8_t, int16_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport calloc, free, malloc

from plyground.games.bits cimport scramble, zobrist
from plyground.games.go.benson cimport find_safe
from plyground.games.go.board cimport (
    CELLS, NO_POINT, POINTS, Board, capture, is_illegal_suicide, opponent, place,
    take_back, take_back_suicide
)
from plyground.games.go.local_moves cimport History, add_likely_moves, learn, score_move
from plyground.games.go.proof_tree cimport (
    GUESSES, INFINITE, LATER_MOVE, LIBERTY, MAX_DEPTH, PASS, POOL_SIZE, UNKNOWN, Choice, Node, Pool,
    Result, add_refutation, choose, drop, drop_needless, new_node
)
from plyground.games.go.set_up cimport empty_point, set_up, stone_point
from plyground.games.go.zones cimport (
    ChainView, Zone, add, add_chain, add_suicide, add_surrounded, add_with_neighbours, fill, has,
    intersect, subtract, take_point, unite, view_chain
)
from plyground.games.position cimport EMPTY, FIRST, SECOND
from plyground.system.stop cimport StopFlag

from collections import namedtuple

cdef enum:
    TABLE_SIZE = 1 << 16
    TOO_DEEP = 10_000  # added to the numbers of a node at MAX_DEPTH, at each visit
    LINE_NODES = 2000  # for the parts of a proof that the table has not kept

Proof = namedtuple("Proof", "winner horizon assumes_safe line")


cdef struct Entry:
    uint64_t key
    Result result
    int16_t master, horizon
    Zone zone


@cython.final
cdef class LocalSearch:
    cdef Board board
    cdef int8_t safe[POINTS]
    cdef int target, defender
    cdef bint allows_suicide
    cdef StopFlag stop
    cdef readonly int64_t nodes

    # The question that is being asked.
    cdef int master, horizon
    cdef bint needs_eyes
    cdef Zone enclosure
    cdef int64_t limit

    cdef uint64_t stones_key
    cdef Entry* table
    cdef Pool pool
    cdef Node* path[MAX_DEPTH + 1]
    cdef int16_t removed[CELLS + MAX_DEPTH]  # the stones that have come off on the path
    cdef int removed_count
    cdef History history[3]  # by colour

    def __cinit__(self, goban, int target, safe, bint allows_suicide, StopFlag stop not None):
        cdef int point
        set_up(&self.board, goban)
        self.target, self.stop = stone_point(&self.board, target), stop
        self.defender, self.allows_suicide = self.board.colour[self.target], allows_suicide
        for cell in safe:
            point = stone_point(&self.board, cell)
            self.safe[point] = self.board.colour[point]
        self.table = <Entry*>calloc(TABLE_SIZE, sizeof(Entry))
        self.pool.nodes = <Node*>malloc(POOL_SIZE * sizeof(Node))
        if self.table == NULL or self.pool.nodes == NULL:
            raise MemoryError

    def __dealloc__(self):
        free(self.table)
        free(self.pool.nodes)

    def prove(self, int colour, int master, ko, int horizon, enclosure, int nodes):
        cdef Zone zone
        cdef Result result
        cdef int point
        if not (FIRST <= colour <= SECOND and EMPTY <= master <= SECOND and 1 < horizon <= CELLS):
            raise ValueError("there is no such colour or horizon")
        self.master, self.horizon, self.needs_eyes = master, horizon, enclosure is not None
        fill(&self.enclosure, False)
        for cell in enclosure or ():
            if not 0 <= cell < self.board.size * self.board.size:
                raise ValueError("there is no such point")
            point = self.board.point_of[<int>cell]
            add_with_neighbours(&self.enclosure, &self.board, self.safe, point, NO_POINT)
        self.board.ko = NO_POINT if ko is None else empty_point(&self.board, ko)
        self.limit = self.nodes + nodes
        with nogil:
            result = self.solve(colour, &zone)
        if result.winner == UNKNOWN:
            return Proof(UNKNOWN, 0, False, ())
        assumes_safe = False
        while point := take_point(&zone):
            assumes_safe |= self.safe[point] != EMPTY
        reached = horizon if result.is_at_horizon else 0
        return Proof(result.winner, reached, assumes_safe, self.main_line(colour))

    cdef tuple main_line(self, int colour):
        """Follows a proof to its end, or until a ko is retaken or a board comes again."""
        cdef Zone zone
        cdef Result result
        cdef Board start = self.board
        cdef uint64_t key = self.stones_key
        cdef int pass_move = self.board.size * self.board.size
        cdef int passes = 0
        self.limit, line, seen = self.nodes + LINE_NODES, [], {key}
        while len(line) < MAX_DEPTH and passes < 2:
            with nogil:
                result = self.solve(colour, &zone)
            if result.winner == UNKNOWN or result.move in (NO_POINT, self.board.ko):
                break
            self.play(result.move, colour)
            self.removed_count, colour = 0, opponent(colour)
            if result.move != PASS and self.stones_key in seen:
                break
            seen.add(self.stones_key)
            passes = passes + 1 if result.move == PASS else 0
            line.append(pass_move if passes else self.board.cell_of[result.move])
        self.board, self.stones_key = start, key
        return tuple(line[:len(line) - passes])

    cdef Result solve(self, int colour, Zone* zone) noexcept nogil:
        self.pool.used, self.pool.spare = 0, NULL
        cdef Node* root = new_node(&self.pool, NO_POINT, 0, 0)
        self.search(root, 0, colour, INFINITE, INFINITE)
        zone[0] = root.zone
        return root.result

    cdef inline bint is_spent(self) noexcept nogil:
        cdef bint is_full = self.pool.used == POOL_SIZE and self.pool.spare == NULL
        return self.nodes >= self.limit or is_full or self.stop.raised

    cdef void search(
        self, Node* node, int depth, int colour, int max_proof, int max_disproof
    ) noexcept nogil:
        """Works on a node until it is solved, or one of its numbers reaches its limit."""
        cdef ChainView target
        cdef Zone more
        cdef bint is_new = node.key == 0
        self.path[depth] = node
        if self.board.colour[self.target] != self.defender:
            node.result.winner = opponent(self.defender)
            fill(&node.zone, False)
            return
        node.key = self.stones_key ^ scramble((self.board.ko * 4 + colour) * 2 + self.needs_eyes)
        cdef Entry* entry = &self.table[node.key % TABLE_SIZE]
        if entry.key == node.key and self.answers(entry):
            node.result, node.zone = entry.result, entry.zone
            return
        view_chain(&self.board, self.safe, self.target, &target)
        if is_new and (self.is_safe(&target, node) or self.repeats(depth, node)):
            return
        self.nodes += 1
        if depth == MAX_DEPTH:  # It cannot be solved, but the search may yet find another way.
            node.proof = node.disproof = min(node.proof + TOO_DEEP, <int>INFINITE)
            return
        while True:
            if is_new:
                self.open(node, colour)
            self.try_moves(node, depth, colour, &target, max_proof, max_disproof)
            if node.result.winner == UNKNOWN:
                return
            more = node.zone
            subtract(&more, &node.assumed)
            if node.result.cycle > depth or not take_point(&more):
                break
            # A repetition needs the zone of the node that it repeats, which grows until it fits.
            unite(&node.assumed, &node.zone)
            is_new = True
        if node.result.cycle >= depth:
            node.result.cycle = MAX_DEPTH
            entry.key, entry.result, entry.zone = node.key, node.result, node.zone
            entry.master, entry.horizon = self.master, self.horizon

    cdef bint answers(self, const Entry* entry) noexcept nogil:
        """Whether a stored result holds for the present question."""
        if entry.result.is_at_horizon and entry.horizon < self.horizon:
            return False
        return not entry.result.has_ko or entry.master == self.master or (
            self.master == entry.result.winner or entry.master == opponent(entry.result.winner)
        )

    cdef bint is_safe(self, const ChainView* target, Node* node) noexcept nogil:
        """Whether the defender has won with no more moves."""
        cdef uint8_t[POINTS] unsafe
        cdef Zone liberties = target.liberties
        if target.is_safe:
            node.zone = target.stones
        elif self.needs_eyes:
            find_safe(&self.board, self.defender, False, unsafe)
            if unsafe[self.board.head[self.target]]:
                return False
            node.zone = self.enclosure
        elif target.liberty_count >= self.horizon:
            node.zone, node.result.is_at_horizon = target.stones, True
            for _ in range(self.horizon):
                add(&node.zone, take_point(&liberties))
        else:
            return False
        node.result.winner = self.defender
        return True

    cdef bint repeats(self, int depth, Node* node) noexcept nogil:
        cdef int earlier
        for earlier in range(depth - 2, -1, -2):
            if self.path[earlier].key == node.key:
                node.result.winner = self.waiting_side()
                if self.path[earlier].threats < node.threats:
                    node.result.winner = opponent(self.master)
                node.result.cycle, node.result.has_ko = earlier, True
                node.zone = self.path[earlier].assumed
                return True
        return False

    cdef inline int waiting_side(self) noexcept nogil:
        """The side that wins if nothing more happens."""
        return opponent(self.defender) if self.needs_eyes else self.defender

    cdef void open(self, Node* node, int colour) noexcept nogil:
        """Makes a node ready for its first move."""
        cdef bint has_ko = self.board.ko != NO_POINT
        while node.child != NULL:
            drop(&self.pool, &node.child)
        node.result = Result(UNKNOWN, False, has_ko, MAX_DEPTH, NO_POINT, 0)
        node.may_pass = colour == self.waiting_side() or has_ko and colour != self.master
        node.children, node.awaits_pass = 0, node.may_pass
        fill(&node.must_play, True)
        fill(&node.tried, False)
        fill(&node.zone, False)
        if not node.may_pass:  # The other side would pass too, which needs only the target to stay.
            add_chain(&node.zone, &self.board, self.safe, self.target, NO_POINT)
            if self.needs_eyes:
                unite(&node.zone, &self.enclosure)
        self.count_untried(node, colour)

    cdef void try_moves(
        self, Node* node, int depth, int colour, const ChainView* target, int max_proof,
        int max_disproof
    ) noexcept nogil:
        cdef Choice choice
        cdef Node* child
        cdef int most, room
        while True:
            choice = choose(node, LIBERTY * target.liberty_count, colour == self.defender)
            if not choice.is_open:
                node.result.winner = opponent(colour)
                return
            if node.proof >= max_proof or node.disproof >= max_disproof or self.is_spent():
                return
            if choice.best == NULL:
                if not self.add_child(node, colour, target):
                    continue
                choice.best = &node.child
                choice.second = min(choice.second, node.proof + LATER_MOVE)
            # It stays with a move a little past the second best, so as to switch less often.
            child = choice.best[0]
            most = min(max_proof, choice.second + choice.second // 4 + 1) - LATER_MOVE * child.rank
            room = max_disproof - node.disproof + child.proof
            self.try_move(node, child, depth, colour, room, most)
            if child.result.winner == colour:
                node.zone, node.result = child.zone, child.result
                node.result.move, node.result.height = child.move, child.result.height + 1
                node.result.has_ko |= self.board.ko != NO_POINT
                return
            if child.result.winner != UNKNOWN:
                add_refutation(node, child)
                drop(&self.pool, choice.best)
                drop_needless(&self.pool, node)
                self.count_untried(node, colour)

    cdef bint add_child(self, Node* node, int colour, const ChainView* target) noexcept nogil:
        """Adds the most promising of the untried moves, if there is one. A pass comes second."""
        cdef Zone moves = node.zone
        cdef int move = PASS
        if node.may_pass and node.children:
            node.may_pass = False
        else:
            if node.awaits_pass or node.children < GUESSES:
                add_likely_moves(&moves, &self.board, target)
            intersect(&moves, &node.must_play)
            subtract(&moves, &node.tried)
            move = self.best_move(node, colour, target, &moves)
            add(&node.tried, move)
            node.untried -= move != NO_POINT and has(&node.zone, move)
        node.children += 1
        if move == NO_POINT:
            return False
        cdef int threats = node.threats + (move == self.board.ko)
        cdef Node* child = new_node(&self.pool, move, threats, node.children - 1)
        child.sibling, node.child = node.child, child
        return True

    cdef void count_untried(self, Node* node, int colour) noexcept nogil:
        """Counts the zone's legal moves. It grows by the reasons for which the others are not."""
        cdef Zone left
        cdef int point
        cdef bint has_grown = True
        while has_grown:
            left, has_grown, node.untried = node.zone, False, 0
            intersect(&left, &node.must_play)
            subtract(&left, &node.tried)
            while point := take_point(&left):
                if self.is_legal(point, colour):
                    node.untried += 1
                    continue
                add(&node.tried, point)
                if self.board.colour[point] == EMPTY and point != self.board.ko:
                    add_suicide(&node.zone, &self.board, self.safe, point, colour)
                    has_grown = True

    cdef inline bint is_legal(self, int point, int colour) noexcept nogil:
        if self.board.colour[point] != EMPTY or point == self.board.ko and colour != self.master:
            return False
        return not is_illegal_suicide(&self.board, point, colour, self.allows_suicide)

    cdef int best_move(
        self, const Node* node, int colour, const ChainView* target, Zone* moves
    ) noexcept nogil:
        cdef const History* history = &self.history[colour]
        cdef int point, score, last = node.move, best = NO_POINT, highest = -INFINITE
        while point := take_point(moves):
            if self.is_legal(point, colour):
                score = score_move(&self.board, self.safe, target, history, colour, point, last)
                if score > highest:
                    best, highest = point, score
        return best

    cdef void try_move(
        self, Node* node, Node* child, int depth, int colour, int max_proof, int max_disproof
    ) noexcept nogil:
        """Searches one move. Once that is solved, its zone is the one before the move."""
        cdef uint64_t key = self.stones_key
        cdef int stone, move = child.move, ko = self.board.ko, first = self.removed_count
        self.play(move, colour)
        self.search(child, depth + 1, opponent(colour), max_proof, max_disproof)
        cdef Result result = child.result
        cdef Zone* zone = &child.zone
        cdef int16_t* removed = self.removed + first
        cdef int count = self.removed_count - first
        cdef bint is_like_a_pass = move == PASS or not has(zone, move)
        cdef bint was_suicide = move != PASS and self.board.colour[move] == EMPTY
        for stone in removed[:count]:
            is_like_a_pass &= not has(zone, stone) and stone != self.target
        if is_like_a_pass and result.winner == opponent(colour):
            intersect(&node.must_play, zone)
        elif result.winner and move != PASS and not was_suicide:
            add_chain(zone, &self.board, self.safe, move, NO_POINT)
            if count == 1:  # These decide whether it is a ko.
                add_with_neighbours(zone, &self.board, self.safe, move, NO_POINT)

        if was_suicide:
            take_back_suicide(&self.board, move, colour, removed, count)
        elif move != PASS:
            take_back(&self.board, move, removed, count)
        self.stones_key, self.board.ko, self.removed_count = key, ko, first
        if result.winner == UNKNOWN or move == PASS:
            return
        learn(&self.history[colour], node.move, move, result.winner == colour)
        if was_suicide:
            add_suicide(zone, &self.board, self.safe, move, colour)
        elif result.winner == colour or not is_like_a_pass:
            for stone in removed[:count]:
                if self.board.head[stone] == stone:
                    add_surrounded(zone, &self.board, self.safe, stone)

    cdef void play(self, int move, int colour) noexcept nogil:
        cdef int16_t* removed = self.removed + self.removed_count
        cdef int stone, count, lost = opponent(colour)
        if move == PASS:
            self.board.ko = NO_POINT
            return
        count = place(&self.board, move, colour, removed)
        if self.board.chains[self.board.head[move]].liberties == 0:
            count, lost = capture(&self.board, self.board.head[move], removed), colour
        self.stones_key ^= zobrist(move, colour)
        for stone in removed[:count]:
            self.stones_key ^= zobrist(stone, lost)
        self.removed_count += count
