"""PBN for thousands of bare deals at once. The ordinary writer makes the pattern that they are set into."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pbnkit.model.deal import FULL_SUIT, HOLDING_TEXT

_DEAL_LENGTH = 67  # 52 cards, 12 dots and 3 spaces


@cache
def _holdings() -> NDArray[np.uint8]:
    """Each holding's ranks and a dot, with zero bytes to make up the width."""
    return np.array([text + "." for text in HOLDING_TEXT], "S16").view(np.uint8).reshape(-1, 16)


class Pattern:
    """Made from the text of 16 games that follow each other, which is one whole cycle of boards."""

    def __init__(self, games: Sequence[str]) -> None:
        parts, firsts = [], []
        for game in games:
            before, tag, rest = game.partition('\n[Board "')
            middle, deal, rest = rest[rest.index('"') :].partition('\n[Deal "')
            parts.append([before + tag, middle + deal + rest[:2], rest[2 + _DEAL_LENGTH :]])
            firsts.append("NESW".index(rest[0]))
        columns = [np.array([text.encode() for text in texts]) for texts in zip(*parts, strict=True)]
        self._parts = [column.view(np.uint8).reshape(len(games), -1) for column in columns]
        self._seats = (np.array(firsts)[:, None] + np.arange(4)) % 4

    def games(self, hands: NDArray[np.int64], place: int, number: int) -> bytes:
        """`hands` has a row for each seat. The first deal has this place in the set, and this number."""
        count = hands.shape[1]
        cycle = np.arange(place, place + count) % len(self._seats)
        seated = np.take_along_axis(hands.T, self._seats[cycle], axis=1)
        padded = _holdings().take(seated[:, :, None] >> np.arange(0, 52, 13) & FULL_SUIT, axis=0)
        deals = np.frombuffer(bytearray(padded.tobytes().translate(None, b"\0")), np.uint8).reshape(count, -1)
        deals[:, 16::17] = ord(" ")
        width = len(str(number + count - 1))
        leading = np.arange(number, number + count)[:, None] // 10 ** np.arange(width - 1, -1, -1)
        digits = np.where(leading, leading % 10 + ord("0"), 0).astype(np.uint8)
        before, middle, after = (part[cycle] for part in self._parts)
        return (
            np.hstack([before, digits, middle, deals[:, :_DEAL_LENGTH], after]).tobytes().replace(b"\0", b"")
        )
