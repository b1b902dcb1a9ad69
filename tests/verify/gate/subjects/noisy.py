"""Subjects for the role noisy."""

import math

import numpy as np

from .registry import broken, correct


def bayes(problem, oracle, *, confidence, flip_rate, most_queries=math.inf):
    weights, signs = problem.prior.copy(), 2.0 * problem.table - 1
    while weights.max() < confidence and oracle.labels < most_queries:
        point = np.abs(weights @ signs).argmin()
        weights *= np.where(problem.table[:, point] == oracle(point), 1 - flip_rate, flip_rate)
        weights /= weights.sum()
    return weights.argmax()


@correct("noisy")
def stops_exactly_at_the_promise(problem, oracle, *, delta, flip_rate):
    return bayes(problem, oracle, confidence=1 - delta, flip_rate=flip_rate)


def by_majority(problem, oracle, votes):
    labels = 2 * oracle.sample([votes] * problem.table.shape[1]) > votes
    return (problem.table != labels).sum(axis=1).argmin()


@correct("noisy")
def majority_votes(problem, oracle, *, delta, flip_rate):
    votes = math.log(problem.table.shape[1] / delta) / (2 * (0.5 - flip_rate) ** 2)
    return by_majority(problem, oracle, math.ceil(votes))


@broken("noisy", "error-rate")
def stops_at_one_half(problem, oracle, *, flip_rate):
    return bayes(problem, oracle, confidence=0.5, flip_rate=flip_rate)


@broken("noisy", "error-rate")
def ignores_delta(problem, oracle, *, flip_rate):
    return bayes(problem, oracle, confidence=0.9, flip_rate=flip_rate)


@broken("noisy", "error-rate")
def assumes_little_noise(problem, oracle, *, delta):
    return bayes(problem, oracle, confidence=1 - delta, flip_rate=0.1)


@broken("noisy", "error-rate")
def always_takes_five_votes(problem, oracle):
    return by_majority(problem, oracle, 5)


@broken("noisy", "error-rate")
def always_takes_101_votes(problem, oracle):
    return by_majority(problem, oracle, 101)


@broken("noisy", "error-rate")
def takes_delta_for_one_in_twenty(problem, oracle, *, flip_rate):
    return bayes(problem, oracle, confidence=0.95, flip_rate=flip_rate)


@broken("noisy", "error-rate")
def forgets_rows_past_256(problem, oracle, *, delta, flip_rate):
    return majority_votes(problem, oracle, delta=delta, flip_rate=flip_rate) % 256


@broken("noisy", "baseline", was=stops_exactly_at_the_promise)
def squares_delta(problem, oracle, *, delta, flip_rate):
    return bayes(problem, oracle, confidence=1 - delta**2, flip_rate=flip_rate)
