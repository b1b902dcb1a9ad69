"""Can a few sets cover all rows but one? A quick search that may only prove that they cannot."""

MAX_WORK = 60_000
"""How many sets one search looks at."""


def cannot_cover(rows: int, sets: list[tuple[int, int]], budget: int) -> bool:
    """True if no choice of (set, price) pairs within the budget leaves at most one row out.

    >>> sets = [(0b0001, 1), (0b0010, 1), (0b0100, 1), (0b1000, 1)]
    >>> cannot_cover(0b1111, sets, 2), cannot_cover(0b1111, sets, 3)
    (True, False)
    """
    cheapest = min(price for _, price in sets)
    stack = [(rows, sets, budget, 1)]
    work = 0
    while stack:
        rows, sets, budget, spare = stack.pop()
        work += len(sets)
        wanted = rows.bit_count() - spare
        if wanted <= 0 or work > MAX_WORK:
            return False
        sets = [
            (some, price) for whole, price in sets if price <= budget and (some := whole & rows)
        ]
        sizes = sorted([some.bit_count() for some, _ in sets], reverse=True)
        if sum(sizes[: budget // cheapest]) < wanted:
            continue
        # Branch on a row that few sets hold: it is the one left out, or one of them is chosen.
        once = twice = thrice = 0
        for some, _ in sets:
            thrice |= twice & some
            twice |= once & some
            once |= some
        rare = rows ^ once or once ^ twice or twice ^ thrice or rows
        row = rare & -rare
        others = [pair for pair in sets if not pair[0] & row]
        if spare:
            stack.append((rows ^ row, others, budget, 0))
        holders = [pair for pair in sets if pair[0] & row]
        # The largest is tried first, and each later branch does without those tried before it.
        for some, price in sorted(holders, key=lambda pair: pair[0].bit_count()):
            stack.append((rows ^ some, others, budget - price, spare))
            others = [*others, (some, price)]
    return True
