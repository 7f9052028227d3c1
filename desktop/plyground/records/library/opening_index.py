"""How often each move has been played in a position of the library's games, and how it scored."""

from collections import Counter, defaultdict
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
_FILLING = np.int16(_NONE).tobytes() * MAX_MOVES
CHUNK = 300
"""The games that are read between two checkpoints."""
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
        self._start = new_game(start.spec)
        self._last_id, self._stamp = 0, tuple[object, ...]()
        """How far the library has been read, and the state of its games up to there."""
        self._rows, self._results = bytearray(), bytearray()
        self._suits: dict[str, bool] = {}
        points = (sgf.point_name(cell, start.cols) for cell in range(start.pass_move))
        self._packed = {point: np.int16(cell).tobytes() for cell, point in enumerate(points)}

    def refresh(self, library: Library, checkpoint: Checkpoint) -> None:
        """Reads the games that are new, or all if one has changed. A stop loses none of that."""
        kind, query = self._start.game.name, library.database.query
        summary = (
            f"SELECT count(*), total(fingerprint % 1000) FROM games WHERE {_GAMES} AND id <= ?"
        )
        games = f"""SELECT id, game, text, winner FROM games JOIN contents USING (id)
            WHERE {_GAMES} AND id > ? ORDER BY id LIMIT {CHUNK}"""
        if tuple(query(summary, kind, self._last_id)) != self._stamp:
            self._last_id, self._rows, self._results = 0, bytearray(), bytearray()
        try:
            while chunk := query(games, kind, self._last_id):
                for game_id, spec, text, winner in chunk:
                    self._add(spec, text, winner)
                    self._last_id = game_id
                checkpoint()
        finally:
            self._stamp = tuple(query(summary, kind, self._last_id))

    def continuations(self, position: Position) -> list[Continuation]:
        """The moves from `position`, in any orientation and after any order, commonest first."""
        played = [move for move in position.moves if move != position.pass_move]
        if (side := position.to_move) is None or (ply := len(played)) >= MAX_MOVES:
            return []
        moves = np.frombuffer(bytes(self._rows), np.int16).reshape(-1, MAX_MOVES)
        winners = np.frombuffer(bytes(self._results), np.int8)
        keys = _CELL_KEYS[moves[:, :ply]].sum(axis=1)
        is_left = moves[:, ply] != _NONE
        results: dict[int, Counter[int]] = defaultdict(Counter)
        for image in (images := _symmetries(position)):
            rows = np.flatnonzero(is_left & (keys == _CELL_KEYS[np.argsort(image)[played]].sum()))
            lines = image[moves[rows, : ply + 1]]
            orders, order_of = np.unique(lines[:, :ply], axis=0, return_inverse=True)
            arrives = np.array([self._leads_to(each, position) for each in orders.tolist()], bool)
            arrives = arrives[order_of.ravel()]
            is_left[rows[arrives]] = False
            ends = zip(lines[arrives, ply].tolist(), winners[rows[arrives]].tolist(), strict=True)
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

    def _add(self, spec: str, text: bytes, winner: int | None) -> None:
        start = self._start
        if spec not in self._suits:
            is_alike = start.game.name in DIALECTS and new_game(spec).cells() == start.cells()
            self._suits[spec] = spec == start.spec or is_alike
        if self._suits[spec] and (row := _packed_moves(text, start, self._packed)):
            self._rows += (row + _FILLING)[: len(_FILLING)]
            self._results.append(_NO_RESULT if winner is None else winner)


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
