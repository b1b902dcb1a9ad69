import numpy as np

from .scoring import imbalance


def learn(problem, oracle):
    """Ask the most even split until one row is left."""
    rows = np.arange(len(problem.table))
    while len(rows) > 1:
        point = imbalance(problem.table[rows], problem.prior[rows]).argmin()
        rows = rows[problem.table[rows, point] == oracle(point)]
    return rows[0]
