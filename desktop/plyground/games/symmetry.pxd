cdef enum:
    SYMMETRIES = 8  # of a square board; any other has only the first four


cdef inline int symmetry_count(int rows, int cols) noexcept nogil:
    return SYMMETRIES if rows == cols else SYMMETRIES // 2


cdef inline int transform(int cell, int rows, int cols, int symmetry) noexcept nogil:
    # Where a cell goes. Bit 0 reverses the rows, bit 1 the columns, and bit 2 then transposes.
    cdef int row = rows - 1 - cell // cols if symmetry & 1 else cell // cols
    cdef int col = cols - 1 - cell % cols if symmetry & 2 else cell % cols
    return col * cols + row if symmetry & 4 else row * cols + col
