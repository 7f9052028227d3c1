"""Alpha-beta and the selection of MCTS on small trees, as questions that a student answers."""

import math
import random
import string
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from plyground.errors import Note
from plyground.search.mcts.uct import UCB1_C
from plyground.search.steps.tree import Path
from plyground.search.traces.numbers import Subtree

SHAPES = ((3, 3), (2, 2, 2), (3, 2, 2))
"""The children at each depth of a random tree."""
LEAVES = range(-9, 20)
BRANCHES, MAX_VISITS = 3, 9


class Ask(Enum):
    VALUE = auto()
    ALPHA = auto()
    BETA = auto()
    CUT = auto()
    CHILD = auto()


class Facts(NamedTuple):
    """What is known of a node."""

    value: float | None = None
    window: tuple[float, float] | None = None
    is_cut: bool = False
    bound: float | None = None
    """Its UCB1."""
    is_chosen: bool = False


class Question(NamedTuple):
    ask: Ask
    path: Path
    answer: float
    """A number, whether to cut, or a child's index."""
    explanation: Note
    known: dict[Path, Facts]
    """What is known when it is asked."""


@dataclass
class Drill:
    tree: list[Subtree]
    is_max_root: bool = True
    counts: dict[Path, tuple[int, int]] = field(default_factory=dict)
    """In MCTS, each node's wins and visits."""
    questions: list[Question] = field(default_factory=list)
    known: dict[Path, Facts] = field(default_factory=dict)
    """What is known in the end."""

    def is_max(self, path: Path) -> bool:
        return self.is_max_root == (len(path) % 2 == 0)

    def ask(self, ask: Ask, path: Path, answer: float, explanation: Note) -> None:
        self.questions.append(Question(ask, path, answer, explanation, dict(self.known)))


def name_of(path: Path) -> str:
    return "".join(string.ascii_lowercase[each] for each in path)


def number_text(number: float) -> str:
    return f"{number:g}".replace("inf", "∞").replace("-", "−")


def random_tree(seed: int) -> list[Subtree]:
    """A tree in which something is cut off, whichever side is at the root."""
    rng = random.Random(seed)

    def grow(shape: tuple[int, ...]) -> list[Subtree]:
        return [grow(shape[1:]) if shape[1:] else rng.choice(LEAVES) for _ in range(shape[0])]

    while True:
        tree = grow(rng.choice(SHAPES))
        drills = (alphabeta_drill(tree, is_max) for is_max in (True, False))
        if all(any(facts.is_cut for facts in each.known.values()) for each in drills):
            return tree


def alphabeta_drill(tree: list[Subtree], is_max_root: bool) -> Drill:
    drill = Drill(tree, is_max_root)

    def search(node: Subtree, path: Path, alpha: float, beta: float) -> float:
        if isinstance(node, int):
            return node
        is_max, drill.known[path] = drill.is_max(path), Facts(None, (alpha, beta))
        pick, best = (max, -math.inf) if is_max else (min, math.inf)
        for index, child in enumerate(node):
            value = search(child, (*path, index), alpha, beta)
            drill.known.setdefault((*path, index), Facts(value))
            drill.ask(Ask.VALUE, path, pick(best, value), _why_value(is_max, best, value))
            drill.known[path] = Facts(best := pick(best, value), (alpha, beta))
            if not node[index + 1 :]:
                break
            old = alpha if is_max else beta
            drill.ask(
                Ask.ALPHA if is_max else Ask.BETA,
                path,
                pick(old, best),
                _why_bound(is_max, old, best),
            )
            alpha, beta = (pick(old, best), beta) if is_max else (alpha, pick(old, best))
            drill.known[path] = Facts(best, (alpha, beta))
            drill.ask(Ask.CUT, path, alpha >= beta, _why_cut(alpha, beta))
            if alpha >= beta:
                drill.known |= {(*path, n): Facts(is_cut=True) for n in range(index + 1, len(node))}
                break
        return best

    search(tree, (), -math.inf, math.inf)
    return drill


def _why_value(is_max: bool, best: float, value: float) -> Note:
    values = {"best": number_text(best), "value": number_text(value)}
    if math.isinf(best):
        return Note(
            "its first child gives {value}, and nothing else is known yet", value=values["value"]
        )
    if is_max:
        return Note(
            "MAX takes the larger of {best}, which it had, and the child's {value}", **values
        )
    return Note("MIN takes the smaller of {best}, which it had, and the child's {value}", **values)


def _why_bound(is_max: bool, old: float, best: float) -> Note:
    values = {"old": number_text(old), "best": number_text(best)}
    if is_max:
        return Note(
            "α is what MAX is sure of: the larger of {old} and this node's {best}", **values
        )
    return Note("β is what MIN is sure of: the smaller of {old} and this node's {best}", **values)


def _why_cut(alpha: float, beta: float) -> Note:
    values = {"alpha": number_text(alpha), "beta": number_text(beta)}
    if alpha >= beta:
        return Note(
            "α = {alpha} has reached β = {beta}, so the other children cannot matter", **values
        )
    return Note("α = {alpha} is still below β = {beta}, so the next child may matter", **values)


def mcts_drill(seed: int) -> Drill:
    """A tree of two layers with wins and visits, and the path that UCB1 selects in it."""
    rng, leaves = random.Random(seed), list[Subtree]([0] * BRANCHES)
    while True:
        drill = Drill([leaves] * BRANCHES)
        _count_visits(drill, (), rng)
        if _select(drill, ()):
            return drill


def _count_visits(drill: Drill, path: Path, rng: random.Random) -> tuple[int, int]:
    """A node's wins are those of the side that moved into it, and so its children's losses."""
    if len(path) == 2:
        visits = rng.randint(1, MAX_VISITS)
        wins = rng.randint(0, visits)
    else:
        below = [_count_visits(drill, (*path, n), rng) for n in range(BRANCHES)]
        visits = sum(each[1] for each in below) + bool(path)
        wins = sum(each[1] - each[0] for each in below) + rng.randint(0, bool(path))
    drill.counts[path] = wins, visits
    return wins, visits


def _select(drill: Drill, path: Path) -> bool:
    """Adds the questions from `path` down, and says whether no two bounds are nearly equal."""
    if len(path) == 2:
        return True
    total, children = drill.counts[path][1], [(*path, n) for n in range(BRANCHES)]
    bounds = [
        w / n + UCB1_C * math.sqrt(math.log(total) / n)
        for w, n in map(drill.counts.__getitem__, children)
    ]
    best = children[bounds.index(max(bounds))]
    wins, visits = drill.counts[best]
    formula = f"{wins}/{visits} + {UCB1_C:.2f} × √(ln {total} / {visits}) = {max(bounds):.2f}"
    drill.ask(
        Ask.CHILD,
        path,
        best[-1],
        Note(
            "the highest UCB1 is that of {child}: {formula}", child=name_of(best), formula=formula
        ),
    )
    drill.known |= {
        c: Facts(bound=b, is_chosen=c == best) for c, b in zip(children, bounds, strict=True)
    }
    return max(bounds) - sorted(bounds)[-2] > 0.02 and _select(drill, best)
