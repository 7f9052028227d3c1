"""Makes and frees a transposition table."""

cimport cython
from libc.stdint cimport uintptr_t
from libc.stdlib cimport calloc, free

from plyground.search.allocation cimport LARGE_PAGE, free_block, use_large_pages

cdef enum:
    LINE_BYTES = 64
    MIN_ENTRIES = 1 << 8
    MAX_ENTRIES = 1 << 24  # 256 MB


@cython.final
cdef class TranspositionTable:
    def __dealloc__(self):
        free(self.busy)
        free_block(self.block, self.mask * sizeof(Slot))

    cdef void allocate(self, double entries, bint shared):
        """Makes room for about `entries`. A table larger than its search costs time to clear."""
        cdef size_t count = MIN_ENTRIES
        while count < entries and count < MAX_ENTRIES:
            count *= 2
        while self.block == NULL:
            if count < MIN_ENTRIES:
                raise MemoryError
            self.block = calloc(count * sizeof(Slot) + LINE_BYTES, 1)
            self.mask = count - WAYS
            count //= 2
        if self.mask * sizeof(Slot) > LARGE_PAGE:
            use_large_pages(self.block, self.mask * sizeof(Slot))
        self.slots = <Slot*>((<uintptr_t>self.block // LINE_BYTES + 1) * LINE_BYTES)
        if shared:
            self.busy = <uint64_t*>calloc(BUSY_SLOTS, sizeof(uint64_t))
            if self.busy == NULL:
                raise MemoryError
