"""Counts and weighs the fingerprints that submissions share, for one submission at a time.

A class of 2,000 has two million pairs, which is too many to keep. A rare fingerprint is counted by
looking up its few holders. A popular fingerprint has a row of bits, with one bit for each student.
"""

from collections.abc import Sequence

import numpy
from numpy.typing import NDArray

Numbers = NDArray[numpy.int64]
POPULAR = 0.05  # the share of the class that holds a popular fingerprint


class Overlap:
    """An index of who holds each fingerprint. The more holders it has, the less it weighs."""

    def __init__(self, submissions: Sequence[Sequence[int]]) -> None:
        self._submissions, self._class_size = submissions, len(submissions)
        self._keys = self._sorted_keys()
        totals = []
        self._bits: dict[int, NDArray[numpy.uint8]] = {}  # by a popular fingerprint's lowest key
        for number in range(self._class_size):
            keys, holders = self._fingerprints_of(number)
            totals.append(self._weights(holders).sum())
            for key in set(keys[self._is_popular(holders)].tolist()).difference(self._bits):
                self._bits[key] = self._bits_of(key)
        self.totals = numpy.array(totals)  # the weight of each submission

    def shared_with_later(self, number: int) -> tuple[Numbers, Numbers]:
        """Return the count and the weight of what a submission shares with each later one.

        Both arrays have a place for every submission. The places up to `number` hold 0.
        """
        counts, shared = numpy.zeros((2, self._class_size), numpy.int64)
        keys, holders = self._fingerprints_of(number)
        weights, is_popular = self._weights(holders), self._is_popular(holders)
        if rows := [self._bits[key] for key in keys[is_popular].tolist()]:
            is_held = numpy.unpackbits(numpy.array(rows), 1, self._class_size)[:, number + 1 :]
            counts[number + 1 :] = is_held.sum(axis=0)
            shared[number + 1 :] = numpy.einsum("f,fs->s", weights[is_popular], is_held)
        is_rare = (holders > 1) & ~is_popular
        starts = self._keys.searchsorted(keys[is_rare] + number + 1)
        ends = self._keys.searchsorted(keys[is_rare] + self._class_size)
        if later := [self._keys[start:end] for start, end in zip(starts, ends, strict=True)]:
            owners = numpy.concatenate(later) % self._class_size
            counts += numpy.bincount(owners, minlength=self._class_size)
            each = weights[is_rare].repeat(ends - starts)
            shared += numpy.bincount(owners, each, self._class_size).astype(numpy.int64)
        return counts, shared

    def _weights(self, holders: Numbers) -> Numbers:
        """Return the inverse document frequencies, as whole numbers so that sums are exact."""
        return numpy.ceil(1e6 * numpy.log((self._class_size + 1) / holders)).astype(numpy.int64)

    def _is_popular(self, holders: Numbers) -> NDArray[numpy.bool_]:
        return holders > max(1, POPULAR * self._class_size)

    def _sorted_keys(self) -> Numbers:
        """Return the keys in order. A key is a fingerprint and its holder in one number."""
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

    def _bits_of(self, key: int) -> NDArray[numpy.uint8]:
        start, end = self._keys.searchsorted([key, key + self._class_size])
        return numpy.packbits(numpy.bincount(self._keys[start:end] - key, None, self._class_size))
