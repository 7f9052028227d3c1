"""Problems in SGF, which are judged by their own trees."""

import hashlib
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from plyground.errors import Note, RecordError
from plyground.games import Side
from plyground.players import StopFlag
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.formats.sgf import markup
from plyground.records.formats.sgf.node import Node
from plyground.records.record import Record, is_sgf
from plyground.records.tree import GameTree
from plyground.teaching.puzzles.exercise import Exercise, Verdict

_SURELY_RIGHT = re.compile(
    r"(?<!THE )RIGHT"
    r"|(?:^|[.!。] ?)\W*(?i:correct|right|solved|success|正解|정답)(?: *[.!,:。！]| *$)",
    re.MULTILINE,
)
_WRONG = re.compile(
    r"(?i:\b(wrong|incorrect|fail(s|ed|ure)?|not( \w+)? (correct|right))\b|n't (correct|right)"
    r"|correct \w+ (is|was|would)\b)"
    r"|不正解|不正确|失敗|失败|正解(は|で[はな]|じゃ)|오답|실패|정답(은|이 아)"
)
_RIGHT = re.compile(r"(?i:(?<![a-z])correct(?![a-z]))|正解|正确|正確|정답|정해|成功|성공")
_MARKER = re.compile(r"(?<!THE )RIGHT|CHOICE|NOTTHIS|FORCE")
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
    return any(_mark(node, node.side) for node in root.walk() if node.number)


def exercise_of(record: Record) -> Exercise:
    """Raises RecordError for a record with no move. With none marked, the first line is right."""
    tree = GameTree.from_record(record)
    _go_to_start(tree)
    node, start = tree.node, tree.position.copy()
    if start.to_move is None or not node.children:
        raise RecordError("it has no answer, so it is no problem")
    successes = _successes(node, start.to_move)
    task = (
        Note("{side} to play")
        if successes
        else Note("{side} to play; the record marks no answer, so its main line counts")
    )
    judge = TreeJudge(node, successes or {_first_sound_end(node, start.to_move)})
    comment = "\n\n".join(filter(None, (_shown(each) for each in tree.line[: tree.cursor + 1])))
    name = "sgf-" + hashlib.blake2b(record.text, digest_size=6).hexdigest()
    labels, marked = (
        tuple(markup.labels(node, start).items()),
        frozenset(markup.shapes(node, start)),
    )
    view = _view(tree, judge.right_nodes)
    return Exercise(name, start, task, judge, marked, None, None, comment, labels, view)


def _go_to_start(tree: GameTree) -> None:
    """Moves past the set-up, and leaves only the solver's moves and what follows them below it."""
    tree.seek(0)
    while len(children := tree.node.children) == 1 and not children[0].side:
        tree.seek(tree.cursor + 1)
    for node in tree.node.walk():
        _lift_moves(node)
    start, turns = tree.node, (each.text("PL") for each in reversed(tree.line[: tree.cursor + 1]))
    turn = next(filter(None, turns), "").upper()
    own = [each for each in start.children if each.side and sgf.LETTERS[each.side] == turn]
    start.children = own or [e for e in start.children if e.side is start.children[0].side]
    tree.go_to(tree.path)


def _lift_moves(node: Node) -> None:
    """Removes the children that are no moves. Their comments go to the moves beside them."""
    pending, node.children, node.ends_line = node.children[::-1], [], False
    while pending:
        if (child := pending.pop()).side:
            node.children.append(child)
            continue
        for each in child.children or [node]:
            each.set_text("C", f"{child.comment}\n{each.text('C')}")
        pending += reversed(child.children)


def _mark(node: Node, solver: Side | None) -> bool | None:
    """Whether a node is marked as a success or as a failure."""
    is_own = node.side is solver
    if is_own and "BM" in node.properties:
        return False
    if _SURELY_RIGHT.search(node.comment):
        return True
    if _WRONG.search(node.comment):
        return False
    return (is_own and "TE" in node.properties) or bool(_RIGHT.search(node.comment)) or None


def _successes(start: Node, solver: Side) -> set[Node]:
    """The nodes that are marked as a success, and follow no bad move of the solver's."""
    found, pending = set(), list(start.children)
    while pending:
        node = pending.pop()
        if not (node.side is solver and "BM" in node.properties):
            pending += node.children
            found |= {node} if _mark(node, solver) else set()
    return found


def _first_sound_end(start: Node, solver: Side) -> Node:
    """The end of the first line that has no mark of failure, or else of the first line."""
    pending = start.children[::-1]
    while pending:
        if _mark(node := pending.pop(), solver) is not False:
            if not node.children:
                return node
            pending += reversed(node.children)
    return start.line()[-1]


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

    @property
    def right_nodes(self) -> list[Node]:
        return [*self._depths]

    def judge(self, played: tuple[int, ...], move: int, stop: StopFlag) -> Verdict:
        node = self._child(self._node(played), move)
        if node is None:
            return Verdict(False, notes=(Note("that is not one of the problem's answers"),))
        if node not in self._depths:
            line = node.line()
            replies = tuple(each.move for each in line[1:] if each.move is not None)
            return Verdict(False, False, replies, _comments(line))
        right = [child for child in node.children if child in self._depths]
        if not right or (reply := max(right, key=self._stubbornness)).move is None:
            return Verdict(True, True, (), _comments([node]))
        is_solved = not any(child in self._depths for child in reply.children)
        return Verdict(True, is_solved, (reply.move,), _comments([node, reply]))

    def answer(self, played: tuple[int, ...], stop: StopFlag) -> int:
        children = self._node(played).children
        return next((each for each in children if each in self._depths), children[0]).move or 0

    def _stubbornness(self, reply: Node) -> tuple[bool, bool, int]:
        return "NOTTHIS" not in reply.comment, "CHOICE" in reply.comment, self._depths[reply]

    def _node(self, played: tuple[int, ...]) -> Node:
        node = self.root
        for move in played:
            node = self._child(node, move) or node
        return node

    def _child(self, node: Node, move: int) -> Node | None:
        """The node of a move. If the move is there twice, it is the one that succeeds."""
        found = [child for child in node.children if child.move == move]
        return max(found, key=lambda child: self._depths.get(child, -1), default=None)


def _shown(node: Node) -> str:
    return _MARKER.sub("", node.comment).strip()


def _comments(nodes: Iterable[Node]) -> tuple[str, ...]:
    return tuple(filter(None, map(_shown, nodes)))


def _cells(nodes: Iterable[Node]) -> set[int]:
    return {step & steps.CELL for node in nodes for step in node.steps} - {steps.NOWHERE}


def _view(tree: GameTree, right: list[Node]) -> tuple[range, range] | None:
    """The record's `VW`, or else the part of a large board that has the stones and the moves."""
    start, shown, margin = tree.position, _cells(tree.root.walk()), MARGIN
    for node in (each for each in tree.line[: tree.cursor + 1] if "VW" in each.properties):
        with suppress(RecordError):
            if cells := sgf.cells_of(node.properties, "VW", start.rows):
                shown, margin = cells | _cells(node for node in right if node.side), 0
    if not shown or (margin and start.game.scorer is None):
        return None

    def span(places: list[int]) -> range:
        low, high = min(places) - margin, max(places) + margin + 1
        if margin:  # An edge that is near is shown too.
            low = 0 if low <= margin else min(low, start.rows - MIN_VIEW)
            high = start.rows if high >= start.rows - margin else max(high, MIN_VIEW)
        return range(max(low, 0), min(high, start.rows))

    return span([cell // start.cols for cell in shown]), span([cell % start.cols for cell in shown])
