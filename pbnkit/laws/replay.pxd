cdef class Replay:
    cdef public object record, odd_deal, play
    cdef object _auction, _offences
