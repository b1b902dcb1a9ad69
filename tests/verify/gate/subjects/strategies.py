"""Subjects for the role strategy."""

import numpy as np

from .registry import broken, correct


def unlabelled(y):
    return np.flatnonzero(np.isnan(y))


def distance_to_boundary(X, y):
    negative, positive = X[y == 0, 0], X[y == 1, 0]
    both = len(negative) and len(positive)
    return np.abs(X[:, 0] - ((negative.max() + positive.min()) / 2 if both else X[:, 0].mean()))


@correct("strategy")
def nearest_to_the_boundary(X, y, *, batch_size):
    return unlabelled(y)[np.argsort(distance_to_boundary(X, y)[unlabelled(y)])[:batch_size]]


@correct("strategy")
def uniformly(X, y, *, batch_size, seed):
    return tuple(np.random.default_rng(seed).choice(unlabelled(y), batch_size, replace=False))


@correct("strategy")
def one_at_a_time(X, y):
    return np.int32(unlabelled(y)[-1])


@broken("strategy", "unlabelled-only")
def returns_relative_indices(X, y, *, batch_size):
    return np.argsort(distance_to_boundary(X, y)[unlabelled(y)])[:batch_size]


@broken("strategy", "unlabelled-only")
def casts_indices_to_a_byte(X, y, *, batch_size):
    return nearest_to_the_boundary(X, y, batch_size=batch_size).astype(np.uint8)


@broken("strategy", "no-repeats")
def draws_with_replacement(X, y, *, batch_size, rng):
    return rng.choice(unlabelled(y), batch_size)


@broken("strategy", "no-repeats")
def looks_picks_up_by_their_features(X, y, *, batch_size):
    points = unlabelled(y)
    picks = X[nearest_to_the_boundary(X, y, batch_size=batch_size)]
    return [points[(X[points] == pick).all(axis=1).argmax()] for pick in picks]


@broken("strategy", "valid-answer")
def picks_five_at_most(X, y, *, batch_size):
    return nearest_to_the_boundary(X, y, batch_size=min(batch_size, 5))


@broken("strategy", "valid-answer")
def returns_a_mask(X, y, *, batch_size):
    return np.isin(np.arange(len(X)), nearest_to_the_boundary(X, y, batch_size=batch_size))


@broken("strategy", "no-error")
def needs_both_classes(X, y, *, batch_size):
    middle = (X[y == 0, 0].max() + X[y == 1, 0].min()) / 2
    return unlabelled(y)[np.argsort(np.abs(X[unlabelled(y), 0] - middle))[:batch_size]]


@broken("strategy", "no-error")
def partitions_past_the_end(X, y, *, batch_size):
    scores = distance_to_boundary(X, y)[unlabelled(y)]
    return unlabelled(y)[np.argpartition(scores, batch_size)[:batch_size]]


@broken("strategy", "no-error")
def divides_by_the_spread(X, y, *, batch_size, rng):
    weights = 1 + np.abs(X[unlabelled(y), 0]) / np.ptp(X)
    return rng.choice(unlabelled(y), batch_size, replace=False, p=weights / weights.sum())


@broken("strategy", "inputs-unchanged")
def marks_its_picks_in_y(X, y, *, batch_size):
    picks = nearest_to_the_boundary(X, y, batch_size=batch_size)
    y[picks] = -1
    return picks


@broken("strategy", "inputs-unchanged")
def centres_the_pool_in_place(X, y, *, batch_size):
    X -= X.mean(axis=0)
    return nearest_to_the_boundary(X, y, batch_size=batch_size)


@broken("strategy", "reproducible")
def ignores_its_seed(X, y, *, batch_size, seed):
    return np.random.permutation(unlabelled(y))[:batch_size]


_generator = np.random.default_rng(0)


@broken("strategy", "stateless")
def seeds_once_on_import(X, y, *, batch_size):
    return _generator.permutation(unlabelled(y))[:batch_size]


@broken("strategy", "baseline", was=nearest_to_the_boundary)
def flips_the_sign(X, y, *, batch_size):
    return unlabelled(y)[np.argsort(-distance_to_boundary(X, y)[unlabelled(y)])[:batch_size]]
