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
from plyground.models.network.quantization import CalibrationGraph, QuantizedGraph, Statistics

# Its makers' builds report on their use, unless this is set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
import onnxruntime

ONLY_FATAL = 4
CALIBRATION_GAMES = 6
CALIBRATION_POSITIONS = 12
"""The positions of each game that calibrate the quantization, for a board's worth of moves."""


class Network:
    """A network that is ready to run. Threads may share it, and it starts none of its own."""

    def __init__(self, start: Position, shape: Shape, weights: bytes, quantized: bool) -> None:
        self._spec = spec = knowledge_of(start).input_spec
        if quantized:
            statistics = self._calibrate(start, CalibrationGraph(spec, shape, weights))
            self._session = _session(QuantizedGraph(spec, shape, weights, statistics).model())
        else:
            self._session = _session(Graph(spec, shape, weights).model())

    def run(self, planes: bytes, scalars: bytes, rank: int | None = None) -> Any:
        """The rows of `architecture.forward` for some encoded positions."""
        return self._session.run(None, self._inputs(planes, scalars, rank))[0]

    def _inputs(self, planes: bytes, scalars: bytes, rank: int | None) -> dict[str, NDArray[Any]]:
        spec = self._spec
        boards = np.frombuffer(planes, np.float32).reshape(-1, spec.planes, spec.rows, spec.cols)
        numbers = np.empty((len(boards), spec.scalars + len(RANK_ANCHORS)), np.float32)
        numbers[:, : spec.scalars] = np.frombuffer(scalars, np.float32).reshape(-1, spec.scalars)
        numbers[:, spec.scalars :] = rank_scalars(rank)
        return {"planes": boards, "scalars": numbers[:, :, None, None]}

    def _calibrate(self, start: Position, graph: CalibrationGraph) -> list[Statistics]:
        """Observes each value that is to be quantized, in random games from `start`.

        It takes one position at a time: all at once take 30 MB, which would never be given back.
        """
        session, seen = _session(graph.model(graph.trunk_inputs)), []
        for position in _calibration_positions(start):
            values = session.run(None, self._inputs(*encode(position), None))
            seen.append([(each.min(), each.max(), each.mean((0, 2, 3))) for each in values])
        return [
            Statistics(np.min(lows), np.max(highs), np.mean(means, 0))
            for lows, highs, means in (zip(*each, strict=True) for each in zip(*seen, strict=True))
        ]


def _calibration_positions(start: Position) -> Iterator[Position]:
    stride = max(round(start.pass_move / CALIBRATION_POSITIONS), 1)
    for seed in range(CALIBRATION_GAMES):
        position = start.copy()
        for ply, move in enumerate(playout(start, Rng(seed), heavy=True)[0], start=seed):
            if ply % stride == 0:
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
