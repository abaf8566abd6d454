"""Validating records, mending files, and what the findings' codes mean."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import IO, TYPE_CHECKING

from pbnkit.model.errors import PbnkitError, require_type
from pbnkit.validation.codes import CODES, Explanation, known_codes

if TYPE_CHECKING:
    from pbnkit.api.records import OneSource, OnProgress, Source, Stream
    from pbnkit.batch.repairs import Mended
    from pbnkit.model.finding import Finding


def validate(
    source: Source,
    *,
    format: str | None = None,
    encoding: str | None = None,
    laws: str = "duplicate",
    strict: bool = False,
    places: bool = True,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    jobs: int | None = 1,
    scheduler: str | None = None,
    on_progress: OnProgress | None = None,
) -> Stream[Finding]:
    """The errors and warnings of files or of records, in order. The iterator's `summary` counts them.

    `jobs=None` uses every core on large inputs. A record in memory has its number as its line.
    With `places=False` a finding points only at the start of its record, which is quicker for a count.

    >>> [finding.code for finding in validate(b'[Dealer "Q"]', select="syntax")]
    ['syntax']
    """
    from pbnkit.api.records import inputs_of
    from pbnkit.batch.findings import Solvers, findings_of
    from pbnkit.batch.pipeline import Pipeline
    from pbnkit.batch.workers import Workers
    from pbnkit.validation.checks import Checks

    inputs = inputs_of(source, format, encoding)
    checks = Checks.of(laws, strict, select, ignore)
    workers = (Solvers if checks.solves else Workers)(jobs, scheduler)
    pipeline = Pipeline(inputs, workers, on_progress, checks.solves)
    return findings_of(pipeline, checks, places)


def fix(
    source: OneSource | Iterable[OneSource],
    *,
    format: str | None = None,
    encoding: str | None = None,
    laws: str = "duplicate",
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    unsafe_fixes: bool = False,
    diff: IO[str] | None = None,
    jobs: int | None = 1,
    scheduler: str | None = None,
    on_file: Callable[[Mended], None] | None = None,
    on_progress: OnProgress | None = None,
) -> list[Mended]:
    """Mend what changes no bridge fact, and tell of each file that had something to mend.

    A file on disk is changed in place, and a backup is kept. For bytes or an open file, the mended content
    comes back as `data`, which is UTF-8 if the file was open as text. `unsafe_fixes` also corrects a stated
    contract, declarer, result or score. With `diff`, the changes are written there and nothing is touched.

    >>> game = b'[Dealer "N"] [Contract "2H"] [Declarer "N"] [Auction "N"] 1H AP'
    >>> fix(game, unsafe_fixes=True)[0].data
    b'[Dealer "N"] [Contract "1H"] [Declarer "N"] [Auction "N"] 1H AP'
    """
    from pbnkit.api.records import inputs_of
    from pbnkit.batch.repairs import Fixer, mend
    from pbnkit.batch.workers import Workers
    from pbnkit.validation.checks import Checks

    if diff is not None and not hasattr(diff, "writelines"):
        raise TypeError("diff takes an open text file, such as sys.stdout")
    inputs = inputs_of(source, format, encoding)
    fixer = Fixer(Checks.of(laws, False, select, ignore), unsafe_fixes)
    files = []
    for mended in mend(inputs, fixer, Workers(jobs, scheduler), on_progress, diff):
        files.append(mended)
        if on_file:
            on_file(mended)
    return files


def explain(code: str) -> Explanation:
    """What a finding's code means, what it rests on, and any advice.

    >>> explain("revoke").meaning
    'A player who can follow suit does not.'
    >>> explain("revoke").basis
    'Laws 44C and 61'
    """
    found = explanations(code)
    if len(found) != 1:
        raise PbnkitError(f"{code!r} is not one code; `explanations` takes several, or none for all")
    return found[0]


def explanations(*codes: str) -> list[Explanation]:
    """Those of the codes, or of every code if none is given.

    >>> [each.severity for each in explanations("revoke", "encoding")]
    ['error', 'warning']
    """
    for code in codes:
        require_type(code, str, "explanations", "each code as an argument of its own")
    wanted = known_codes(codes)
    return [each for each in CODES.values() if each.code in wanted or not wanted]
