from libc.stdint cimport int16_t

from plyground.games.evaluator cimport CUT_DEPTHS, CUT_STAGES, Evaluator


cdef class LearnedEvaluator(Evaluator):
    cdef bytes data
    cdef const int16_t* weights  # those of `data`
    cdef int table[CUT_STAGES][CUT_DEPTHS]
