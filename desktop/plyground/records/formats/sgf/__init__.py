"""SGF: the syntax and the properties that all games share.

collection.py reads a file, and dialects.py lists what is particular to each game.
"""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from string import ascii_lowercase
from typing import Any, NamedTuple, TypeAlias

from sgfmill import sgf_grammar

from plyground.errors import Note, RecordError, quote
from plyground.games import Cell, Position, Side
from plyground.games import Game as Rules
from plyground.records import steps
from plyground.records.formats.sgf.repair import repair
from plyground.records.game_info import clean_text, date_notes, read_date, read_result
from plyground.records.record import MAX_VALUES, GameInfo, too_many_values

Node: TypeAlias = dict[str, list[bytes]]
"""A node's properties. Their values are in UTF-8, and still escaped."""

PLAYS = {"B": Side.FIRST, "W": Side.SECOND}
LETTERS = {side: key for key, side in PLAYS.items()}
SET_UPS = {"AE": Cell.EMPTY, "AB": Cell.FIRST, "AW": Cell.SECOND}
INFO_KEYS = ("PB", "PW", "BR", "WR", "RE", "DT", "EV")
"""In the order of `GameInfo`."""
HEAD_KEYS = {"FF", "GM", "CA", "SZ"}
"""The properties that are written first, where other programs look for them."""
PASSES = (b"", b"tt", b"pass", b"--")
MAX_SET_UP = 1_000_000
MAX_TEXT_BYTES = 1000

_VALUE = rb"[^\\\]]*(?:\\.[^\\\]]*)*"
PLAIN = re.compile(
    rb"\(\s*;((?:\s*[A-Z]{1,64}(?:\s*\[%s\])+)*)((?:\s*;[BW]\[(?:[a-z][a-z])?\])*)\s*\)" % _VALUE,
    re.DOTALL,
)
"""A game of one node and then bare moves."""

_KEY_AND_VALUE = re.compile(rb"\s*([A-Z]*)\s*\[(%s)\]" % _VALUE, re.DOTALL)


class Replay(NamedTuple):
    """Where a line of steps leads."""

    position: Position
    counts: tuple[int, int] | None
    """What is shown beside each player: prisoners in Go, discs in Othello."""
    error: RecordError | None
    """The first illegal step, if any. The position is then the one before it."""


@dataclass
class Game:
    """One parsed SGF game, as a tree of sgfmill's.

    Most games are one node and then bare moves. Those stay text, the `tail`, and sgfmill is spared
    the whole game, which makes an import several times as fast.
    """

    tree: Any
    tail: bytes = b""
    notes: tuple[Note, ...] = ()
    """What had to be left out in parsing it."""

    @classmethod
    def parse(cls, text: bytes) -> "Game":
        if text.count(b"\\") > MAX_VALUES:  # sgfmill takes 150 bytes of memory for each.
            raise too_many_values()
        try:
            game = cls(sgf_grammar.parse_sgf_game(text))
        except ValueError:
            text, notes = repair(text)
            if text.count(b"\\") > MAX_VALUES:
                raise too_many_values() from None
            try:
                game = cls(sgf_grammar.parse_sgf_game(text), notes=notes)
            except ValueError as error:
                raise RecordError("the SGF is damaged: {cause}", cause=error) from None
        if any("" in node for node in game.all_nodes()):
            raise RecordError("the SGF has a property whose name is in small letters")
        if sum(map(_max_stones, game.all_nodes())) > MAX_SET_UP:
            raise RecordError("a game may set up at most {count:,} stones", count=MAX_SET_UP)
        return game

    @classmethod
    def of_plain(cls, found: re.Match[bytes]) -> "Game":
        """The game in a match of PLAIN."""
        root: Node = {}
        values: list[bytes] = []
        for key, value in _KEY_AND_VALUE.findall(found[1]):
            values = root.setdefault(key.decode(), []) if key else values
            values.append(value)
        return cls.of([root], b"".join(found[2].split()))

    @classmethod
    def of(cls, nodes: Iterable[Node], tail: bytes = b"") -> "Game":
        tree = sgf_grammar.Coarse_game_tree()
        tree.sequence = list(nodes)
        return cls(tree, tail)

    @property
    def root(self) -> Node:
        root: Node = self.tree.sequence[0]
        return root

    def nodes(self) -> Iterator[Node]:
        """The nodes of the main line, up to the tail."""
        nodes: Iterator[Node] = sgf_grammar.main_sequence_iter(self.tree)
        return nodes

    def all_nodes(self) -> Iterator[Node]:
        branches = [self.tree]
        while branches:
            yield from (branch := branches.pop()).sequence
            branches += branch.children

    def merged_node(self) -> Node:
        """The main line's properties as one node, since game info may stand in any of them."""
        if self._is_one_node:
            return self.root
        return {key: value for node in reversed([*self.nodes()]) for key, value in node.items()}

    def steps(self, size: int) -> list[int]:
        """The steps of the main line."""
        line = [step for node in self.nodes() for step in steps_of(node, size)]
        moves = self.tail.split(b";")[1:]
        try:
            return [*line, *map(_steps_by_text(size).__getitem__, moves)]
        except KeyError:
            return line + [_play(chr(move[0]), move[2:-1], size) for move in moves]

    def text(self, rules: Rules, size: int) -> bytes:
        """The canonical text: the same for any spacing, order of root properties or charset."""
        head = f"(;FF[4]GM[{rules.sgf_number}]CA[UTF-8]SZ[{size}]".encode()
        root = {key: self.root[key] for key in sorted(self.root.keys() - HEAD_KEYS)}
        if self._is_one_node:
            pieces = [b"%s[%s]" % (key.encode(), b"][".join(root[key])) for key in root]
            return b"".join((head, *pieces, self.tail, b")\n"))
        tree = copy.copy(self.tree)
        tree.sequence = [root, *tree.sequence[1:]]
        text: bytes = sgf_grammar.serialise_game_tree(tree, wrap=None)
        return head + text.removeprefix(b"(;")

    @property
    def _is_one_node(self) -> bool:
        return len(self.tree.sequence) == 1 and not self.tree.children


def simple_text(node: Node, key: str) -> str:
    """A property's value as one short line. It is empty if the property is missing."""
    return _simple_text(node[key][0][:MAX_TEXT_BYTES]) if key in node else ""


@lru_cache(maxsize=4096)
def _simple_text(value: bytes) -> str:
    if b"\\" in value:
        value = sgf_grammar.simpletext_value(value)
    return clean_text(value.decode(errors="replace"))


def text_value(value: bytes) -> str:
    text: bytes = sgf_grammar.text_value(value)
    return text.decode(errors="replace").strip()


def node_of(values: Mapping[str, str]) -> Node:
    """A node with these properties, except those that are empty."""
    escape = sgf_grammar.escape_text
    return {key: [escape(text.encode(errors="replace"))] for key, text in values.items() if text}


def info_from(header: Node) -> GameInfo:
    *players, result, date, event = [simple_text(header, key) for key in INFO_KEYS]
    # RD and TE are the Nihon Ki-in's. In standard SGF, TE[1] and TE[2] mark a good move.
    result, date = read_result(result), read_date(date or simple_text(header, "RD"))
    if not event and (event := simple_text(header, "TE")) in ("", "1", "2"):
        event = simple_text(header, "GN")
    return GameInfo._make([*players, result, date, event])


def info_notes(header: Node) -> tuple[Note, ...]:
    """What `info_from` had to leave out."""
    return date_notes(simple_text(header, "DT") or simple_text(header, "RD"))


def info_node(info: GameInfo) -> Node:
    return node_of(dict(zip(INFO_KEYS, info, strict=True)))


def board_size(root: Node, default: int, sizes: Sequence[int]) -> int:
    return _size(simple_text(root, "SZ") or str(default), sizes)


@lru_cache(maxsize=64)
def _size(text: str, sizes: Sequence[int]) -> int:
    sides = {side.strip().lstrip("0") for side in text.split(":")}
    if len(sides) > 1:
        raise RecordError("the board is not square: SZ[{size}]", size=quote(text))
    for size in sizes:
        if str(size) in sides:
            return size
    raise RecordError("Plyground has no board of size {size} for this game", size=quote(text))


def steps_of(node: Node, size: int) -> list[int]:
    found = [
        steps.put(content, cell)
        for key, content in SET_UPS.items()
        if key in node
        for cell in sorted(cells_of(node, key, size))
    ]
    if "PL" in node and (turn := simple_text(node, "PL").upper()[:1]) in ("B", "W", "1", "2"):
        found.append(steps.turn(Side.FIRST if turn in "B1" else Side.SECOND))
    for key in PLAYS:
        found += [_play(key, value, size) for value in node.get(key, ())]
    return found


def cells_of(node: Node, key: str, size: int) -> set[int]:
    """The cells in a property's list of points and rectangles."""
    cells: set[int] = set()
    for value in list(dict.fromkeys(node.get(key, ())))[: 2 * size * size]:
        if value.strip():
            cells |= _rectangle(key, value, size)
    return cells


@lru_cache(maxsize=1024)
def _rectangle(key: str, value: bytes, size: int) -> frozenset[int]:
    corners = [divmod(cell_of(key, corner, size), size) for corner in value.split(b":", 1)]
    rows, cols = (range(min(ends), max(ends) + 1) for ends in zip(*corners, strict=True))
    return frozenset(row * size + col for row in rows for col in cols)


def cell_of(key: str, value: bytes, size: int) -> int:
    """The cell of a point such as `fe`, or on boards up to 8x8 `f5`, as in Othello's programs."""
    name = b"".join(value.lower().split())
    if len(name) == 2:
        first_row = b"1" if name[1:].isdigit() and size <= 8 else b"a"
        col, row = name[0] - ord("a"), name[1] - ord(first_row)
        if 0 <= col < size and 0 <= row < size:
            return row * size + col
    raise RecordError(
        "{key}[{value}] is not on a {size}x{size} board", key=key, value=quote(value), size=size
    )


def is_pass(value: bytes, size: int) -> bool:
    """Whether a move is a pass. Othello's programs write `pa`, a point on a large Go board."""
    name = value.strip().lower()
    return name in PASSES or (name == b"pa" and size <= 8)


def point_name(cell: int, size: int) -> bytes:
    return (ascii_lowercase[cell % size] + ascii_lowercase[cell // size]).encode()


def tail_of(moves: Iterable[int], size: int) -> bytes:
    """The text of some moves, given as steps, with one bare node for each."""
    return b"".join(map(_texts_by_step(size).__getitem__, moves))


def set_up_node(cells: bytes, size: int) -> Node:
    lists = {
        key: [point_name(cell, size) for cell, found in enumerate(cells) if found == SET_UPS[key]]
        for key in ("AB", "AW")
    }
    return {key: points for key, points in lists.items() if points}


def _max_stones(node: Node) -> int:
    """An upper bound on the stones that a node sets up. A rectangle counts as a whole board."""
    values = (value for key in SET_UPS if key in node for value in node[key])
    return sum(19 * 19 if b":" in value else 1 for value in values)


def _play(key: str, value: bytes, size: int) -> int:
    cell = steps.NOWHERE if is_pass(value, size) else cell_of(key, value, size)
    return steps.play(PLAYS[key], cell)


@cache
def _texts_by_step(size: int) -> dict[int, bytes]:
    names = {cell: point_name(cell, size) for cell in range(size * size)} | {steps.NOWHERE: b""}
    return {
        steps.play(side, cell): b";%s[%s]" % (key.encode(), name)
        for key, side in PLAYS.items()
        for cell, name in names.items()
    }


@cache
def _steps_by_text(size: int) -> dict[bytes, int]:
    return {text[1:]: step for step, text in _texts_by_step(size).items()}
