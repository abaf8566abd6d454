cimport cython

ctypedef long long Bits  # 52 of them

@cython.locals(text=list)
cdef str _dotted(Bits bits)
cdef bint _share_the_pack(Bits north, Bits east, Bits south, Bits west)
