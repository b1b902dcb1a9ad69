"""The definitions, by brute force. They share no code with what they judge."""

import itertools
from fractions import Fraction
from functools import cache

import numpy as np

from labelproof.algorithms import Problem


def optimum(problem, objective):
    table, classes = problem.table.tolist(), problem.classes.tolist()
    prior, costs = problem.exact_prior, problem.exact_costs

    @cache
    def best(rows):
        if len({classes[row] for row in rows}) == 1:
            return 0
        options = []
        for point, cost in enumerate(costs):
            outcomes = {table[row][point] for row in rows}
            if len(outcomes) > 1:
                below = [best(tuple(r for r in rows if table[r][point] == o)) for o in outcomes]
                if objective == "worst":
                    options.append(cost + max(below))
                else:
                    options.append(cost * sum(prior[row] for row in rows) + sum(below))
        return min(options)

    return best(tuple(range(len(table))))


def dimension(table):
    points = range(len(table[0]))
    return max(
        size
        for size in range(len(points) + 1)
        for chosen in itertools.combinations(points, size)
        if len({tuple(row[x] for x in chosen) for row in table}) == 2**size
    )


def disagreement(problem, rows):
    columns = zip(*problem.table[rows].tolist(), strict=True)
    return sum(w for w, c in zip(problem.exact_marginal, columns, strict=True) if len(set(c)) > 1)


def ball_rate(problem, centre, radius):
    rows = range(len(problem.table))
    return disagreement(problem, [r for r in rows if disagreement(problem, [centre, r]) <= radius])


def rate(problem, radius):
    return max(ball_rate(problem, centre, radius) for centre in range(len(problem.table)))


def theta(problem, least):
    # Δ_r is a step function, continuous from the right, which rises only at distances.
    pairs = itertools.combinations(range(len(problem.table)), 2)
    radii = {least} | {max(least, disagreement(problem, list(pair))) for pair in pairs}
    return max(Fraction(rate(problem, radius)) / radius for radius in radii)


def random_problem(seed, rows=14, points=7):
    """Tables large enough for the bounds to prune, with every mix of options."""
    rng = np.random.default_rng(seed)
    outcomes = rng.choice([2, 2, 3, 4])
    fires = rng.random((rows, points)) < rng.choice([0.15, 0.3, 0.5])
    table = fires * rng.integers(1, outcomes, fires.shape)
    kinds = np.unique(table, axis=0, return_inverse=True)[1]
    options = {
        "prior": rng.integers(1, 100, rows) ** rng.integers(1, 4),
        "costs": rng.integers(1, rng.choice([3, 30]), points),
        "classes": rng.integers(0, rng.integers(2, rows), rows)[kinds],
    }
    return Problem(table, **{name: v for name, v in options.items() if rng.random() < 0.5})
