"""The command that counts a recorded game of Go."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from plyground.cli.first_game import first_game
from plyground.cli.options import Charset, argument
from plyground.cli.output import Report, Table, warn
from plyground.errors import PlygroundError
from plyground.games import Cell, Position, new_game
from plyground.games.go.assessment import assess
from plyground.games.go.counting import count
from plyground.games.go.scorer import SCORER
from plyground.games.scoring import Count
from plyground.records.formats.sgf.go import final_sheet

STONES = ".XO"
DEAD_STONES = ".xo"
TERRITORY = ".+-"


def score(
    file: Annotated[Path, argument("FILE", "A record of a game of Go.")],
    rules: Annotated[
        Literal["chinese", "japanese", "korean", "aga", "nz", "tromp-taylor"] | None,
        typer.Option(help="Count by these rules, whatever the file says."),
    ] = None,
    charset: Charset = None,
) -> Report:
    """Name the dead stones at the end of a game of Go, and count it."""
    with first_game(file, charset) as record:
        if record.kind != "go":
            raise PlygroundError("it is not a game of Go")
        sheet = final_sheet(record, rules)
    for note in record.notes:
        if not (rules and note.template.endswith("rules are assumed")):
            warn(f"{file}: {note}")
    assessment = assess(sheet, SCORER.network)
    result = count(sheet, assessment.dead)
    board, margin = new_game(record.game), result.outcome.margin
    dead, unsettled = (_names(board, each) for each in (assessment.dead, assessment.unsettled))
    doubts = f"Not settled: {' '.join(unsettled)}\n" if unsettled else ""
    rows = [*result.items.items(), ("total", result.totals)]
    heading = f"{sheet.rules.title} rules"
    figures = [(name, f"{black:g}", f"{white:g}") for name, (black, white) in rows]
    winner = "Black" if margin and margin > 0 else "White"
    return Report(
        _picture(board, sheet.goban.cells, result),
        f"\nDead: {' '.join(dead) or 'none'}\n{doubts}",
        Table((heading, "Black", "White"), figures, text={heading}),
        f"\n{winner} wins by {abs(margin):g}" if margin else "\nA draw",
        dead=dead,
        unsettled=unsettled,
        margin=margin,
    )


def _names(board: Position, points: frozenset[int]) -> list[str]:
    by_column = sorted(points, key=lambda point: (point % board.cols, -point))
    return [board.format_move(point) for point in by_column]


def _picture(board: Position, cells: bytes, result: Count) -> str:
    """The empty `board`'s own picture, with a symbol in place of each of its dots."""

    def symbol(point: int) -> str:
        if cells[point] == Cell.EMPTY:
            return TERRITORY[result.territory[point]]
        return (DEAD_STONES if point in result.dead else STONES)[cells[point]]

    return str(board).replace(".", "{}").format(*map(symbol, range(len(cells))))
