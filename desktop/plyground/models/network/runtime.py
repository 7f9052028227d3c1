"""Runs a network on onnxruntime. Importing this takes a fifth of a second."""

import os
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from plyground.games import Position
from plyground.games.inputs import InputSpec
from plyground.games.rng import Rng
from plyground.models.network.architecture import RANK_MARKS, Shape, rank_terms
from plyground.models.network.graph import Graph
from plyground.models.network.quantization import RoundedGraph, Trunk
from plyground.models.network.symmetry import images

# Its makers' builds report on their use, unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

ONLY_FATAL = 4
SAMPLE_GAMES = 6
SAMPLE_STRIDE = 7
"""Moves between the positions by which the rounding is set."""

Observation: TypeAlias = tuple[bytes, tuple[float, ...]]


class Network:
    """Any number of threads may use it at once, and it starts none of its own."""

    def __init__(self, input_spec: InputSpec, graph: Graph) -> None:
        self._input_spec, self._session = input_spec, _started(graph.model())

    def run(
        self, planes: bytearray, terms: bytearray, level: int | None = None
    ) -> NDArray[np.float32]:
        """A judge for `search.puct`. Its rows are those of `design.forward`."""
        boards, known = np.frombuffer(planes, np.float32), np.frombuffer(terms, np.float32)
        inputs = _inputs(self._input_spec, boards, known, level)
        rows: NDArray[np.float32] = self._session.run(None, inputs)[0]
        return rows

    def mean_row(self, sight: Observation, level: int | None, symmetries: int) -> list[float]:
        """Over that many of the position's images."""
        input_spec, cells = self._input_spec, self._input_spec.size**2
        sources = images(input_spec.size)[:symmetries, :cells]
        boards = _planes(input_spec, np.frombuffer(sight[0], np.uint32)[sources])
        inputs = _inputs(input_spec, boards, np.tile(sight[1], symmetries), level)
        rows = self._session.run(None, inputs)[0]
        for part in (rows[:, :cells], rows[:, -cells:]):
            np.put_along_axis(part, sources, part.copy(), 1)
        return list(map(float, np.nan_to_num(rows, posinf=0, neginf=0).mean(0, np.float64)))


def float_network(input_spec: InputSpec, shape: Shape, weights: bytes) -> Network:
    return Network(input_spec, Graph(input_spec, shape, weights))


def quantized_network(
    start: Position, input_spec: InputSpec, shape: Shape, weights: bytes
) -> Network:
    """Works in bytes, which is faster. Games from `start` show how large its numbers get."""
    ranges = _ranges(start, input_spec, Trunk(input_spec, shape, weights))
    return Network(input_spec, RoundedGraph(input_spec, shape, weights, ranges))


def _ranges(start: Position, input_spec: InputSpec, trunk: Trunk) -> list[tuple[float, float]]:
    """One position at a time: all at once take 30 MB, which the process would never give back."""
    session, lows, highs = _started(trunk.model(trunk.entering)), [], []
    for marks, terms in _samples(start):
        boards = _planes(input_spec, np.frombuffer(marks, np.uint32)[None])
        values = session.run(None, _inputs(input_spec, boards, np.array(terms), None))
        lows.append([each.min() for each in values])
        highs.append([each.max() for each in values])
    return list(zip(np.min(lows, 0).tolist(), np.max(highs, 0).tolist(), strict=True))


def _samples(start: Position) -> Iterator[Observation]:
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


def _planes(input_spec: InputSpec, marks: NDArray[np.uint32]) -> NDArray[np.float32]:
    return (marks[:, None] >> np.arange(input_spec.planes)[:, None] & 1).astype(np.float32)


def _inputs(
    input_spec: InputSpec, boards: NDArray[np.float32], known: NDArray[Any], level: int | None
) -> dict[str, NDArray[np.float32]]:
    terms = np.empty(
        (len(known) // input_spec.terms, input_spec.terms + len(RANK_MARKS)), np.float32
    )
    terms[:, : input_spec.terms] = known.reshape(-1, input_spec.terms)
    terms[:, input_spec.terms :] = rank_terms(level)
    planes = boards.reshape(-1, input_spec.planes, input_spec.size, input_spec.size)
    return {"planes": planes, "terms": terms[:, :, None, None]}
