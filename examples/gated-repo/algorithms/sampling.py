import numpy as np


def select(X, y, *, batch_size):
    """The unlabelled points nearest to the boundary between the classes, on the first feature."""
    feature, free = X[:, 0], np.flatnonzero(np.isnan(y))
    boundary = feature.mean()
    if (y == 0).any() and (y == 1).any():
        boundary = (feature[y == 0].max() + feature[y == 1].min()) / 2
    distance = np.abs(feature[free] - boundary)
    return free[np.argsort(distance, kind="stable")[:batch_size]]
