"""The command that counts a recorded game of Go."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from plyground.cli.options import Charset, argument
from plyground.cli.output import Report, Table, warn
from plyground.cli.records import first_game
from plyground.errors import PlygroundError
from plyground.games import Cell, Position, new_game
from plyground.games.go.counting import count
from plyground.games.go.dead_stones import dead_stones
from plyground.games.scoring import Count
from plyground.records.formats.sgf.go import final_sheet

STONES = ".XO"
DEAD_STONES = ".xo"
TERRITORY = ".+-"


def score(
    file: Annotated[Path, argument("FILE", "A record of a game of Go.")],
    rules: Annotated[
        Literal["chinese", "japanese", "korean"] | None,
        typer.Option(help="Count by these rules, whatever the file says."),
    ] = None,
    charset: Charset = None,
) -> Report:
    """Name the dead stones at the end of a game of Go, and count it."""
    with first_game(file, charset) as record:
        if record.kind != "go":
            raise PlygroundError("it is not a game of Go")
        sheet, settings = final_sheet(record, rules)
    for note in record.notes:
        if not (rules and note.template.endswith("rules are assumed")):
            warn(f"{file}: {note}")
    result = count(sheet, dead_stones(sheet.goban))
    board, margin = new_game(record.game), result.outcome.margin
    by_column = sorted(result.dead, key=lambda point: (point % settings.size, -point))
    dead = [board.format_move(point) for point in by_column]
    rows = [*result.items.items(), ("total", result.totals)]
    heading = f"{settings.rules.title()} rules"
    figures = [(name, f"{black:g}", f"{white:g}") for name, (black, white) in rows]
    winner = "Black" if margin and margin > 0 else "White"
    return Report(
        _picture(board, sheet.goban.cells, result),
        f"\nDead: {' '.join(dead) or 'none'}\n",
        Table((heading, "Black", "White"), figures, text={heading}),
        f"\n{winner} wins by {abs(margin):g}" if margin else "\nA draw",
        dead=dead,
        margin=margin,
    )


def _picture(board: Position, cells: bytes, result: Count) -> str:
    """The empty `board`'s own picture, with a symbol in place of each of its dots."""

    def symbol(point: int) -> str:
        if cells[point] == Cell.EMPTY:
            return TERRITORY[result.territory[point]]
        return (DEAD_STONES if point in result.dead else STONES)[cells[point]]

    return str(board).replace(".", "{}").format(*map(symbol, range(len(cells))))
