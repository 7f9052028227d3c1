"""The step of the Muon optimizer, for NumPy's arrays and PyTorch's alike.

Muon replaces a layer's gradient with the nearest matrix that stretches all directions alike, so
that rare patterns are learned as fast as common ones. PyTorch's own works in bfloat16, which most
processors only emulate.
"""

from typing import Any, TypeVar

Matrix = TypeVar("Matrix", bound=Any)

NEWTON_STEPS = 5
NEWTON_TERMS = (3.4445, -4.775, 2.0315)
"""Keller Jordan's coefficients, which bring every singular value near 1 in the fewest steps."""
ADAM_UPDATE_RMS = 0.2
"""The mean size of Adam's updates, to which Muon's are scaled."""
WEIGHT_DECAY = 0.05
MAX_GRADIENT_NORM = 4.0


def orthogonalize(matrix: Matrix) -> Matrix:
    """Makes a matrix nearly orthogonal, by the Newton-Schulz iteration."""
    a, b, c = NEWTON_TERMS
    x: Matrix = matrix / ((matrix * matrix).sum() ** 0.5 + 1e-12)
    for _ in range(NEWTON_STEPS):
        square = x @ x.T
        x = a * x + (b * square + c * (square @ square)) @ x
    return x
