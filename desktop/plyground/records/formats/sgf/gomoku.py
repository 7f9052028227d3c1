"""The SGF dialect of Gomoku and Renju, `GM[4]`."""

import re
from collections.abc import Callable

from plyground.errors import ArrangementError, IllegalMoveError, Note, RecordError, quote
from plyground.games import Position, Side, new_game
from plyground.games.arranging import arranged
from plyground.games.gomoku import FIVE, GAME
from plyground.games.tictactoe.position import MAX_SIZE
from plyground.records import steps
from plyground.records.formats import sgf
from plyground.records.game_info import read_date
from plyground.records.moves import illegal, with_result
from plyground.records.record import GameInfo, Record

SIZES = range(FIVE, MAX_SIZE + 1)
_RULES = {
    "renju": re.compile(r"renju|rif|soosyrv|taraguchi|yamaguchi|連珠|连珠|렌주|^[24]$"),
    "standard": re.compile(r"standard|exact|swap2|^1$"),
    "freestyle": re.compile(r"free|gomoku|^0?$"),
}
"""The names of each rule. The numbers are those of Gomocup's programs."""


def size_of(game: sgf.Game) -> int:
    return sgf.board_size(game.root, MAX_SIZE, SIZES)


def read(game: sgf.Game) -> Record:
    start, notes = _start_of(game)
    line = game.steps(start.rows)
    end, error = _position_after(start, line)
    if error:
        raise error
    moves = [step & steps.CELL for step in line if step < steps.SET_UP]
    info = with_result(sgf.info_from(header := game.merged_node()), end)
    text, notes = game.text(GAME, end.rows), notes + game.notes + sgf.info_notes(header)
    return Record(end.spec, info, moves, end.cells(), text, notes)


def write(position: Position, info: GameInfo) -> Record:
    (start, moves), info = steps.history(position), with_result(info, position)
    game = sgf.Game.of([root_for(start) | sgf.info_node(info)], sgf.tail_of(moves, start.rows))
    info, text = info._replace(date=read_date(info.date)), game.text(GAME, start.rows)
    return Record(position.spec, info, position.moves, position.cells(), text)


def root_for(start: Position) -> sgf.Node:
    rule = start.parsed_spec.values["rule"].title()
    return sgf.set_up_node(start.cells(), start.rows) | sgf.node_of(
        {"SZ": str(start.rows), "RU": rule}
    )


def replayer(game: sgf.Game) -> Callable[[list[int]], sgf.Replay]:
    start = _start_of(game)[0]

    def replay(line: list[int]) -> sgf.Replay:
        position, error = _position_after(start, line)
        return sgf.Replay(position, None, error)

    return replay


def _start_of(game: sgf.Game) -> tuple[Position, tuple[Note, ...]]:
    written = sgf.simple_text(game.merged_node(), "RU")
    rule = next((name for name, words in _RULES.items() if words.search(written.lower())), None)
    note = Note("its rule, {text}, is not known, so five or more win", text=quote(written))
    return new_game(GAME.spec(size=size_of(game), rule=rule or "freestyle")), (note,) * (not rule)


def _position_after(start: Position, line: list[int]) -> tuple[Position, RecordError | None]:
    """The position after some steps, or before an illegal one. Set-up stones become moves."""
    position, number, changes = start.copy(), 0, dict[int, int]()
    try:
        for step in (*line, steps.NOWHERE):
            if step >= steps.SET_UP:
                changes |= (
                    {} if steps.says_turn(step) else {step & steps.CELL: steps.content_of(step)}
                )
                continue
            if changes:
                cells = bytes(changes.get(cell, old) for cell, old in enumerate(position.cells()))
                position, changes = arranged(start, cells, Side.FIRST), {}
            if step != steps.NOWHERE:
                number += 1
                if position.to_move is steps.side_of(step).other:
                    return position, RecordError("move {number} is out of turn", number=number)
                position.play(steps.move_of(step, position.pass_move))
    except IllegalMoveError as error:
        return position, illegal(number, error)
    except ArrangementError as error:
        return position, RecordError("{cause}", cause=error.note)
    return position, None
