"""Worker processes on this machine.

Each has pipes of its own. The executors of the standard library and of loky share one among all their
workers, and wait for ever if a worker is killed with a result half sent. Here that pipe simply ends.
"""

import gc
import multiprocessing
import os
import pickle
import signal
import socket
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection, wait
from queue import SimpleQueue
from typing import Any, cast

from pbnkit.batch.pool import Pool
from pbnkit.model.errors import PbnkitError
from pbnkit.model.message import Argument

# The signals that end a run, of those that this system has. Workers leave them to their parent.
_STOPS = tuple(stop for stop in signal.Signals if stop.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"))
_MOST = 64  # workers; one parent cannot keep more of them busy
_ROOM = 1 << 19  # bytes; more than most tasks and results take


@contextmanager
def process_pool(jobs: int, in_hand: int) -> Iterator[Pool]:
    """Each worker is sent `in_hand` tasks at a time. Those that are not done at the end are dropped."""
    jobs, context = min(jobs, _MOST), _context()
    threads, idle = ThreadPoolExecutor(jobs * in_hand), SimpleQueue[Connection]()
    pipes: list[Connection] = []
    with ExitStack() as ending, ExitStack() as workers:
        for _ in range(jobs):
            ours, theirs = zip(*(_roomy_pipe(context) for _ in range(in_hand)))
            pipes += map(ending.enter_context, ours)
            copied = pipes if context.get_start_method() == "fork" else []
            worker = context.Process(target=_serve, args=(theirs, copied, gc.get_threshold()), daemon=True)
            with _signals_held():  # until the worker is ready to leave them to us
                worker.start()
                ending.callback(worker.join)
                workers.callback(worker.terminate)
            for pipe in theirs:
                pipe.close()
        ending.callback(threads.shutdown, cancel_futures=True)
        for turn in range(in_hand):
            for pipe in pipes[turn::in_hand]:
                idle.put(pipe)
        yield Pool(lambda work, task: threads.submit(_ask, idle, pickle.dumps((work, task))), jobs)


def _context() -> Any:
    """A copy of this process starts at once. Where that is not safe, loky starts a fresh one.

    Unlike Python's own fresh processes, loky's do not run the user's script again.
    """
    method = multiprocessing.get_start_method(allow_none=True) or multiprocessing.get_all_start_methods()[0]
    if method == "fork" and threading.active_count() == 1:
        return multiprocessing.get_context("fork")
    from multiprocessing import resource_tracker

    import loky.backend.resource_tracker

    if hasattr(signal, "pthread_sigmask"):  # started along with a worker, these would release held signals
        resource_tracker.ensure_running()
        loky.backend.resource_tracker.ensure_running()
    return loky.backend.get_context("loky")


def _roomy_pipe(context: Any) -> tuple[Connection, Connection]:
    """Where a whole task or result fits, a worker need not wait for the parent to get a turn on a core."""
    ends: tuple[Connection, Connection] = context.Pipe()
    for end in ends if os.name == "posix" else ():
        with suppress(OSError), socket.fromfd(end.fileno(), socket.AF_UNIX, socket.SOCK_STREAM) as copy:
            copy.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _ROOM)
            copy.setblocking(True)  # a program's default timeout would have changed that
    return ends


def _ask(idle: SimpleQueue[Connection], job: bytes) -> Any:
    pipe = idle.get()
    try:
        pipe.send_bytes(job)
        answer = pipe.recv_bytes()
    except (EOFError, OSError):
        raise PbnkitError(
            "a worker process was killed, perhaps for want of memory; try ", Argument("jobs", "1")
        ) from None
    finally:
        idle.put(pipe)
    outcome, error = pickle.loads(answer)
    if error:
        raise error
    return outcome


def _serve(pipes: tuple[Connection, ...], copied: list[Connection], threshold: tuple[int, ...]) -> None:
    """All that a worker does. With its copies of the parent's ends closed, it hears when that has gone."""
    for pipe in copied:
        pipe.close()
    _leave_signals()
    gc.set_threshold(*threshold)
    with suppress(EOFError, OSError):
        while True:
            for pipe in cast(list[Connection], wait(pipes)):
                pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(job: bytes) -> bytes:
    try:
        work: Callable[[Any], Any]
        work, task = pickle.loads(job)
        return pickle.dumps((work(task), None))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


@contextmanager
def _signals_held() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):  # Windows
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, ())
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, _STOPS)
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _leave_signals() -> None:
    for stop in _STOPS:
        signal.signal(stop, signal.SIG_DFL if stop == signal.SIGTERM else signal.SIG_IGN)
    if hasattr(signal, "pthread_sigmask"):
        signal.pthread_sigmask(signal.SIG_SETMASK, ())


def serve_parent() -> None:
    """For a process with one long job: leave Ctrl-C to the parent, and end with it even if it is killed."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            signal.raise_signal(signal.SIGTERM)

    _leave_signals()
    threading.Thread(target=end_with_parent, daemon=True).start()
