"""Runs a network on onnxruntime. Importing this takes a fifth of a second."""

import os
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from plyground.games import Position
from plyground.games.rng import Rng
from plyground.games.senses import Senses
from plyground.players.network.design import RANK_MARKS, Shape, rank_terms
from plyground.players.network.graph import Graph
from plyground.players.network.rounding import RoundedGraph, Trunk
from plyground.players.network.symmetry import images

# Its makers' builds report on their use, unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

ONLY_FATAL = 4
SAMPLE_GAMES = 6
SAMPLE_STRIDE = 7
"""Moves between the positions by which the rounding is set."""

Sight: TypeAlias = tuple[bytes, tuple[float, ...]]


class Session:
    """Any number of threads may use it at once, and it starts none of its own."""

    def __init__(self, senses: Senses, graph: Graph) -> None:
        self._senses, self._session = senses, _started(graph.model())

    def run(
        self, planes: bytearray, terms: bytearray, level: int | None = None
    ) -> NDArray[np.float32]:
        """A judge for `search.puct`. Its rows are those of `design.forward`."""
        boards, known = np.frombuffer(planes, np.float32), np.frombuffer(terms, np.float32)
        inputs = _inputs(self._senses, boards, known, level)
        rows: NDArray[np.float32] = self._session.run(None, inputs)[0]
        return rows

    def mean_row(self, sight: Sight, level: int | None, symmetries: int) -> list[float]:
        """Over that many of the position's images."""
        senses, cells = self._senses, self._senses.size**2
        sources = images(senses.size)[:symmetries, :cells]
        boards = _planes(senses, np.frombuffer(sight[0], np.uint32)[sources])
        inputs = _inputs(senses, boards, np.tile(sight[1], symmetries), level)
        rows = self._session.run(None, inputs)[0]
        for part in (rows[:, :cells], rows[:, -cells:]):
            np.put_along_axis(part, sources, part.copy(), 1)
        return list(map(float, np.nan_to_num(rows, posinf=0, neginf=0).mean(0, np.float64)))


def exact_session(senses: Senses, shape: Shape, weights: bytes) -> Session:
    return Session(senses, Graph(senses, shape, weights))


def rounded_session(start: Position, senses: Senses, shape: Shape, weights: bytes) -> Session:
    """Works in bytes, which is faster. Games from `start` show how large its numbers get."""
    ranges = _ranges(start, senses, Trunk(senses, shape, weights))
    return Session(senses, RoundedGraph(senses, shape, weights, ranges))


def _ranges(start: Position, senses: Senses, trunk: Trunk) -> list[tuple[float, float]]:
    """One position at a time: all at once take 30 MB, which the process would never give back."""
    session, lows, highs = _started(trunk.model(trunk.entering)), [], []
    for marks, terms in _samples(start):
        boards = _planes(senses, np.frombuffer(marks, np.uint32)[None])
        values = session.run(None, _inputs(senses, boards, np.array(terms), None))
        lows.append([each.min() for each in values])
        highs.append([each.max() for each in values])
    return list(zip(np.min(lows, 0).tolist(), np.max(highs, 0).tolist(), strict=True))


def _samples(start: Position) -> Iterator[Sight]:
    for seed in range(SAMPLE_GAMES):
        position = start.copy()
        for ply, move in enumerate(start.playout(Rng(seed), informed=True)[0], start=seed):
            if ply % SAMPLE_STRIDE == 0:
                yield position.sight()
            if position.why_illegal(move):
                break
            position.play(move)


def _started(model: bytes) -> Any:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = ONLY_FATAL
    options.enable_cpu_mem_arena = False  # It would keep the most that it had ever needed.
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])


def _planes(senses: Senses, marks: NDArray[np.uint32]) -> NDArray[np.float32]:
    return (marks[:, None] >> np.arange(senses.planes)[:, None] & 1).astype(np.float32)


def _inputs(
    senses: Senses, boards: NDArray[np.float32], known: NDArray[Any], level: int | None
) -> dict[str, NDArray[np.float32]]:
    terms = np.empty((len(known) // senses.terms, senses.terms + len(RANK_MARKS)), np.float32)
    terms[:, : senses.terms] = known.reshape(-1, senses.terms)
    terms[:, senses.terms :] = rank_terms(level)
    planes = boards.reshape(-1, senses.planes, senses.size, senses.size)
    return {"planes": planes, "terms": terms[:, :, None, None]}
