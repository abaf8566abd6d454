"""The text of thousands of bare boards at once. A Python call for each would cost ten times their dealing.

A format's ordinary writer writes one cycle of boards. Their numbers and hands are found in that text by
searching, and those of other boards are set in their places.
"""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pbnkit.conditions.bulk import Hands
from pbnkit.model.deal import FULL_SUIT, HOLDING_TEXT, Deal

_HAND = 16  # characters: 13 cards and 3 dots
_CYCLE = 16  # boards
# A number and a deal to search for, and others that must then come out as the writer has them.
_NUMBER, _OTHER_NUMBER = 739_184_625, 12
_DEAL = "N:AK952.Q8.J43.T75 T.AJ63.985.KJ962 Q876.K54.KT7.A83 J43.T972.AQ62.Q4"
_OTHER_DEAL = "N:.AKQJT9876.32.32 AKQ.5.AKQJT.AKQJ JT98765432.43..T .2.987654.987654"

WriteBoard = Callable[[int, int, Deal], bytes]  # given its place in the set, its number and its deal


@cache
def _indented() -> NDArray[np.uint64]:
    """By indent and holding, a hand's text with only that holding and its dot, and zero bytes elsewhere."""
    ranks = np.array(HOLDING_TEXT, f"S{_HAND}").view(np.uint8).reshape(-1, _HAND)
    holdings = np.arange(len(ranks))
    ranks[holdings, np.bitwise_count(holdings)] = ord(".")  # after the clubs, it falls off the end
    table = np.zeros((_HAND + 1, *ranks.shape), np.uint8)
    for indent in range(_HAND):
        table[indent, :, indent:] = ranks[:, : _HAND - indent]
    return table.reshape(-1, _HAND).view(np.uint64)


def _hand_texts(hands: NDArray[np.int64]) -> NDArray[np.uint8]:
    holdings, indents = hands & FULL_SUIT, np.zeros(hands.shape, np.uint8)
    words = _indented().take(holdings, axis=0)
    for suit in (1, 2, 3):
        indents += np.bitwise_count(holdings) + 1
        holdings = hands >> 13 * suit & FULL_SUIT
        words |= _indented().take(indents.astype(np.int64) << 13 | holdings, axis=0)
    return words.view(np.uint8)


def _digits(first: int, count: int, width: int) -> NDArray[np.uint8]:
    numbers = np.arange(
        first, first + count, dtype=np.min_scalar_type(10**width)
    )  # narrow ones divide fastest
    digits = np.empty((count, width), np.uint8)
    for place in reversed(range(width)):
        tens = numbers // 10
        digits[:, place], numbers = numbers - 10 * tens + ord("0"), tens
    return digits


def _set_in(text: bytearray, starts: NDArray[np.int64], pieces: NDArray[np.uint8]) -> None:
    width = pieces.shape[-1]
    spans: NDArray[Any] = np.ndarray(len(text) - width + 1, f"V{width}", text, strides=1)  # one at each byte
    spans[starts] = pieces.view(spans.dtype)[..., 0]


class Stencil:
    """Made from each board of one cycle: its text around the number, and where its hands start after that."""

    def __init__(self, around_numbers: Sequence[Sequence[bytes]], hands: Sequence[bytes]) -> None:
        self._around_numbers = around_numbers
        places = [[after.index(part) - len(after) for part in (b"", *hands)] for _, after in around_numbers]
        self._places = np.array(places).T  # back from a board's end: to its number's end, and to each hand

    def boards(self, hands: Hands, place: int, number: int) -> bytes:
        """`hands` has a row for each seat. The first deal has this place in the set, and this number."""
        count, width = hands.shape[1], len(str(number))
        if count > (fit := 10**width - number):
            longer = self.boards(hands[:, fit:], place + fit, number + fit)
            return self.boards(hands[:, :fit], place, number) + longer
        blanks = [*map(bytes(width).join, self._around_numbers)]
        turns, cycles = [(place + turn) % _CYCLE for turn in range(_CYCLE)], -(-count // _CYCLE)
        ends = np.cumsum([len(blanks[turn]) for turn in turns])
        text = bytearray().join(blanks[turn] for turn in turns) * cycles
        ends = (ends[-1] * np.arange(cycles)[:, None] + ends).ravel()[:count]
        places = ends + np.tile(self._places[:, turns], cycles)[:, :count]
        _set_in(text, places[0] - width, _digits(number, count, width))
        _set_in(text, places[1:], _hand_texts(hands))
        return bytes(memoryview(text)[: ends[-1]])


def stencil_of(write: WriteBoard) -> Stencil | None:
    """None unless the boards differ only in their number and, after it, their hands as plain text."""
    deal, other = Deal.parse(_DEAL), Deal.parse(_OTHER_DEAL)
    around_numbers = [write(place, _NUMBER, deal).split(b"%d" % _NUMBER) for place in range(_CYCLE)]
    try:
        stencil = Stencil(around_numbers, [str(hand).encode() for hand in deal])
    except ValueError:  # a hand is not there, or the number is not there just once
        return None
    hands = np.array([[hand.bits] * _CYCLE for hand in other if hand])
    due = b"".join(write(place, _OTHER_NUMBER + place, other) for place in range(_CYCLE))
    return stencil if stencil.boards(hands, 0, _OTHER_NUMBER) == due else None
