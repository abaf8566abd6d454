cimport cython
from pbnkit.conditions.language.tokens cimport Tokens

cdef int _COMMA, _OR, _AND, _NOT, _COMPARE, _ADD, _TIMES
cdef dict _LEVELS

@cython.final
cdef class Parser:
    cdef Tokens _tokens
    cdef object _known, _opening, _seating, _names, _seat, _owners, _usual_owners, _doubts
    cdef public object facts
    cdef int _depth
    cdef bint _in_words

    @cython.locals(tokens=Tokens)
    cdef _whole(self)
    @cython.locals(tokens=Tokens)
    cdef _phrase(self, int loosest)
    cdef _sums_compared(self)
    @cython.locals(tokens=Tokens, level=int, signs=list, parts=list)
    cdef _joined_to(self, left, int loosest, start, owners)
    @cython.locals(plain=Parser)
    cdef _said(self)
    cdef _operand(self)
    @cython.locals(tokens=Tokens)
    cdef _once(self, bint is_comparison)
    @cython.locals(tokens=Tokens)
    cdef _new_operand(self)
    @cython.locals(tokens=Tokens)
    cdef _number_or_range(self)
    @cython.locals(tokens=Tokens)
    cdef _named(self)
    @cython.locals(tokens=Tokens)
    cdef _arguments(self, name, word, owners)
    @cython.locals(tokens=Tokens)
    cdef _opened(self)
    @cython.locals(tokens=Tokens)
    cdef _close(self, opening, owners)
    cdef _since(self, start, value)
    cdef _text(self, phrase)
    cdef _number(self, phrase)
