"""A textbook game tree, given by the values of its leaves: "(3 12 8) (2 4 6) (14 5 2)"."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Self, TypeAlias

from plyground.errors import ArrangementError
from plyground.games import Side

Subtree: TypeAlias = "int | list[Subtree]"

MAX_VALUE = 999
MAX_DEPTH = 8
MAX_CHILDREN = 26
OPENERS, CLOSERS = "([{", ")]}"


@dataclass
class NumberTree:
    """A position in a game tree that is given by its leaves. A move is a child's index."""

    root: list[Subtree]
    path: list[int] = field(default_factory=list)

    @property
    def to_move(self) -> Side | None:
        return None if isinstance(self._current, int) else list(Side)[len(self.path) % 2]

    def copy(self) -> Self:
        return type(self)(self.root, list(self.path))

    def legal_moves(self) -> list[int]:
        return [] if isinstance(here := self._current, int) else list(range(len(here)))

    def play(self, move: int) -> None:
        self.path.append(move)

    def undo(self) -> int:
        return self.path.pop()

    def raw_outcome(self) -> None:
        return None

    def evaluation(self) -> int:
        """The node's minimax value, so that move ordering is perfect."""
        return _minimax(self._current, len(self.path) % 2 == 0)

    @property
    def _current(self) -> Subtree:
        subtree: Subtree = self.root
        for move in self.path:
            assert isinstance(subtree, list)
            subtree = subtree[move]
        return subtree


def _minimax(subtree: Subtree, is_max: bool) -> int:
    if isinstance(subtree, int):
        return subtree
    return (max if is_max else min)(_minimax(child, not is_max) for child in subtree)


def parse_tree(text: str) -> NumberTree:
    """Parses nested lists of numbers. The outermost brackets are optional."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    stack: list[list[Subtree]] = [[]]
    for word in re.findall(r"[][(){}]|[^][(){}\s,、]+", text):
        if word in OPENERS:
            stack[-1].append(child := list[Subtree]())
            stack.append(child)
        elif word in CLOSERS:
            if len(stack) == 1 or not stack.pop():
                raise ArrangementError("each pair of brackets must hold some numbers")
        elif re.fullmatch(r"[-+]?[0-9]{1,3}", word):
            stack[-1].append(int(word))
        else:
            raise ArrangementError(
                "{word} is not a whole number from -{most} to {most}",
                word=repr(word[:20]),
                most=MAX_VALUE,
            )
        if len(stack) > MAX_DEPTH or max(map(len, stack)) > MAX_CHILDREN:
            raise ArrangementError(
                "a tree has at most {deep} layers, and {wide} children to a node",
                deep=MAX_DEPTH,
                wide=MAX_CHILDREN,
            )
    if len(stack) > 1 or not (root := stack[0]):
        raise ArrangementError("each pair of brackets must hold some numbers")
    return NumberTree(root[0] if len(root) == 1 and isinstance(root[0], list) else root)
