"""How `dealer` and DealerV2 print deals and tables. Hands are bit sets, clockwise from North."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate
from operator import add
from textwrap import indent

from pbnkit.model.deal import FULL_SUIT, HOLDING_TEXT, Hand
from pbnkit.model.seats import SEATS, Seat, Vulnerable

_COLUMN = 20


@cache
def _spaced(holding: int) -> str:
    return " ".join(HOLDING_TEXT[holding] or "-") + " "


def side_by_side(hands: Sequence[int]) -> str:
    """A row for each suit, and a blank line. A long suit pushes along only the columns that it reaches."""
    text = ""
    for shift in (0, 13, 26, 39):
        row = ""
        for place, hand in enumerate(hands):
            row = row.ljust(_COLUMN * place) + _spaced(hand >> shift & FULL_SUIT)
        text += row + "\n"
    return text + "\n"


def lettered(hands: Sequence[int], ending: str, seats: Iterable[Seat] = SEATS) -> str:
    return "".join([f"{'nesw'[seat.number]} {Hand(hands[seat.number])}{ending}" for seat in seats])


def partnership(number: int, hands: Sequence[int], side: Sequence[Seat]) -> str:
    """South or West stands on the left."""
    right, left = side
    rows = side_by_side([hands[left.number], hands[right.number]])
    return f"{number:4}. {left.word:19}{right.word:5}\n{indent(rows, ' ' * 5)}"


def exported(hands: Sequence[int], seats: Iterable[Seat]) -> str:
    """As the options that predeal these hands."""
    holdings = {seat: map(add, "SHDC", str(Hand(hands[seat.number])).split(".")) for seat in seats}
    held = {seat: ",".join(suit for suit in suits if suit[1:]) for seat, suits in holdings.items()}
    return " ".join(f"-{seat} {cards} " for seat, cards in held.items()) + "\n"


def pbn_game(
    hands: Iterable[int], event: str, date: str, board: int, dealer: Seat, vulnerable: Vulnerable
) -> str:
    deal = " ".join([str(Hand(hand)) for hand in hands])
    return (
        f'[Event "{event}"]\n[Site "-"]\n[Date "{date}"]\n[Board "{board}"]\n'
        '[West "-"]\n[North "-"]\n[East "-"]\n[South "-"]\n'
        f'[Dealer "{dealer}"]\n[Vulnerable "{vulnerable}"]\n[Deal "N:{deal}"]\n'
        '[Declarer "?"]\n[Contract "?"]\n[Result "?"]\n\n'
    )


def seat_section(seat: Seat, hands: Sequence[int], title: str, first: int) -> Iterator[str]:
    """One seat's hands, four abreast."""
    yield f"{title}\n\n{seat.word} hands:\n\n\n\n"
    for start in range(0, len(hands), 4):
        row = hands[start : start + 4]
        numbers = "".join(f"{number:4}.{'':15}" for number, _ in enumerate(row, start + first))
        yield f"{numbers}\n{side_by_side(row)}"
    yield "\f"


def _shown_rows(values: range, counts: Sequence[int]) -> list[tuple[str, int]]:
    """`counts` has those below the range first and those above it last, as has each side of a grid."""
    rows = zip(["Low", *(f"{value:5}" for value in values), "High"], counts, strict=True)
    return [(name, count) for name, count in rows if count or name not in ("Low", "High")]


def frequency_list(values: range, counts: Sequence[int]) -> str:
    return "".join(f"{name}\t{count:8}\n" for name, count in _shown_rows(values, counts))


def bucket_list(values: range, counts: Sequence[int]) -> str:
    rows, per_cent = _shown_rows(values, counts), 100 / max(sum(counts), 1)
    lines = [
        f"{name}\t{count:8}\t{count * per_cent:8.2f}\t{so_far * per_cent:8.2f}\n"
        for (name, count), so_far in zip(rows, accumulate(count for _, count in rows), strict=True)
    ]
    total = f"    \t--------\nTotal\t{sum(counts):8}\t{100:8.2f}\n"
    return f"Value\t   Count\t    Pct.\t  CumPct\n{''.join(lines)}{total}"


def frequency_grid(down: range, across: range, counts: Sequence[Sequence[int]], width: int) -> str:
    names = ["Low ", *(f"{value:4}" for value in down), "High", "Sum "]
    rows = [*counts, [sum(column) for column in zip(*counts, strict=True)]]
    lines = ["    " + "".join(f" {head:>{width}}" for head in ("Low", *across, "High", "Sum"))]
    for name, row in zip(names, rows, strict=True):
        lines.append(name + "".join(f" {count:{width}}" for count in (*row, sum(row))))
    return "\n".join(lines) + "\n\n"
