cimport cython
from pbnkit.systems.demands cimport all_hold
from pbnkit.systems.offers cimport Offer, RuleOffers
from pbnkit.systems.outlines cimport Extent

cdef Extent ANY_HAND

@cython.final
cdef class _Table:
    cdef list _guard, _rules
    cdef object _system, _table, _letters

    cdef list rules_at(self, bytearray facts)

@cython.final
cdef class _Fit:
    cdef public object is_general, is_standing, is_whole, number
    cdef frozenset next_calls
    cdef dict _later
    cdef object _system, _match, _table

    cpdef list after(self, heard)
    cpdef table(self)

@cython.final
cdef class Place:
    cdef public object system, _fits
    cdef list _tables

    @cython.locals(table=_Table, rules=list, rule=RuleOffers, offer=Offer, offers=list, start=Py_ssize_t, place=Py_ssize_t)
    @cython.locals(artificial=cython.longlong, reserved=cython.longlong, closed=cython.longlong, is_general=bint)
    cpdef list offers(self, bytearray facts, Extent among)

@cython.locals(fit=_Fit, later=list)
cdef list _advanced(tuple fits, call, labels)
