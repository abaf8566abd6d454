cimport cython

@cython.locals(count=long, partial=bint)
cdef list _holders(record)
