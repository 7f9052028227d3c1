"""Othello in GGF, the format of the Generic Game Server and of NBoard."""

import datetime
import re
from collections import defaultdict

from plyground.errors import Note, RecordError, quote
from plyground.games import Side
from plyground.records import steps
from plyground.records.formats import losses, sgf
from plyground.records.formats.sgf import othello
from plyground.records.game_info import read_result, result_by
from plyground.records.record import DRAW, MAX_NODES, Record, too_long

START = re.compile(
    rb"\(\s*;\s*(?:[A-Z]{1,9}\[[^\]]{0,500}\]\s*){0,20}?GM\[\s*(?:othello|reversi)\s*\]", re.I
)
RENAMED = {"RB": "BR", "RW": "WR", "TB": "CLOCKB", "TW": "CLOCKW", "KM": "KOMI"}
"""The SGF property that keeps each. The others keep their names."""
MOVE_KEYS = ("V", "MT")
"""The properties that keep a move's value and its time."""
SYMBOLS = "-*O"

_PROPERTY = re.compile(r"\b([A-Z]{1,9})\[([^\]]*)\]")
_STRAY = re.compile(r"[^\s(;)]+")
_SQUARE = re.compile(r"(?<![a-z])[bw]?[a-h][1-8](?!\d)", re.I)


def read(text: bytes) -> Record:
    header: dict[str, str] = {}
    nodes: list[sgf.Node] = []
    decoded = text.decode(errors="replace")
    for found in _PROPERTY.finditer(decoded):
        key, value = found.groups()
        if key in sgf.PLAYS:
            move, *remarks = (part.strip() for part in value.split("/"))
            name = b"" if sgf.is_pass(move.encode(), othello.STANDARD_SIZE) else move.encode()
            nodes.append({key: [name]} | sgf.node_of(dict(zip(MOVE_KEYS, remarks, strict=False))))
        else:
            header[RENAMED.get(key, key)] = value.strip()
        if len(nodes) >= MAX_NODES:
            raise too_long()
    notes = _stray_notes(decoded)
    size, root = _board(header.pop("BO", ""))
    for node in nodes:
        for key in sgf.PLAYS.keys() & node.keys():
            node[key] = [m and sgf.point_name(sgf.cell_of(key, m, size), size) for m in node[key]]
    header |= {"RE": _result(header.get("RE", "")), "DT": _date(header.get("DT", ""))}
    if header.get("TY") == str(size):
        del header["TY"]
    record = othello.read(sgf.Game.of([sgf.node_of(header | {"SZ": str(size)}) | root, *nodes]))
    return record._replace(notes=notes + record.notes)


def _stray_notes(text: str) -> tuple[Note, ...]:
    """A note on any text between the properties. Raises RecordError if it may be a move."""
    rest = _PROPERTY.sub(" ", text)
    if not (first := _STRAY.search(rest)):
        return ()
    if move := next((each for each in _STRAY.finditer(rest) if _SQUARE.search(each[0])), None):
        raise RecordError("{text} is not a move", text=quote(move[0]))
    return (Note("stray characters such as {text} are ignored", text=quote(first[0])),)


def write(text: bytes, lost: set[Note]) -> bytes:
    """Writes the game's details and its main line."""
    game = sgf.Game.parse(text)
    record, (first, moves) = othello.read(game), steps.history(othello.final_position(game))
    size, info = first.rows, record.info
    details = {
        key: " ".join(sgf.text_value(values[0]).split())
        for key, values in othello.details(game, info).items()
        if len(values) == 1 and _PROPERTY.fullmatch(f"{key}[]") and key not in ("RB", "RW", "BO")
    }
    lost |= losses.of_main_line(game, size) | losses.of_properties(game, details, MOVE_KEYS)
    names = {sgf_key: key for key, sgf_key in RENAMED.items()}
    header = {"GM": "Othello", "PB": "", "PW": "", "TY": str(size)}
    header |= {names.get(key, key): value for key, value in details.items()}
    if info.date and header["DT"] == info.date:
        header["DT"] = info.date.replace("-", ".")
    cells = "".join(SYMBOLS[content] for content in first.cells())
    header["RE"] = _score(record, lost)
    header["BO"] = f"{size} {cells} {'O' if first.to_move is Side.SECOND else '*'}"
    pairs = [(key, value) for key, value in header.items() if value]
    # Only a pass can be played twice, so each step's nodes are taken in turn.
    nodes = defaultdict[int, list[sgf.Node]](list)
    for node in reversed([*game.nodes()]):
        for step in sgf.steps_of(node, size):
            nodes[step].append(node)
    for step in moves:
        node = nodes[step].pop() if nodes[step] else {}
        move = first.format_move(steps.move_of(step, first.pass_move))[:2].upper()
        parts = [move, *(sgf.simple_text(node, key) for key in MOVE_KEYS)]
        pairs.append((sgf.LETTERS[steps.side_of(step)], "/".join(parts).rstrip("/")))
    pairs.sort(key=lambda pair: len(pair[0]) > 2)  # Edax reads no further than a longer name.
    return f"(;{''.join(f'{key}[{_escaped(value, lost)}]' for key, value in pairs)};)\n".encode()


def _escaped(value: str, lost: set[Note]) -> str:
    """GGF has no escapes: a value runs to the first closing bracket."""
    if "]" not in value:
        return value
    lost.add(losses.BRACKETS)
    return value.replace("[", "(").replace("]", ")")


def _board(text: str) -> tuple[int, sgf.Node]:
    if not text:
        return othello.STANDARD_SIZE, {}
    symbols = "".join(text.split()).lstrip("0123456789")
    side = Side.SECOND if symbols[-1:].upper() == "O" else Side.FIRST
    if (first := othello.read_board(symbols[:-1], side)) is None:
        raise RecordError("{text} is not a board of 4x4, 6x6 or 8x8", text=quote(text))
    return first.rows, othello.root_for(first)


def _result(text: str) -> str:
    """Converts a GGF result: Black's lead, and `:r` for a resignation or `:t` for time."""
    if not (found := re.fullmatch(r"([-+]?\d{1,3}(?:\.\d*)?)(?::(\w))?", text)):
        return read_result(text)
    lead, reason = float(found[1]), (found[2] or "").upper()
    result = result_by(lead)
    return result[:2] + reason if lead and reason in ("R", "T") else result


def _score(record: Record, lost: set[Note]) -> str:
    result = record.info.result
    if result in ("", DRAW):
        return "0" if result else "?"
    sign, reason = "+" if record.info.winner is Side.FIRST else "-", result[2:]
    if reason[:1].isdigit():
        return sign + reason
    if reason not in ("R", "T"):
        lost.add(losses.RESULT)
    return f"{sign}{len(record.board)}:{'t' if reason == 'T' else 'r'}"


def _date(text: str) -> str:
    """Converts a date that is in seconds since 1970, as in older games, or that has no time."""
    if re.fullmatch(r"[0-9]{4}(\.[0-9]{2}){1,2}", text):
        return text.replace(".", "-")
    if not re.fullmatch(r"[0-9]{9,10}", text):
        return text
    return datetime.datetime.fromtimestamp(int(text), datetime.UTC).date().isoformat()
