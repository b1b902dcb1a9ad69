"""The search for the least expected cost, compiled by Numba. `compiled` drives it.

A set is an array of rows in increasing order. The rows of a class are adjacent, lighter classes
come first, and cheaper tests come first. As in `expected`, a cost is Σ weight × price paid.

It is one file because Numba renews cached code only when the file of the caller changes.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPTIONS: dict[str, Any] = {"cache": True, "error_model": "numpy", "no_cfunc_wrapper": True}

NEVER = 2**62
STOPPED = -1
"""What a search returns when its work or its memory is used up. What it proved is remembered."""

LOWER, UPPER, TEST, SEEN, KEY = range(5)
"""The fields of an entry. SEEN is the last run that met it, and from KEY on is its set, in bits."""

USED, WORK, REPLAY, RUN, WIDTH = range(5)
"""The counters: entries used; work left; the work to get back to where a run stopped; the number
of this run; and the most splits to try in a set."""


class Arrays(NamedTuple):
    """A table. ``bits`` is ``1 << codes``, and both have a row for each hypothesis."""

    codes: Array
    bits: Array
    weights: Array
    classes: Array
    prices: Array
    by_size: Array
    """If all rows and all prices are alike, the bound on a set by its arity and its size."""
    win: int
    """An outcome that must be seen before a row counts as found, or −1."""
    images: Array
    """For each symmetry of the table, the image of each test."""


class Memo(NamedTuple):
    """The sets searched so far, in a hash table. Entry 0 is a set of which nothing is known."""

    slots: Array
    entries: Array
    counters: Array


def jit(function: _Function) -> _Function:
    """Compile a function when it is first called, and keep the machine code on disk."""
    return cast(_Function, numba.njit(**_OPTIONS)(function))


def lean_jit(function: _Function) -> _Function:
    """The same for one that makes no array, and so need not count references to its arguments."""
    return cast(_Function, numba.njit(**_OPTIONS | {"_nrt": False})(function))


@jit
def search(table: Arrays, memo: Memo, rows: Array, group: Array, budget: int, first: int) -> int:
    """The least cost of a set if that is within ``budget``, and else a lower bound above it.

    ``group`` lists symmetries that fix the set. With ``first``, the budget is the least cost, and
    the set's entry gets the first test that attains it.
    """
    counters = memo.counters
    has_room = counters[USED] < len(memo.slots) // 2
    at = _find(memo.slots, memo.entries, counters, rows, has_room)
    if counters[WORK] < 0 or at == 0:
        return STOPPED
    entry = memo.entries[at]
    least = NEVER
    if not first:
        if entry[LOWER] > budget or entry[LOWER] == entry[UPPER]:
            return int(entry[LOWER])
        least, budget = entry[UPPER], min(budget, entry[UPPER] - 1)
    work = (len(rows) + 8) * (len(table.prices) + 32)
    counters[WORK] -= work
    bounds, cheapest, arity, mass = _bounds(table, rows, group, budget)
    hopeful, count = np.empty(len(bounds), np.int64), 0
    for test in range(len(bounds)):
        hopeful[count] = test
        count += bounds[test] <= budget
    hopeful = hopeful[:count]
    if count and not first:
        best = _next(bounds, hopeful, first)
        entry[LOWER] = max(entry[LOWER], _path_bound(table, rows, best, cheapest, mass))
        if entry[LOWER] > budget:
            return int(entry[LOWER])
    sorted_, queue = np.empty(len(rows), np.int64), np.empty(2 * len(rows) + 2, np.int64)
    starts, lows = np.empty(34, np.int64), np.empty(32, np.int64)
    for _ in range(min(len(hopeful), counters[WIDTH])):
        test = _next(bounds, hopeful, first)
        if bounds[test] > budget:
            break
        bound, bounds[test] = bounds[test], NEVER
        work += count + len(rows)
        counters[WORK] -= count + len(rows)
        toll = table.prices[test] * mass
        if table.win < 0:
            _drop_twins(table.codes, rows, test, bound, bounds, hopeful)
        parts = _split(table.codes, rows, test, sorted_, starts)
        total = toll + _known(table, memo, sorted_, starts, parts, arity, cheapest, queue, lows)
        fixing = _fixing(table.images, group, test) if len(group) and total <= budget else group
        # A glance at every part often settles it before any is searched in depth.
        for deep in range(parts <= 2, 2 if total <= budget else 0):
            for code in range(parts):
                part = sorted_[starts[code] : starts[code + 1]]
                if total <= budget and not _is_exact(table.by_size, part, lows[code]):
                    allowed = budget - total + lows[code]
                    found = search(table, memo, part, fixing, allowed * deep, first * 0)
                    if found == STOPPED:
                        counters[REPLAY] += work
                        return STOPPED
                    total += max(found - lows[code], 0)
                    lows[code] = max(found, lows[code])
        if total <= budget:
            entry[UPPER], entry[TEST], budget = total, test, total - 1
            if first:
                entry[LOWER] = total
                return int(total)
        least = min(least, total)
        # A tree for the set serves each of its parts.
        entry[LOWER] = min(max(entry[LOWER], total - toll), entry[UPPER])
        if entry[LOWER] > budget:
            return int(entry[LOWER])
    for bound in bounds:
        least = min(least, max(bound, budget + 1))
    entry[LOWER] = max(entry[LOWER], least)
    return int(entry[LOWER])


@lean_jit
def _known(
    table: Arrays,
    memo: Memo,
    sorted_: Array,
    starts: Array,
    parts: int,
    arity: int,
    cheapest: Array,
    queue: Array,
    lows: Array,
) -> int:
    """Put the best bound known for each part in ``lows``, and return their sum."""
    total = 0
    for code in range(parts):
        part, lows[code] = sorted_[starts[code] : starts[code + 1]], 0
        if len(part) and code != table.win:
            lows[code] = _code_bound(table, part, arity, cheapest, queue)
            if not _is_exact(table.by_size, part, lows[code]):
                at = _find(memo.slots, memo.entries, memo.counters, part, np.bool_(False))
                lows[code] = max(lows[code], memo.entries[at, LOWER])
        total += lows[code]
    return total


@lean_jit
def _drop_twins(
    codes: Array, rows: Array, test: int, bound: int, bounds: Array, hopeful: Array
) -> None:
    """Pass over the later, no cheaper tests that answer as this one does, or just the other way."""
    for other in hopeful:
        if other > test and bounds[other] == bound:
            at, flip = 1, codes[rows[0], test] ^ codes[rows[0], other]
            while at < len(rows) and codes[rows[at], test] ^ codes[rows[at], other] == flip:
                at += 1
            if at == len(rows):
                bounds[other] = NEVER


@jit
def _fixing(images: Array, group: Array, test: int) -> Array:
    """The symmetries that leave a test where it is, and so fix each of its parts."""
    kept, count = np.empty(len(group), np.int64), 0
    for symmetry in group:
        kept[count] = symmetry
        count += images[symmetry, test] == test
    return kept[:count]


@lean_jit
def _next(bounds: Array, hopeful: Array, first: int) -> int:
    """The most promising test that is not yet tried, or with ``first`` the first."""
    best = hopeful[0]
    for test in hopeful:
        if bounds[test] < bounds[best] and (not first or bounds[best] == NEVER):
            best = test
    return int(best)


@lean_jit
def _is_exact(by_size: Array, part: Array, bound: int) -> bool:
    return bound == 0 or (len(part) <= 2 and len(by_size) > 0)


@jit
def _bounds(table: Arrays, rows: Array, group: Array, budget: int) -> tuple[Array, Array, int, int]:
    """A lower bound for each test, or NEVER if it is useless or the image of an earlier one.

    Also the least that 0, 1, ... queries cost, the most parts that a test makes, and the mass.
    """
    tests, by_size, win = len(table.prices), table.by_size, table.win
    bits, weights, classes, codes = table.bits, table.weights, table.classes, table.codes
    # As sets of outcomes: those that some class gives, and those that several do.
    once, twice = np.zeros(tests, np.uint32), np.zeros(tests, np.uint32)
    own = np.zeros(tests, np.uint32)
    mass = 0
    for at, row in enumerate(rows):
        mass += weights[row]
        if at + 1 < len(rows) and classes[rows[at + 1]] == classes[row]:
            for test in range(tests):
                own[test] |= bits[row, test]
        else:
            for test in range(tests):
                given = own[test] | bits[row, test]
                twice[test] |= once[test] & given
                once[test] |= given
                own[test] = 0
    # The weight that still has a query before it, counted once more if it must also be confirmed.
    bounds = np.zeros(tests, np.int64)
    if win >= 0:
        for test in range(tests):
            bounds[test] = 2 * mass - _count(once[test]) - (once[test] >> win & 1)
    elif len(by_size):
        for test in range(tests):
            bounds[test] = mass - _count(once[test] ^ twice[test])
    else:
        for row in rows:
            weight = weights[row]
            for test in range(tests):
                bounds[test] += weight * (bits[row, test] & twice[test] != 0)
    cheapest, prices = np.zeros(tests + 2, np.int64), table.prices
    arity, useful = int(np.int64(0)), 0  # with a literal, Numba compiles its users twice
    others = ~(1 << win) if win >= 0 else -1
    for test in range(tests):
        arity = max(arity, _count(once[test] & others))
    for test in range(tests):
        if once[test] & (once[test] - 1):
            useful += 1
            cheapest[useful] = cheapest[useful - 1] + prices[test]
            bounds[test] = prices[test] * mass + cheapest[1] * bounds[test]
        else:
            bounds[test] = NEVER
    if len(group):
        for test in range(tests):
            if bounds[test] < NEVER:
                for symmetry in group:
                    if table.images[symmetry, test] > test:
                        bounds[table.images[symmetry, test]] = NEVER
    if _count_classes(classes, rows) > 2:
        least, queue = NEVER, np.empty(2 * len(rows) + 2, np.int64)
        sorted_, starts = np.empty(len(rows), np.int64), np.empty(34, np.int64)
        for test in range(tests):
            if bounds[test] <= budget or bounds[test] < least:
                total = prices[test] * mass
                if len(by_size):
                    for code in range(len(by_size)):
                        starts[code] = 0
                    for row in rows:
                        starts[codes[row, test]] += 1
                    for code in range(len(by_size) - 1):
                        total += by_size[arity, starts[code]] if code != win else 0
                else:
                    for code in range(_split(codes, rows, test, sorted_, starts)):
                        part = sorted_[starts[code] : starts[code + 1]]
                        total += _code_bound(table, part, arity, cheapest, queue)
                bounds[test] = total
                least = min(least, total)
    return bounds, cheapest[: useful + 1], arity, mass


@jit
def _count(bits: int) -> int:
    """How many of 32 bits are set."""
    bits = int(bits) - (bits >> 1 & 0x55555555)
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333)
    return ((bits + (bits >> 4) & 0x0F0F0F0F) * 0x01010101 & 0xFFFFFFFF) >> 24


@lean_jit
def _count_classes(classes: Array, rows: Array) -> int:
    count = 1
    for at in range(1, len(rows)):
        count += classes[rows[at]] != classes[rows[at - 1]]
    return count


@lean_jit
def _split(codes: Array, rows: Array, test: int, sorted_: Array, starts: Array) -> int:
    """Sort rows by outcome, so that each begins at its place in ``starts``. How many are there?"""
    for code in range(len(starts)):
        starts[code] = 0
    parts = 0
    for row in rows:
        starts[codes[row, test] + 2] += 1
        parts = max(parts, codes[row, test] + 1)
    for code in range(parts):
        starts[code + 2] += starts[code + 1]
    for row in rows:
        sorted_[starts[codes[row, test] + 1]] = row
        starts[codes[row, test] + 1] += 1
    return parts


@lean_jit
def _code_bound(table: Arrays, rows: Array, arity: int, cheapest: Array, queue: Array) -> int:
    """Huffman's bound, at the prices of the cheapest tests."""
    if len(table.by_size):
        return int(table.by_size[arity, len(rows)])
    weights, classes = table.weights, table.classes
    if len(rows) == 0 or classes[rows[0]] == classes[rows[-1]]:
        return 0
    count = mass = 0
    for at, row in enumerate(rows):
        if at == 0 or classes[row] != classes[rows[at - 1]]:
            queue[count] = 0
            count += 1
        queue[count - 1] += weights[row]
        mass += weights[row]
    if count <= arity:
        return int(cheapest[1] * mass)
    for at in range(1, count):  # they are nearly in order already
        while at > 0 and queue[at - 1] > queue[at]:
            queue[at - 1], queue[at] = queue[at], queue[at - 1]
            at -= 1
    # Merged weights come out in order too, so they form a second queue behind the first.
    queue[count] = NEVER
    leaf, merged, end, cost = 0, count + 1, count + 1, 0
    take = (count - 2) % (arity - 1) + 2
    for _ in range((count - 2) // (arity - 1) + 1):
        queue[end], weight = NEVER, 0
        for _ in range(take):
            lighter = queue[leaf] <= queue[merged]
            weight += min(queue[leaf], queue[merged])
            leaf, merged = leaf + lighter, merged + 1 - lighter
        queue[end], end, cost, take = weight, end + 1, cost + weight, arity
    depth, rest = cost // mass, cost % mass
    dearer = cheapest[depth + 1] - cheapest[depth] if rest else 0
    return int(cheapest[depth] * mass + rest * dearer)


@jit
def _path_bound(table: Arrays, rows: Array, best: int, cheapest: Array, mass: int) -> int:
    """If even the best test is lopsided, what is paid on the path of the commonest outcomes."""
    codes, weights, tests = table.codes, table.weights, len(table.prices)
    if len(rows) <= 4 or _count_classes(table.classes, rows) < len(rows):
        return 0
    masses, sizes = np.zeros(32, np.int64), np.zeros(32, np.int64)
    for row in rows:
        sizes[codes[row, best]] += 1
    if 3 * sizes[_largest(sizes)] <= 2 * len(rows):
        return 0
    gone_mass, gone_rows = np.zeros(tests, np.int64), np.zeros(tests, np.int64)
    for test in range(tests):
        for code in range(32):
            masses[code] = sizes[code] = 0
        for row in rows:
            masses[codes[row, test]] += weights[row]
            sizes[codes[row, test]] += 1
        code = _largest(sizes)
        gone_mass[test], gone_rows[test] = mass - masses[code], len(rows) - sizes[code]
    alive, cost = len(rows), 0
    for asked in range(len(cheapest) - 1):
        if alive <= 1 or mass <= 0:
            break
        cost += mass * (cheapest[asked + 1] - cheapest[asked])
        heaviest, largest = _largest(gone_mass), _largest(gone_rows)
        mass, alive = mass - gone_mass[heaviest], alive - gone_rows[largest]
        gone_mass[heaviest] = gone_rows[largest] = 0
    return cost


@lean_jit
def _largest(numbers: Array) -> int:
    best = 0
    for at in range(len(numbers)):
        if numbers[at] > numbers[best]:
            best = at
    return best


@lean_jit
def _find(slots: Array, entries: Array, counters: Array, rows: Array, add: np.bool_) -> int:
    """The entry of a set. A set that has none gets one, or without ``add`` is entry 0."""
    new = counters[USED] + 1
    for word in range(KEY, entries.shape[1]):
        entries[new, word] = 0
    for row in rows:
        entries[new, KEY + (row >> 6)] |= 1 << (row & 63)
    slot = _slot(slots, entries, new)
    if slots[slot] == 0 and add:
        slots[slot] = counters[USED] = new
        entries[new, LOWER], entries[new, UPPER] = 0, NEVER
    entries[slots[slot], SEEN] = counters[RUN]
    return int(slots[slot])


@lean_jit
def _slot(slots: Array, entries: Array, wanted: int) -> int:
    """The slot that holds the same set as an entry, or else the free one where it belongs."""
    slot = np.uint64(0)
    for word in range(KEY, entries.shape[1]):
        slot = (slot ^ np.uint64(entries[wanted, word])) * np.uint64(0x9E3779B97F4A7C15)
        slot ^= slot >> np.uint64(32)
    at = np.int64(slot * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(33)) & (len(slots) - 1)
    while slots[at]:
        word = KEY
        while word < entries.shape[1] and entries[slots[at], word] == entries[wanted, word]:
            word += 1
        if word == entries.shape[1]:
            break
        at = (at + 1) & (len(slots) - 1)
    return int(at)


@lean_jit
def fill(slots: Array, entries: Array, used: int) -> None:
    """Put the entries in empty slots."""
    for entry in range(1, used + 1):
        slots[_slot(slots, entries, entry)] = entry


@jit
def entry_of(memo: Memo, rows: Array) -> Array:
    """What is known of a set."""
    entry: Array = memo.entries[
        _find(memo.slots, memo.entries, memo.counters, rows, np.bool_(False))
    ]
    return entry
