"""mlp.pyx once more, compiled for processors that have AVX2."""

include "mlp.pyx"
