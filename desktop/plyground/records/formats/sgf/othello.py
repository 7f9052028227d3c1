"""The SGF dialect of Othello, `GM[2]`, to which its other formats are converted."""

import re
from collections.abc import Callable
from functools import cache

from plyground.errors import IllegalMoveError, Note, RecordError
from plyground.games import Cell, Position, Side, new_game
from plyground.games.othello import GAME
from plyground.games.othello.position import SIZES, Othello
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.game_info import read_date
from plyground.records.moves import illegal, with_result
from plyground.records.record import GameInfo, Record

STANDARD_SIZE = 8
COMMENT_KEYS = ("N", "GC", "C")
STEP_KEYS = {*sgf.PLAYS, *sgf.SET_UPS, "PL"}
MARK_KEYS = {"TB", "TW", "CR", "MA", "SQ", "TR", "LB", "AR", "LN", "SL", "DD", "VW"}


def start(size: int = STANDARD_SIZE) -> Position:
    return _start(size).initial()


@cache
def _start(size: int) -> Position:
    return new_game(f"othello:size={size}")


def set_up(size: int, cells: bytes, to_move: Side) -> Position:
    return Othello(_start(size).parsed_spec, size, cells, to_move is Side.SECOND)


def is_standard_start(position: Position) -> bool:
    """Whether this is the position from which a game normally starts."""
    return position.key == _start(position.rows).key


def size_of(game: sgf.Game) -> int:
    return sgf.board_size(game.root, STANDARD_SIZE, SIZES)


def read(game: sgf.Game) -> Record:
    size = size_of(game)
    line = game.steps(size)
    position, error = position_after(size, line)
    if error:
        raise error
    moves = [step & steps.CELL for step in line if step < steps.SET_UP]
    record = _record(game, position, sgf.info_from(game.merged_node()), moves)
    if re.fullmatch(r"s?\d+\w*a\w*", sgf.simple_text(game.root, "TY")):  # GGF's anti-Othello
        return record.with_note(Note("in this game the side with fewer discs won"))
    return record


def write(position: Position, info: GameInfo) -> Record:
    info = with_result(info, position)
    game = _game_of(position, sgf.info_node(info))
    return _record(game, position, info._replace(date=read_date(info.date)), position.moves)


def write_with_root(position: Position, root: sgf.Node) -> Record:
    """As `write`, for a game whose details are SGF's properties."""
    info = with_result(sgf.info_from(root) if root else GameInfo(), position)
    game = _game_of(position, root | sgf.node_of({"RE": info.result}))
    return _record(game, position, info, position.moves)


def details(game: sgf.Game, info: GameInfo) -> sgf.Node:
    """The properties that describe the whole game, with any of `info` that the root lacks."""
    skipped = {*sgf.HEAD_KEYS, *STEP_KEYS, *MARK_KEYS, *COMMENT_KEYS}
    root = {key: values for key, values in game.root.items() if key not in skipped}
    return sgf.info_node(info) | root | sgf.node_of({"RE": info.result})


def _game_of(position: Position, root: sgf.Node) -> sgf.Game:
    first, moves = steps.history(position)
    return sgf.Game.of([root_for(first) | root], sgf.tail_of(moves, position.rows))


def root_for(first: Position) -> sgf.Node:
    size = first.rows
    root = {"SZ": [b"%d" % size]}
    if is_standard_start(first):
        return root
    usual, cells = _start(size).cells(), first.cells()
    root |= sgf.set_up_node(cells, size) | {"PL": [b"W" if first.to_move is Side.SECOND else b"B"]}
    emptied = [sgf.point_name(c, size) for c in range(size * size) if usual[c] and not cells[c]]
    return root | {"AE": emptied} if emptied else root


def replayer(game: sgf.Game) -> Callable[[list[int]], sgf.Replay]:
    def replay(line: list[int]) -> sgf.Replay:
        position, error = position_after(size_of(game), line)
        return sgf.Replay(position, position.counts(), error)

    return replay


def final_position(game: sgf.Game) -> Position:
    """The position at the end of the main line."""
    return position_after(size := size_of(game), game.steps(size))[0]


def position_after(size: int, line: list[int]) -> tuple[Position, RecordError | None]:
    """The position after some steps, or before an illegal one. Forced passes may be missing."""
    position, number = start(size), 0
    cells: bytearray | None = None
    side = Side.FIRST
    for step in line:
        if step >= steps.SET_UP:
            if cells is None:
                cells, side = bytearray(position.cells()), position.to_move or side
            if steps.says_turn(step):
                side = steps.side_of(step)
            else:
                cells[step & steps.CELL] = steps.content_of(step)
            continue
        number, side, move = number + 1, steps.side_of(step), steps.move_of(step, size * size)
        if cells is not None:
            position, cells = set_up(size, bytes(cells), side), None
        if position.to_move is None and move == position.pass_move:
            continue  # Some programs end a game with passes.
        if position.to_move is side.other:
            if position.why_illegal(position.pass_move) is not None:
                return position, RecordError("move {number} is out of turn", number=number)
            position.play(position.pass_move)
        try:
            position.play(move)
        except IllegalMoveError as error:
            return position, illegal(number, error)
    return position if cells is None else set_up(size, bytes(cells), side), None


def read_board(symbols: str, to_move: Side) -> Position | None:
    """The position of a board in text, or None. X, * or B is Black, O or W White, - or . empty."""
    contents = {"X*B": Cell.FIRST, "OW0": Cell.SECOND, "-.": Cell.EMPTY}
    table = {symbol: content for some, content in contents.items() for symbol in some}
    symbols = "".join(symbols.upper().split())
    for size in SIZES:
        if len(symbols) == size * size and set(symbols) <= set(table):
            return set_up(size, bytes(table[symbol] for symbol in symbols), to_move)
    return None


def _record(game: sgf.Game, position: Position, info: GameInfo, moves: list[int]) -> Record:
    info = with_result(info, position)
    notes: tuple[Note, ...] = ()
    if "PC" in game.root and sgf.simple_text(game.root, "PC").lower() == "edax":
        info, notes = _recount(game, position, info)
    notes += game.notes + sgf.info_notes(game.merged_node())
    pass_move = position.pass_move
    discs = [move for move in moves if move < pass_move]
    text = game.text(GAME, position.rows)
    return Record(position.spec, info, discs, position.cells(), text, notes)


def _recount(game: sgf.Game, end: Position, info: GameInfo) -> tuple[GameInfo, tuple[Note, ...]]:
    """Corrects a result that Edax has written, in `game` too.

    Edax names the wrong winner after an odd number of moves or when White began, and writes a loss
    by 127 for a game that is not over.
    """
    counted = with_result(info._replace(result=""), end)
    if counted == info or not (counted.result or info.result.endswith("+127")):
        return info, ()
    for node in game.nodes():
        node.pop("RE", None)
    game.root.update(sgf.node_of({"RE": counted.result}))
    if counted.result and counted.winner is not info.winner:
        return counted, (Note("Edax named the wrong winner, so the discs are counted again"),)
    return counted, ()
