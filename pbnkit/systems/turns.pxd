cimport cython
from pbnkit.systems.offers cimport Offer
from pbnkit.systems.outlines cimport Extent, Held, Shown

@cython.final
cdef class Turn:
    cdef public object history, has_ended, _places
    cdef object _facts
    cdef Shown _shown
    cdef list _all, _likely
    cdef bint _is_met_again

    cdef list _likely_offers(self)
    @cython.locals(offer=Offer, held=Held, before=Shown, is_as_shown=bint)
    cpdef offer_for(self, hand)
    @cython.locals(offer=Offer, end=Py_ssize_t, counts=cython.longlong, traits=cython.longlong)
    cdef tuple _makers(self, list offers, call, hands, Extent among, bint assumed)
    @cython.locals(before=Shown)
    cpdef _understood(self, call)
