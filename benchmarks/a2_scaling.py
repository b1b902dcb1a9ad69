"""A²'s CPU time against its label count, beside the same learner fed one label at a time.

Run it with ``python benchmarks/a2_scaling.py``.
"""

import math
import statistics
import time

import numpy as np

from labelproof.algorithms import function_oracle, law_oracle
from labelproof.algorithms.families import thresholds
from labelproof.algorithms.learners.a2 import a2

EPSILONS = [0.3, 0.03, 0.01, 3e-4, 1e-5, 3e-7, 1e-8]
MOST_ONE_AT_A_TIME = 4_000_000
TARGET = 2


def measure(problem, make_oracle, epsilon, repeats):
    """The median label count and CPU seconds of a run."""
    runs = []
    for seed in range(repeats):
        rng = np.random.default_rng(seed)
        oracle, start = make_oracle(rng), time.process_time()
        a2(problem, oracle, rng=rng, epsilon=epsilon, delta=0.05)
        runs.append((oracle.labels, time.process_time() - start))
    return [statistics.median_low(column) for column in zip(*runs, strict=True)]


def report(points):
    """Every label is a fair coin, so no row is removed and every round scores the whole table."""
    problem = thresholds(points)

    def counts(rng):
        return law_oracle(np.full(points, 0.5), rng=rng)

    def one_at_a_time(rng):
        return function_oracle(problem, lambda point: rng.random() < 0.5)

    print(f"\nThresholds over {points:,} points")
    print(f"{'epsilon':>8} {'labels':>9} {'ms':>7} {'ms per doubling':>16} {'one at a time':>14}")
    rates = []
    for epsilon in EPSILONS:
        labels, seconds = measure(problem, counts, epsilon, repeats=15)
        rates.append(1000 * seconds / math.log2(labels))
        baseline = ""
        if labels <= MOST_ONE_AT_A_TIME:
            baseline = f"{measure(problem, one_at_a_time, epsilon, repeats=1)[1] / seconds:,.0f}x"
        print(f"{epsilon:8g} {labels:9.2g} {1000 * seconds:7.2f} {rates[-1]:16.3f} {baseline:>14}")
    print(f"time per doubling, last over first: {rates[-1] / rates[0]:.1f} (target: {TARGET})")


if __name__ == "__main__":
    report(16)
    report(1024)
