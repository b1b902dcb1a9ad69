"""Subjects for the roles identify, gbs and ec2."""

import contextlib
import itertools
import os
import random
import signal
import sys

import numpy as np

from .registry import broken, correct


def search(problem, oracle, choose, *, done=None):
    """Ask what ``choose`` picks, until one row is left."""
    alive = np.arange(len(problem.table))
    while not (done(alive) if done else len(alive) == 1):
        point = choose(alive)
        alive = alive[problem.table[alive, point] == oracle(point)]
    return alive[0]


def disputed(problem, alive):
    return np.flatnonzero(np.ptp(problem.table[alive], axis=0))


def imbalance(problem, alive, weights=None):
    weights = problem.prior if weights is None else weights
    return np.abs(weights[alive] @ (2 * problem.table[alive] - 1))


def ties(problem, alive):
    scores = imbalance(problem, alive)
    return np.flatnonzero(scores <= scores.min() + 1e-12 * problem.prior[alive].sum())


def best_of_disputed(problem, scores, alive):
    points = disputed(problem, alive)
    return points[np.argmax(scores[points])]


@correct("identify")
def asks_everything(problem, oracle):
    labels = oracle.sample(np.ones(problem.table.shape[1], dtype=int))
    return np.flatnonzero((problem.table == labels).all(axis=1))[0]


@correct("identify")
def random_order(problem, oracle, *, seed):
    draw = random.Random(seed)
    return search(problem, oracle, lambda alive: draw.choice(disputed(problem, alive)))


@correct("identify")
def seeds_the_global_generator_and_prints(problem, oracle, seed):
    np.random.seed(seed)
    print("searching", problem)
    os.write(1, b"{ not JSON")
    return search(problem, oracle, lambda alive: np.random.choice(disputed(problem, alive)))


@correct("gbs")
def first_tie(problem, oracle):
    return int(search(problem, oracle, lambda alive: ties(problem, alive)[0]))


@correct("gbs")
def random_tie(problem, oracle, *, rng, epsilon, delta, flip_rate):
    return np.uint16(search(problem, oracle, lambda alive: rng.choice(ties(problem, alive))))


@correct("gbs")
def greatest_entropy_last_tie(problem, oracle):
    def choose(alive):
        points = disputed(problem, alive)[::-1]
        p = problem.prior[alive] @ problem.table[alive][:, points] / problem.prior[alive].sum()
        return points[np.argmax(p * (1 - p))]

    return search(problem, oracle, choose)


@correct("gbs")
def single_precision(problem, oracle):
    def choose(alive):
        weights = problem.prior[alive].astype(np.float32)
        signs = (2 * problem.table[alive] - 1).astype(np.float32)
        return best_of_disputed(problem, -np.abs(weights @ signs), alive)

    return search(problem, oracle, choose)


def edge_weight(masses):
    """From the mass of each class, along the first axis."""
    return (masses.sum(axis=0) ** 2 - (masses**2).sum(axis=0)) / 2


def cut(problem, alive, *, prior=None, classes=None, worst_case=False):
    weights = (problem.prior if prior is None else prior)[alive]
    classes = (problem.classes if classes is None else classes)[alive]
    members = (np.unique(classes)[:, None] == classes) * weights / weights.sum()
    whole = members.sum(axis=1, keepdims=True)
    yes = members @ problem.table[alive]
    gains = [edge_weight(whole) - edge_weight(side) for side in (yes, whole - yes)]
    if worst_case:
        return np.minimum(*gains)
    return yes.sum(axis=0) * gains[0] + (1 - yes.sum(axis=0)) * gains[1]


def cut_edges(problem, oracle, score, *, done=None):
    def one_class(alive):
        return len(set(problem.classes[alive])) == 1

    def choose(alive):
        return best_of_disputed(problem, score(alive), alive)

    return search(problem, oracle, choose, done=done or one_class)


@correct("ec2")
def class_sums(problem, oracle):
    return cut_edges(problem, oracle, lambda alive: cut(problem, alive) / problem.costs)


@correct("ec2")
def last_row_of_the_class(problem, oracle):
    return np.flatnonzero(problem.classes == problem.classes[class_sums(problem, oracle)])[-1]


@broken("identify", "finds-target")
def keeps_rows_in_64_bits(problem, oracle):
    labels = oracle.sample([1] * problem.table.shape[1])
    fits = (problem.table == labels).all(axis=1)[:64]
    return fits.argmax()


@broken("identify", "finds-target")
def keeps_points_in_a_byte(problem, oracle):
    points = np.arange(problem.table.shape[1]).astype(np.uint8)
    return (problem.table[:, points] == [oracle(x) for x in points]).all(axis=1).argmax()


@broken("identify", "finds-target")
def never_asks_the_last_point(problem, oracle):
    labels = [oracle(x) for x in range(problem.table.shape[1] - 1)]
    return (problem.table[:, :-1] == labels).all(axis=1).argmax()


@broken("identify", "finds-target")
def gives_up_after_128_queries(problem, oracle):
    def done(alive):
        return len(alive) == 1 or oracle.labels >= 128

    return search(problem, oracle, lambda alive: ties(problem, alive)[0], done=done)


@broken("identify", "valid-answer")
def counts_rows_from_1(problem, oracle):
    return first_tie(problem, oracle) + 1


@broken("identify", "valid-answer")
def counts_from_the_end(problem, oracle):
    return first_tie(problem, oracle) - len(problem.table)


@broken("identify", "valid-answer")
def returns_a_float(problem, oracle):
    return float(first_tie(problem, oracle))


@broken("identify", "valid-answer")
def returns_a_bool_for_two_rows(problem, oracle):
    row = first_tie(problem, oracle)
    return row == 1 if len(problem.table) == 2 else row


@broken("identify", "valid-answer")
def returns_the_row_itself(problem, oracle):
    return problem.table[first_tie(problem, oracle)]


@broken("identify", "valid-queries")
def swallows_the_oracles_error(problem, oracle):
    with contextlib.suppress(BaseException):
        oracle(problem.table.shape[1])
    return first_tie(problem, oracle)


@broken("identify", "valid-queries")
def asks_point_minus_1(problem, oracle):
    return search(problem, oracle, lambda alive: ties(problem, alive)[0] - problem.table.shape[1])


@broken("identify", "terminates")
def asks_a_useless_point_for_ever(problem, oracle):
    return search(problem, oracle, lambda alive: 0)


@broken("identify", "inputs-unchanged")
def zeroes_the_prior_in_place(problem, oracle):
    for point in range(problem.table.shape[1]):
        problem.prior[problem.table[:, point] != oracle(point)] = 0
    return problem.prior.argmax()


@broken("identify", "inputs-unchanged")
def unlocks_the_table(problem, oracle):
    row = first_tie(problem, oracle)
    problem.table.base.flags.writeable = True
    problem.table.base[row] = 0
    return row


@broken("identify", "no-error")
def needs_two_rows(problem, oracle):
    oracle(disputed(problem, np.arange(len(problem.table)))[0])
    return first_tie(problem, oracle)


@broken("identify", "no-error")
def exits_with_0(problem, oracle):
    sys.exit(0)


@broken("identify", "no-error")
def crashes_on_wide_tables(problem, oracle):
    if problem.table.shape[1] > 3:
        os.kill(os.getpid(), signal.SIGSEGV)
    return first_tie(problem, oracle)


@broken("identify", "reproducible")
def draws_from_numpys_global_generator(problem, oracle):
    return search(problem, oracle, lambda alive: np.random.choice(disputed(problem, alive)))


@broken("gbs", "reproducible")
def draws_ties_from_pythons_global_generator(problem, oracle, *, rng):
    return search(problem, oracle, lambda alive: random.choice(ties(problem, alive)))


@broken("gbs", "reproducible")
def takes_seed_0_for_no_seed(problem, oracle, *, seed):
    rng = np.random.default_rng(seed or None)
    return search(problem, oracle, lambda alive: rng.choice(ties(problem, alive)))


_turns = itertools.count()


@broken("gbs", "stateless")
def rotates_ties_across_runs(problem, oracle):
    def choose(alive):
        tied = ties(problem, alive)
        return tied[next(_turns) % len(tied)]

    return search(problem, oracle, choose)


_first_queries = {}


@broken("gbs", "stateless")
def caches_by_table_and_forgets_the_prior(problem, oracle):
    def choose(alive):
        key = problem.table.shape, problem.table.tobytes(), alive.tobytes()
        return _first_queries.setdefault(key, ties(problem, alive)[0])

    return search(problem, oracle, choose)


@broken("gbs", "best-split")
def ignores_the_prior(problem, oracle):
    even = np.ones(len(problem.table))
    return search(problem, oracle, lambda alive: imbalance(problem, alive, even).argmin())


@broken("gbs", "best-split")
def aims_at_half_of_the_whole_prior(problem, oracle):
    def choose(alive):
        scores = -np.abs(problem.prior[alive] @ problem.table[alive] - 0.5)
        return best_of_disputed(problem, scores, alive)

    return search(problem, oracle, choose)


@broken("gbs", "best-split")
def rounds_its_scores(problem, oracle):
    def choose(alive):
        shares = imbalance(problem, alive) / problem.prior[alive].sum()
        return best_of_disputed(problem, -shares.round(2), alive)

    return search(problem, oracle, choose)


@broken("gbs", "best-split")
def scores_64_points_at_most(problem, oracle):
    def choose(alive):
        points = disputed(problem, alive)[:64]
        return points[imbalance(problem, alive)[points].argmin()]

    return search(problem, oracle, choose)


@broken("gbs", "finds-target")
def stops_when_nearly_sure(problem, oracle):
    alive = np.arange(len(problem.table))
    while problem.prior[alive].max() < 0.99 * problem.prior[alive].sum():
        point = ties(problem, alive)[0]
        alive = alive[problem.table[alive, point] == oracle(point)]
    return alive[problem.prior[alive].argmax()]


@broken("gbs", "stops-when-done")
def confirms_its_answer(problem, oracle):
    row = first_tie(problem, oracle)
    oracle(0)
    return row


@broken("gbs", "label-bound")
def asks_in_order(problem, oracle):
    points = itertools.count()
    return search(problem, oracle, lambda alive: next(points))


@broken("gbs", "label-bound")
def asks_each_point_twice(problem, oracle):
    """It stays within Lemma 2's 4 ln(1/p_min)·OPT."""
    return first_tie(problem, lambda point: max(oracle(point), oracle(point)))


@broken("identify", "baseline", was=first_tie)
def takes_the_first_disputed_point(problem, oracle):
    return search(problem, oracle, lambda alive: disputed(problem, alive)[0])


@broken("identify", "baseline", was=random_order)
def asks_its_first_point_twice(problem, oracle, *, seed):
    oracle(0)
    return random_order(problem, oracle, seed=seed)


@broken("ec2", "best-cut")
def ignores_costs(problem, oracle):
    return cut_edges(problem, oracle, lambda alive: cut(problem, alive))


@broken("ec2", "best-cut")
def rounds_costs_up(problem, oracle):
    return cut_edges(problem, oracle, lambda alive: cut(problem, alive) / np.ceil(problem.costs))


@broken("ec2", "best-cut")
def cuts_edges_within_a_class(problem, oracle):
    rows = np.arange(len(problem.table))
    return cut_edges(
        problem, oracle, lambda alive: cut(problem, alive, classes=rows) / problem.costs
    )


@broken("ec2", "best-cut")
def cuts_for_the_worst_label(problem, oracle):
    return cut_edges(
        problem, oracle, lambda alive: cut(problem, alive, worst_case=True) / problem.costs
    )


@broken("ec2", "label-bound")
def asks_each_cut_three_times(problem, oracle):
    return class_sums(problem, lambda point: max(oracle(point) for _ in range(3)))


@broken("ec2", "label-bound")
def takes_the_dearest_point(problem, oracle):
    """Its count of labels is modest. Only their cost is not."""
    return cut_edges(problem, oracle, lambda alive: (cut(problem, alive) > 0) * problem.costs)


@broken("ec2", "stops-when-done")
def goes_on_to_one_row(problem, oracle):
    return cut_edges(
        problem,
        oracle,
        lambda alive: cut(problem, alive) / problem.costs,
        done=lambda alive: len(disputed(problem, alive)) == 0,
    )


@broken("ec2", "finds-class")
def returns_the_class_for_the_row(problem, oracle):
    return min(problem.classes[class_sums(problem, oracle)], len(problem.table) - 1)
