"""Bandit algorithms that promise no bound: correct ones, and twins with one fault each."""

from functools import partial
from math import exp, log, sqrt

import numpy as np

from .registry import broken, correct


def linucb(arms, *, horizon, width=np.sqrt, stale=False, alpha=1.0):
    """Li, Chu, Langford and Schapire (2010), with a model for each arm."""
    x = arms.context
    inverses = np.tile(np.eye(len(x)), (len(arms), 1, 1))
    sums = np.zeros((len(arms), len(x)))
    for _ in range(horizon):
        reach = inverses @ x
        arm = ((reach * sums).sum(axis=1) + alpha * width(reach @ x)).argmax()
        before = arms.context
        sums[arm] += arms.pull(arm) * x
        inverses[arm] -= np.outer(reach[arm], reach[arm]) / (1 + reach[arm] @ x)
        x = before if stale else arms.context


@correct("policy")
def exp3(arms, *, rng, horizon, gamma=0.1, spread=True, backwards=False):
    """Auer, Cesa-Bianchi, Freund and Schapire (2002)."""
    size = len(arms)
    logs = [0.0] * size
    exploring = [gamma / size] * size if spread else [gamma] + [0] * (size - 1)
    for draw in rng.random(horizon).tolist():
        top = max(logs)
        weights = [exp(one - top) for one in logs]
        scale = (1 - gamma) / sum(weights)
        chances = [scale * weight + more for weight, more in zip(weights, exploring, strict=True)]
        for arm in range(size)[:: -1 if backwards else 1]:
            if (draw := draw - chances[arm]) < 0:
                break
        logs[arm] += gamma * arms.pull(arm) / (chances[arm] * size)


@correct("policy")
def epsilon_greedy(arms, *, rng, horizon, backwards=False):
    size = len(arms)
    means, counts = [arms.pull(arm) for arm in range(size)], [1] * size
    for coin, any_arm in rng.random((horizon - size, 2)).tolist():
        coin = 1 - coin if backwards else coin
        arm = int(any_arm * size) if coin < 0.1 else means.index(max(means))
        counts[arm] += 1
        means[arm] += (arms.pull(arm) - means[arm]) / counts[arm]


def ucb(arms, *, horizon, seen=float):
    totals = [seen(arms.pull(arm)) for arm in range(len(arms))]
    counts = [1] * len(arms)
    for t in range(len(arms), horizon):
        upper = [total / n + sqrt(2 * log(t) / n) for total, n in zip(totals, counts, strict=True)]
        arm = upper.index(max(upper))
        totals[arm] += seen(arms.pull(arm))
        counts[arm] += 1


linucb_without_root = partial(linucb, width=lambda squared: squared)
linucb_one_round_stale = partial(linucb, stale=True)
exp3_exploring_one_arm = partial(exp3, spread=False)
ucb_that_clips = partial(ucb, seen=lambda reward: min(1, max(0, reward)))

linucb_a_tenth_narrower = partial(linucb, alpha=0.9)

linucb_a_little_wider = partial(linucb, alpha=1.02)
exp3_with_other_draws = partial(exp3, backwards=True)
epsilon_greedy_with_other_draws = partial(epsilon_greedy, backwards=True)


@broken("policy", "horizon")
def one_round_too_many(arms, *, horizon):
    for round_ in range(horizon + 1):
        arms.pull(round_ % len(arms))


@broken("policy", "no-error")
def takes_rewards_for_coins(arms, *, rng, horizon):
    wins, losses = np.ones((2, len(arms)))
    for _ in range(horizon):
        arm = rng.beta(wins, losses).argmax()
        reward = arms.pull(arm)
        wins[arm], losses[arm] = wins[arm] + reward, losses[arm] + 1 - reward
