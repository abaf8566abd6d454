"""Finding DDS: the library that the user names, else endplay's, else the system's."""

import os
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from pbnkit.model.errors import PbnkitError

# As endplay's wheels name it. All are for 64 bits, where Windows has only one calling convention.
_IN_ENDPLAY = {"darwin": "libdds.dylib", "win32": "dds.dll"}
_ELSEWHERE = (
    "install your system's DDS library (libdds0 on Debian and Ubuntu), "
    "or set the environment variable PBNKIT_DDS to the path of a DDS 2.9 library"
)


def require_solver(job: str = "Double-dummy analysis") -> None:
    """Stop with the way to get a solver, unless there is one."""
    if library_path() is not None:
        return
    extra = 'In your pbnkit clone, run pip install ".[dds]". Where that cannot be installed,'
    if sys.version_info >= (3, 14):  # as in the extra's marker
        extra = "The dds extra is not built for Python 3.14 or later, so"
    raise PbnkitError(f"{job} needs the DDS solver. {extra} {_ELSEWHERE}.")


@cache
def library_path() -> str | None:
    if named := os.environ.get("PBNKIT_DDS"):
        return str(Path(named).expanduser().absolute())
    # Importing endplay takes seconds, so its library is loaded by itself.
    if (endplay := find_spec("endplay")) and endplay.origin:
        return str(Path(endplay.origin).with_name("_dds") / _IN_ENDPLAY.get(sys.platform, "libdds.so"))
    from ctypes.util import find_library

    return find_library("dds")
