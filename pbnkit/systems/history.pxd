cimport cython

@cython.final
@cython.no_gc
cdef class Player:
    cdef public object shown, last_bid, is_vulnerable, passed_first, passed_later, game_forcing
    cdef public int actions
    cdef public tuple natural, marked
    cdef public frozenset controls, stopped

    @cython.locals(later=Player, flags=frozenset)
    cpdef Player after(self, said, int caller, shown)

@cython.final
@cython.no_gc
cdef class History:
    cdef public tuple players, said, calls
    cdef public object part_score, last, opening
    cdef public frozenset strains_bid

    @cython.locals(me=Player, left=Player, partner=Player, later=History, flags=frozenset, place=Py_ssize_t)
    cpdef History after(self, said, shown)
