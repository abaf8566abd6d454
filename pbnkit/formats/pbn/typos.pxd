cimport cython
from pbnkit.formats.pbn.games cimport Game
from pbnkit.formats.pbn.tokens cimport Tag

@cython.locals(tag=Tag)
cpdef list misspelt_tags(Game game, given)
@cython.locals(each=Tag, body=str, place=Py_ssize_t)
cpdef list commented_out(Game game, stops_short)
cdef tuple _meant_by(str name, str value, str body)
cdef tuple _by_content(str value, str body)
