"""Converting, merging and selecting records."""

from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from pbnkit.api.records import (
    OnFinding,
    OnProgress,
    Source,
    Summary,
    Target,
    inputs_of,
    insist,
    raise_errors,
)
from pbnkit.batch.conversion import Changes, Conversion, Transform
from pbnkit.batch.documents import summary_of
from pbnkit.batch.output import choose_output
from pbnkit.batch.pipeline import Pipeline
from pbnkit.batch.safeguard import Safeguard, files_named
from pbnkit.batch.steps.selection import (
    Selecting,
    Selection,
    listed,
    none_selected,
    selected,
    selection,
)
from pbnkit.batch.steps.tally import Tally
from pbnkit.batch.workers import Workers
from pbnkit.model.errors import PbnkitError, require_type
from pbnkit.model.file_identity import identity_of, noting_reads
from pbnkit.model.message import Argument, Message, naming
from pbnkit.model.options import (
    FIRST_BOARD,
    EwSystemOption,
    NsSystemOption,
    Option,
    RotateOption,
    SystemOption,
    keywords,
    refuse_empty_seed,
)

if TYPE_CHECKING:
    from pbnkit.conditions.sources import SourceText


class _Places(Selecting, frozen=True):
    """Apart, since only these may be given without their names."""

    source: Source
    output: Target | None = None


class ConvertOptions(_Places, frozen=True, kw_only=True):
    drop_duplicates: Annotated[bool, Option("Only the fullest copy of each game.")] = False
    drop_duplicate_deals: Annotated[
        bool, Option("Only the fullest record of each deal, whoever played it.")
    ] = False
    plain: Annotated[bool, Option("Only the board, names, deal, calls, cards and result.")] = False
    out_dir: Annotated[
        str | PathLike[str] | None, Option("Write a file for each input file, keeping subfolders.", "FOLDER")
    ] = None
    split_by: Annotated[
        str | None, Option("In that folder, a file for each event, date or other key.", "KEY")
    ] = None
    overwrite: Annotated[bool, Option("Let an output replace an input, and keep no backups.")] = False
    hands: Annotated[
        Source | None, Option("Take missing deals from the same boards in this file.", "FILE")
    ] = None
    set: Annotated[
        Mapping[str, object] | None,
        Option("Set a JSON key or PBN tag; an empty value removes it.", "KEY=VALUE", many=True),
    ] = None
    rename_player: Annotated[
        Mapping[str, str] | None, Option("Change a name everywhere.", "OLD=NEW", many=True)
    ] = None
    anonymise: Annotated[bool, Option("Replace each person by a label, and drop contact details.")] = False
    note_source: Annotated[bool, Option("Record the file and line that each record came from.")] = False
    shuffle: Annotated[bool, Option("Put the boards in a random order.")] = False
    seed: Annotated[str | int | None, Option("The same seed gives the same shuffle again.", "TEXT")] = None
    sort: Annotated[
        str | Iterable[str] | None, Option("Such as date,board; -score goes downwards.", "KEY,...", many=True)
    ] = None
    renumber: Annotated[bool, Option("Number the boards from 1.")] = False
    first_board: Annotated[int | None, FIRST_BOARD] = None
    rotate: RotateOption = None
    dealer: Annotated[
        str | None, Option("N, E, S, W or cycle. A board with an auction is turned.", "SEAT")
    ] = None
    vulnerable: Annotated[str | None, Option("None, NS, EW, All or cycle. Scores follow.", "WHO")] = None
    bid: Annotated[bool, Option("Add a system's auction to the boards that have none.")] = False
    lead: Annotated[bool, Option("Add the system's opening lead, with its reason, where there is none.")] = (
        False
    )
    play: Annotated[bool, Option("Add the lead and a model line to the last card. It needs the solver.")] = (
        False
    )
    system: SystemOption = None
    system_text: str | None = None
    ns_system: NsSystemOption = None
    ew_system: EwSystemOption = None
    # The command has these from its options for all input, all output and all workers.
    format: str | None = None
    encoding: str | None = None
    to: str | None = None
    output_encoding: str = "utf-8"
    double_dummy: bool = False
    layout: str | None = None
    paper: str | None = None
    title: str | None = None
    jobs: int | None = 1
    scheduler: str | None = None
    on_finding: OnFinding | None = None
    on_progress: OnProgress | None = None


@keywords(ConvertOptions)
def convert(options: ConvertOptions) -> Summary:
    """What `pbnkit convert` does, to a path, an open file, or a tree of files in `out_dir`.

    Unreadable text and records that are left out raise PbnkitError. With `on_finding` the job goes on,
    and it is for the caller to look at the summary.

    >>> import io
    >>> convert(b'[Board "7"]', io.StringIO(), to="json", renumber=True).written
    1
    """
    _refuse_clashes(options)
    with noting_reads() as begun:  # a stream's first file, and those that a system builds on
        inputs = inputs_of(options.source, options.format, options.encoding)
        hand_inputs = inputs_of(() if options.hands is None else options.hands, None, None)
        rules = _system_sources(options)
    destination = choose_output(
        options.output,
        options.to,
        encoding=options.output_encoding,
        double_dummy=options.double_dummy,
        layout=options.layout,
        paper=options.paper,
        title=options.title,
        plain=options.plain,
    )
    folder = None if options.out_dir is None else Path(options.out_dir)
    own_output = folder if destination.target is None else identity_of(destination.target)
    inputs = replace(inputs, ignored=(own_output,) if own_output else ())
    named = options.system, options.ns_system, options.ew_system
    system_files = [source.path for source, name in zip(rules, named) if source and name]
    safeguard = Safeguard(
        (inputs, hand_inputs, files_named(options.script, *system_files)),
        options.overwrite,
        keep_old=bool(folder) and not options.overwrite,  # nobody named these files, so they may be anything
        already_read=frozenset(begun),
    )
    destination = destination.guarded(safeguard)
    wanted = selection(options, *rules)
    tally, each, in_turn = Tally(), list[Transform](), list[Transform]()
    summary = Summary(remarks=destination.unheeded(options.title, options.paper))
    if options.hands is not None:
        from pbnkit.batch.steps.hand_records import Hands, with_hands

        deals = Pipeline(hand_inputs)
        each.append(
            partial(with_hands, hands=Hands(deals.records(options.on_finding or raise_errors)), tally=tally)
        )
        summary += Summary(errors=deals.summary.errors)
        if wanted.fits:  # there are no cards to judge until they are joined
            in_turn.append(partial(selected, wanted=Selection(wanted.fits), tally=tally))
            wanted = replace(wanted, fits=())
    each += _edits(options, tally)
    if options.split_by is not None:
        from pbnkit.batch.steps.order import split

        split([], options.split_by)
    in_turn += _arrangements(options, rules, tally)
    for transform in (*each, *in_turn):
        transform([])  # a bad value should stop the job before it starts
    conversion = Conversion(
        inputs,
        destination,
        Changes(
            wanted,
            options.note_source,
            options.drop_duplicates or options.drop_duplicate_deals,
            tuple(each),
            options.split_by,
            tuple(in_turn),
            options.drop_duplicate_deals,
        ),
        Workers(options.jobs, options.scheduler),
        options.on_finding or raise_errors,
        options.on_progress,
        folder,
    )
    summary += conversion.run() + summary_of(tally)
    if summary.records and not (summary.written or summary.unwritten):
        summary += Summary(remarks=none_selected(options))
    if options.on_finding is None:
        insist(summary, depth=4)
    return summary


def _system_sources(options: ConvertOptions) -> "tuple[SourceText | None, ...]":
    """For both sides, for North-South and for East-West. Empty if none is named."""
    sides = options.ns_system, options.ew_system
    if all(each is None for each in (options.system, options.system_text, *sides)):
        return ()
    from pbnkit.systems.system_files import parse_system
    from pbnkit.systems.system_names import system_source

    if not (options.bid or options.lead or options.play or options.where):
        raise PbnkitError(naming("{system} is for {bid}, {lead} or {play}, or for `opens` in {where}"))
    sources = system_source(options.system, options.system_text), *map(system_source, sides)
    for source in filter(None, sources):
        parse_system(source)
    return sources


def _edits(options: ConvertOptions, tally: Tally) -> Iterator[Transform]:
    """Each gives one record for each."""
    if options.set:
        from pbnkit.batch.steps.keys import with_values

        require_type(options.set, Mapping, "set", "a dict")
        yield partial(with_values, values=options.set, tally=tally)
    if options.rename_player:
        from pbnkit.batch.steps.people import renamed

        require_type(options.rename_player, Mapping, "rename_player", "a dict of old and new names")
        yield partial(renamed, names=options.rename_player, tally=tally)
    if options.anonymise:
        from pbnkit.batch.steps.anonymity import anonymised

        yield partial(anonymised, tally=tally)
        if options.out_dir and options.split_by is None:
            tally.warnings.append(
                Message(Argument("anonymise"), " does not rename files and folders: look at their names")
            )


def _arrangements(
    options: ConvertOptions, rules: "tuple[SourceText | None, ...]", tally: Tally
) -> Iterator[Transform]:
    """Each is given all the records of an output file."""
    if options.shuffle:
        from pbnkit.batch.steps.order import shuffled

        yield partial(shuffled, seed=options.seed)
    if options.sort:
        from pbnkit.batch.steps.order import sorted_by

        yield partial(sorted_by, keys=listed(options.sort, Argument("sort")), tally=tally)
    if options.renumber or options.first_board is not None:
        from pbnkit.api.edits import renumber

        yield partial(renumber, first_board=1 if options.first_board is None else options.first_board)
    if options.rotate is not None:
        from pbnkit.api.edits import rotate

        yield partial(rotate, how=options.rotate)
    if options.dealer is not None or options.vulnerable is not None:
        from pbnkit.batch.steps.markings import marked

        yield partial(marked, dealer=options.dealer, vulnerable=options.vulnerable, tally=tally)
    if options.bid:
        from pbnkit.batch.steps.auctions import with_auctions
        from pbnkit.systems.sides import systems_in

        yield partial(with_auctions, system=systems_in(*rules), tally=tally)
    if options.lead or options.play:
        from pbnkit.batch.steps.plays import with_plays
        from pbnkit.systems.sides import systems_in

        players, workers = systems_in(*rules), Workers(options.jobs, options.scheduler)
        yield lambda records: with_plays(records, lambda _: players, options.play, tally, workers)


def _refuse_clashes(options: ConvertOptions) -> None:
    if (options.output is None) == (options.out_dir is None):
        raise PbnkitError(naming("give {output} or {out_dir}"), ", not both" if options.out_dir else "")
    if options.plain and (options.double_dummy or options.note_source):
        raise PbnkitError(naming("{plain} would leave out what {double_dummy} and {note_source} add"))
    if options.split_by is not None and options.out_dir is None:
        raise PbnkitError(naming("{split_by} writes several files: name their folder with {out_dir}"))
    if options.seed is not None and not options.shuffle:
        raise PbnkitError(naming("{seed} is for {shuffle}"))
    refuse_empty_seed(options.seed)


def selects(given: Mapping[str, object]) -> bool:
    """Whether any of these keywords chooses among the records."""
    return any(given[name] for name in Selecting.__struct_fields__)
