from libc.stdint cimport uint8_t

cdef uint8_t GOOD_SHAPES[1 << 16]  # by pattern
