"""SplitMix64 random numbers: the same stream in the kernels and in Python, on every machine."""

import operator
import os


cdef class Rng:
    """A stream of random numbers. With no seed it starts from the system's entropy."""

    def __init__(self, seed=None):
        if seed is None:
            seed = int.from_bytes(os.urandom(8))
        self.state = scramble(operator.index(seed) & 0xFFFFFFFFFFFFFFFF)

    def below(self, int bound):
        """A whole number from 0 to `bound - 1`."""
        if bound < 1:
            raise ValueError(f"the bound must be at least 1, not {bound}")
        return next_below(self, bound)

    def split(self):
        """A new stream, seeded from this one, for another thread to own."""
        return Rng(next_bits(self))
