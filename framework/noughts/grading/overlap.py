"""Counts the fingerprints that submissions share, for one submission at a time.

A class of 2,000 has two million pairs, which is too many to keep. A rare fingerprint is counted by
looking up its few holders. The popular ones are counted together, as the bits of one number.
"""

from collections.abc import Sequence

import numpy
from numpy.typing import NDArray

Numbers = NDArray[numpy.int64]
POPULAR = 0.05  # the share of the class that holds a popular fingerprint


class Overlap:
    """An index of who holds each fingerprint. One with over `most_holders` holders is ignored."""

    def __init__(self, submissions: Sequence[Sequence[int]], most_holders: float) -> None:
        self._submissions, self._class_size = submissions, len(submissions)
        self._most_if_rare = min(most_holders, POPULAR * self._class_size)
        self._keys = self._sorted_keys()
        sizes, popular = [], set[int]()
        for number in range(self._class_size):
            keys, holders = self._fingerprints_of(number)
            is_counted = holders <= most_holders
            sizes.append(is_counted.sum())
            popular.update(keys[is_counted & (holders > self._most_if_rare)].tolist())
        self.sizes = numpy.array(sizes)  # how many of each submission's fingerprints count
        in_order = numpy.array(sorted(popular), numpy.int64)
        self._bits = [self._bits_of(number, in_order) for number in range(self._class_size)]

    def shared_with_later(self, number: int) -> Numbers:
        """Return how many fingerprints this submission shares with each. Earlier ones get 0."""
        counts, own = numpy.zeros(self._class_size, numpy.int64), self._bits[number]
        counts[number + 1 :] = [(own & other).bit_count() for other in self._bits[number + 1 :]]
        keys, holders = self._fingerprints_of(number)
        rare = keys[(holders > 1) & (holders <= self._most_if_rare)]
        starts = self._keys.searchsorted(rare + number + 1).tolist()
        ends = self._keys.searchsorted(rare + self._class_size).tolist()
        if later := [self._keys[start:end] for start, end in zip(starts, ends, strict=True)]:
            owners = numpy.concatenate(later) % self._class_size
            counts += numpy.bincount(owners, minlength=self._class_size)
        return counts

    def _sorted_keys(self) -> Numbers:
        """A key is a fingerprint and its holder in one number, so its holders sort together."""
        keys, end = numpy.empty(sum(map(len, self._submissions)), numpy.int64), 0
        for number, submission in enumerate(self._submissions):
            start, end = end, end + len(submission)
            keys[start:end] = self._lowest_keys(number) + number
        keys.sort()
        return keys

    def _lowest_keys(self, number: int) -> Numbers:
        return numpy.array(self._submissions[number], numpy.int64) * self._class_size

    def _fingerprints_of(self, number: int) -> tuple[Numbers, Numbers]:
        """Return the lowest key of each of a submission's fingerprints, and how many hold it."""
        keys = self._lowest_keys(number)
        starts = self._keys.searchsorted(keys)
        return keys, self._keys.searchsorted(keys + self._class_size) - starts

    def _bits_of(self, number: int, popular: Numbers) -> int:
        is_held = numpy.isin(popular, self._lowest_keys(number), assume_unique=True)
        return int.from_bytes(numpy.packbits(is_held).tobytes())
