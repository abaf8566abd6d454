"""Records in, records out. What the command would say about an edit comes as a warning."""

import warnings
from collections.abc import Iterable, Iterator, Mapping
from operator import index
from os import PathLike

from pbnkit.api.records import Source, read, records_given
from pbnkit.batch.steps.double_dummy import with_double_dummy
from pbnkit.batch.steps.essentials import made_plain
from pbnkit.batch.steps.hand_records import Hands, with_hands
from pbnkit.batch.steps.markings import marked
from pbnkit.batch.steps.numbers import renumbered
from pbnkit.batch.steps.rotation import known_rotation, rotated
from pbnkit.batch.steps.selection import Selecting, selected, selection
from pbnkit.batch.steps.tally import Tally
from pbnkit.model.errors import PbnkitError, require_type
from pbnkit.model.options import keywords, refuse_empty_seed
from pbnkit.model.record import Record


class _SelectOptions(Selecting, frozen=True):
    records: Iterable[Record]


@keywords(_SelectOptions)
def select(options: _SelectOptions) -> Iterator[Record]:
    """The records that meet each kind of choice given. Of several boards, players and so on, any will do.

    >>> records = [Record(board=str(number)) for number in range(1, 9)]
    >>> [record.board for record in select(records, board="7,2-3")]
    ['7', '2', '3']
    """
    tally = Tally()
    return _then_warn(selected(records_given(options.records), selection(options), tally), tally)


def add_hands(records: Iterable[Record], hands: Source) -> Iterator[Record]:
    """Each record that has no deal, with that of the same board in `hands`: a file, or other records.

    >>> dealt = Record(board="1").replace(deal="N:AKQJT98765432... - - -")
    >>> [record.deal == dealt.deal for record in add_hands([Record(board="1")], [dealt])]
    [True]
    """
    tally = Tally()
    return _then_warn(with_hands(records_given(records), Hands(read(hands)), tally), tally)


def set_values(records: Iterable[Record], values: Mapping[str, object]) -> Iterator[Record]:
    """With each JSON key or PBN tag set to its value. None or empty text removes it.

    >>> list(set_values([Record(site="Hall")], {"date": "2026-03-01", "site": None, "Round": 2}))
    [Record(date='2026.03.01', tags={'Round': '2'})]
    """
    from pbnkit.batch.steps.keys import with_values

    require_type(values, Mapping, "set_values", "a dict")
    tally = Tally()
    return _then_warn(with_values(records_given(records), values, tally), tally)


def rename_players(records: Iterable[Record], names: Mapping[str, str]) -> Iterator[Record]:
    """With each whole name, in any case, changed to its new one: at the table, in tables and in text.

    >>> list(rename_players([Record(players={"N": "ann"})], {"Ann": "Ann Lee"}))
    [Record(players={Seat('N'): 'Ann Lee'})]
    """
    from pbnkit.batch.steps.people import renamed

    require_type(names, Mapping, "rename_players", "a dict of old and new names")
    tally = Tally()
    return _then_warn(renamed(records_given(records), names, tally), tally)


def anonymise(records: Iterable[Record]) -> Iterator[Record]:
    """With a label for each person everywhere, and without membership numbers and contact details.

    All the records are read before the first is given. A warning says what cannot be found.
    """
    from pbnkit.batch.steps.anonymity import anonymised

    tally = Tally()
    return _then_warn(anonymised(records_given(records), tally), tally)


def shuffle(records: Iterable[Record], seed: str | int | None = None) -> Iterator[Record]:
    """In a random order, which a seed repeats. A board's tables stay together."""
    from pbnkit.batch.steps.order import shuffled

    refuse_empty_seed(seed)
    return shuffled(records_given(records), seed)


def sort(records: Iterable[Record], keys: str | Iterable[str]) -> Iterator[Record]:
    """In the order of these JSON keys or PBN tags. One that starts with `-` goes downwards.

    >>> [record.board for record in sort([Record(board="10"), Record(board="9")], "board")]
    ['9', '10']
    """
    from pbnkit.batch.steps.order import sorted_by

    tally = Tally()
    return _then_warn(sorted_by(records_given(records), keys, tally), tally)


def split_by(records: Iterable[Record], key: str) -> Iterator[tuple[str | None, list[Record]]]:
    """Each value of a JSON key or PBN tag, with its records. Those that lack it go under None.

    >>> dict(split_by([Record(event="Final"), Record(board="1")], "event"))
    {'Final': [Record(event='Final')], None: [Record(board='1')]}
    """
    from pbnkit.batch.steps.order import split

    return ((value, list(group)) for value, group in split(records_given(records), key))


def renumber(records: Iterable[Record], first_board: int = 1) -> Iterator[Record]:
    """The boards numbered afresh. Dealer and vulnerability stay, and a board's rooms keep one number.

    >>> [record.board for record in renumber([Record(board="7"), Record(board="2")])]
    ['1', '2']
    """
    if index(first_board) < 1:
        raise PbnkitError("board numbers start from 1", argument="first_board")
    return renumbered(records_given(records), first_board)


def rotate(records: Iterable[Record], how: int | str) -> Iterator[Record]:
    """The hands turned 1, 2 or 3 seats clockwise, or by `each`, `dealer` or `south`, with all that is theirs.

    >>> [record.score for record in rotate([Record(board="1", score=420)], 1)]
    [-420]
    """
    return rotated(records_given(records), known_rotation(how))


def mark_boards(
    records: Iterable[Record], *, dealer: str | None = None, vulnerable: str | None = None
) -> Iterator[Record]:
    """With this dealer and vulnerability, or with `cycle` those marked on a board of that number.

    A board with an auction is turned until its dealer sits there, and a stated score is worked out again.

    >>> list(mark_boards([Record(board="2")], dealer="cycle", vulnerable="cycle"))
    [Record(board='2', dealer=Seat('E'), vulnerable=Vulnerable('NS'))]
    """
    tally = Tally()
    return _then_warn(marked(records_given(records), dealer, vulnerable, tally), tally)


def add_auctions(
    records: Iterable[Record],
    system: str | PathLike[str] | None = None,
    *,
    system_text: str | None = None,
    ns_system: str | PathLike[str] | None = None,
    ew_system: str | PathLike[str] | None = None,
) -> Iterator[Record]:
    """With the auction of a `system` (sayc) and each call's meaning, wherever there is a deal and no auction.

    >>> hands = "N:AQ72.AK3.A943.92 K83.Q82.KJ2.QJ43 J54.J754.Q5.AK65 T96.T96.T876.T87"
    >>> board = Record(board="1").replace(dealer="N", vulnerable="None", deal=hands)
    >>> [str(record.calls[0]) for record in add_auctions([board])]
    ['1NT']
    """
    from pbnkit.batch.steps.auctions import with_auctions
    from pbnkit.systems.sides import named_systems

    tally, chosen = Tally(), named_systems(system, system_text, ns_system, ew_system)
    return _then_warn(with_auctions(records_given(records), chosen, tally), tally)


def drop_duplicates(records: Iterable[Record], *, by_deal: bool = False) -> Iterator[Record]:
    """Each game once, or each deal: its richest copy, in the place of its first."""
    from pbnkit.batch.steps.duplicates import richest_copies

    tally = Tally()
    kept = richest_copies(((None, record) for record in records_given(records)), tally, by_deal)
    return _then_warn((record for _, record in kept), tally)


def plain(records: Iterable[Record]) -> Iterator[Record]:
    """Only what every other program reads: the board, names, deal, calls, cards and result.

    >>> list(plain([Record(board="1", event="Final")]))
    [Record(board='1')]
    """
    return made_plain(records_given(records), Tally())


def add_double_dummy(records: Iterable[Record]) -> Iterator[Record]:
    """With `double_dummy` and `par` wherever the deal is full. It needs the solver."""
    tally = Tally()
    return _then_warn(with_double_dummy(records_given(records), tally), tally)


def _then_warn(records: Iterable[Record], tally: Tally) -> Iterator[Record]:
    yield from records
    for warning in tally.remarks:
        warnings.warn(warning, stacklevel=2)
