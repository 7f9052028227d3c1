"""The moves of a .plyg record from version 2 on, with their variations and annotations."""

import json
import re
from collections.abc import Iterator
from typing import Any

from plyground.errors import RecordError, quote
from plyground.games import Position
from plyground.records import steps
from plyground.records.formats.sgf import markup
from plyground.records.formats.sgf.node import Node
from plyground.records.moves import play_moves
from plyground.records.record import MAX_NODES, too_long

END = "end"
"""Stands in the place of a move where a line stops, so that variations can follow it."""
SHAPE_NAMES = {"CR": "circle", "MA": "cross", "SQ": "square", "TR": "triangle"}
_SHAPES = {name: key for key, name in SHAPE_NAMES.items()}
_TOKEN = re.compile(r"[(){]|[^\s(){]+")


def is_plain(root: Node) -> bool:
    """Whether a tree is a bare list of moves, which version 1 can hold."""
    return not any(node.variations or node.properties for node in root.line())


def read(text: str, position: Position) -> Node:
    """The root of the tree. `position` is played from the start to the end of the main line."""
    path, outer, has_ended = [root := Node([])], list[tuple[int, Node | None]](), False
    for count, token in enumerate(_tokens(text)):
        if count > 4 * MAX_NODES:
            raise too_long()
        if isinstance(token, dict):
            _annotate(path[-1], position, token)
        elif token == "(":
            if len(path) == 1 and not has_ended:
                raise RecordError("a variation must come after the move that it replaces")
            replaced = None if has_ended else path.pop()
            if replaced:
                position.undo()
            outer.append((len(path), replaced))
            has_ended = False
        elif token == ")" and outer:
            length, replaced = outer.pop()
            while len(path) > length:
                path.pop()
                position.undo()
            if not (has_ended := replaced is None) and replaced and replaced.move is not None:
                path.append(replaced)
                position.play(replaced.move)
        elif has_ended or token == ")":
            raise RecordError("{text} is out of place among the moves", text=quote(token))
        elif not (has_ended := token.lower() == END):
            _play(path, position, position.parse_move(quote(token)))
        else:
            path[-1].ends_line = not path[-1].children
    if outer:
        raise RecordError("a variation is not closed")
    for node in root.walk():
        node.ends_line &= bool(node.children)
    return root


def write(root: Node, board: Position) -> str:
    words = _annotations(root, board)
    pending: list[Node | str] = [root]
    """Words, and nodes whose children are yet to be written, with the next at the end."""
    while pending:
        if isinstance(node := pending.pop(), str):
            words.append(node)
        elif node.children:
            parts: list[Node | str] = [*_words(node.next, board)] if node.next else [END]
            for child in node.children[not node.ends_line :]:
                parts += ["\n(", *_words(child, board), child, ")"]
            pending += reversed([*parts, *filter(None, [node.next])])
    return " ".join(words).replace(" \n", "\n")


def _tokens(text: str) -> Iterator[str | dict[str, Any]]:
    at, decoder = 0, json.JSONDecoder()
    while found := _TOKEN.search(text, at):
        token, at = found[0], found.end()
        if token == "{":
            try:
                token, at = decoder.raw_decode(text, found.start())
            except (ValueError, RecursionError):
                raise _damaged(text[found.start() :]) from None
        yield token


def _play(path: list[Node], position: Position, move: int) -> None:
    if move != position.pass_move and position.legal_moves() == [position.pass_move]:
        _play(path, position, position.pass_move)
    side, parent = position.to_move, path[-1]
    play_moves(position, [move], parent.number)
    if side:
        step = steps.play(side, move if move < position.pass_move else steps.NOWHERE)
        path.append(Node([step], parent.number + 1, move, side))
        parent.children.append(path[-1])


def _annotate(node: Node, board: Position, fields: dict[str, Any]) -> None:
    def cell(name: str) -> int:
        return range(board.pass_move).index(board.parse_move(quote(name)))

    try:
        if fields.keys() - {"comment", "marks", "labels"}:
            raise KeyError
        node.set_text("C", node.text("C") + "\n\n" + fields.get("comment", ""))
        for name, shape in fields.get("marks", {}).items():
            markup.mark(node, board, cell(name), _SHAPES[shape])
        for name, label in fields.get("labels", {}).items():
            markup.mark(node, board, cell(name), label=label)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise _damaged(json.dumps(fields, ensure_ascii=False)) from None


def _damaged(text: str) -> RecordError:
    return RecordError("the annotation {text} cannot be read", text=quote(text))


def _words(node: Node, board: Position) -> list[str]:
    assert node.move is not None
    return [board.format_move(node.move), *_annotations(node, board)]


def _annotations(node: Node, board: Position) -> list[str]:
    if not node.properties:
        return []
    name, shapes = board.format_move, sorted(markup.shapes(node, board).items())
    fields = {
        "comment": node.comment,
        "marks": {name(cell): SHAPE_NAMES[key] for cell, key in shapes if key in SHAPE_NAMES},
        "labels": {name(cell): text for cell, text in markup.labels(node, board).items()},
    }
    fields = {key: value for key, value in fields.items() if value}
    return [json.dumps(fields, ensure_ascii=False)] if fields else []
