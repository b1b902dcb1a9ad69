"""Gates every pool strategy of scikit-activeml, for the table in docs/libraries.md."""

import argparse
import tempfile
from importlib.metadata import version
from inspect import signature
from pathlib import Path

from skactiveml import pool
from skactiveml.base import SingleAnnotatorPoolQueryStrategy
from skactiveml.classifier import MixtureModelClassifier, ParzenWindowClassifier
from skactiveml.regressor import NICKernelRegressor, SklearnRegressor
from sklearn.mixture import BayesianGaussianMixture
from sklearn.tree import DecisionTreeRegressor

from labelproof.verify.gate import gate_learner
from labelproof.verify.gate.skactiveml import VersionSpaceClassifier, adapt


def parzen(gamma=10.0):
    return ParzenWindowClassifier(classes=[0, 1], metric_dict={"gamma": gamma})


def needs(name):
    """The model of a strategy: the version-space classifier on every pool, where that will do."""
    if name in ("ProbabilisticAL", "EpistemicUncertaintySampling"):
        return {"clf": parzen()}
    if name == "FourDs":
        mixture = BayesianGaussianMixture(n_components=2)
        return {"clf": MixtureModelClassifier(mixture_model=mixture, classes=[0, 1])}
    if name in ("QueryByCommittee", "BatchBALD", "GreedyBALD"):
        return {"ensemble": [parzen(1.0), parzen(10.0), parzen(100.0)]}
    if name == "DiscriminativeAL":
        return {"discriminator": parzen()}
    if name == "RegressionTreeBasedAL":
        return {"reg": SklearnRegressor(DecisionTreeRegressor(min_samples_leaf=2))}
    if name.startswith(("ExpectedModel", "KLDivergence", "GreedySamplingTarget")):
        return {"reg": NICKernelRegressor()}
    takes = signature(getattr(pool, name).query).parameters.keys() & {"clf", "estimator"}
    return dict.fromkeys(["clf"] if name.endswith("Wrapper") else takes, VersionSpaceClassifier())


def subject(name):
    strategy = getattr(pool, name)
    if name.endswith("Wrapper"):
        options = {"n_jobs": 1} if name.startswith("Parallel") else {"max_candidates": 0.5}
        strategy = strategy(query_strategy=pool.UncertaintySampling(), **options)
    return adapt(strategy, **needs(name))


def strategies():
    found = ((name, getattr(pool, name)) for name in sorted(pool.__all__))
    return [
        name
        for name, value in found
        if isinstance(value, type)
        and issubclass(value, SingleAnnotatorPoolQueryStrategy)
        and name != "ExpectedErrorReduction"  # the abstract base of the two EER strategies
    ]


class Flipped(pool.UncertaintySampling):
    """Uncertainty sampling with the sign of its utilities flipped."""

    def query(self, X, y, clf, batch_size=1):
        _, utilities = super().query(X, y, clf, return_utilities=True)
        return utilities[0].argsort()[:batch_size]


def flipped_sign():
    with tempfile.TemporaryDirectory() as folder:
        options = {"name": "uncertainty", "baseline": Path(folder) / "baseline.json"}
        gate_learner(adapt(pool.UncertaintySampling), "strategy", update_baseline=True, **options)
        return gate_learner(adapt(Flipped), "strategy", **options).check("baseline")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="strategies to gate; by default all")
    names = parser.parse_args().names
    print(f"scikit-activeml {version('scikit-activeml')}, scikit-learn {version('scikit-learn')}\n")
    print("| Strategy | Labels | Checks that do not pass |\n|---|---|---|")
    for name in names or strategies():
        result = gate_learner(subject(name), "strategy")
        labels = f"{float(result.labels[0].mean):.1f}" if result.labels else "-"
        faults = [
            f"`{check.name}`: {check.message}"
            for check in result.checks
            if check.status != "passed" and not check.blocked_by
        ]
        print(f"| {name} | {labels} | {'; '.join(faults) or 'none'} |", flush=True)
    if not names:
        check = flipped_sign()
        print(f"\nFlipped sign (target: failed): {check.status}, {check.message}")


if __name__ == "__main__":
    main()
