cimport cython

cdef class _Reading:
    cdef public list faults
    cdef object game
    cdef dict values, texts, notes
    @cython.locals(label=str)
    cdef _read_values(self, dict texts)
    @cython.locals(labelled=dict, label=str)
    cdef _read_texts(self)
