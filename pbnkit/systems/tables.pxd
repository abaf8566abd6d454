cimport cython
from pbnkit.systems.demands cimport AuctionTest
from pbnkit.systems.offers cimport Move, Offer, RuleOffers
from pbnkit.systems.outlines cimport Held, Traits

cdef Traits ANY_HAND

@cython.final
cdef class _Table:
    cdef AuctionTest _guard
    cdef tuple _rules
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
    cdef readonly tuple first_tables, last_tables

@cython.final
@cython.no_gc
cdef class Offers:
    cdef list _first, _whole
    cdef long long _artificial, _reserved
    cdef Traits _among
    cdef tuple _last_tables
    cdef object _facts

    cpdef list whole(self)
    @cython.locals(move=Move)
    cpdef list up_to(self, call)
    cpdef Offer first_for(self, Held held)
    @cython.locals(table=_Table, rules=tuple, rule=RuleOffers, offer=Offer, start=Py_ssize_t, place=Py_ssize_t)
    @cython.locals(facts=bytearray, closed=cython.longlong, is_general=bint)
    cdef tuple _add(self, list offers, tuple tables, long long artificial, long long reserved)

@cython.locals(place=Py_ssize_t, offer=Offer)
cdef Offer _first_for(Held held, list offers, Py_ssize_t start)

@cython.locals(fit=_Fit, fits=list)
cpdef _moved_on(Place place, call, labels)
