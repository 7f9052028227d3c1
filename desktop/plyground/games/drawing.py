"""Draws any position as plain SVG, for a notebook."""

from plyground.games.position import Position
from plyground.games.values import Cell

PITCH = 28
PIECES = {
    Cell.FIRST: '<circle r="11.5" fill="#1B1D22"/>',
    Cell.SECOND: '<circle r="11.5" fill="#FFF" stroke="#1B1D22"/>',
    Cell.BLOCKED: '<rect x="-13" y="-13" width="26" height="26" fill="#8A8578"/>',
}
SQUARE = '<rect x="-14" y="-14" width="28" height="28" fill="#EBD9B0" stroke="#B59F6E"/>'
LAST = '<circle r="4" fill="#E5394B"/>'


def svg_of(position: Position) -> str:
    def at(row: int, col: int, shapes: str) -> str:
        return f'<g transform="translate({PITCH * (col + 1.5)} {PITCH * (row + 1.5)})">{shapes}</g>'

    def label(text: str) -> str:
        return f'<text y="4" fill="#888" text-anchor="middle">{text}</text>'

    name, rows, cols, parts = position.format_move, position.rows, position.cols, []
    for cell, content in enumerate(position.cells()):
        shapes = SQUARE + PIECES.get(Cell(content), "") + LAST * ([cell] == position.moves[-1:])
        parts.append(at(*divmod(cell, cols), shapes))
    parts += [at(-1, col, label(name(col)[0])) for col in range(cols)]
    parts += [at(row, -1, label(name(row * cols)[1:])) for row in range(rows)]
    size = f'width="{PITCH * (cols + 1) + 1}" height="{PITCH * (rows + 1) + 1}"'
    font = 'font-family="sans-serif" font-size="12"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{"".join(parts)}</svg>'
