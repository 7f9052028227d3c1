"""Reads whatever a person pastes on the study board."""

from contextlib import suppress

from plyground.errors import Note, PlygroundError
from plyground.games import Position, Side, new_game
from plyground.games.arranging import arranged, cells_in
from plyground.records import reading
from plyground.records.tree import GameTree


def parse_pasted(text: str, current: Position) -> tuple[GameTree, tuple[Note, ...]]:
    """Reads a drawn board, a board or moves in the current game's notation, or any record.

    The notes say what had to be assumed.
    """
    if (cells := cells_in(text, current)) is not None:
        named = next((side for side in Side if f"to move: {side}" in text.lower()), None)
        if named is None and current.game.from_board:
            with suppress(reading.NoRecordError):
                return _parse_record(text)
        position = arranged(current, cells, named or current.to_move or Side.FIRST)
        is_assumed = named is None and current.game.arrange is not None
        note = Note("the board does not say who is to move, so that stays as it was")
        return GameTree.from_position(position), (note,) * is_assumed
    with suppress(PlygroundError):
        if ";" not in text:  # A record's reader tells a comment after it from moves.
            return GameTree.from_position(new_game(current.parsed_spec, board=text)), ()
    try:
        return GameTree.from_position(new_game(current.parsed_spec, text)), ()
    except PlygroundError as error:
        try:
            return _parse_record(text)
        except reading.NoRecordError:
            raise error from None


def _parse_record(text: str) -> tuple[GameTree, tuple[Note, ...]]:
    record = reading.read_one(text.encode(errors="replace"))
    return GameTree.from_record(record), record.notes
