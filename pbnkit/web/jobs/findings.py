"""Check: the errors and then the warnings, with their lines and boards; the report; and mended copies."""

import io
import zipfile
from itertools import groupby, islice

from pbnkit.api.records import dumps, read, unpacked
from pbnkit.api.reports import Repeats, errors_first, whole_report
from pbnkit.api.validation import explain, fix, validate
from pbnkit.formats.files.uploads import Upload
from pbnkit.model.finding import Finding
from pbnkit.model.message import Message
from pbnkit.model.record import Record
from pbnkit.model.wording import counted, shortened
from pbnkit.web import limits
from pbnkit.web.jobs.diagrams import diagram
from pbnkit.web.jobs.form import Form, distinct, plain_name
from pbnkit.web.jobs.messages import Page, in_page_words, reworded, with_quotes

_LINES_AROUND = 2
_LINE_WIDTH = 100


def findings(form: Form, page: Page) -> None:
    uploads = form.uploads()
    found = validate([upload.open() for upload in uploads], on_progress=page.progress("Checking"))
    faults = errors_first(found)
    summary = found.summary
    totals = ("files", "records", "errors", "warnings")
    page.send("totals", {name: getattr(summary, name) for name in totals})
    page.summarise(summary)
    shown = faults[: limits.FINDINGS_SHOWN]
    if more := sum(1 + repeats.more for repeats in faults[len(shown) :]):
        page.remark(f"the whole report has {counted(more, 'more finding')} than this page has room for")
    files = {file.name: file for file in unpacked(uploads, limits.UNPACKED_BYTES)}
    for (_, name), own in groupby(shown, lambda repeats: (repeats.first.severity, repeats.first.file)):
        page.send("findings", {"file": name, "findings": _in_context(list(own), files.get(name))})


def report(form: Form, page: Page) -> None:
    uploads = form.uploads()
    found = validate([upload.open() for upload in uploads], on_progress=page.progress("Checking"))
    text = whole_report([*map(reworded, found)], found.summary)
    which = uploads[0].name.rsplit(".", 1)[0] if len(uploads) == 1 else "files"
    page.file(f"{which} report.txt", text.encode("utf-8-sig", "replace"))


def mended_copies(form: Form, page: Page) -> None:
    """One file as itself, and several in a zip."""
    files, copies = unpacked(form.uploads(), limits.UNPACKED_BYTES), list[Upload]()
    on_progress = page.progress("Mending")
    for done, file in enumerate(files, 1):
        for mended in fix(file.open(), unsafe_fixes=bool(form.text("unsafe"))):
            problem = mended.problem and in_page_words(mended.problem)
            page.send("mended", {"file": file.name, "records": mended.records, "problem": problem})
            if mended.data is not None:
                steps = [plain_name(step) for step in file.name.removesuffix(".gz").split("/")]
                copies.append(Upload("/".join(steps[1:] or steps), mended.data))
        on_progress(done, len(files))
    if len(copies) == 1:
        ending = "" if form.files else ".txt"  # pasted text has none
        page.file(f"mended {plain_name(copies[0].name)}{ending}", copies[0].data)
    elif copies:
        page.file("mended.zip", _zipped(copies))


def _zipped(files: list[Upload]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in zip(distinct([file.name for file in files]), files):
            archive.writestr(name, file.data)
    return packed.getvalue()


def _in_context(faults: list[Repeats], file: Upload | None) -> list[dict[str, object]]:
    """There is no `file` where an archive would not give it up."""
    found = [repeats.first for repeats in faults]
    lines = file.text().split("\n") if file and any(finding.excerpt for finding in found) else []
    records = _records(file, {finding.record for finding in found if finding.record}) if file else {}
    shown: list[dict[str, object]] = []
    for finding, repeats in zip(found, faults):
        record, explanation = records.get(finding.record or 0), explain(finding.code)
        shown.append(
            {
                "finding": reworded(finding),
                "times": 1 + repeats.more,
                "others": repeats.more and repeats.others,
                "advice": with_quotes(Message(explanation.meaning, " ", explanation.advice)),
                "basis": explanation.basis,
                "lines": _lines(finding, lines),
                "board": diagram(record) if record and record.deal else None,
                "record": dumps([record], "json") if record and record.deal else None,
            }
        )
    return shown


def _records(file: Upload, numbers: set[int]) -> dict[int, Record]:
    records = islice(read(file.open(), on_finding=lambda finding: None), max(numbers, default=0))
    return {number: record for number, record in enumerate(records, 1) if number in numbers}


def _lines(finding: Finding, lines: list[str]) -> list[tuple[int, str, str, str]]:
    """Each line's number, and its text before, at and after the fault."""
    if not (finding.excerpt and finding.mark):
        return []
    text, (start, end) = finding.excerpt, finding.mark
    numbers = range(max(1, finding.line - _LINES_AROUND), min(len(lines), finding.line + _LINES_AROUND) + 1)
    shown = {number: (shortened(lines[number - 1], _LINE_WIDTH), "", "") for number in numbers}
    shown[finding.line] = text[:start], text[start:end] or " ", text[end:]
    return [(number, *parts) for number, parts in shown.items()]
