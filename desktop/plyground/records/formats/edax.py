"""Writes the SGF that the Othello engine Edax reads.

Edax knows a square only as `f5`. It loses its way at a pass, at a variation and at a property of
three letters, and it ignores set-up discs.
"""

from plyground.errors import Note
from plyground.games import GAMES
from plyground.records import steps
from plyground.records.formats import losses, sgf
from plyground.records.formats.sgf import othello


def write(text: bytes, lost: set[Note]) -> bytes:
    game = sgf.Game.parse(text)
    info, last = othello.read(game).info, othello.final_position(game)
    first, moves = steps.history(last)
    details = othello.details(game, info)
    root = {key: values for key, values in details.items() if len(key) <= 2}
    lost |= losses.of_main_line(game, first.rows) | losses.of_properties(game, root, ())
    if first.rows != othello.STANDARD_SIZE or not othello.is_standard_start(first):
        lost.add(losses.SET_UP)
    if last.moves[-1:] == [last.pass_move]:
        lost.add(losses.LAST_PASS)
    tail = "".join(
        f";{sgf.LETTERS[steps.side_of(step)]}[{first.format_move(move)}]"
        for step, move in zip(moves, last.moves, strict=True)
        if move != last.pass_move
    )
    written = sgf.Game.of([root | othello.root_for(first)], tail.encode())
    return written.text(GAMES["othello"], first.rows)
