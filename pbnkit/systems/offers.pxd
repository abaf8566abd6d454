cimport cython
from pbnkit.systems.demands cimport AuctionTest, Demand, DemandPart
from pbnkit.systems.outlines cimport Held, Traits

cdef object ALWAYS, ANY_HAND
cdef Py_ssize_t _CALL_LEVEL

@cython.final
cdef class Move:
    cdef public object call, strain
    cdef public unsigned char level
    cdef long long bit, defined

@cython.final
@cython.no_gc
cdef class Offer:
    cdef long long may_counts, may_lacks, must_counts, must_lacks
    cdef public object call, reading
    cdef public tuple demands, rivals
    cdef Move move

    @cython.locals(rival=Offer, better=Demand, each=Demand)
    cpdef may(self, hands)
    @cython.locals(rival=Offer, better=Demand, each=Demand)
    cpdef must(self, hands)
    @cython.locals(rival=Offer, better=Demand)
    cpdef bint is_met(self, Held hand) except -1
    @cython.locals(each=Demand)
    cdef bint _demands(self, Demand demand) except -1
    @cython.locals(each=Demand)
    cdef bint _suits(self, Held hand) except -1

@cython.final
@cython.no_gc
cdef class _Candidate:
    cdef Py_ssize_t deciding
    cdef AuctionTest _of_auction
    cdef tuple moves, _of_both, _settled
    cdef tuple _fixed
    cdef long long _may_counts, _may_lacks, _must_counts, _must_lacks
    cdef object reading

    @cython.locals(clause=DemandPart, each=Demand, demands=tuple, clauses=tuple, offer=Offer, is_any=bint)
    @cython.locals(counts=cython.longlong, may_counts=cython.longlong, must_counts=cython.longlong)
    @cython.locals(traits=cython.longlong, may_lacks=cython.longlong, must_lacks=cython.longlong)
    cdef Offer offer(self, Move move, bytearray facts, Traits among)

@cython.final
@cython.no_gc
cdef class _Variant:
    cdef tuple candidates
    cdef AuctionTest shared

@cython.final
cdef class RuleOffers:
    cdef _Variant _only
    cdef bint _by_strength, _up_the_line, is_artificial
    cdef dict _variants
    cdef object _given, _readings, _key

    @cython.locals(candidate=_Candidate, variant=_Variant, move=Move, offer=Offer, start=Py_ssize_t)
    cdef add(self, list offers, bytearray facts, long long closed, Traits among)
    @cython.locals(offer=Offer, rival=Offer, place=Py_ssize_t, later=Py_ssize_t)
    cdef _rank(self, list offers, Py_ssize_t start)
