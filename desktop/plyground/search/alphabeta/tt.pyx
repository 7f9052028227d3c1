"""Makes and frees a transposition table, and keeps one from move to move."""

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


@cython.final
cdef class TableCache:
    cdef TranspositionTable table_for(self, tuple subject, double entries, bint shared):
        """The last search's table, if that suits this one, or else a new one."""
        cdef TranspositionTable table = self.table
        if (
            table is not None
            and subject == self.subject
            and 2 * table.mask >= entries
            and shared == (table.busy != NULL)
        ):
            table.age = (table.age + 1) % AGES
            return table
        self.table, table = None, TranspositionTable()
        table.allocate(entries, shared)
        self.table, self.subject = table, subject
        return table
