"""The graphs that we write, as ONNX's own checker sees them."""

import onnx
import pytest

from plyground import new_game
from plyground.models.choice import SHIPPED_NETWORKS, SHIPPED_RANKS, shipped
from plyground.models.network import runtime


@pytest.mark.parametrize("name", [*SHIPPED_NETWORKS.values(), *SHIPPED_RANKS.values()])
def test_the_float_calibration_and_quantized_graphs_are_valid(name, monkeypatch):
    written, session = [], runtime._session
    monkeypatch.setattr(runtime, "_session", lambda data: written.append(data) or session(data))
    model = shipped(name)
    for quantized in (False, True):
        runtime.Network(new_game("go"), model.shape, model.weights, quantized)
    assert len(written) == 3
    for data in written:
        onnx.checker.check_model(data, full_check=True)
        names = [node.name for node in onnx.load_from_string(data).graph.node]
        assert all(names)
        assert len(set(names)) == len(names)
