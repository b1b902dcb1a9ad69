import numpy as np


def imbalance(table, weights):
    """For each point, how far the weighted vote of the rows is from a tie."""
    return np.abs(weights @ (2 * table - 1))
