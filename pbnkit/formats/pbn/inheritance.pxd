cimport cython
from pbnkit.formats.pbn.tokens cimport Tag

@cython.locals(tag=Tag, tags=dict)
cdef dict _resolved(dict named, dict latest, dict standing)
