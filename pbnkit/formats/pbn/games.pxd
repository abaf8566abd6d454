cimport cython
from pbnkit.formats.pbn.tokens cimport Tag

@cython.no_gc
cdef class Game:
    cdef public Py_ssize_t start, end, spacing
    cdef public str lead, tail
    cdef public list tags
    cdef public dict named
    cdef public bint run_on
    cdef public tuple gaps

@cython.locals(game=Game, block=Game, body_end=Py_ssize_t, after_words=bint)
cdef list _games_in(list blocks, str text, Py_ssize_t at)
cdef bint _is_rest_of(Game game, Game block, str text)
cdef _join(Game game, Game block)
@cython.locals(tag=Tag, start=Py_ssize_t)
cdef list _blocks(str text, Py_ssize_t at)
@cython.locals(tag=Tag, game=Game, at=Py_ssize_t, keys_to_come=Py_ssize_t, key=str, seen=dict)
cdef list _parted(Game block)
