"""A textbook's tree, given by its leaves: "(3 12 8) (2 4 6) (14 5 2)"."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Self, TypeAlias

from plyground.errors import ArrangementError
from plyground.games import Side

Branch: TypeAlias = "int | list[Branch]"

LARGEST = 999
DEEPEST = 8
MOST_CHILDREN = 26
OPENERS, CLOSERS = "([{", ")]}"


@dataclass
class NumberTree:
    """The first side moves at the root. A move is the index of a child."""

    root: list[Branch]
    path: list[int] = field(default_factory=list)

    @property
    def to_move(self) -> Side | None:
        return None if isinstance(self._here, int) else list(Side)[len(self.path) % 2]

    def copy(self) -> Self:
        return type(self)(self.root, list(self.path))

    def legal_moves(self) -> list[int]:
        return [] if isinstance(here := self._here, int) else list(range(len(here)))

    def play(self, move: int) -> None:
        self.path.append(move)

    def undo(self) -> int:
        return self.path.pop()

    def raw_outcome(self) -> None:
        return None

    def evaluation(self) -> int:
        """Above the leaves it is the true value, so that move ordering is at its best."""
        return _value(self._here, len(self.path) % 2 == 0)

    @property
    def _here(self) -> Branch:
        branch: Branch = self.root
        for move in self.path:
            assert isinstance(branch, list)
            branch = branch[move]
        return branch


def _value(branch: Branch, is_max: bool) -> int:
    if isinstance(branch, int):
        return branch
    return (max if is_max else min)(_value(child, not is_max) for child in branch)


def parse_tree(text: str) -> NumberTree:
    """Brackets around the whole are optional."""
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    open_: list[list[Branch]] = [[]]
    for word in re.findall(r"[][(){}]|[^][(){}\s,、]+", text):
        if word in OPENERS:
            open_[-1].append(child := list[Branch]())
            open_.append(child)
        elif word in CLOSERS:
            if len(open_) == 1 or not open_.pop():
                raise ArrangementError("each pair of brackets must hold some numbers")
        elif re.fullmatch(r"[-+]?[0-9]{1,3}", word):
            open_[-1].append(int(word))
        else:
            raise ArrangementError(
                "{word} is not a whole number from -{most} to {most}",
                word=repr(word[:20]),
                most=LARGEST,
            )
        if len(open_) > DEEPEST or max(map(len, open_)) > MOST_CHILDREN:
            raise ArrangementError(
                "a tree has at most {deep} layers, and {wide} children to a node",
                deep=DEEPEST,
                wide=MOST_CHILDREN,
            )
    if len(open_) > 1 or not (root := open_[0]):
        raise ArrangementError("each pair of brackets must hold some numbers")
    return NumberTree(root[0] if len(root) == 1 and isinstance(root[0], list) else root)
