"""The changes that a person can make to a game's tree, each at its cursor."""

import itertools
import re
from string import ascii_uppercase

from plyground.errors import RecordError, quote
from plyground.games import Position
from plyground.games.go import MAX_KOMI
from plyground.records.formats import sgf
from plyground.records.formats.sgf import markup
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.formats.sgf.node import Node
from plyground.records.game_info import read_result
from plyground.records.record import GameInfo
from plyground.records.tree import GameTree

LETTER, NUMBER = "letter", "number"
"""The tools that place a label. The others are SGF's names of shapes."""
KOMI = "KM"
SGF_FACTS = ("RO", "PC", "OT", "AN", "SO", "CP")
"""The facts that only SGF holds: round, place, time allowed, commentator, source and copyright."""
_KOMI = re.compile(r"-?[0-9]+(\.[05]0*)?")
_SET_UP_KEYS = (*sgf.SET_UPS, "PL", "HA")


def promote(tree: GameTree) -> None:
    """Makes the line through the cursor the main line."""
    _drop_result_of_board(tree)
    for parent, child in itertools.pairwise(tree.line[: tree.cursor + 1]):
        parent.children.remove(child)
        parent.children.insert(0, child)
        parent.ends_line = False
    tree.go_to([0] * tree.cursor)


def delete(tree: GameTree) -> None:
    """Takes out the cursor's node and all that follows it. A variation after it moves up."""
    if tree.is_on_main_line:
        tree.is_open_ended = True
        _drop_result_of_board(tree)
    *path, index = tree.path
    parent = tree.line[tree.cursor - 1]
    del parent.children[index]
    parent.ends_line &= bool(parent.children)
    tree.go_to(path)


def _drop_result_of_board(tree: GameTree) -> None:
    """Forgets a result that the main line's last position gives, as that is about to change."""
    path = tree.path
    tree.go_to([0] * (len(tree.main_line) - 1))
    if tree.position.to_move is None:
        set_fact(tree, "RE", "")
    tree.go_to(path)


def toggle_mark(tree: GameTree, cell: int, tool: str) -> None:
    """Puts a shape or the next free label on a cell, or takes it off if it is there."""
    node, board = tree.node, tree.position
    labels = markup.labels(node, board)
    if tool not in (LETTER, NUMBER):
        is_there = markup.shapes(node, board).get(cell) == tool
        markup.mark(node, board, cell, "" if is_there else tool)
        return
    texts = itertools.chain(ascii_uppercase * (tool == LETTER), map(str, itertools.count(1)))
    free = next(text for text in texts if text not in labels.values())
    markup.mark(node, board, cell, label="" if cell in labels else free)


def set_up(tree: GameTree, position: Position) -> None:
    """Adds a node that changes the board to `position`, in a game that has an SGF form.

    A tree with nothing but its root starts from `position` instead.
    """
    size, cells, before = position.rows, position.cells(), tree.position.cells()
    if not tree.root.children:
        start = DIALECTS[position.game.name].root_for(position)
        kept = {key: v for key, v in tree.root.properties.items() if key not in _SET_UP_KEYS}
        tree.root.properties = kept | {key: start[key] for key in _SET_UP_KEYS if key in start}
        return
    properties = sgf.node_of({"PL": sgf.LETTERS[position.to_move] if position.to_move else ""})
    for key, content in sgf.SET_UPS.items():
        if changed := [c for c, now in enumerate(cells) if now == content != before[c]]:
            properties[key] = [sgf.point_name(cell, size) for cell in changed]
    tree.add(node := Node(sgf.steps_of(properties, size), tree.node.number, properties=properties))
    tree.follow(node)


def fact(tree: GameTree, key: str) -> str:
    """A fact about the game, by SGF's name for it, as it is written."""
    if written := next((n for n in tree.main_line if key in n.properties), None):
        return " ".join(written.text(key).split())
    return tree.info[sgf.INFO_KEYS.index(key)] if key in sgf.INFO_KEYS else ""


def set_fact(tree: GameTree, key: str, text: str) -> None:
    """Sets a fact. Raises RecordError for a result or a komi that cannot be read."""
    text = " ".join(text.split())
    tree.is_open_ended |= not tree.root.children
    if key == "RE" and text and not read_result(text):
        raise RecordError("write a result as B+3.5, W+R or Draw, with B for the first side")
    if key == KOMI and not (_KOMI.fullmatch(text) and abs(float(text)) <= MAX_KOMI):
        raise RecordError("{text} is not a komi in whole or half points", text=quote(text))
    text = read_result(text) if key == "RE" else text
    if key in sgf.INFO_KEYS:
        tree.info = tree.info._replace(**{GameInfo._fields[sgf.INFO_KEYS.index(key)]: text})
    if tree.has_sgf_form:
        for node in tree.main_line:
            node.properties.pop(key, None)
        tree.root.set_text(key, text)
