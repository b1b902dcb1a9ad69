"""Subjects for the roles agnostic, a2 and bandit."""

import math

import numpy as np

from .registry import broken, correct


def hoeffding_size(problem, epsilon, delta):
    return math.ceil(2 * math.log(2 * len(problem.table) / delta) / epsilon**2)


def mistakes(table, oracle, times):
    ones = oracle.sample(times)
    return table @ (times - ones) + (1 - table) @ ones


@correct("agnostic")
def passive(problem, oracle, *, rng, epsilon, delta):
    times = rng.multinomial(hoeffding_size(problem, epsilon, delta), problem.marginal)
    return mistakes(problem.table, oracle, times).argmin()


def eliminate(problem, oracle, rng, epsilon, delta, *, width=1.0, first=64):
    """Doubling samples from the disputed region, under Hoeffding's bound."""
    rows, size = np.arange(len(problem.table)), first
    for step in range(1, 1000):
        table = problem.table[rows]
        masses = problem.marginal * np.ptp(table, axis=0)
        if masses.sum() <= epsilon:
            return rows[0]
        errors = mistakes(table, oracle, rng.multinomial(size, masses / masses.sum())) / size
        radius = width * math.sqrt(math.log(2 * len(rows) * step * (step + 1) / delta) / (2 * size))
        if 2 * radius * masses.sum() <= epsilon:
            return rows[errors.argmin()]
        kept = errors <= errors.min() + 2 * radius
        rows, size = rows[kept], size * (2 if kept.all() else 1)
    raise AssertionError("the radius shrinks, so this is never reached")


@correct("a2")
def finite_class_elimination(problem, oracle, *, rng, epsilon, delta):
    return eliminate(problem, oracle, rng, epsilon, delta)


def pull_evenly(problem, oracle, points, pulls):
    return mistakes(problem.table, oracle, points * pulls).argmin()


@correct("bandit")
def pulls_each_disputed_arm(problem, oracle, *, epsilon, delta):
    pulls = math.ceil(hoeffding_size(problem, epsilon, delta) / problem.table.shape[1])
    return pull_evenly(problem, oracle, np.ptp(problem.table, axis=0), pulls)


@broken("agnostic", "error-rate")
def ignores_the_marginal(problem, oracle, *, rng, epsilon, delta):
    return passive(problem.replace(marginal=None), oracle, rng=rng, epsilon=epsilon, delta=delta)


@broken("agnostic", "error-rate")
def forgets_to_square_epsilon(problem, oracle, *, rng, epsilon, delta):
    return passive(problem, oracle, rng=rng, epsilon=math.sqrt(epsilon), delta=delta)


@broken("agnostic", "error-rate")
def always_takes_5000_labels(problem, oracle, *, rng):
    return mistakes(problem.table, oracle, rng.multinomial(5000, problem.marginal)).argmin()


@broken("agnostic", "error-rate")
def trusts_one_label_of_each_point(problem, oracle):
    labels = oracle.sample([1] * problem.table.shape[1])
    return ((problem.table != labels) @ problem.marginal).argmin()


@broken("agnostic", "error-rate")
def skips_the_last_row(problem, oracle, *, rng, epsilon, delta):
    times = rng.multinomial(hoeffding_size(problem, epsilon, delta), problem.marginal)
    return mistakes(problem.table, oracle, times)[: max(1, len(problem.table) - 1)].argmin()


@broken("agnostic", "valid-queries")
def asks_for_fractions_of_labels(problem, oracle, *, epsilon, delta):
    times = hoeffding_size(problem, epsilon, delta) * problem.marginal
    return mistakes(problem.table, oracle, times).argmin()


@broken("agnostic", "reproducible")
def makes_its_own_generator(problem, oracle, *, epsilon, delta):
    return passive(problem, oracle, rng=np.random.default_rng(), epsilon=epsilon, delta=delta)


@broken("a2", "error-rate")
def narrows_its_bounds(problem, oracle, *, rng, epsilon, delta):
    return eliminate(problem, oracle, rng, epsilon, delta, width=0.1)


@broken("a2", "label-bound")
def samples_everywhere(problem, oracle, *, rng, epsilon, delta):
    return passive(problem, oracle, rng=rng, epsilon=epsilon, delta=delta)


@broken("a2", "label-bound")
def starts_from_the_passive_sample_size(problem, oracle, *, rng, epsilon, delta):
    return eliminate(problem, oracle, rng, epsilon, delta, first=math.ceil(1 / epsilon))


@broken("bandit", "disputed-only")
def pulls_every_arm(problem, oracle, *, epsilon, delta):
    everywhere = np.ones(problem.table.shape[1], dtype=int)
    return pull_evenly(problem, oracle, everywhere, hoeffding_size(problem, epsilon, delta))


@broken("bandit", "disputed-only")
def pulls_arms_that_any_row_holds(problem, oracle, *, epsilon, delta):
    held = problem.table.max(axis=0)
    return pull_evenly(problem, oracle, held, hoeffding_size(problem, epsilon, delta))


@broken("bandit", "error-rate")
def uses_the_printed_width(problem, oracle, *, rng, epsilon, delta):
    from labelproof.algorithms.learners.bandit import bandit

    return bandit(problem, oracle, rng=rng, epsilon=epsilon, delta=delta, width="printed")


@broken("bandit", "baseline", was=pulls_each_disputed_arm)
def halves_epsilon(problem, oracle, *, epsilon, delta):
    return pulls_each_disputed_arm(problem, oracle, epsilon=epsilon / 2, delta=delta)
