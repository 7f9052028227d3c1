"""Large pages for the big blocks of a search, and freeing them without delaying its answer."""

from cpython.pythread cimport PyThread_start_new_thread
from libc.stdlib cimport free


cdef extern from * nogil:
    """
    #ifdef __linux__
    #include <stdint.h>
    #include <sys/mman.h>
    #define ply_use_large_pages(block, size) \\
        madvise((void *)((uintptr_t)(block) & -(uintptr_t)4096), size, MADV_HUGEPAGE)
    #else
    #define ply_use_large_pages(block, size)
    #endif
    """
    # Only advice. Reads all over a block of small pages spend half their time finding the page.
    void use_large_pages "ply_use_large_pages"(void* block, size_t size)


cdef enum:
    LARGE_PAGE = 2 << 20
    SLOW_TO_FREE = 16 << 20  # bytes; the largest blocks take over 50 ms


cdef inline void free_block(void* block, size_t touched) noexcept:
    if touched <= SLOW_TO_FREE or <long>PyThread_start_new_thread(free, block) == -1:
        free(block)
