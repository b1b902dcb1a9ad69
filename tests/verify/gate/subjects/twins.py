"""Changes to subjects that ship: each with the subject that it changes, its role and options."""

from . import living, policies

_CLUSTERS = {"task": "multiclass", "data": living.clusters, "batch_size": 3, "budget": 24}
_SEPARABLE = {"data": living.separable, "budget": 60}


def _learner(subject):
    return subject, living.FarthestFirst, "learner", _CLUSTERS


def _stream(subject):
    return subject, living.Budgeted, "stream", _SEPARABLE


def _policy(subject, twin, environment):
    return subject, twin, "policy", {"environment": environment}


FAULTS = {
    "a running distance that teach stops updating": _learner(living.StaleDistance),
    "a model that is refitted on the last batch only": _learner(living.LastBatchOnly),
    "a budget that is never refilled": _stream(living.NeverRefilled),
    "LinUCB whose width lacks its root": _policy(
        policies.linucb_without_root, policies.linucb, "small-contexts"
    ),
    "a context that is one round stale": _policy(
        policies.linucb_one_round_stale, policies.linucb, "linear-contexts"
    ),
    "Exp3 that gives its exploration to one arm": _policy(
        policies.exp3_exploring_one_arm, policies.exp3, "best-last"
    ),
    "UCB that clips its rewards": _policy(policies.ucb_that_clips, policies.ucb, "rewards-above-1"),
}

HARMLESS = {
    "a near tie": _learner(living.NearlyFarthest),
    "another window": _stream(living.OtherWindow),
    "a width that is 2% larger": _policy(
        policies.linucb_a_little_wider, policies.linucb, "linear-contexts"
    ),
    "other draws in Exp3": _policy(
        policies.exp3_with_other_draws, policies.exp3, "rewards-below-0"
    ),
    "other draws in ε-greedy": _policy(
        policies.epsilon_greedy_with_other_draws, policies.epsilon_greedy, "best-first"
    ),
}
