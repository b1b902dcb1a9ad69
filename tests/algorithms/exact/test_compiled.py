"""The compiled search gives the optimum of the definition, and the tree of the plain search."""

import itertools
import math
import os
import subprocess
import sys
import time
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from labelproof.algorithms import Problem, families, optimal, tree_cost
from labelproof.algorithms.optimal import memory, optimal_tree, sweeping
from labelproof.algorithms.optimal.space import Node, Space
from labelproof.algorithms.optimal.symmetry import symmetries

from .definitions import optimum, random_problem

compiled = pytest.importorskip("labelproof.algorithms.optimal.compiled")


def mastermind(pegs, colours):
    codes = np.array(list(itertools.product(range(colours), repeat=pegs)))
    counts = (codes[:, :, None] == np.arange(colours)).sum(axis=1)
    score = (codes[:, None] == codes).sum(axis=2) * 9 + np.minimum(counts[:, None], counts).sum(2)
    return np.unique(score, return_inverse=True)[1].reshape(score.shape)


@pytest.fixture(autouse=True)
def no_first_tries(monkeypatch):
    monkeypatch.setattr(optimal, "PLAIN_SETS", 0)
    monkeypatch.setattr(optimal, "FIRST_TRY", 0)


@pytest.fixture(params=["bounds", "sweep"])
def method(request, monkeypatch):
    if request.param == "bounds":
        monkeypatch.setattr(sweeping, "MAX_SPLITS", 0)
    else:
        monkeypatch.setattr(compiled, "FIRST_WORK", -1)


def plainly(problem, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(optimal, "find_spec", lambda name: None)
        patch.setattr(sweeping, "MAX_SETS", 2**12)
        return optimal_tree(problem, **options)


def test_both_paths_give_the_optimum_and_one_tree(method):
    for seed in range(80):
        problem = random_problem(seed)
        limit = 10**6 if seed % 2 else None
        found = optimal_tree(problem, time_limit=limit)
        cost = tree_cost(problem, found.tree).expected
        assert found.lower == found.upper == cost == optimum(problem, "expected"), seed
        assert found == plainly(problem, time_limit=limit), seed


def test_both_paths_agree_on_long_and_symmetric_tables(method):
    problems = [random_problem(seed, 150, 6) for seed in range(6)]
    problems += [Problem(mastermind(2, 4)), Problem(mastermind(3, 3)), families.subsets(6, 2)]
    problems += [families.intervals(7), families.singletons(9).replace(prior=[1, 2] * 5)]
    for problem in problems:
        assert optimal_tree(problem) == plainly(problem)


def test_short_slices_and_little_memory_change_nothing(monkeypatch):
    monkeypatch.setattr(sweeping, "MAX_SPLITS", 0)
    monkeypatch.setattr(memory, "MEMORY_BYTES", 56 * 256)
    monkeypatch.setattr(compiled, "SLICE", 100)
    for seed in range(8):
        problem = random_problem(seed, 40, 9)
        found = optimal_tree(problem)
        assert (
            tree_cost(problem, found.tree).expected == found.lower == optimum(problem, "expected")
        )


def test_a_compiled_search_stopped_at_any_step_brackets_the_optimum(monkeypatch):
    compiled.warm_up()
    monkeypatch.setattr(sweeping, "MAX_SPLITS", 0)
    monkeypatch.setattr(compiled, "SLICE", 5_000)
    monkeypatch.setattr(time, "monotonic", itertools.count().__next__)
    gaps = 0
    for seed in range(12):
        problem = random_problem(seed, 30, 9)
        best = optimum(problem, "expected")
        for steps in 5, 20, 40, 80:
            lower, upper, tree = optimal_tree(problem, time_limit=steps)
            assert lower <= best <= upper == tree_cost(problem, tree).expected
            gaps += lower < upper
    assert gaps > 5


def test_mastermind_with_three_pegs_and_five_colours():
    assert optimal_tree(Problem(mastermind(3, 5)))[:2] == (Fraction(358, 125),) * 2


def test_a_numba_that_cannot_load_leaves_the_plain_search(monkeypatch):
    monkeypatch.setitem(sys.modules, compiled.__name__, None)
    monkeypatch.delattr(optimal, "compiled")
    problem = random_problem(1)
    with pytest.warns(UserWarning, match="without Numba"):
        assert optimal_tree(problem).lower == optimum(problem, "expected")


EMPTY_CACHE = """
from pathlib import Path
from labelproof.algorithms.optimal import compiled, compiled_search

for member in vars(compiled_search).values():
    if hasattr(member, "signatures"):
        Path(member._cache._cache_file._index_path).touch()
compiled.warm_up()
"""


def test_empty_files_in_the_cache_of_numba_are_written_again(tmp_path):
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(tmp_path), "NUMBA_OPT": "0"}
    subprocess.run([sys.executable, "-P", "-c", EMPTY_CACHE], env=environment, check=True)
    assert min(file.stat().st_size for file in tmp_path.rglob("*.nbi")) > 0


def guesses(table):
    space = Space(Problem(table))
    root = Node(0, compiled.NEVER)
    compiled.solve(space, root, math.inf, win=int(table.max()))
    assert root.lower == root.upper
    return root.upper


@pytest.mark.parametrize(("pegs", "colours"), [(2, 3), (2, 5), (3, 3), (4, 2)])
def test_counting_the_winning_guess_equals_its_definition(pegs, colours):
    table = mastermind(pegs, colours)

    @cache
    def total(codes):
        options = []
        for guess, scores in enumerate(table.T.tolist()):
            parts = {scores[code]: () for code in codes}
            for code in codes:
                parts[scores[code]] += (code,) * (code != guess)
            if codes not in parts.values():
                options.append(len(codes) + sum(total(part) for part in parts.values() if part))
        return min(options)

    assert guesses(table) == total(tuple(range(len(table))))


def test_symmetries_are_found_from_the_table_and_respect_weights():
    table = mastermind(3, 4)
    alike = np.zeros(64, dtype=int)
    assert len(symmetries(table, alike, alike, math.inf)) + 1 == 6 * 24
    # The code 000 is fixed by any order of the pegs and of the other three colours.
    assert len(symmetries(table, np.arange(64) == 0, alike, math.inf)) + 1 == 6 * 6
    assert len(symmetries(table, alike, np.arange(64), math.inf)) == 0
