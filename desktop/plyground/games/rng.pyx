"""SplitMix64 random numbers: the same stream in the kernels and in Python, on every machine."""

cimport cython

import operator
import os


@cython.auto_pickle(True)
cdef class Rng:
    def __init__(self, seed=None):
        if seed is None:
            seed = int.from_bytes(os.urandom(8))
        self.state = scramble(operator.index(seed) & 0xFFFFFFFFFFFFFFFF)

    def below(self, int bound):
        if bound < 1:
            raise ValueError(f"the bound must be at least 1, not {bound}")
        return next_below(self, bound)

    def split(self):
        return Rng(next_bits(self))
