import numpy as np
import pytest

from labelproof.algorithms import packed
from labelproof.algorithms.packed import PackedTable


@pytest.mark.parametrize("points", [1, 8, 63, 64, 65, 700])
@pytest.mark.parametrize("largest", [0, 1, 4, 1000, 2**52])
@pytest.mark.parametrize("block", [20, 2**18])
@pytest.mark.parametrize("few", [-1, 7 * 50])
def test_packed_arithmetic_is_plain_arithmetic(points, largest, block, few, monkeypatch):
    monkeypatch.setattr(packed, "FEW_CELLS", few)
    monkeypatch.setattr(packed, "BLOCK_WORDS", block)
    rng = np.random.default_rng(points)
    table, rows = (rng.random((30, points)) < 0.9).astype(int), rng.permutation(30)[:7]
    weights = rng.integers(-largest, largest + 1, points)
    assert PackedTable(table).totals(rows, weights).tolist() == (table[rows] @ weights).tolist()
    disputed = table[rows].min(axis=0) < table[rows].max(axis=0)
    assert PackedTable(table).disputed(rows).tolist() == disputed.tolist()


@pytest.mark.parametrize("weight", [2**62, -(2**62), 2**62 - 1])
@pytest.mark.parametrize("few", [-1, 2])
def test_the_largest_counts_are_exact(weight, few, monkeypatch):
    monkeypatch.setattr(packed, "FEW_CELLS", few)
    totals = PackedTable(np.array([[0], [1]])).totals(np.arange(2), np.array([weight]))
    assert totals.tolist() == [0, weight]


@pytest.mark.parametrize("total", [2**24, 2**24 + 1, 2**25 + 1])
def test_sums_are_exact_at_the_end_of_single_precision(total, monkeypatch):
    monkeypatch.setattr(packed, "FEW_CELLS", -1)
    totals = PackedTable(np.array([[0, 1], [1, 1]])).totals(np.arange(2), np.array([total - 1, 1]))
    assert totals.tolist() == [1, total]
