"""Problems in SGF, which are judged by their own trees."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from plyground.errors import Note, RecordError
from plyground.games import Position
from plyground.players import StopFlag
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.formats.sgf import markup
from plyground.records.formats.sgf.node import Node
from plyground.records.record import Record, is_sgf
from plyground.records.tree import GameTree
from plyground.teaching.puzzles.exercise import Exercise, Verdict

_RIGHT = re.compile(
    r"RIGHT|(?i:(?<![a-z])correct(?![a-z])|^\W*(right|solved|success)\W*$)|正解|正确|正確|정답|정해|成功|성공",
    re.MULTILINE,
)
_WRONG = re.compile(
    r"(?i:\b(wrong|incorrect|fail(s|ed|ure)?|(not|n't)( \w+)? (correct|right))\b|n't correct)"
    r"|不正解|不正确|失敗|失败|오답|실패"
)
_MARKER = re.compile(r"RIGHT|CHOICE|NOTTHIS|FORCE")
"""The words that goproblems.com reads, and does not show."""
MARGIN, MIN_VIEW = 2, 7
"""The lines that are shown around a problem's stones, and in all."""


def is_problem(record: Record) -> bool:
    """Whether a record is a set-up, with no result, in which some line is marked as a success."""
    if record.info.result or not (
        is_sgf(record.text) and b"AB[" in record.text and b"AW[" in record.text
    ):
        return False
    root = GameTree.from_record(record).root
    return any(_is_success(node) for node in root.walk() if node.number)


def exercise_of(record: Record) -> Exercise:
    """Raises RecordError for a record with no move. If none is marked, the main line is right."""
    tree = GameTree.from_record(record)
    tree.seek(0)
    while tree.next_node and not any(child.side for child in tree.node.children):
        tree.seek(tree.cursor + 1)
    node, start = tree.node, tree.position.copy()
    if start.to_move is None or not _moves(node):
        raise RecordError("it has no answer, so it is no problem")
    successes = {each for each in node.walk() if each is not node and _is_success(each)}
    task = (
        Note("{side} to play")
        if successes
        else Note("{side} to play; the record marks no answer, so its main line counts")
    )
    judge = TreeJudge(node, successes or {tree.main_line[-1]})
    comment = "\n\n".join(filter(None, (_shown(each) for each in tree.line[: tree.cursor + 1])))
    name = "sgf-" + hashlib.blake2b(record.text, digest_size=6).hexdigest()
    labels, marked = (
        tuple(markup.labels(node, start).items()),
        frozenset(markup.shapes(node, start)),
    )
    return Exercise(
        name, start, task, judge, marked, None, None, comment, labels, _view(tree, start)
    )


@dataclass
class TreeJudge:
    root: Node
    successes: set[Node]

    def __post_init__(self) -> None:
        self._depths: dict[Node, int] = {}
        """For each node that leads to a success, the most moves until one."""
        for node in reversed([*self.root.walk()]):
            below = [1 + self._depths[child] for child in node.children if child in self._depths]
            if (below or node in self.successes) and not node.fault:
                self._depths[node] = max(below, default=0)

    def judge(self, played: tuple[int, ...], move: int, stop: StopFlag) -> Verdict:
        node = self._child(self._node(played), move)
        if node is None:
            return Verdict(False, notes=(Note("that is not one of the problem's answers"),))
        if node not in self._depths:
            line = node.line()
            replies = tuple(each.move for each in line[1:] if each.move is not None)
            return Verdict(False, False, replies, _comments(line))
        right = [child for child in _moves(node) if child in self._depths]
        if not right or (reply := max(right, key=self._depths.__getitem__)).move is None:
            return Verdict(True, True, (), _comments([node]))
        is_solved = not any(child in self._depths for child in _moves(reply))
        return Verdict(True, is_solved, (reply.move,), _comments([node, reply]))

    def answer(self, played: tuple[int, ...], stop: StopFlag) -> int:
        children = _moves(self._node(played))
        return next((each for each in children if each in self._depths), children[0]).move or 0

    def _node(self, played: tuple[int, ...]) -> Node:
        node = self.root
        for move in played:
            node = self._child(node, move) or node
        return node

    def _child(self, node: Node, move: int) -> Node | None:
        """The node of a move. If the move is there twice, it is the one that succeeds."""
        found = [child for child in _moves(node) if child.move == move]
        return max(found, key=lambda child: self._depths.get(child, -1), default=None)


def _moves(node: Node) -> list[Node]:
    return [child for child in node.children if child.side]


def _is_success(node: Node) -> bool:
    is_marked = "TE" in node.properties or _RIGHT.search(node.comment)
    return bool(is_marked) and not ("RIGHT" not in node.comment and _WRONG.search(node.comment))


def _shown(node: Node) -> str:
    return _MARKER.sub("", node.comment).strip()


def _comments(nodes: Iterable[Node]) -> tuple[str, ...]:
    return tuple(filter(None, map(_shown, nodes)))


def _view(tree: GameTree, start: Position) -> tuple[range, range] | None:
    """The record's `VW`, or else the part of a large board that has the stones and the moves."""
    used = {s & steps.CELL for node in tree.root.walk() for s in node.steps} - {steps.NOWHERE}
    shown, margin = used, MARGIN
    for node in (each for each in tree.line[: tree.cursor + 1] if "VW" in each.properties):
        with suppress(RecordError):
            if cells := sgf.cells_of(node.properties, "VW", start.rows):
                shown, margin = cells | used, 0
    if not shown or (margin and start.game.scorer is None):
        return None

    def span(places: list[int]) -> range:
        low, high = min(places) - margin, max(places) + margin + 1
        if margin:  # An edge that is near is shown too.
            low = 0 if low <= margin else min(low, start.rows - MIN_VIEW)
            high = start.rows if high >= start.rows - margin else max(high, MIN_VIEW)
        return range(max(low, 0), min(high, start.rows))

    return span([cell // start.cols for cell in shown]), span([cell % start.cols for cell in shown])
