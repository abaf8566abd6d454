"""What can be made with best play by all four hands, and par.

Everything here runs on the caller's core, and may be called from any thread or process.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, product

from msgspec.structs import replace

from pbnkit.model.calls import Contract
from pbnkit.model.cards import STRAINS, Card, Strain
from pbnkit.model.deal import Deal
from pbnkit.model.errors import PbnkitError
from pbnkit.model.frozen import FrozenDict
from pbnkit.model.record import DoubleDummy, Par, Record
from pbnkit.model.seats import SEATS, Seat, Vulnerable
from pbnkit.solver import dds
from pbnkit.solver.position import Position
from pbnkit.solver.steps import positions

_PAR_CONTRACT = re.compile(r"([1-7][SHDCN]\*?)-([NESW]{1,2})([+-]\d+)?")
_MOST_KEPT = 1 << 15
_kept: dict[Deal, bytes] = {}  # other tables played the same boards


class TrickTable(Mapping[tuple[str, str], int]):
    """Declarer's tricks with best play, by seat and strain: `table["N", "NT"]`."""

    def __init__(self, tricks: DoubleDummy) -> None:
        self._tricks = tricks

    def par(self, dealer: Seat | str = "N", vulnerable: Vulnerable | str = "None") -> Par:
        """North-South's score with best bidding all round, and the contracts that give it."""
        return _par(self._tricks, Seat(dealer), Vulnerable(vulnerable))

    def __getitem__(self, key: tuple[str, str]) -> int:
        try:
            declarer, strain = key
            return self._tricks[Seat(declarer)][Strain(strain)]
        except (TypeError, ValueError):
            raise KeyError(f"{key!r} is not a seat and a strain, such as ('N', 'NT')") from None

    def __iter__(self) -> Iterator[tuple[Seat, Strain]]:
        return product(SEATS, STRAINS)

    def __len__(self) -> int:
        return len(SEATS) * len(STRAINS)

    def __repr__(self) -> str:
        lines = [" " + "".join(f"{strain.symbol:>4}" for strain in STRAINS)]
        lines += [seat + "".join(f"{self[seat, strain]:4}" for strain in STRAINS) for seat in SEATS]
        return "\n".join(lines)


def analysed(records: Sequence[Record]) -> list[Record]:
    """With table, par and each card's tricks where the deal is full and legal."""
    return [
        replace(with_table(record, table(deal)), card_tricks=card_tricks(record))
        if (deal := solvable_deal(record))
        else record
        for record in records
    ]


def card_tricks(record: Record) -> tuple[Mapping[Card, int], ...]:
    """`Record.card_tricks` for a full deal, up to the first card that is not known or not legal."""
    found = []
    for position in _positions_before_cards(record):
        assert position.turn
        won = sum(winner.side == position.turn.side for winner in position.winners)
        found.append(FrozenDict({card: won + tricks for card, tricks in position.solve().items()}))
    return tuple(found)


def _positions_before_cards(record: Record) -> list[Position]:
    before: list[Position] = []
    if not record.cards or record.partial:
        return before
    with suppress(PbnkitError):  # naming the fault is validation's job
        for position, following in pairwise(positions(record)):
            if following.cards:
                if following.cards[-1] not in position.legal:
                    break
                before.append(position)
    return before


def solvable_deal(record: Record) -> Deal | None:
    """The record's deal, if it is four hands of thirteen different cards."""
    return record.deal if record.deal and record.deal.is_full else None


def with_table(record: Record, table: DoubleDummy) -> Record:
    """The table takes the place of a stated one. A stated par stays only if ours cannot be worked out."""
    return replace(record, double_dummy=table, par=par(table, record.dealer, record.vulnerable) or record.par)


def table(deal: Deal) -> DoubleDummy:
    """Tricks by declarer and strain. Raises PbnkitError unless the deal is full."""
    return unpacked_table(packed_table(deal))


def packed_table(deal: Deal) -> bytes:
    """Small enough to keep for every deal of an archive."""
    packed = kept_table(deal)
    if not packed:
        packed = bytes(tricks for strain in STRAINS for tricks in dds.solve(deal, SEATS, strain))
        keep_table(deal, packed)
    return packed


def kept_table(deal: Deal) -> bytes:
    """Empty unless this process has it already."""
    return _kept.get(deal, b"")


def keep_table(deal: Deal, packed: bytes) -> None:
    """So that this process need not solve the deal."""
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    _kept[deal] = packed


def unpacked_table(packed: bytes) -> DoubleDummy:
    return {seat: dict(zip(STRAINS, packed[seat.number :: 4], strict=True)) for seat in SEATS}


def par(table: DoubleDummy, dealer: Seat | None, vulnerable: Vulnerable | None) -> Par | None:
    """None where it depends on a dealer or vulnerability that is not known."""
    dealers, vulnerabilities = [dealer] if dealer else SEATS, [vulnerable] if vulnerable else list(Vulnerable)
    pars = {_par(table, first, who) for first in dealers for who in vulnerabilities}
    return pars.pop() if len(pars) == 1 else None


def _par(table: DoubleDummy, dealer: Seat, vulnerable: Vulnerable) -> Par:
    score, contracts = dds.dealer_par(table, dealer, vulnerable)
    found = _PAR_CONTRACT.findall(" ".join(contracts))
    if not found:
        return Par(0, ("Pass",))
    return Par(score, tuple(f"{who} {Contract(bid)}{result or '='}" for bid, who, result in found))
