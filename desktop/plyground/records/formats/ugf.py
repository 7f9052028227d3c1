"""Reads Pandanet's UGF and UGI. The format has no public description; this follows its files."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from plyground.errors import Note, RecordError, quote
from plyground.games import Cell, Side
from plyground.games.go import GAME
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.formats.sgf import go, go_replay
from plyground.records.formats.sgf.node import Node, to_sgf
from plyground.records.game_info import clean_text, date_to_keep, read_result
from plyground.records.record import DRAW, MAX_NODES, GameInfo, Games, Record, too_long

START = re.compile(
    rb"^[ \t]*\[Header\](?=[^\[]{0,4000}?^[ \t]*(?:Ver=(?:UG|REVIEW)|Hdcp=|Player[BW]=))",
    re.MULTILINE | re.IGNORECASE,
)
RULES = {"JPN": "Japanese", "CH": "Chinese", "CHN": "Chinese", "KOR": "Korean"}
WIN_REASONS = {"C": "R", "T": "T", "F": "F"}
PROPERTIES = {"PC": "place", "US": "writer", "AN": "commentator", "CP": "copyright"}
MAX_FIGURE_MOVE = 1000
"""The last move at which a figure's position is looked for in the game."""

_SECTION = re.compile(
    r"^[ \t]*\[(Header|Remote|Files|Data|Figure|Comment|MessageLine|Review\w+|End)\][ \t]*$",
    re.MULTILINE | re.IGNORECASE,
)
_FIELD = re.compile(r"^[ \t]*(\w+)[ \t]*=(.*)", re.MULTILINE)
_LINE = re.compile(r"\S.*")
_MOVE = re.compile(r"([A-Z])([A-Z]) *, *(?:([BW])\d?|MK) *, *(\d{1,6})\b.*", re.ASCII)
_NODE = re.compile(r"NODE,(\d{1,6}),([012]),(\d\d?),(\d\d?)\b.*", re.ASCII)
_LABEL = re.compile(r"^[ \t]*\.#,(\d\d?),(\d\d?),(.+)\n?", re.MULTILINE | re.ASCII)
_FIGURE = re.compile(
    r"^[ \t]*\.(Text|Fig),(\d{1,6})\b(.*)((?s:.*?))(?:^[ \t]*\.End\1\b|\Z)", re.MULTILINE
)
_FIGURE_TEXT = re.compile(r"^[ \t]*\.Text\b.*((?s:.*?))(?:^[ \t]*\.EndText|\Z)", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*\.Comment,(\d{1,6})\b.*", re.MULTILINE)


def read(text: bytes) -> Games:
    starts = (found.start() for found in START.finditer(text))
    for start, end in itertools.pairwise(itertools.chain(starts, [len(text)])):
        try:
            yield _read_one(text[start:end].decode(errors="replace")), end
        except RecordError as error:
            yield error, end


def _read_one(text: str) -> Record:
    _, *parts = _SECTION.split(text)
    sections = defaultdict(str, zip(map(str.lower, parts[::2]), parts[1::2], strict=True))
    header = defaultdict(str, {k.lower(): v.strip() for k, v in _FIELD.findall(sections["header"])})
    if _item(header["crypt"], 1) not in ("", "PLAIN_UGF_FILE"):
        raise RecordError("it is encrypted")
    size = sgf.board_size(sgf.node_of({"SZ": header["size"]}), max(go.SIZES), go.SIZES)
    builder = _TreeBuilder(size, is_from_bottom=header["coordinatetype"].upper() == "IGS")
    builder.root.properties |= _root(header, sections) | sgf.node_of({"SZ": str(size)})
    builder.add_moves(sections["data"])
    builder.add_review(sections["reviewnode"], sections["reviewcomment"])
    builder.add_figures(sections["figure"])
    record = go.read(sgf.Game.parse(builder.game().text(GAME, size)))
    found, count = len(record.moves), header["moves"]
    if re.fullmatch(r"[0-9]{1,6}", count) and found < int(count):
        note = Note("it has only {found} of its {count} moves", found=found, count=count)
        return record.with_note(note)
    return record


def _root(header: dict[str, str], sections: dict[str, str]) -> sgf.Node:
    (black, black_rank), (white, white_rank) = (_side(header, colour) for colour in "bw")
    date = date_to_keep(_item(header["date"], 0)) or date_to_keep(_item(header["date"], 2))
    event = clean_text(header["title"].replace(",", " "))
    info = GameInfo(black, white, black_rank, white_rank, _result(header["winner"]), date, event)
    handicap, _, komi = header["hdcp"].partition(",")
    minutes = re.match(r"\w*;([1-9][0-9]{0,4});", header["ptime"])
    remarks = (header["comment"], sections["comment"].strip(), sections["messageline"].strip())
    root = {key: header[name] for key, name in PROPERTIES.items()} | {
        "HA": handicap.strip().lstrip("0"),
        "KM": komi.strip(", "),
        "RU": RULES.get(header["rule"].upper(), header["rule"]),
        "TM": str(60 * int(minutes[1])) if minutes else "",
        "GC": "\n".join(filter(None, remarks)),
    }
    return sgf.info_node(info) | sgf.node_of(root)


def _item(value: str, index: int) -> str:
    """One of a value's items, which commas separate. It is empty if there are too few."""
    return "".join(value.split(",", index + 1)[index : index + 1]).strip()


def _side(header: dict[str, str], colour: str) -> tuple[str, str]:
    """The name and the rank of a side, which in pair Go has two players."""
    first = header[f"player{colour}"] or header[f"{colour}memb1"]
    players = first, header[f"player{colour}2"] or header[f"{colour}memb2"]
    name, rank = (" & ".join(filter(None, (_item(p, i) for p in players))) for i in (0, 1))
    return name, rank


def _result(text: str) -> str:
    winner, _, margin = text.upper().partition(",")
    if (winner := winner.strip()) not in sgf.PLAYS:
        return DRAW if winner == "D" else ""
    result = read_result(f"{winner}+{WIN_REASONS.get(margin.strip()[:1], margin)}")
    return f"{winner}+" if result == DRAW else result  # A margin of 0 is one that is not known.


class _TreeBuilder:
    """Builds one tree from the moves of the game, of a review and of a commentary's figures."""

    def __init__(self, size: int, is_from_bottom: bool) -> None:
        self._size, self._is_from_bottom = size, is_from_bottom
        self.root = Node([])
        self._main_line = [self.root]
        """Indexed by the file's move numbers."""
        self._comments: dict[Node, list[str]] = defaultdict(list)
        self._weight = 0
        """The nodes and set-up stones so far."""

    def add_moves(self, section: str) -> None:
        """Reads [Data], where a stone with the number 0 is set up."""
        cells = bytearray(self._size**2)
        for number, step in self._moves(section):
            if number == len(self._main_line):
                self._main_line.append(self._add(self._main_line[-1], step))
            elif number:
                raise RecordError("move {number} is missing", number=len(self._main_line))
            else:
                _put(cells, step)
        self.root.properties |= sgf.set_up_node(bytes(cells), self._size)
        self.root.steps = sgf.steps_of(self.root.properties, self._size)

    def add_review(self, section: str, comments: str) -> None:
        """Reads [ReviewNode], which repeats the game. A variation follows the node before it."""
        node, nodes, forks = self.root, {}, list[Node]()
        game = set(self._main_line if self.root.children else ())
        for line in _lines(section):
            if line.startswith("VARIATIONEND"):
                node = forks.pop() if forks else node
            elif line.startswith("VARIATION"):
                forks.append(node)
            elif found := _NODE.fullmatch(line):
                number, colour, col, row = map(int, found.groups())
                if colour:
                    cell = steps.NOWHERE if min(col, row) > self._size else self._cell(col, row)
                    step = steps.play(Side.FIRST if colour == 1 else Side.SECOND, cell)
                    if forks and node is forks[-1]:
                        node = self._add(node, step)
                    else:
                        node = self._follow(node, step, is_in_game=node in game)
                nodes[number] = node
            else:
                raise _not_a_move(line)
        _, *parts = _COMMENT.split(comments)
        for name, text in zip(parts[::2], parts[1::2], strict=True):
            self._annotate(nodes.get(int(name), self.root), text)

    def add_figures(self, section: str) -> None:
        """Reads [Figure]: comments on moves, and diagrams, which become variations."""
        for found in _FIGURE.finditer(section):
            kind, number, options, body = found.groups()
            number = min(int(number), len(self._main_line) - 1)
            if kind == "Text":
                self._annotate(self._main_line[number], body)
            else:
                self._add_diagram(number, _item(options, 5), body)

    def game(self) -> sgf.Game:
        for node, comments in self._comments.items():
            node.properties |= sgf.node_of({"C": "\n\n".join(comments)})
        last = self._main_line[-1]
        last.ends_line = bool(last.children) and last is not self.root
        return to_sgf(self.root, self._size)

    def _add_diagram(self, number: int, title: str, body: str) -> None:
        """A diagram lists every stone of its start, which is mostly a position of the game."""
        cells, line = bytearray(self._size**2), []
        for order, step in self._moves(_FIGURE_TEXT.sub("", body)):
            if order:
                line.append(step)
            else:
                _put(cells, step)
        number = min(number, MAX_FIGURE_MOVE)
        earlier = (n for n in range(number, -1, -1) if self._boards[n] == cells)
        if (start := next(earlier, None)) is None:
            node = self._add(self._main_line[number], None)
            pairs = enumerate(zip(self._boards[number], cells, strict=True))
            for cell, content in ((cell, new) for cell, (old, new) in pairs if old != new):
                key = next(key for key, put in sgf.SET_UPS.items() if put == content)
                node.properties.setdefault(key, []).append(sgf.point_name(cell, self._size))
                self._weight += 1
        else:
            node = self._main_line[start]
        for step in line:
            node = self._add(node, step)
        for text in (title, *_FIGURE_TEXT.findall(body)):
            self._annotate(node, text)

    @cached_property
    def _boards(self) -> list[bytes]:
        """The cells after each node of the main line."""
        lines = itertools.accumulate(node.steps for node in self._main_line[: MAX_FIGURE_MOVE + 1])
        return [go_replay.replay(self._size, line).cells for line in lines]

    def _moves(self, text: str) -> Iterator[tuple[int, int | None]]:
        """Each move's number and step. A line of the kind MK takes a number, and plays nothing."""
        for line in _lines(text):
            if not (found := _MOVE.fullmatch(line.upper())):
                raise _not_a_move(line)
            col, row = (ord(letter) - ord("A") + 1 for letter in (found[1], found[2]))
            cell = steps.NOWHERE if found[1] in "YZ" else self._cell(col, row)
            yield int(found[4]), steps.play(sgf.PLAYS[found[3]], cell) if found[3] else None

    def _cell(self, col: int, row: int) -> int:
        """The cell of a column and a row, which count from 1."""
        if not (1 <= col <= self._size and 1 <= row <= self._size):
            raise RecordError(
                "column {col}, row {row} is not on a {size}x{size} board",
                col=col,
                row=row,
                size=self._size,
            )
        return (self._size - row if self._is_from_bottom else row - 1) * self._size + col - 1

    def _follow(self, node: Node, step: int, is_in_game: bool) -> Node:
        """The node with which a line of the review goes on. The game's own moves stay first."""
        if node is self.root and step | steps.SET_UP in node.steps:
            return node
        if is_in_game and node.children and node.children[0].steps == [step]:
            return node.children[0]
        child = self._add(node, step)
        if not is_in_game:
            node.children.insert(0, node.children.pop())
        return child

    def _add(self, parent: Node, step: int | None) -> Node:
        self._weight += 1
        if self._weight >= MAX_NODES:
            raise too_long()
        parent.children.append(node := Node([]))
        if step is not None:
            node.steps, node.side = [step], steps.side_of(step)
            node.move = steps.move_of(step, self._size**2)
        return node

    def _annotate(self, node: Node, text: str) -> None:
        for col, row, label in _LABEL.findall(text):
            point = sgf.point_name(self._cell(int(col), int(row)), self._size)
            value = sgf.node_of({"LB": ":" + label.strip()})["LB"][0]
            node.properties.setdefault("LB", []).append(point + value)
        comment = "\n".join(line.strip() for line in _LABEL.sub("", text).strip().split("\n"))
        if comment:
            self._comments[node].append(comment)


def _lines(text: str) -> Iterator[str]:
    """The lines that hold moves: not the empty ones, remarks after `#` or commands after `.`."""
    return (line[0].strip() for line in _LINE.finditer(text) if line[0][0] not in "#.")


def _put(cells: bytearray, step: int | None) -> None:
    if step is not None and step & steps.CELL < len(cells):
        cells[step & steps.CELL] = Cell.of(steps.side_of(step))


def _not_a_move(line: str) -> RecordError:
    return RecordError("{text} is not a move", text=quote(line))
