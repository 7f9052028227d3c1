"""Self-play that branches off recorded games, and labels each position by search.

Games between good players never show why a bad move is bad, yet most of the positions that a search
evaluates come after one. So a variation starts with a random move, and has more on the way.

A position's label blends its own search's score with the labels after it, as far as the next random
move (the λ-return). Near the end it is the solver's.
"""

from libc.math cimport pow, tanh

from plyground.games.evaluator cimport Evaluator
from plyground.games.position cimport MAX_PLY, Position, sign_of
from plyground.games.rng cimport Rng, next_below
from plyground.search.alphabeta.deepening cimport UNBOUNDED
from plyground.search.alphabeta.pvs cimport PVS
from plyground.search.alphabeta.tt cimport TranspositionTable

from array import array

from plyground.search import Limits, solve

# One move in so many is random. The side ahead errs more, which keeps the game close.
cdef int RANDOM_AHEAD = 5, RANDOM_BEHIND = 20
cdef double LAMBDA = 0.8
cdef double TABLE_ENTRIES = 1 << 15


def play_variations(
    Position start not None, games, Evaluator evaluator not None, int depth, double solved_nodes,
    Rng rng not None,
):
    cdef PVS search = PVS()
    search.begin(start.initial(), Limits(), {"evaluator": evaluator})
    search.set_limits(Limits(depth))
    if search.knowledge.remaining(search.position) >= MAX_PLY // 2:
        raise ValueError("the game is too long")
    search.tt = TranspositionTable()
    search.tt.allocate(TABLE_ENTRIES, False)
    variations = []
    for moves in games:
        # Early branches are likelier, or most of the positions would be late ones.
        for move in moves[:min(next_below(rng, len(moves)), next_below(rng, len(moves)))]:
            search.position.play(move)
        if not search.position.is_over():
            scores = play_on(search, depth, solved_nodes, rng)
            variations.append((array("h", search.position.moves), scores))
        while search.position.ply:
            search.position.undo()
    return variations


cdef object play_on(PVS search, int depth, double solved_nodes, Rng rng):
    """Plays to the end, and gives the first side's label before each move and after the last."""
    cdef Position position = search.position
    cdef double score = 0, top = search.knowledge.max_score
    cdef bint is_solved
    cdef int i, move
    scores, blended = array("f"), []
    while not position.is_over():
        left = search.knowledge.remaining(position)
        if is_solved := pow(search.knowledge.proof_growth, left) <= solved_nodes:
            solution = solve(position, evaluator=search.evaluator)
            score, move = solution.low, solution.best[0]
        else:
            with nogil:
                for i in range(2 - depth % 2, depth + 1, 2):
                    score = search.search(i, 0, -UNBOUNDED, UNBOUNDED)
            score, move = score / search.evaluator.unit, search.pv[0].moves[0]
            score = tanh(score) if top == 1 else min(max(score, -top), top)
        is_random = not (scores and next_below(rng, RANDOM_AHEAD if score > 0 else RANDOM_BEHIND))
        played = random_move(position, rng) if is_random else move
        scores.append(sign_of(position.side) * score)
        blended.append(played == move and not is_solved)
        position.play(played)
    scores.append(position.result() if top == 1 else position.margin())
    for i in reversed(range(len(blended))):
        if blended[i]:
            scores[i] += LAMBDA * (scores[i + 1] - scores[i])
    return scores


cdef int random_move(Position position, Rng rng):
    moves = position.legal_moves()
    return moves[next_below(rng, len(moves))]
