"""Optimal prefix codes: the trees that one could build if any question were allowed."""

from heapq import heappop, heapreplace


def huffman_cost(weights: list[int], arity: int) -> int:
    """The least Σ weight × depth with ``arity`` outcomes a question. Uses up the sorted list.

    >>> huffman_cost([1, 1, 2], 2), huffman_cost([1, 1, 2, 2], 3)
    (6, 8)
    """
    cost = 0
    if arity == 2:
        for _ in range(len(weights) - 2):
            merged = heappop(weights) + weights[0]
            heapreplace(weights, merged)
            cost += merged
        return cost + sum(weights) if len(weights) == 2 else 0
    while len(weights) > 1:
        # The first merge takes just so many that every later one is full.
        merged = sum([heappop(weights) for _ in range((len(weights) - 2) % (arity - 1) + 1)])
        merged += weights[0]
        heapreplace(weights, merged)
        cost += merged
    return cost


def alphabetic_depths(weights: list[int]) -> list[int]:
    """The depths of the leaves in the cheapest binary tree that keeps them in order.

    This is the algorithm of Garsia and Wachs.

    >>> alphabetic_depths([1, 5, 1, 1])
    [2, 2, 2, 2]
    """
    wall = sum(weights) + 1
    row = [wall, *weights, wall]
    names = [-1, *range(len(weights)), -1]
    merges = []
    at = 1
    while len(row) > 3:
        while row[at] > row[at + 2]:
            at += 1
        # Merge the first pair that is no heavier than the next, and move it left past lighter ones.
        merged = row[at] + row[at + 1]
        merges.append(names[at : at + 2])
        del row[at : at + 2], names[at : at + 2]
        while row[at - 1] < merged:
            at -= 1
        row.insert(at, merged)
        names.insert(at, len(weights) + len(merges) - 1)
        at = max(1, at - 2)
    depths = [0] * (len(weights) + len(merges))
    for name in reversed(range(len(weights), len(depths))):
        for child in merges[name - len(weights)]:
            depths[child] = depths[name] + 1
    return depths[: len(weights)]
