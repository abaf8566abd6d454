cimport cython

@cython.locals(number=Py_ssize_t, cells=list)
cdef _trick_rows(list tricks)
