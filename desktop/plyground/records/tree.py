"""A game with its variations and annotations, and a cursor that moves through them."""

import copy
from bisect import bisect
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Self

from plyground.errors import RecordError
from plyground.games import Position
from plyground.records import steps
from plyground.records.formats import plyg, sgf
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.formats.sgf.node import Node, from_sgf, to_sgf
from plyground.records.record import GameInfo, Record, is_sgf
from plyground.search import SearchResult

_OCCASION_KEYS = {*sgf.INFO_KEYS, "GN", "RO", "PC", "BT", "WT", "TM", "OT", "RD", "AP", "TC", "TT"}
"""SGF's properties that say who played a game, when, on what server and with what result."""


class GameTree:
    """A tree of nodes. `cursor` is an index into `line`, which runs from the root to an end.

    A record may do what the rules would not: set stones up, or let a side move twice. The position
    after such a node is replayed from the root. A step over any legal move takes constant time.
    """

    def __init__(self, root: Node, replay: Callable[[list[int]], sgf.Replay]) -> None:
        self.root, self._replay = root, replay
        self.info = GameInfo()
        self.is_open_ended = False
        """Whether moves continue the main line although the game has a result, as it is edited."""
        self._extra_fields: dict[str, str] = {}
        """The unknown keys of a .plyg record."""
        self.line = self.main_line = root.line()
        self.cursor = self._jumped_to = 0
        self._jump(0)
        self.seek(len(self.line) - 1)

    @classmethod
    def from_position(cls, position: Position) -> Self:
        """The moves that have led to `position`, with the cursor after the last."""
        start = position.initial()
        dialect = DIALECTS.get(start.game.name)
        root = Node([], properties=dialect.root_for(start) if dialect else {})
        tree = cls(root, partial(_replay_moves, start))
        for move in position.moves:
            tree.play(move)
        return tree

    @classmethod
    def from_record(cls, record: Record) -> Self:
        """All of a record, with the cursor at the end of its main line."""
        if is_sgf(record.text):
            game, dialect = sgf.Game.parse(record.text), DIALECTS[record.kind]
            replay = dialect.replayer(game)
            tree = cls(from_sgf(game, dialect.size_of(game)), replay)
        else:
            end, _info, extra_fields, root = plyg.parse(record.text)
            replay = partial(_replay_moves, end.initial())
            tree = cls(root, replay) if root else cls.from_position(end)
            tree._extra_fields = extra_fields
        tree.info = record.info
        return tree

    def to_record(self) -> Record:
        """The whole tree as SGF, or else as .plyg, wherever the cursor is."""
        if dialect := DIALECTS.get(self.position.game.name):
            return dialect.read(to_sgf(self.root, self.position.rows))
        end = self._replay_line(self.main_line).position
        return plyg.write(end, self.info, self._extra_fields, self.root)

    def copy(self) -> Self:
        """An independent tree, with its cursor in the same place."""
        twins = {node: replace(node, properties=dict(node.properties)) for node in self.root.walk()}
        for node in twins.values():
            node.children = [twins[child] for child in node.children]
        tree = copy.copy(self)
        tree.root, tree.position = twins[self.root], self.position.copy()
        tree.line = tree.main_line = tree.root.line()
        if self.line is not self.main_line:
            tree.line = [twins[node] for node in self.line]
        return tree

    def fork(self) -> Self:
        """A copy for a new game that goes on from the cursor, with other players."""
        tree = self.copy()
        tree.end_main_line_here()
        tree.set_info(GameInfo())
        # A set-up that no position can show would make the moves to come illegal in the record.
        is_playable = tree.to_record().board == tree.position.cells()
        return tree if is_playable else self.from_position(tree.position)

    def set_info(self, info: GameInfo) -> None:
        """Replaces the players, the date, the event and the result."""
        self.info, self._extra_fields = info, {}
        self.root.properties.pop("TE", None)  # The Nihon Ki-in's name of an event.
        for node in self.root.walk():
            for key in _OCCASION_KEYS & node.properties.keys():
                del node.properties[key]
        if self.has_sgf_form:
            self.root.properties |= sgf.info_node(info)

    @property
    def has_sgf_form(self) -> bool:
        return self.position.game.name in DIALECTS

    @property
    def path(self) -> list[int]:
        """The way from the root to the cursor, as each node's place among its parent's children."""
        return [a.children.index(b) for a, b in pairwise(self.line[: self.cursor + 1])]

    @property
    def node(self) -> Node:
        """The node at the cursor."""
        return self.line[self.cursor]

    @property
    def next_node(self) -> Node | None:
        """The node after the cursor on `line`."""
        return self.line[self.cursor + 1] if self.cursor + 1 < len(self.line) else None

    @property
    def counts(self) -> tuple[int, int] | None:
        """The position's counts, with the prisoners from before the start of its history."""
        counts, earlier = self.position.counts(), self._earlier_counts
        return counts and (counts[0] + earlier[0], counts[1] + earlier[1])

    @property
    def is_on_main_line(self) -> bool:
        return self.node in self.main_line[self.cursor : self.cursor + 1]

    @property
    def is_at_end(self) -> bool:
        """Whether the cursor is at the end of the main line."""
        return self.node is self.main_line[-1]

    @property
    def has_variations(self) -> bool:
        return any(node.variations for node in self.main_line)

    @property
    def main_line_cursor(self) -> int:
        """The cursor, or in a variation the index of the node where it left the main line."""
        shared = range(min(self.cursor + 1, len(self.main_line)))
        return bisect(shared, False, key=lambda i: self.line[i] is not self.main_line[i]) - 1

    def seek(self, cursor: int) -> None:
        """Moves the cursor along `line`, as far as that reaches."""
        cursor = max(0, min(cursor, len(self.line) - 1))
        while self.cursor > cursor >= self._jumped_to:
            self.position.undo()
            self.cursor -= 1
        while self.cursor < cursor and self._advance(self.line[self.cursor + 1]):
            self.cursor += 1
        if self.cursor != cursor:
            self._jump(cursor)

    def follow(self, child: Node) -> None:
        """Moves to a child of the cursor's node, and makes `line` run through it."""
        index = self.cursor + 1
        if child is not self.next_node:
            is_main = child in self.main_line[index : index + 1]
            self.line = self.main_line if is_main else self.line[:index] + child.line()
        self.seek(index)

    def go_to(self, path: Iterable[int]) -> None:
        """Follows a `path` from the root, as far as it leads. Call it after changing the tree."""
        line = [self.root]
        for index in path:
            if index >= len(line[-1].children):
                break
            line.append(line[-1].children[index])
        self.main_line = self.root.line()
        is_main = line[-1] in self.main_line[len(line) - 1 : len(line)]
        self.line = self.main_line if is_main else line[:-1] + line[-1].line()
        self._jump(len(line) - 1)

    def return_to_main_line(self) -> None:
        self.seek(self.main_line_cursor)
        self.line = self.main_line

    def play(self, move: int, analysis: SearchResult | None = None) -> Node:
        """Follows `move`, which is added if it is new. Raises IllegalMoveError.

        A new move continues a line that is open, and otherwise starts a variation.
        """
        self._leave_fault()
        parent, position, side = self.node, self.position, self.position.to_move
        position.play(move)
        position.undo()
        assert side is not None
        step = steps.play(side, move if move < position.pass_move else steps.NOWHERE)
        child = next((each for each in parent.children if each.steps == [step]), None)
        if child is None:
            self.add(child := Node([step], parent.number + 1, move, side))
        child.analysis = analysis or child.analysis
        self.follow(child)
        return child

    def play_after_pass(self, move: int) -> None:
        """Plays a move, after a pass if that is all that the side to move has."""
        position = self.position.copy()
        if position.legal_moves() == [position.pass_move] != [move]:
            position.play(position.pass_move)
            position.play(move)
            self.play(position.pass_move)
        self.play(move)

    def add(self, child: Node) -> None:
        """Gives the cursor's node a last child. After a game's result, that is a variation."""
        parent = self.node
        parent.ends_line |= self.is_at_end and bool(self.info.result) and not self.is_open_ended
        parent.children.append(child)
        if parent.next is child:
            self.line.append(child)

    def end_main_line_here(self) -> None:
        """Makes the nodes up to the cursor the main line. All others remain, as variations."""
        self._leave_fault()
        if not self.is_at_end:
            self.line = self.main_line = self.line[: self.cursor + 1]
            for parent, child in pairwise(self.line):
                parent.children.remove(child)
                parent.children.insert(0, child)
                parent.ends_line = False
            self.node.ends_line = bool(self.node.children)

    def _advance(self, node: Node) -> bool:
        """Plays `node` on the position, if it is just a legal move."""
        position, move = self.position, node.move
        if move is None or len(node.steps) > 1 or self.fault or node.side is not position.to_move:
            return False
        if move not in (legal_moves := position.legal_moves()):
            return False
        node.is_forced = len(legal_moves) == 1
        position.play(move)
        return True

    def _jump(self, cursor: int) -> None:
        """Replays the line up to `cursor`. The position's `undo` serves only back to there."""
        self.cursor = self._jumped_to = cursor
        replay = self._replay_line(self.line[: cursor + 1])
        self.position: Position = replay.position
        self.fault: RecordError | None = replay.error
        """Why a variation cannot be followed to the cursor. `position` is then the last before."""
        own, total = self.position.counts() or (0, 0), replay.counts or (0, 0)
        self._earlier_counts = total[0] - own[0], total[1] - own[1]

    def _replay_line(self, line: list[Node]) -> sgf.Replay:
        played = [step for node in line if not node.fault for step in node.steps]
        following = line[-1].children[0].side if line[-1].children else None
        if following and (not played or played[-1] >= steps.SET_UP):
            played.append(steps.turn(following))
        replay = self._replay(played)
        return replay._replace(error=replay.error or line[-1].fault)

    def _leave_fault(self) -> None:
        """Goes back to the last sound node, since nothing can be played after a fault."""

        def is_faulty(index: int) -> bool:
            return self._replay_line(self.line[: index + 1]).error is not None

        if self.fault:
            self.seek(bisect(range(self.cursor), False, key=is_faulty) - 1)


def _replay_moves(start: Position, line: list[int]) -> sgf.Replay:
    position = start.copy()
    for step in line:
        if step < steps.SET_UP:
            position.play(steps.move_of(step, position.pass_move))
    return sgf.Replay(position, position.counts(), None)
