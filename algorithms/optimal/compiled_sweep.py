"""What `sweeping` does, compiled by Numba: the least cost of every set that queries can reach.

A set is a row of packed bits, followed by one more word: its hash while it is worked on, and its
cost in the hash table ``known``. Sets of one class cost 0, and are not kept.
"""

import time

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from . import memory
from .compiled_search import NEVER, STOPPED, Array, Arrays, lean_jit
from .space import Node, Plan, Space

SLICE = 2**14
"""The sets that are valued between two looks at the clock."""


def sweep(space: Space, table: Arrays, root: Node, deadline: float) -> None:
    """Solve ``root`` exactly, or leave it as it is when time or memory runs out."""
    (rows, tests), arity = table.codes.shape, int(table.codes.max()) + 1
    everyone = _packed(np.ones(rows, dtype=np.bool_))
    words = len(everyone)
    sides = _packed(table.codes.T[:, None] == np.arange(arity)[:, None])
    strangers = _packed(table.classes[:, None] != table.classes)
    bits = np.unpackbits(np.arange(256, dtype=np.uint8)[None], axis=0, bitorder="little")
    masses = np.pad(table.weights, (0, -rows % 64)).reshape(-1, 8) @ bits
    parts = np.zeros(((tests + 2) * tests * arity, words + 1), dtype=np.int64)
    useful = np.tile(np.arange(tests), tests + 2)
    known, used = np.zeros((4 * SLICE, words + 1), dtype=np.int64), 0
    left, points = np.zeros(2, dtype=np.int64), list(space.splits.values())

    def value(rows: Array) -> int:
        parts[0, :words], left[0] = rows, SLICE
        _hash(parts, 0)
        if cost := known[_slot(known, parts, 0), words]:
            return int(cost)
        arrays = sides, strangers, masses, table.prices, parts, useful, known, left
        return _value(*arrays, 0, 0, tests)

    def plan(rows: Array, cost: int) -> Plan:  # no deeper than the number of tests
        mass = masses[np.arange(8 * words), rows.view(np.uint8)].sum()
        splits = sides & rows
        filled = np.asarray(splits.any(axis=2))
        for test in np.flatnonzero(filled.sum(axis=1) > 1).tolist() if cost else ():
            split = splits[test, filled[test]]
            costs = list(map(value, split))
            if table.prices[test] * mass + sum(costs) == cost:
                masks = tuple(int.from_bytes(part.tobytes(), "little") for part in split)
                return points[test], masks, list(map(plan, split, costs))
        return ()

    _move(known[:0], known, parts)  # so that even the smallest table compiles it
    while (cost := value(everyone)) == STOPPED:
        used += SLICE - left[0]
        if time.monotonic() > deadline:
            return
        if 3 * (used + SLICE + tests) > 2 * len(known):
            if 2 * known.nbytes > memory.MEMORY_BYTES:
                return
            smaller, known = known, np.zeros((2 * len(known), words + 1), dtype=np.int64)
            _move(smaller, known, parts)
    root.lower, root.upper, root.plan = cost, cost, plan(everyone, cost)


def _packed(bits: Array) -> Array:
    """Along the last axis, 64 to the word."""
    padding = [(0, 0)] * (bits.ndim - 1) + [(0, -bits.shape[-1] % 64)]
    octets = np.packbits(np.pad(bits, padding), axis=-1, bitorder="little")
    return np.ascontiguousarray(octets).view("<i8")


@lean_jit
def _value(
    sides: Array,
    strangers: Array,
    masses: Array,
    prices: Array,
    parts: Array,
    useful: Array,
    known: Array,
    left: Array,
    at: int,
    start: int,
    stop: int,
) -> int:
    """The cost of ``parts[at]``, which only the tests ``useful[start:stop]`` can split.

    ``useful`` and ``parts`` are stacks: the parts that test ``useful[i]`` makes start at
    ``parts[i * arity]``. ``left[0]`` counts down the sets that may still be valued.
    """
    arity, words = sides.shape[1], sides.shape[2]
    mass = mixed = first = 0
    for word in range(words):
        if parts[at, word]:
            first = 64 * word + trailing_zeros(parts[at, word])
    for word in range(words):
        mixed |= parts[at, word] & strangers[first, word]
    if not mixed:
        return 0
    if left[0] <= 0:
        return STOPPED
    for word in range(words):
        for octet in range(8 if parts[at, word] else 0):
            mass += masses[8 * word + octet, parts[at, word] >> 8 * octet & 255]
    end = stop
    for index in range(start, stop):
        test, filled = useful[index], 0
        for code in range(arity):
            some, part = 0, end * arity + code
            for word in range(words):
                parts[part, word] = parts[at, word] & sides[test, code, word]
                some |= parts[part, word]
            filled += some != 0
        useful[end] = test
        end += filled > 1
    for part in range(stop * arity, end * arity):
        _hash(parts, part)
    # Memory is slow. Asked for all at once, the places of the parts arrive side by side.
    for part in range(stop * arity, end * arity):
        slot = parts[part, words] & (len(known) - 1)
        left[1] ^= known[slot, 0] ^ known[slot, words]
    least = NEVER
    for index in range(stop, end):
        total = prices[useful[index]] * mass
        for part in range(index * arity, (index + 1) * arity):
            cost = known[_slot(known, parts, part), words]
            if cost == 0:
                cost = _value(
                    sides, strangers, masses, prices, parts, useful, known, left, part, stop, end
                )
            if cost == STOPPED:
                return STOPPED
            total += cost
        least = min(least, total)
    slot = _slot(known, parts, at)
    for word in range(words):
        known[slot, word] = parts[at, word]
    known[slot, words] = least
    left[0] -= 1
    return least


@lean_jit
def _hash(parts: Array, at: int) -> None:
    mixed = 0
    for word in range(parts.shape[1] - 1):
        mixed = (mixed ^ parts[at, word]) * 0x5851F42D4C957F2D
        mixed ^= mixed >> 32 & 0xFFFFFFFF
    parts[at, -1] = mixed * 0x5851F42D4C957F2D >> 32


@lean_jit
def _slot(known: Array, parts: Array, at: int) -> int:
    """The row that holds a set, or else the free one where it belongs."""
    words = parts.shape[1] - 1
    slot: int = parts[at, words] & (len(known) - 1)
    while known[slot, words]:
        word = 0
        while word < words and known[slot, word] == parts[at, word]:
            word += 1
        if word == words:
            break
        slot = (slot + 1) & (len(known) - 1)
    return slot


@lean_jit
def _move(known: Array, larger: Array, scratch: Array) -> None:
    for row in range(len(known)):
        if known[row, -1]:
            for word in range(known.shape[1]):
                scratch[0, word] = known[row, word]
            _hash(scratch, 0)
            slot = _slot(larger, scratch, 0)
            for word in range(known.shape[1]):
                larger[slot, word] = known[row, word]
