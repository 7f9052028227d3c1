"""The flag by which one thread tells another to stop. Kernels read it without the GIL."""

cimport cython


@cython.final
@cython.auto_pickle(True)
cdef class StopFlag:
    """A flag that any thread may set, to make a search return its best move so far."""

    def set(self):
        self.raised = True

    def is_set(self):
        return self.raised != 0
