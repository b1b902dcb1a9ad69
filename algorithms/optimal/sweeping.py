"""The least expected cost of a narrow table, from every set of rows that queries can reach.

Where many trees cost nearly the same, bounds prune little, and it is quicker to list all the
sets and value them in NumPy, smallest first.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .space import Node, Plan, Search, Space

MAX_SPLITS = 40
MAX_ROWS = 2048
"""The widest and the longest table that is swept."""

MAX_SETS = 2**21
MAX_WORDS = 2**23
MAX_CHILDREN = 2**25
"""The most that a sweep holds before it gives up, which comes to about 400 MB."""

_BLOCK_WORDS = 2**19

Words = NDArray[np.uint64]
Numbers = NDArray[Any]


class _GiveUpError(Exception):
    """There are too many sets, or two of them have one hash."""


class _Sets:
    """Numbers sets of rows as they are met, in a hash table. The empty set is 0."""

    def __init__(self, width: int) -> None:
        self.words = np.zeros((min(MAX_SETS, MAX_WORDS // width), width), dtype=np.uint64)
        self.count = 1
        self._odd = np.random.default_rng(0).integers(2**64, size=width, dtype=np.uint64) | 1
        self._hashes = np.zeros(len(self.words), dtype=np.uint64)
        self._bits = len(self.words).bit_length() + 1
        self._slots = np.zeros(2**self._bits, dtype=np.int32)

    def number(self, sets: Words) -> Numbers:
        hashes = (sets ^ sets >> 31) @ self._odd
        numbers = np.zeros(len(sets), dtype=np.int32)
        waiting = np.flatnonzero(hashes)
        wanted = hashes[waiting]
        slots = (wanted >> 64 - self._bits).view(np.int64)
        while len(waiting):
            found = self._slots[slots]
            free = np.flatnonzero(found == 0)
            # Of those that want one free slot, the last to write takes it.
            claimed = slots[free]
            self._slots[claimed] = free
            new = free[self._slots[claimed] == free]
            start, self.count = self.count, self.count + len(new)
            if self.count > len(self.words):
                raise _GiveUpError
            self._slots[slots[new]] = np.arange(start, self.count)
            self._hashes[start : self.count] = wanted[new]
            self.words[start : self.count] = sets.take(waiting[new], axis=0)
            found[free] = self._slots[claimed]
            numbers[waiting] = found
            other = np.flatnonzero(self._hashes.take(found) != wanted)
            waiting, wanted = waiting[other], wanted[other]
            slots = (slots[other] + 1) % len(self._slots)
        if not np.array_equal(self.words.take(numbers, axis=0), sets):
            raise _GiveUpError
        return numbers


def can_sweep(space: Space) -> bool:
    """Whether a table is small enough, and its costs fit in 64 bits."""
    return len(space.splits) <= MAX_SPLITS and len(space.rows) <= MAX_ROWS and space.never < 2**62


def sweep(space: Space, root: Node) -> Search:
    """Solve ``root`` exactly, or leave it as it is when there are too many sets."""
    width = -(-len(space.rows) // 64)

    def words(masks: Any) -> Words:
        octets = b"".join(mask.to_bytes(8 * width, "little") for mask in masks)
        return np.frombuffer(octets, dtype="<u8").reshape(-1, width)

    splits = list(space.splits.items())
    padded = [(*parts, *[0] * (space.arity - len(parts))) for parts, _ in splits]
    sides = np.stack([words(side) for side in zip(*padded, strict=True)])
    strangers = ~words(map(space.classmates, range(len(space.rows))))
    sets = _Sets(width)
    sets.number(words([space.everyone]))
    # A split of a set also splits the set from which it was first reached.
    hopeful = np.zeros((len(sets.words), len(splits)), dtype=np.bool_)
    hopeful[1] = True
    found = np.zeros((space.arity, MAX_CHILDREN // space.arity), dtype=np.int32)
    edges = 0
    start, step = 1, _BLOCK_WORDS // (width * len(splits) * space.arity) + 1
    while start < sets.count:
        known = sets.count
        block = slice(start, min(start + step, known))
        start = block.stop
        own, tried = sets.words[block], hopeful[block]
        tried &= _mixed(own, strangers)[:, None]
        parents, points = np.nonzero(tried)
        parts = sides.take(points, axis=1)
        parts &= own.take(parents, axis=0)
        try:
            children = sets.number(parts.reshape(-1, width)).reshape(space.arity, -1)
        except _GiveUpError:
            return
        useful = (children != parents + block.start).all(axis=0)
        tried[tried] = useful
        parents, children = parents[useful], children.compress(useful, axis=1)
        for numbers in children:
            new = np.flatnonzero(numbers >= known)
            hopeful[numbers[new]] = tried.take(parents[new], axis=0)
        if edges + len(parents) > found.shape[1]:
            return
        found[:, edges : edges + len(parents)] = children
        edges += len(parents)
        yield None
    yield from _value(space, root, sets.words[: sets.count], hopeful[: sets.count], found)


def _mixed(sets: Words, strangers: Words) -> Numbers:
    """Whether each set has a row outside the class of its first row."""
    word = (sets != 0).argmax(axis=1)
    bits = sets[np.arange(len(sets)), word]
    first = 64 * word + np.bitwise_count(bits ^ bits - 1) - 1
    mixed: Numbers = np.asarray((sets & strangers.take(first, axis=0)).any(axis=1))
    return mixed


def _value(space: Space, root: Node, sets: Words, splitting: Numbers, children: Numbers) -> Search:
    """``children`` holds the parts of each split marked in ``splitting``, in the same order."""
    splits = list(space.splits.items())
    prices = np.array([space.prices[point] for _, point in splits])
    weights = np.array(space.weights + [0] * (-len(space.weights) % 8)).reshape(-1, 8)
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0, bitorder="little")
    masses = np.zeros(len(sets), dtype=np.int64)
    for lookup, octets in zip(weights @ bits, sets.astype("<u8").view(np.uint8).T, strict=False):
        masses += lookup.take(octets)
    counts = splitting.sum(axis=1)
    starts = np.cumsum(counts) - counts
    sizes = np.bitwise_count(sets).sum(axis=1, dtype=np.uint16) * (counts > 0)
    costs = np.zeros(len(sets), dtype=np.int64)

    def totals(numbers: Numbers) -> tuple[Numbers, Numbers, Numbers]:
        """Each split's cost and place in ``children``, and where each set's splits begin."""
        many = counts[numbers]
        firsts = np.cumsum(many) - many
        places = np.repeat(starts[numbers] - firsts, many) + np.arange(many.sum())
        tolls = np.repeat(masses[numbers], many)
        if prices.max() > 1:
            tolls *= prices.take(np.flatnonzero(splitting[numbers]) % len(splits))
        return sum((costs.take(side.take(places)) for side in children), tolls), places, firsts

    for layer in np.split(np.argsort(sizes, kind="stable"), np.cumsum(np.bincount(sizes)))[1:]:
        if len(layer):
            options, _, firsts = totals(layer)
            costs[layer] = np.minimum.reduceat(options, firsts)
            yield None

    def plan(number: int, rows: int) -> Plan:  # no deeper than MAX_SPLITS
        if costs[number] == 0:
            return ()
        options, places, _ = totals(np.array([number]))
        best = options.argmin()
        parts, point = splits[np.flatnonzero(splitting[number])[best]]
        pairs = zip(parts, children[:, places[best]].tolist(), strict=False)
        below = {part & rows: plan(child, part & rows) for part, child in pairs if child}
        return point, tuple(below), tuple(below.values())

    root.lower = root.upper = int(costs[1])
    root.plan = plan(1, space.everyone)
