"""Writes PGN, with the comments and variations."""

import re
from collections.abc import Iterator

from plyground.errors import Note
from plyground.games import Position, Side
from plyground.records import steps
from plyground.records.formats import fen, losses, sgf
from plyground.records.formats.pgn import NAGS, OTHER_NAGS, OTHER_TAGS, TAGS, TERMINATIONS
from plyground.records.formats.sgf import othello
from plyground.records.formats.sgf.node import Node, from_sgf
from plyground.records.record import DRAW, GameInfo

WIDTH = 79
REQUIRED_TAGS = 7

_NAGS = {value: nag for nag, value in NAGS.items()}
_TERMINATIONS = {ending: name for name, ending in TERMINATIONS.items()}
_KEPT = {*TAGS.values(), OTHER_TAGS, *othello.COMMENT_KEYS}
_KEPT_ON_MOVES = {*(key for key, _ in NAGS.values()), OTHER_NAGS, *othello.COMMENT_KEYS}


def write(text: bytes, lost: set[Note]) -> bytes:
    game = sgf.Game.parse(text)
    info, first = othello.read(game).info, othello.final_position(game).initial()
    lost |= losses.of_properties(game, _KEPT, _KEPT_ON_MOVES)
    lost |= losses.of_main_line(game, first.rows) - {losses.VARIATIONS}
    details = othello.details(game, info)
    tags = {name: sgf.simple_text(details, key) for name, key in TAGS.items()}
    tags = {
        name: value or "?"
        for index, (name, value) in enumerate(tags.items())
        if value or index < REQUIRED_TAGS
    }
    tags["Date"] = ".".join([*(info.date or "????").split("-"), "??", "??"][:3])
    for other in details.get(OTHER_TAGS, ()):
        if found := re.fullmatch(r"(\w+):(.*)", sgf.text_value(other), re.ASCII):
            tags.setdefault(found[1], found[2])
    tags |= _result_tags(info, first.pass_move, lost)
    if first.rows != othello.STANDARD_SIZE or not othello.is_standard_start(first):
        tags |= {"SetUp": "1", "FEN": fen.write(first)}
    escape = str.maketrans({'"': '\\"', "\\": "\\\\"})
    head = "".join(f'[{name} "{value.translate(escape)}"]\n' for name, value in tags.items())
    root = _moves_only(from_sgf(game, first.rows), lost)
    return f"{head}\n{_wrapped([*_movetext(root, first), tags['Result']])}\n\n".encode()


def _result_tags(info: GameInfo, cells: int, lost: set[Note]) -> dict[str, str]:
    """A margin is written as a score, in which the empty squares are the winner's."""
    if info.winner is None:
        return {"Result": "1/2-1/2" if info.result == DRAW else "*"}
    how, order = info.result[2:], 1 if info.winner is Side.FIRST else -1
    if how.isdigit() and int(how) <= cells:
        loser = (cells - int(how)) // 2
        return {"Result": "{}-{}".format(*(loser + int(how), loser)[::order])}
    tags = {"Result": "1-0"[::order]}
    if how in _TERMINATIONS:
        tags["Termination"] = _TERMINATIONS[how]
    elif how:
        lost.add(losses.RESULT)
    return tags


def _moves_only(root: Node, lost: set[Note]) -> Node:
    """Changes a tree so that it starts at its last set-up, and every other node is a move."""
    main_line = root.line()
    begin = max(index for index, node in enumerate(main_line) if _sets_up(node) or not index)
    top = Node([], children=[main_line[begin]])
    for node in main_line[:begin]:
        _add_comment(top, node.comment)
        lost.update([losses.VARIATIONS] if node.variations else [])
    pending = [top]
    while pending:
        node = pending.pop()
        waiting, node.children = node.children[::-1], []
        while waiting:
            child = waiting.pop()
            is_first = not (node.children or node.ends_line)
            if child.fault or (_sets_up(child) and child is not main_line[begin]):
                lost.add(losses.VARIATIONS)
            elif child.move is not None:
                node.children.append(child)
            else:
                heir = node if is_first or not child.children else child.children[0]
                _add_comment(heir, child.comment)
                node.ends_line |= is_first and child.next is None
                waiting += child.children[::-1]
        pending += node.children
    if top.ends_line and top.children:  # A variation replaces a move, and there is none.
        lost.add(losses.VARIATIONS)
        top.children = []
    return top


def _sets_up(node: Node) -> bool:
    return any(step >= steps.SET_UP for step in node.steps)


def _add_comment(node: Node, comment: str) -> None:
    node.properties.setdefault("C", []).extend(sgf.node_of({"C": comment}).get("C", ()))


def _movetext(root: Node, first: Position) -> Iterator[str]:
    """Yields the tokens. A pass is `--`, which Edax can read."""
    yield from _comment(root)
    offset = first.to_move is Side.SECOND
    # A move to write, its alternatives, the moves before it, and whether it needs its number.
    pending: list[tuple[Node, list[Node], int, bool] | str] = []
    if root.children:
        pending.append((root.children[0], root.children[1:], offset, True))
    while pending:
        if isinstance(item := pending.pop(), str):
            yield item
            continue
        node, others, ply, is_numbered = item
        assert node.move is not None
        name = "--" if node.move == first.pass_move else first.format_move(node.move)
        ply += ply % 2 != (node.side is Side.SECOND)  # A pass that the record leaves out.
        number = f"{ply // 2 + 1}{'...' if ply % 2 else '.'} "
        # Edax takes a pass after a number for nothing, and would then miss the result.
        is_bare = (ply % 2 and not is_numbered) or (name == "--" and not node.next)
        yield name if is_bare else number + name
        yield from _nags(node)
        yield from _comment(node)
        if node.next:
            pending.append((node.next, node.children[1:], ply + 1, bool(others or node.comment)))
        elif node.children:  # What follows a line's end is a variation that repeats its last move.
            others = [*others, Node([], 0, node.move, node.side, children=node.children)]
        for other in reversed(others):
            pending += [")", (other, [], ply, True), "("]


def _nags(node: Node) -> Iterator[str]:
    for key, values in node.properties.items():
        for value in values:
            if key == OTHER_NAGS and value.isdigit():
                yield f"${value.decode()}"
            elif nag := _NAGS.get((key, value)) or _NAGS.get((key, b"1")):
                yield nag


def _comment(node: Node) -> Iterator[str]:
    if re.search(r"[{}]|\n[\[%]", comment := node.comment):  # Braces could not hold it.
        yield "".join(f"\n; {line}".rstrip(" ") for line in comment.split("\n")) + "\n"
    elif comment:
        yield f"{{{comment}}}"


def _wrapped(tokens: list[str]) -> str:
    pieces, column, last = [], 0, "\n"
    for token in tokens:
        if "\n" in (last[-1], token[0]) or last == "(" or token == ")":
            space = ""
        else:
            space = "\n" if column + 1 + len(token) > WIDTH else " "
        pieces.append(piece := space + token)
        column = len(piece.rpartition("\n")[2]) + (0 if "\n" in piece else column)
        last = token
    return "".join(pieces).lstrip()
