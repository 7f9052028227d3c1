"""Builds an opening book: it starts from the popular openings, and grows by search.

Each position in the book has a search's score for the best move that leaves the book, and negamax
takes those scores up to the start. The book then grows along the lines that cost both sides least
(drop-out expansion).
"""

import heapq
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, partial

from plyground.games import Position
from plyground.games.knowledge import knowledge_of
from plyground.games.rng import Rng
from plyground.learning.examples import Example, start_of
from plyground.models.book import ENTRY, Book, digest
from plyground.models.choice import evaluator_of
from plyground.models.model_file import Model
from plyground.play.matches.openings import Opening, after_opening
from plyground.search import Limits, pvs
from plyground.system.pool import WorkerPool

MAX_PLIES = 20
MIN_GAMES = 30
"""The games that must have reached a position for it to count as popular."""
MIN_MOVE_GAMES = 4
"""A move that was played in fewer games is not followed."""
PLY_COST = 0.4
"""The points that a line is charged for each move, so that the book grows wide as well as deep."""
GROWTH = 0.1
"""The share by which the book grows between two rounds of negamax."""
SEARCHES_PER_JOB = 100


@dataclass
class _Node:
    opening: Opening
    children: dict[int, bytes]
    """The digest after each legal move."""
    deviation: tuple[bytes, float] | None = None
    """The digest after the best move that leaves the book, and that move's score."""


def build_book(
    start: Position,
    examples: Sequence[Example],
    model: Model,
    size: int,
    depth: int,
    pool: WorkerPool,
) -> Book:
    """A book that has searched `size` positions to `depth`, half of them popular ones at most."""
    popular = _popular_openings(start, examples, pool)[: size // 2]
    nodes = {key: _node(start, opening) for key, opening in popular}
    while nodes:
        _search_deviations(start, nodes, model, depth, pool)
        scores = _negamax(nodes)
        wanted = min(int(GROWTH * len(nodes)) + 1, size - len(nodes))
        leaves = _cheapest_leaves(nodes, scores, digest(start), wanted)
        new = {key: node for key, way in leaves.items() if (node := _node(start, way)).children}
        if not new:
            return Book(b"".join(ENTRY.pack(*each) for each in sorted(scores.items())))
        nodes |= new
    return Book()


def _node(start: Position, opening: Opening) -> _Node:
    position = after_opening(start, opening)
    children = {move: digest(after_opening(position, [move])) for move in position.legal_moves()}
    return _Node(opening, children)


def _popular_openings(
    start: Position, examples: Sequence[Example], pool: WorkerPool
) -> list[tuple[bytes, Opening]]:
    """The digests of the popular positions, each with a way there, the most played first."""
    counts, openings = Counter[bytes](), dict[bytes, Opening]()

    def follow(games: Sequence[Example], opening: Opening) -> None:
        pool.checkpoint()
        if len(games) < MIN_MOVE_GAMES or not (position := after_opening(start, opening)).to_move:
            return
        openings.setdefault(key := digest(position), opening)
        counts[key] += len(games)
        by_move = defaultdict(list)
        for game in games:
            if len(opening) < min(len(game.moves), MAX_PLIES):
                by_move[game.moves[len(opening)]].append(game)
        for move, some in by_move.items():
            follow(some, (*opening, move))

    follow(examples, ())
    return [(key, openings[key]) for key, games in counts.most_common() if games >= MIN_GAMES]


def _search_deviations(
    start: Position, nodes: dict[bytes, _Node], model: Model, depth: int, pool: WorkerPool
) -> None:
    """Gives a deviation to each node that has none, or whose own has become part of the book."""
    stale, questions = [], []
    for node in nodes.values():
        if node.deviation is None or node.deviation[0] in nodes:
            node.deviation = None
            if moves := [move for move, key in node.children.items() if key not in nodes]:
                stale.append(node)
                questions.append((node.opening, moves))
    jobs = (
        partial(_best_moves, start.spec, model, depth, questions[i : i + SEARCHES_PER_JOB])
        for i in range(0, len(questions), SEARCHES_PER_JOB)
    )
    answers = (answer for some in pool.run(jobs) for answer in some)
    for node, (move, score) in zip(stale, answers, strict=True):
        node.deviation = node.children[move], score


def _best_moves(
    game: str, model: Model, depth: int, questions: list[tuple[Opening, list[int]]]
) -> list[tuple[int, float]]:
    start, answers = start_of(game), []
    search = partial(pvs, rng=Rng(1), evaluator=evaluator_of(model, start))
    for opening, moves in questions:
        # Every search ends on the same side's move, so that their scores compare.
        limits = Limits(depth - len(opening) % 2)
        best = search(after_opening(start, opening), limits, moves=moves).candidates[0]
        forced = best.value * knowledge_of(start).max_score
        answers.append((best.move, forced if best.score is None else best.score))
    return answers


def _negamax(nodes: dict[bytes, _Node]) -> dict[bytes, float]:
    """The score of each position and each deviation, for the side that has moved into it."""
    leaves = dict(node.deviation for node in nodes.values() if node.deviation)

    @cache
    def score(key: bytes) -> float:
        if key not in nodes:
            return leaves[key]
        known = (each for each in nodes[key].children.values() if each in nodes or each in leaves)
        return -max(map(score, known))

    return {key: score(key) for key in (*nodes, *leaves)}


def _cheapest_leaves(
    nodes: dict[bytes, _Node], scores: dict[bytes, float], root: bytes, wanted: int
) -> dict[bytes, Opening]:
    """The deviations to which the moves from the start give away the fewest points."""
    found: dict[bytes, Opening] = {}
    queue, seen = [(0.0, root, Opening())], set()
    while queue and len(found) < wanted:
        cost, key, opening = heapq.heappop(queue)
        if key in seen or len(opening) >= MAX_PLIES:
            continue
        seen.add(key)
        if key not in nodes:
            found[key] = opening
            continue
        for move, child in nodes[key].children.items():
            if child in scores:
                drop = -scores[key] - scores[child]
                heapq.heappush(queue, (cost + drop + PLY_COST, child, (*nodes[key].opening, move)))
    return found
