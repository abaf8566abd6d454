cimport cython

cdef list _UP_TO, _FOLDS
cdef int _LONG
cdef long long _NO_MORE

cdef class Traits:
    cdef public long long counts, traits

cdef class Extent(Traits):
    cdef public object hands, hcp, of_shape
    cdef public long long lacks

@cython.final
cdef class Shown(Extent):
    cdef public object count, figures, points

@cython.final
cdef class Held(Traits):
    cdef public object bit, seats

@cython.locals(may=Extent, must=Extent)
cpdef tuple outline(node)
cpdef shapes_in(hands)
cdef _between(dict rests, factor, least, most)
cdef _rows(factor, least, most)
@cython.locals(figures=bytearray, by_length=list, suit=int, least=int, most=int)
@cython.locals(traits=cython.longlong, lacks=cython.longlong, more=cython.longlong, no_more=cython.longlong)
cpdef tuple _figures(shapes)
cdef dict _added(dict numbers, factor, dict others)
cpdef long long opposites(long long traits) except? -1
cpdef long long counts_up_to(hands) except -1
