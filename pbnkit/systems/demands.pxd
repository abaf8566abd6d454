cimport cython
from pbnkit.systems.outlines cimport Extent, Held

@cython.final
@cython.no_gc
cdef class Demand:
    cdef public long long may_counts, may_lacks, must_counts, must_lacks
    cdef public object may, must
    cdef public object node
    cdef bint _is_any
    cdef list _parts

    @cython.locals(part=Demand)
    cpdef bint is_met(self, Held held) except -1

cdef Py_ssize_t _MOST_LISTED
cdef object _HELD, _WITHIN, _NOT, _ALL, _ANY

@cython.final
@cython.no_gc
cdef class _Grading:
    cdef public Py_ssize_t place, bits
    cdef bytes grades

@cython.final
@cython.no_gc
cdef class DemandPart:
    cdef Py_ssize_t _place
    cdef list _by_number
    cdef tuple _gradings, _parts
    cdef dict _known, _nodes
    cdef public bint needs_hand, asks_call_level
    cdef public object node
    cdef public dict qualities

    @cython.locals(each=_Grading, key=Py_ssize_t)
    cdef Py_ssize_t _key(self, bytearray facts) except -1
    @cython.locals(key=Py_ssize_t, found=Demand)
    cpdef Demand at(self, bytearray facts)
    cpdef with_facts(self, bytearray facts)
    @cython.locals(part=DemandPart, rest=DemandPart, args=list)
    cdef _worked_out(self, bytearray facts)

@cython.final
@cython.no_gc
cdef class AuctionTest:
    cdef bytes _limits
    cdef tuple _others

    @cython.locals(clause=DemandPart, limits=bytes, at=Py_ssize_t)
    cpdef bint holds(self, bytearray facts) except -1

cpdef kept(dict known, key, found)
