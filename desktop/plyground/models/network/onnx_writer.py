"""Writes as much of ONNX's format as a graph needs. The `onnx` package would add 21 MB.

It is Protocol Buffers, and the numbers of the fields are those of onnx.proto.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

IR_VERSION = 8
OPERATOR_SET = 13
TENSOR_KINDS = {"float32": 1, "uint8": 2, "int8": 3, "int32": 6, "int64": 7}
INT, INTS = 2, 7
"""The codes of two kinds of attribute."""

Shapes = Mapping[str, Sequence[int | None]]
"""The lengths of one position's part of each tensor. None is a length that is left open."""


def model(parts: Iterable[bytes], inputs: Shapes, outputs: Shapes) -> bytes:
    """Writes a model of nodes and constants. Inputs and outputs are floats, in batches."""
    graph = b"".join(parts) + _field(2, "plyground")
    graph += b"".join(_field(11, _floats(*each)) for each in inputs.items())
    graph += b"".join(_field(12, _floats(*each)) for each in outputs.items())
    return _field(1, IR_VERSION) + _field(7, graph) + _field(8, _field(2, OPERATOR_SET))


def node(
    kind: str, inputs: Iterable[str], output: str, attributes: Mapping[str, int | list[int]]
) -> bytes:
    """A node is named after its output: onnxruntime before 1.22 needs names to tell nodes apart."""
    body = b"".join(_field(1, each) for each in inputs)
    body += _field(2, output) + _field(3, output) + _field(4, kind)
    for key, value in attributes.items():
        if isinstance(value, int):
            numbers = _field(3, value) + _field(20, INT)
        else:
            numbers = b"".join(_field(8, each) for each in value) + _field(20, INTS)
        body += _field(5, _field(1, key) + numbers)
    return _field(1, body)


def constant(name: str, array: NDArray[Any]) -> bytes:
    body = b"".join(_field(1, length) for length in array.shape)
    body += _field(2, TENSOR_KINDS[array.dtype.name])
    return _field(5, body + _field(8, name) + _field(9, array.tobytes()))


def _floats(name: str, lengths: Sequence[int | None]) -> bytes:
    dimensions = [_field(2, "positions"), *(_field(1, each) if each else b"" for each in lengths)]
    shape = _field(2, b"".join(_field(1, each) for each in dimensions))
    return _field(1, name) + _field(2, _field(1, _field(1, TENSOR_KINDS["float32"]) + shape))


def _field(number: int, value: int | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _varint(number: int) -> bytes:
    low, high = number & 0x7F, number >> 7
    return bytes([low | 0x80]) + _varint(high) if high else bytes([low])
