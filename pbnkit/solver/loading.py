"""Loading DDS, and sharing its search memories among a process's threads."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import CDLL, Structure, byref, c_char, c_int
from functools import cache
from queue import LifoQueue

from pbnkit.model.errors import PbnkitError
from pbnkit.solver.library import library_path, require_solver

_CALLED = ("SolveBoard", "DealerPar", "SetMaxThreads", "GetDDSInfo", "ErrorMessage")
_UNIX_CONSTRUCTOR = 2  # as a way to start up
_starting = threading.Lock()


class _Info(Structure):
    _fields_ = (
        ("build", c_int * 9),
        ("start_up", c_int),
        ("cores", c_int),
        ("threading", c_int),
        ("threads", c_int),
        ("description", c_char * 1536),
    )


def library() -> CDLL:
    with _starting:
        return _set_up()[0]


@contextmanager
def borrowed_workspace() -> Iterator[int]:
    """The number of one of the solver's search memories."""
    with _starting:
        free = _set_up()[1]
    number = free.get()
    try:
        yield number
    finally:
        free.put(number)


@cache
def _set_up() -> tuple[CDLL, LifoQueue[int]]:
    """A workspace takes memory, so there is one unless the process has threads, as on Dask, or endplay."""
    require_solver()
    try:
        loaded = CDLL(library_path())
    except OSError as error:
        raise PbnkitError(f"the double-dummy solver cannot be loaded: {error}") from None
    if missing := [name for name in _CALLED if not hasattr(loaded, name)]:
        raise PbnkitError(f"{library_path()} is not the DDS 2.9 solver: it has no {missing[0]}")
    alone = threading.current_thread() is threading.main_thread() and "endplay" not in sys.modules
    loaded.SetMaxThreads(1 if alone else 0)  # 0 is one for each core
    info = _Info()
    loaded.GetDDSInfo(byref(info))  # it may crash if it is asked before the threads are set
    if info.start_up == _UNIX_CONSTRUCTOR:
        _skip_destructor()
    free: LifoQueue[int] = LifoQueue()
    for number in range(info.threads):
        free.put(number)
    return loaded, free


def _skip_destructor() -> None:
    """Such a build, Debian's among them, frees its workspaces after C++ has destroyed them, and crashes.

    No call of DDS prevents that. So, once Python has ended in its ordinary way, the C library is to flush
    its files and stop with the same status, before it comes to the destructors.
    """
    libc = CDLL(None)
    if hasattr(libc, "on_exit"):  # the last one registered runs first
        libc.on_exit(libc["_exit"], None)
        libc["__cxa_atexit"](libc.fflush, None, None)


def _start_afresh() -> None:
    """What the parent's other threads had borrowed would never be given back in a forked child."""
    global _starting
    _starting = threading.Lock()
    _set_up.cache_clear()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_start_afresh)
