# distutils: extra_compile_args = -fno-tree-vectorize
"""knowledge.pyx once more, compiled for processors that have AVX2.

Its vectors are written out. The compiler's own would gather table entries, which is slower.
"""

include "knowledge.pyx"
