"""Runs a network on onnxruntime. Importing this takes a fifth of a second."""

import os
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from plyground.games import Position
from plyground.games.knowledge import knowledge_of, playout
from plyground.games.rng import Rng
from plyground.models.network.architecture import RANK_ANCHORS, Shape, rank_scalars
from plyground.models.network.evaluator import encode
from plyground.models.network.graph import Graph
from plyground.models.network.quantization import CalibrationGraph, QuantizedGraph

# Its makers' builds report on their use, unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

ONLY_FATAL = 4
CALIBRATION_GAMES = 6
CALIBRATION_STRIDE = 7
"""The number of moves between the positions that calibrate the quantization."""


class Network:
    """A network that is ready to run. Threads may share it, and it starts none of its own."""

    def __init__(self, start: Position, shape: Shape, weights: bytes, quantized: bool) -> None:
        spec = knowledge_of(start).input_spec
        assert spec is not None
        self._spec = spec
        if quantized:
            ranges = self._calibrate(start, CalibrationGraph(spec, shape, weights))
            self._session = _session(QuantizedGraph(spec, shape, weights, ranges).model())
        else:
            self._session = _session(Graph(spec, shape, weights).model())

    def run(self, planes: bytes, scalars: bytes, rank: int | None = None) -> Any:
        """The rows of `architecture.forward` for some encoded positions."""
        return self._session.run(None, self._inputs(planes, scalars, rank))[0]

    def _inputs(self, planes: bytes, scalars: bytes, rank: int | None) -> dict[str, NDArray[Any]]:
        spec = self._spec
        boards = np.frombuffer(planes, np.float32).reshape(-1, spec.planes, spec.size, spec.size)
        numbers = np.empty((len(boards), spec.scalars + len(RANK_ANCHORS)), np.float32)
        numbers[:, : spec.scalars] = np.frombuffer(scalars, np.float32).reshape(-1, spec.scalars)
        numbers[:, spec.scalars :] = rank_scalars(rank)
        return {"planes": boards, "scalars": numbers[:, :, None, None]}

    def _calibrate(self, start: Position, graph: CalibrationGraph) -> list[tuple[float, float]]:
        """Finds the range of each value that is to be quantized, in random games from `start`.

        It takes one position at a time: all at once take 30 MB, which would never be given back.
        """
        session, lows, highs = _session(graph.model(graph.trunk_inputs)), [], []
        for position in _calibration_positions(start):
            values = session.run(None, self._inputs(*encode(position), None))
            lows.append([each.min() for each in values])
            highs.append([each.max() for each in values])
        return list(zip(np.min(lows, 0).tolist(), np.max(highs, 0).tolist(), strict=True))


def _calibration_positions(start: Position) -> Iterator[Position]:
    for seed in range(CALIBRATION_GAMES):
        position = start.copy()
        for ply, move in enumerate(playout(start, Rng(seed), heavy=True)[0], start=seed):
            if ply % CALIBRATION_STRIDE == 0:
                yield position
            if position.why_illegal(move):
                break
            position.play(move)


def _session(model: bytes) -> Any:
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = ONLY_FATAL
    options.enable_cpu_mem_arena = False  # It would keep the most that it had ever needed.
    return onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
