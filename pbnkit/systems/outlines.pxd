cimport cython

cdef class Extent:
    cdef public object hands, hcp, shape
    cdef public long long counts, traits, lacks

@cython.final
cdef class Shown(Extent):
    cdef public object count, strength

@cython.final
cdef class Held:
    cdef public object bit, seats
    cdef public long long count, traits

@cython.locals(may=Extent, must=Extent)
cpdef tuple outline(node)
cpdef shapes_in(hands)
