"""Takes a learned evaluation through the positions of games, to learn or to measure them."""

cimport cython
from libc.stdlib cimport calloc, free

from plyground.games.knowledge cimport knowledge_of
from plyground.games.position cimport MAX_PLY, pop, push, sign_of
from plyground.games.rng cimport next_below
from plyground.games.symmetry cimport transform

from plyground.games.symmetry import mirror_images


@cython.final
cdef class Trajectory:
    """The checked moves of one game, with a target value for the position before each."""

    def __cinit__(self, Position start not None, moves, scores, bint is_variation=False):
        position = Position.initial(start)
        for move in moves:
            position.play(move)
        self.start, self.length = start, len(position.moves)
        self.exact_from = self.length + 1 - len(scores)
        if not 0 <= self.exact_from <= self.length < MAX_PLY:
            raise ValueError("the game is too long, or has too many scores")
        self.moves = <Move*>calloc(self.length + 1, sizeof(Move))
        self.targets = <float*>calloc(self.length + 1, sizeof(float))
        if self.moves == NULL or self.targets == NULL:
            raise MemoryError
        self.outcome, self.first = scores[0], self.exact_from * is_variation
        for ply, move in enumerate(position.moves):
            self.moves[ply] = move
            self.targets[ply] = scores[max(ply - self.exact_from, 0)]

    def __dealloc__(self):
        free(self.moves)
        free(self.targets)

    def __len__(self):
        return self.length - self.first


cdef class Learner:
    def __cinit__(self, Position start not None, Rng rng not None, *arguments, **keywords):
        self.knowledge, self.rng = knowledge_of(start), rng.split()
        if self.knowledge.feature_spec is None:
            raise ValueError("this game has no weights")

    cdef float value_of(self, Position position) noexcept nogil:
        return 0

    cdef void gradient_step(self, float error, float rate) noexcept nogil:
        pass

    def update(self, trajectories, float rate, int stride):
        self.sweep(trajectories, UPDATE, rate, max(stride, 1))

    def set_td_targets(self, trajectories, float decay):
        self.sweep(trajectories, SET_TARGETS, decay, 1)

    def squared_error(self, trajectories):
        return self.sweep(trajectories, MEASURE, 0, 1)

    cdef double sweep(self, trajectories, Task task, float amount, int stride) except? -1:
        cdef Trajectory game
        cdef Position board
        cdef double total = 0
        cdef int move, symmetry, symmetries
        boards, spec = {}, self.knowledge.feature_spec
        for game in trajectories:
            if game is None or game.start not in boards:
                if game is None or knowledge_of(game.start).feature_spec != spec:
                    raise ValueError("this is no trajectory for these weights")
                board = Position.initial(game.start)
                images = mirror_images(board)
                is_mirrored = self.learns_mirror_images and task == UPDATE and len({*images}) == 1
                boards[game.start] = board, len(images) if is_mirrored else 1
            board, symmetries = boards[game.start]
            symmetry = next_below(self.rng, symmetries) if symmetries > 1 else 0
            with nogil:
                for _ in range(game.length):
                    move = game.moves[board.ply]
                    if symmetry and move != board.pass_move:
                        move = transform(move, board.rows, board.cols, symmetry)
                    push(board, move)
                total += self.sweep_game(board, game, task, amount, stride)
        return total

    cdef double sweep_game(
        self, Position board, Trajectory game, Task task, float amount, int stride
    ) noexcept nogil:
        """Takes `board` from the end of the game to its start, doing `task` on the way."""
        cdef int ply, sign, offset = next_below(self.rng, stride)
        cdef float value, error, td_return = game.outcome
        cdef double total = 0
        for ply in range(game.length - 1, -1, -1):
            pop(board)
            if ply < game.first or ply % stride != offset:
                continue
            if task == SET_TARGETS and ply >= game.exact_from:
                continue
            sign = sign_of(board.side)
            value = sign * self.value_of(board)
            if task == UPDATE:
                self.gradient_step(sign * (game.targets[ply] - value), amount)
            elif task == SET_TARGETS:
                game.targets[ply] = td_return
                td_return = amount * td_return + (1 - amount) * value
            else:
                error = (game.targets[ply] if ply >= game.exact_from else td_return) - value
                total += error * error
        return total
