cimport cython

cdef class Tokens:
    cdef public object text, source, owners, last, next

    cpdef after(self, place)
    cpdef take(self)
    cpdef bint skip(self, text) except -1
    cpdef take_to(self, end)
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, depth=Py_ssize_t)
    cpdef end_of_operand(self)
    cpdef end_of_comparison(self)
