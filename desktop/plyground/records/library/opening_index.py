"""How often each move has been played in a position of the library's games, and how it scored."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plyground.errors import PlygroundError
from plyground.games import Position, Side, new_game
from plyground.games.symmetry import permutation
from plyground.records import steps
from plyground.records.formats import plyg, sgf
from plyground.records.formats.sgf.dialects import DIALECTS
from plyground.records.library.store import Library
from plyground.records.moves import play_moves
from plyground.records.record import is_sgf
from plyground.system.tasks import Checkpoint

MAX_MOVES = 60
"""How much of each game is indexed."""
_NONE = steps.NOWHERE
"""Fills a game's row after its last move."""
_NO_RESULT = 3
_NOT_PLAIN = (b"]AB[", b"]AW[", b"]AE[", b"]B[", b"]W[")
"""What a stored root has if it changes the board."""
_GAMES = "kind = ? AND coalesce(deleted, batch, study) IS NULL"
_CELL_KEYS = np.random.default_rng(0).integers(1 << 55, size=_NONE + 1)


class Continuation(NamedTuple):
    """A move, with those that mirror it, and the games that went on with it."""

    move: int
    games: int
    score: float | None
    """The mover's share of the points, in those of the games that have a result."""


class OpeningIndex:
    """The first moves of the games on one board. Self-play, studies and set-ups are left out."""

    def __init__(self, start: Position) -> None:
        self._start, self._stamp = new_game(start.spec), None
        self._moves = np.zeros((0, MAX_MOVES), np.int16)
        self._winners = np.zeros(0, np.int8)

    def refresh(self, library: Library, checkpoint: Checkpoint) -> None:
        """Reads the games, if any has been added, deleted or played since the last time."""
        summary = f"SELECT count(*), max(id), max(touched) FROM games WHERE {_GAMES}"
        [stamp] = library.database.query(summary, self._start.game.name)
        if stamp != self._stamp:
            games = list(self._games(library, checkpoint))
            moves = np.frombuffer(b"".join(row for row, _winner in games), np.int16)
            self._moves = moves.reshape(-1, MAX_MOVES)
            self._winners, self._stamp = np.array([winner for _, winner in games], np.int8), stamp

    def continuations(self, position: Position) -> list[Continuation]:
        """The moves from `position`, in any orientation and after any order, commonest first."""
        played = [move for move in position.moves if move != position.pass_move]
        if (side := position.to_move) is None or (ply := len(played)) >= MAX_MOVES:
            return []
        keys = _CELL_KEYS[self._moves[:, :ply]].sum(axis=1)
        is_left = self._moves[:, ply] != _NONE
        results: dict[int, Counter[int]] = defaultdict(Counter)
        for image in (images := _symmetries(position)):
            rows = np.flatnonzero(is_left & (keys == _CELL_KEYS[np.argsort(image)[played]].sum()))
            lines = image[self._moves[rows, : ply + 1]]
            orders, order_of = np.unique(lines[:, :ply], axis=0, return_inverse=True)
            arrives = np.array([self._leads_to(each, position) for each in orders.tolist()], bool)
            arrives = arrives[order_of.ravel()]
            is_left[rows[arrives]] = False
            ends = zip(
                lines[arrives, ply].tolist(), self._winners[rows[arrives]].tolist(), strict=True
            )
            for (move, winner), count in Counter(ends).items():
                results[move][winner] += count
        mirrors = [each for each in images if self._leads_to(each[played].tolist(), position)]
        found = _merged(results, mirrors)
        legal = (move for move in found if position.why_illegal(move) is None)
        return sorted((_summary(m, found[m], side) for m in legal), key=lambda each: -each.games)

    def _leads_to(self, moves: list[int], position: Position) -> bool:
        end = self._start.copy()
        with suppress(PlygroundError):
            play_moves(end, moves)
            if end.to_move is not position.to_move and end.legal_moves() == [end.pass_move]:
                end.play(end.pass_move)
            return (end.cells(), end.to_move) == (position.cells(), position.to_move)
        return False

    def _games(self, library: Library, checkpoint: Checkpoint) -> Iterator[tuple[bytes, int]]:
        start, suits = self._start, dict[str, bool]()
        query = f"SELECT game, text, winner FROM games JOIN contents USING (id) WHERE {_GAMES}"
        cells = {sgf.point_name(cell, start.cols): cell for cell in range(start.pass_move)}
        packed = {point: np.int16(cell).tobytes() for point, cell in cells.items()}
        filling = np.int16(_NONE).tobytes() * MAX_MOVES
        with library.database.reading() as connection:
            for spec, text, winner in connection.execute(query, (start.game.name,)):
                if spec not in suits:
                    is_alike = (
                        start.game.name in DIALECTS and new_game(spec).cells() == start.cells()
                    )
                    suits[spec] = spec == start.spec or is_alike
                checkpoint()
                if suits[spec] and (row := _packed_moves(text, start, packed)):
                    yield (row + filling)[: len(filling)], _NO_RESULT if winner is None else winner


def _packed_moves(text: bytes, start: Position, packed: dict[bytes, bytes]) -> bytes:
    """A main line's cells as 16-bit numbers, or nothing if stones are set up in it."""
    with suppress(PlygroundError):
        if not is_sgf(text):
            return np.array(plyg.parse(text).end.moves, np.int16).tobytes()
        if (plain := sgf.PLAIN.match(text)) and not any(key in plain[1] for key in _NOT_PLAIN):
            points = (move[2:-1] for move in plain[2].split(b";", MAX_MOVES + 9)[1:])
            return b"".join([packed.get(point, b"") for point in points])
        line = [
            step for step in sgf.Game.parse(text).steps(start.rows) if not steps.says_turn(step)
        ]
        if max(line, default=0) < steps.SET_UP:
            cells = [step & steps.CELL for step in line]
            return np.array([cell for cell in cells if cell != _NONE], np.int16).tobytes()
    return b""


def _symmetries(board: Position) -> list[NDArray[np.intp]]:
    """Where each symmetry of the board's shape takes each cell. The identity is first."""
    if board.rows == board.cols:
        return [np.array(permutation(board.rows, each)[:-1]) for each in range(8)]
    cells = np.arange(board.pass_move).reshape(board.rows, board.cols)
    return [cells[::down, ::across].ravel() for down in (1, -1) for across in (1, -1)]


def _merged(
    results: dict[int, Counter[int]], mirrors: list[NDArray[np.intp]]
) -> dict[int, Counter[int]]:
    """The results of moves that mirror each other, together under the commonest of them."""
    merged: dict[int, Counter[int]] = {}
    for move in sorted(results, key=lambda move: -results[move].total()):
        twin = next((int(each[move]) for each in mirrors if int(each[move]) in merged), move)
        merged.setdefault(twin, Counter()).update(results[move])
    return merged


def _summary(move: int, winners: Counter[int], side: Side) -> Continuation:
    decided = winners.total() - winners[_NO_RESULT]
    points = winners[1 if side is Side.FIRST else 2] + winners[0] / 2
    return Continuation(move, winners.total(), points / decided if decided else None)
