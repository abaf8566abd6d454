"""Numbered lists of card sets, far too long to write out, from which the set at any number can be had.

A listing is sorted into classes. A class of `JoinedListing` is made of blocks, and a block is every member of
one class on the left with every member of one class on the right.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property

import numpy as np

from pbnkit.conditions.bulk import Array
from pbnkit.dealer.sampler.stream import SeededStream
from pbnkit.model.deal import FULL_SUIT

_LARGEST_GUIDE = 18  # bits


class Runs:
    """Runs of numbers, laid end to end from nought."""

    def __init__(self, sizes: Array) -> None:
        self.ends = ends = np.cumsum(sizes)
        self._shift = max(int(ends[-1]).bit_length() - min(len(ends).bit_length() + 8, _LARGEST_GUIDE), 0)
        lasts = ends - 1 >> self._shift
        # From a number's top bits to its run, or -1 if in doubt.
        runs = np.arange(len(ends), dtype=np.min_scalar_type(-len(ends)))  # narrow ones stay in the cache
        self._guide = np.repeat(runs, np.diff(lasts, prepend=-1))
        self._guide[lasts[lasts == ends >> self._shift]] = -1  # the next run begins with the same top bits

    def of(self, numbers: Array) -> Array:
        """The run that each number lies in."""
        runs = self._guide.take(numbers >> self._shift).astype(np.intp)
        (unsure,) = (runs < 0).nonzero()
        runs[unsure] = self.ends.searchsorted(numbers.take(unsure), side="right")
        return runs


class Listing:
    sizes: Array  # of each class
    samples: Array  # a member of each class

    @cached_property
    def total(self) -> int:
        return int(self.sizes.sum())

    @cached_property
    def starts(self) -> Array:
        starts: Array = np.cumsum(self.sizes) - self.sizes
        return starts

    @cached_property
    def ranges(self) -> dict[Hashable, tuple[int, int]]:
        """The least and most that a member has, of each quantity that has been asked about."""
        return {}

    def at(self, numbers: Array) -> Array:
        """The members at these places in the list."""
        raise NotImplementedError

    def fold(self, tables: Sequence[Array], pick: np.ufunc, join: np.ufunc) -> Array:
        """For each class, the `pick` among its members of the `join` of each suit's table value.

        `np.minimum` and `np.add` give the least points, for one.
        """
        raise NotImplementedError

    def holdings(self, classes: Array) -> list[Array]:
        """For each suit, the holdings that occur in the classes marked True."""
        raise NotImplementedError

    def draw(self, stream: SeededStream, count: int) -> Array:
        return self.at(stream.below(self.total, count))


def _by_class(classes: Array) -> tuple[Array, Array]:
    """The order that sorts items by class, and where each class then begins."""
    sizes = np.bincount(classes)
    order = classes.astype(np.min_scalar_type(len(sizes))).argsort(
        kind="stable"
    )  # narrow numbers sort fastest
    return order, (sizes.cumsum() - sizes)[sizes > 0]


class Holdings(Listing):
    """Holdings of one suit."""

    def __init__(self, suit: int, members: Array, classes: Array) -> None:
        order, self._firsts = _by_class(classes)
        self._suit, self._members = suit, members[order]
        self.sizes = np.diff(self._firsts, append=len(members))
        self.samples = self._members[self._firsts]

    def at(self, numbers: Array) -> Array:
        return self._members.take(numbers)

    def fold(self, tables: Sequence[Array], pick: np.ufunc, join: np.ufunc) -> Array:
        values = tables[self._suit][self._members >> 13 * self._suit & FULL_SUIT]
        return pick.reduceat(values, self._firsts)

    def holdings(self, classes: Array) -> list[Array]:
        return [self._members[np.repeat(classes, self.sizes)] >> 13 * self._suit]


class JoinedListing(Listing):
    """Sets with one part from each of two listings. Block i joins classes `lefts[i]` and `rights[i]`."""

    def __init__(self, left: Listing, right: Listing, lefts: Array, rights: Array, classes: Array) -> None:
        order, self._firsts = _by_class(classes)
        self._left, self._right, self._lefts, self._rights = left, right, lefts[order], rights[order]
        self._blocks = left.sizes[self._lefts] * right.sizes[self._rights]
        self.sizes = np.add.reduceat(self._blocks, self._firsts)
        self.samples = left.samples[self._lefts[self._firsts]] | right.samples[self._rights[self._firsts]]

    def _by_block(self, by_class: Array) -> Array:
        return np.repeat(by_class, np.diff(self._firsts, append=len(self._blocks)))

    def merged(self, classes: Array) -> JoinedListing:
        """The same sets with class i renumbered as `classes[i]`, or left out where that is negative."""
        of_block = self._by_block(classes)
        kept = of_block >= 0
        return JoinedListing(self._left, self._right, self._lefts[kept], self._rights[kept], of_block[kept])

    @cached_property
    def _index(self) -> tuple[Runs, Array, Array, Array]:
        """The blocks' numbers, and what `at` needs of each block."""
        runs, widths = Runs(self._blocks), self._right.sizes[self._rights]
        origins = runs.ends - self._blocks - self._left.starts[self._lefts] * widths
        return runs, origins, widths, self._right.starts[self._rights]

    def at(self, numbers: Array) -> Array:
        runs, origins, widths, right_starts = self._index
        blocks = runs.of(numbers)
        left, right = np.divmod(numbers - origins.take(blocks), widths.take(blocks))
        right += right_starts.take(blocks)
        members = self._left.at(left)
        members |= self._right.at(right)
        return members

    def fold(self, tables: Sequence[Array], pick: np.ufunc, join: np.ufunc) -> Array:
        left, right = (side.fold(tables, pick, join) for side in (self._left, self._right))
        return pick.reduceat(join(left[self._lefts], right[self._rights]), self._firsts)

    def holdings(self, classes: Array) -> list[Array]:
        blocks, found = self._by_block(classes), []
        for side, used in ((self._left, self._lefts), (self._right, self._rights)):
            found += side.holdings(np.bincount(used[blocks], minlength=len(side.sizes)) > 0)
        return found
