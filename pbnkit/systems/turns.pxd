cimport cython
from pbnkit.systems.offers cimport Offer
from pbnkit.systems.outlines cimport Held, Shown, Traits, counts_up_to, opposites
from pbnkit.systems.tables cimport Offers

@cython.final
cdef class Turn:
    cdef public object history, _places
    cdef public int passes_left
    cdef object _facts
    cdef Shown _shown
    cdef Offers _all, _likely
    cdef bint _is_asked, _is_met_again

    cdef Offers _for_any_hand(self)
    cdef Offers _for_hands_shown(self)
    @cython.locals(before=Shown, is_as_shown=bint, offers=Offers)
    cpdef offer_to(self, Held held)
    @cython.locals(offer=Offer, end=Py_ssize_t, counts=cython.longlong, traits=cython.longlong)
    @cython.locals(place=Py_ssize_t, wanted=cython.longlong, lacks=cython.longlong)
    cdef tuple _makers(self, list offers, call, hands, Traits among, bint assumed)
    @cython.locals(before=Shown)
    cpdef _understood(self, call)
