"""The sink: records become a writer's pieces, in any process, and the pieces become one document."""

import codecs
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import IO, Any

from msgspec import Struct

from pbnkit.batch.output import Output
from pbnkit.batch.safeguard import NoRecords, is_board
from pbnkit.batch.steps.tally import Tally
from pbnkit.batch.summary import Summary
from pbnkit.batch.workers import SOLVED_AT_ONCE, Workers
from pbnkit.formats.comment_forms import has_result_list
from pbnkit.formats.files.replacement import is_stream
from pbnkit.formats.files.streams import is_text
from pbnkit.formats.typed_seeds import GUESSABLE, MACHINES, has_typed_seed
from pbnkit.formats.writer import Unwritable
from pbnkit.model.message import Message
from pbnkit.model.record import Record

_AT_ONCE = 64  # records
_ONLY_LISTED = "boards that are only in a vugraph's list of results"


class Pieces(Struct):
    """What a writer made of some records."""

    pieces: list[object]
    lost: Counter[str]
    unwritten: Counter[str]
    has_board: bool  # and not only a file's other text
    is_guessable: bool  # they are for a dealing machine, and from a typed seed
    only_listed: int  # these add up to the results that are lost with a vugraph's list

    def __len__(self) -> int:
        """The records that it stands for."""
        return len(self.pieces) + self.unwritten.total()


def make_pieces(output: Output, records: list[Record]) -> Pieces:
    writer, tally = output.new_writer(), Tally()
    pieces, unwritten, has_board = list[object](), Counter[str](), False
    if output.plain:
        from pbnkit.batch.steps.essentials import made_plain

        records = list(made_plain(records, tally))
    for record in records:
        if (record.header or record.trailer) and output.format.lists_as_text and has_result_list(record):
            from pbnkit.formats.listed_results import with_lists_as_text

            record = with_lists_as_text(record)
        try:
            pieces.append(writer.piece(record))
            has_board = has_board or (bool(pieces[-1]) and is_board(record))
        except Unwritable as refusal:
            unwritten[Message(refusal)] += 1
    is_guessable = output.format.name in MACHINES and any(map(has_typed_seed, records))
    keeps_lists = output.format.lists_as_text or "summary" in writer.holds
    listed = _only_listed(records) if "tricks" in writer.holds and not keeps_lists else 0
    return Pieces(pieces, tally.lost + writer.lost, unwritten, has_board, is_guessable, listed)


def _only_listed(records: list[Record]) -> int:
    from pbnkit.formats.summaries import only_listed

    return sum(only_listed(record) for record in records if record.summary or record.header or record.trailer)


def save_records(records: Iterable[Record], output: Output, workers: Workers) -> Summary:
    """Only double-dummy analysis is worth sending to the workers."""
    tally, size = Tally(), _AT_ONCE
    if output.double_dummy:
        with_play = "card_tricks" in output.new_writer().holds
        records, size = solved(records, workers, tally, with_play), 1
    rest = iter(records)
    groups = iter(lambda: list(islice(rest, size)), [])
    summary = save_pieces((make_pieces(output, group) for group in groups), output)
    return summary_of(tally) + summary


def solved(
    records: Iterable[Record], workers: Workers, tally: Tally, with_play: bool = True
) -> Iterator[Record]:
    from pbnkit.batch.steps.double_dummy import with_double_dummy

    return with_double_dummy(records, tally, partial(workers.map, slow=True), SOLVED_AT_ONCE, with_play)


def summary_of(tally: Tally) -> Summary:
    return Summary(duplicates=tally.duplicates, lost=tally.lost, remarks=tuple(tally.remarks))


def save_pieces(groups: Iterable[Pieces], output: Output) -> Summary:
    lost, unwritten = Counter[str](), Counter[str]()
    has_board = is_guessable = False

    def pieces() -> Iterator[object]:
        nonlocal has_board, is_guessable
        for group in groups:
            lost.update(group.lost)
            lost[_ONLY_LISTED] += group.only_listed
            unwritten.update(group.unwritten)
            has_board |= group.has_board
            is_guessable |= group.is_guessable
            yield from group.pieces

    saved = write_document(pieces(), output, lambda: has_board)
    return saved + Summary(lost=+lost, unwritten=unwritten, remarks=(GUESSABLE,) if is_guessable else ())


def write_document(
    pieces: Iterable[object], output: Output, has_board: Callable[[], bool] = lambda: True
) -> Summary:
    """A path is written whole or not at all. Each piece counts as one record."""
    writer, count = output.new_writer(), 0

    def counted() -> Iterator[object]:
        nonlocal count
        for piece in pieces:
            count += 1
            yield piece

    def written() -> int:
        return count - writer.unwritten.total()

    try:
        saved = write_parts(writer.document(counted()), output, lambda: not (written() and has_board()))
    except NoRecords as refusal:
        return Summary(errors=1, format=output.label, unwritten=writer.unwritten, remarks=(Message(refusal),))
    return Summary(
        written=written(),
        format=output.label,
        lost=writer.lost,
        unwritten=writer.unwritten,
        remarks=(*saved, *writer.warnings),
    )


def write_parts(
    parts: Iterable[str | bytes], output: Output, is_empty: Callable[[], bool] = lambda: False
) -> list[str]:
    """Gives what there is to remark on. `is_empty` is asked once the parts are written."""
    target, encoding = output.target, output.style.encoding
    assert target is not None
    if not isinstance(target, Path):
        return _fill(target, parts, encoding)
    if is_stream(target):
        with target.open("ab") as stream:
            return _fill(stream, parts, encoding)
    with output.safeguard.saving(target) as draft:
        with draft.path.open("wb") as stream:
            remarks = _fill(stream, parts, encoding)
        draft.is_empty = is_empty()
    return [*remarks, f"the old {target} is kept as {draft.backup}"] if draft.backup else remarks


def _fill(file: IO[Any], parts: Iterable[str | bytes], encoding: str) -> list[str]:
    """Old programs that need Latin-1 need CRLF too. An open text file keeps its own line ends."""
    as_text, replaced = is_text(file), 0
    encoder = codecs.getincrementalencoder(encoding)()
    for part in parts:
        if isinstance(part, bytes):
            file.write(part.decode() if as_text else part)
            continue
        text = part.replace("\n", "\r\n") if encoding == "iso8859-1" and not as_text else part
        state = encoder.getstate()  # such as whether a byte order mark is still to come
        try:
            encoded = encoder.encode(text)
        except UnicodeEncodeError:
            text = text.encode(encoding, "replace").decode(encoding)
            replaced += text.count("?") - part.count("?")
            encoder.setstate(state)
            encoded = encoder.encode(text)
        file.write(text if as_text else encoded)
    file.flush()
    return [f"{encoding} cannot hold {replaced} of the characters; each was written as ?"] if replaced else []
