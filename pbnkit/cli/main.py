"""Starting and ending the `pbnkit` process. Little is imported here, so that Ctrl-C is caught early."""

import gc
import io
import os
import signal
import sys
from contextlib import suppress

_STOPPED = 130
_AGAIN = 2  # seconds
_REUSED = 4 << 20  # bytes


class _Stop:
    """Ctrl-C, a kill and a closed terminal all unwind the run, so that no temporary file is left."""

    def __init__(self) -> None:
        self.asked = False
        names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")
        self.numbers = [number for number in signal.Signals if number.name in names]

    def listen(self) -> None:
        for number in self.numbers:
            if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                signal.signal(number, self._interrupt)
        sys.unraisablehook = self._unraisable

    def ignore(self) -> None:
        if hasattr(signal, "alarm"):
            signal.alarm(0)
        for number in self.numbers:
            signal.signal(number, signal.SIG_IGN)

    def _interrupt(self, number: int, frame: object) -> None:
        self.asked = True
        if hasattr(signal, "alarm"):
            # An interrupt that lands in a finaliser or an import may be swallowed, so it comes again.
            signal.signal(signal.SIGALRM, self._interrupt)
            signal.alarm(_AGAIN)
        raise KeyboardInterrupt

    def _unraisable(self, event: "sys.UnraisableHookArgs") -> None:
        if not self.asked:
            sys.__unraisablehook__(event)


def run(arguments: list[str] | None = None) -> int:
    """Run a command and give its exit status."""
    from pbnkit.cli import group as commands

    try:
        return commands.run(arguments)
    except OSError:  # not even the message could be written
        return 2


def _go_lightly() -> None:
    """Settings that suit the command, and that the library must not force on a program."""
    gc.set_threshold(100_000)  # records hold no cycles, and looking for them is a tenth of the work
    # Once it has freed so large a block, glibc reuses smaller ones and stops returning them to the system.
    bytes(_REUSED)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy starts sooner, and its threads are never used
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # pyarrow's own holds on to 25 MiB more


def _stand_in_for_closed_streams() -> None:
    """Messages are dropped. Input and output are opened the wrong way round, so to use them is an error."""
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def _prepare_streams() -> None:
    _stand_in_for_closed_streams()
    if isinstance(getattr(sys.stdout, "buffer", None), io.RawIOBase) and not sys.stdout.isatty():
        # PYTHONUNBUFFERED would cost a system call for each record.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(io.FileIO(1, "w", closefd=False), 1 << 16))
    # Suit symbols must not stop a run whose output goes to a file in some older encoding.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _flush(is_stopped: bool) -> None:
    """Python flushes once more as it ends, and would complain of a closed pipe or wait on a full one."""
    with suppress(OSError):
        if not is_stopped or sys.stdout.seekable():
            sys.stdout.flush()
            return
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _keep_to_the_end() -> None:
    """To free the caches, or to collect once more, would only delay the end."""
    kept: list[object] = [
        dict(vars(each)) for name, each in sys.modules.copy().items() if name.startswith("pbnkit.")
    ]
    kept.append(kept)
    gc.freeze()


def script() -> None:
    """The `pbnkit` command."""
    stop, status = _Stop(), _STOPPED
    try:
        stop.listen()
        _prepare_streams()
        _go_lightly()
        status = run()
        if not stop.asked:
            _flush(is_stopped=False)
        stop.ignore()
    except BaseException:
        # An interrupted import may come out as any error.
        if not stop.asked:
            raise
        stop.ignore()
    if stop.asked:
        status = _STOPPED
        _flush(is_stopped=True)
    _keep_to_the_end()
    sys.exit(status)
