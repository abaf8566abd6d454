cimport cython
from pbnkit.systems.history cimport History, Player

@cython.locals(me=Player, left=Player, partner=Player, right=Player, calls=tuple)
cpdef facts_of(History history)
