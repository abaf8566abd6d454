"""Coverage-guided fuzzing of one reader: `python -m tests.fuzz.readers pbn -max_total_time=180`.

It needs atheris. Put what it finds in tests/formats/test_any_bytes.py.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pbnkit"]):
    from pbnkit.formats.registry import FORMATS
    from tests import promises, samples

    FORM = sys.argv[1]
    FORMATS[FORM].load_reader()


def attempt(data):
    if len(data) % 8 == 0:  # the writers and sheets are slow, so most inputs only meet the reader
        promises.nothing_crashes(data, FORM)
    promises.json_keeps_everything(data, FORM)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for number, seed in enumerate(samples.of(FORM)):
            Path(folder, str(number)).write_bytes(seed)
        atheris.Setup([sys.argv[0], folder, "-max_len=4000", "-timeout=10", *sys.argv[2:]], attempt)
        atheris.Fuzz()
