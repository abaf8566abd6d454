cimport cython
from pbnkit.systems.demands cimport all_hold
from pbnkit.systems.offers cimport Offer, RuleOffers
from pbnkit.systems.outlines cimport Traits

cdef Traits ANY_HAND

@cython.final
cdef class _Table:
    cdef tuple _guard, _rules
    cdef object _system, _table, _letters

    cdef tuple rules_at(self, bytearray facts)

@cython.final
cdef class _Fit:
    cdef public object is_general, is_standing, is_whole, number
    cdef frozenset _cues
    cdef dict _later
    cdef object _system, _match, _table

    cpdef list after(self, call, labels)
    cpdef table(self)

@cython.final
cdef class Place:
    cdef public object system, _fits
    cdef tuple _tables

    @cython.locals(table=_Table, rules=tuple, rule=RuleOffers, offer=Offer, offers=list, start=Py_ssize_t, place=Py_ssize_t)
    @cython.locals(artificial=cython.longlong, reserved=cython.longlong, closed=cython.longlong, is_general=bint)
    cpdef list offers(self, bytearray facts, Traits among)

@cython.locals(fit=_Fit, fits=list)
cpdef _moved_on(Place place, call, labels)
