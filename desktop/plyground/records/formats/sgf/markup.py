"""The marks and labels on a node's board, which are kept as SGF's properties in every game."""

from collections.abc import Mapping
from contextlib import suppress
from typing import TypeVar

from sgfmill import sgf_grammar

from plyground.errors import RecordError
from plyground.games import Position
from plyground.records.formats import sgf
from plyground.records.formats.sgf.node import SHAPES, Node

T = TypeVar("T")
LABEL = "LB"


def shapes(node: Node, board: Position) -> dict[int, str]:
    """The marked cells, each with one of `SHAPES`."""
    found: dict[int, str] = {}
    for key in SHAPES:
        with suppress(RecordError):
            found |= dict.fromkeys(sgf.cells_of(node.properties, key, _side(board)), key)
    return _on_board(found, board)


def labels(node: Node, board: Position) -> dict[int, str]:
    """The labelled cells, each with its text."""
    found = {}
    for value in node.properties.get(LABEL, ()):
        point, _, text = value.partition(b":")
        with suppress(RecordError):
            found[sgf.cell_of(LABEL, point, _side(board))] = sgf.text_value(text)
    return _on_board(found, board)


def mark(node: Node, board: Position, cell: int, shape: str = "", label: str = "") -> None:
    """Gives a cell a shape or a label, or neither, in place of what it has."""
    point, marked = sgf.point_name(cell, board.cols), shapes(node, board)
    if old := marked.pop(cell, None):  # The cell may be part of a rectangle.
        others = (each for each, key in marked.items() if key == old)
        node.properties[old] = [sgf.point_name(each, board.cols) for each in sorted(others)]
    kept = [each for each in node.properties.get(LABEL, ()) if not each.startswith(point + b":")]
    text = sgf_grammar.escape_text(label.encode(errors="replace"))
    node.properties[LABEL] = kept + [point + b":" + text] * bool(label)
    if shape:
        node.properties[shape] = [*node.properties.get(shape, ()), point]
    node.properties = {key: values for key, values in node.properties.items() if values}


def _side(board: Position) -> int:
    return max(board.rows, board.cols)


def _on_board(found: Mapping[int, T], board: Position) -> dict[int, T]:
    """Turns the cells of the square that holds a board into the board's own."""
    places = ((*divmod(cell, _side(board)), value) for cell, value in found.items())
    return {
        r * board.cols + c: value for r, c, value in places if r < board.rows and c < board.cols
    }
