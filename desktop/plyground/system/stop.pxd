cdef class StopFlag:
    cdef volatile int raised
