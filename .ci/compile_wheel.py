"""Compiles each module that has a .pxd file into the wheel. Where that fails, the wheel is plain Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

SHARED = "pbnkit.model._cython"  # Cython's own support code, which each module would otherwise repeat
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # to Cython, `str` would shut out a Seat, and `dict` a FrozenDict
    "auto_pickle": False,  # a plain pbnkit on another machine could not read such pickles
    "overflowcheck": True,
}


class Compiling(BuildHookInterface):
    def initialize(self, version, build_data):
        self.scratch = TemporaryDirectory()
        if version == "editable":  # so that edits take effect
            return
        folder = Path(self.scratch.name)
        shutil.copytree(Path(self.root, "pbnkit"), folder / "pbnkit")
        run = subprocess.run([sys.executable, __file__], cwd=folder, capture_output=True, check=False)
        if run.returncode:
            why = run.stderr.decode(errors="replace")[-2000:]
            self.app.display_warning(f"{why}\npbnkit could not be compiled. It will work, but more slowly.")
            return
        for path in (folder / "built").rglob("*.*"):
            build_data["force_include"][str(path)] = path.relative_to(folder / "built").as_posix()
        build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version, build_data, artifact_path):
        self.scratch.cleanup()


def compile_modules():
    from Cython.Build import cythonize
    from setuptools import Distribution, Extension

    cores = min(os.cpu_count() or 1, 8)
    # Python's own -O3 -g would double the wait. -O1 would cut it by a third, but slow validating by 4%.
    flags = [] if os.name == "nt" else ["-O2", "-g0"]
    modules = [
        Extension(
            ".".join(path.with_suffix("").parts), [str(path.with_suffix(".py"))], extra_compile_args=flags
        )
        for path in sorted(Path("pbnkit").rglob("*.pxd"))
    ]
    modules = cythonize(
        [*modules, Extension(SHARED, [], extra_compile_args=flags)],
        shared_utility_qualified_name=SHARED,
        nthreads=cores,
        compiler_directives=DIRECTIVES,
        quiet=True,
    )
    build = Distribution({"ext_modules": modules}).get_command_obj("build_ext")
    build.build_lib, build.parallel = "built", cores
    build.ensure_finalized()
    build.run()


if __name__ == "__main__":
    compile_modules()
