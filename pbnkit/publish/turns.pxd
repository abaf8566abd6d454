cimport cython

cdef dict _CALLS, _CARDS

@cython.locals(index=Py_ssize_t, gaps=Py_ssize_t, cells=list, turns=list)
cpdef bidding(replay, asked, letters)
@cython.locals(index=Py_ssize_t, at=Py_ssize_t, seats=list, turns=list)
cpdef tricks(replay)
@cython.locals(start=Py_ssize_t)
cdef list _in_rows(list cells)
