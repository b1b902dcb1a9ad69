"""The roles learner, stream and policy: faults, harmless twins, real data and real libraries."""

import argparse
import os
import re
import sys
import tempfile
from functools import partial
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")
ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests/verify/gate"))

import _pool_strategies as pools  # noqa: E402
from _cpu import children_cpu  # noqa: E402
from scipy import sparse  # noqa: E402
from sklearn.datasets import load_digits  # noqa: E402
from sklearn.feature_extraction.text import TfidfVectorizer  # noqa: E402
from subjects import living, policies  # noqa: E402
from subjects.twins import FAULTS, HARMLESS  # noqa: E402

from labelproof.verify.gate import gate_learner  # noqa: E402

CPU_SECONDS = 240
"""The target for one run of the gate: 2 minutes on 2 cores."""


def gated(title, wanted, subject, role, **options):
    """Print one row. Returns whether the verdict is the one wanted, within the target."""
    start = children_cpu()
    result = gate_learner(subject, role, **options)
    seconds = children_cpu() - start
    shown = [one for one in result.checks if one.status != "passed"] or result.checks[-1:]
    print(
        f"| {title} | {result.status} | {seconds:.0f} CPU s | {shown[0].name}: {shown[0].message}"
    )
    by_its_curves = wanted == "passed" or shown[0].name == "learning-curve"
    return result.status == wanted and by_its_curves and seconds <= CPU_SECONDS


def everywhere(options):
    """A policy meets all the built-in environments."""
    return {name: value for name, value in options.items() if name != "environment"}


def faults(arguments):
    """Each through all the checks of its role."""
    met = [
        gated(name, "failed", subject, role, against=twin, jobs=arguments.jobs, **everywhere(more))
        for name, (subject, twin, role, more) in FAULTS.items()
    ]
    correct = policies.epsilon_greedy, policies.exp3, policies.linucb
    return met + [gated(one.__name__, "passed", one, "policy") for one in correct]


def twins(arguments):
    """Harmless changes, on many seeds of the gate."""
    met = []
    for name, (subject, twin, role, more) in HARMLESS.items():
        if arguments.name in name:
            start = children_cpu()
            options = {"against": twin, "checks": ["learning-curve"], "jobs": arguments.jobs}
            results = [
                gate_learner(subject, role, seed=seed, **options, **everywhere(more))
                for seed in range(arguments.seeds)
            ]
            passed = sum(result.ok for result in results)
            most = max(curve.seeds for result in results for curve in result.curves)
            each = (children_cpu() - start) / len(results)
            print(
                f"| {name} | {passed} of {len(results)} | at most {most} pairs | {each:.0f} CPU s"
            )
            met.append(passed == len(results))
    return met


def variant(folder, source, old="", new=""):
    """A file with this text, edited. Returns its path."""
    assert old in source
    path = Path(folder) / f"subject_{len(os.listdir(folder))}.py"
    path.write_text(source.replace(old, new) if old else source, encoding="utf-8")
    return path


def messages(path):
    """The texts and labels of the SMS Spam Collection."""
    labels, texts = zip(*(line.split("\t", 1) for line in path.open(encoding="utf-8")), strict=True)
    return list(texts), list(labels)


def data(arguments):
    """A fault on each form of data, and a harmless change: here, no change at all."""
    cases = [("7,000 embeddings of 768", pools.surest, pools.least_sure, "strategy", {})]
    cases[0][4]["data"] = pools.embeddings(7000, 768)
    with tempfile.TemporaryDirectory() as folder:
        if arguments.sms:
            texts, labels = messages(arguments.sms)
            tfidf = {"data": (TfidfVectorizer().fit_transform(texts), labels)}
            cases.append(("SMS as TF-IDF", pools.surest, pools.least_sure, "strategy", tfidf))
            source = (ROOT / "examples/text-learner/learner.py").read_text(encoding="utf-8")
            edits = ("pool[indices]", "pool[np.sort(indices)]"), ()
            pair = [f"{variant(folder, source, *edit)}:TicketLearner" for edit in edits]
            cases.append(("SMS as texts", *pair, "learner", {"data": (texts, labels)}))
        if arguments.titanic:
            table = {"data": arguments.titanic, "target": "Survived"}
            table["reading"] = {"ignore": "PassengerId"}
            pair = pools.surest_passenger, pools.least_sure_passenger
            cases.append(("the Titanic's table", *pair, "strategy", table))
        met = [
            gated(
                f"{title}, {what}",
                wanted,
                subject,
                role,
                against=good,
                jobs=arguments.jobs,
                **options,
            )
            for title, bad, good, role, options in cases
            for what, subject, wanted in (("a fault", bad, "failed"), ("no change", good, "passed"))
            if arguments.name in f"{title} {wanted}"
        ]
    return met


def libraries(arguments):
    """Each recipe of docs/libraries.md passes the other checks, and fails when it is spoilt."""
    page = (ROOT / "docs/libraries.md").read_text(encoding="utf-8")
    X, y = load_digits(return_X_y=True)
    digits = {"task": "multiclass", "data": (X / 16, y), "budget": 60}
    thin = digits | {"data": (sparse.csr_matrix(X), y)}
    if arguments.sms:
        texts, labels = messages(arguments.sms)
        thin = {"data": (TfidfVectorizer().fit_transform(texts), labels)}
    points = {"data": living.separable, "budget": 30}
    rounds = {"environment": "linear-contexts", "horizon": 150}
    cases = [
        ("with_modal.py:Learner", "learner", digits, "self.X[indices]", "self.X[np.sort(indices)]"),
        ("with_small_text.py:Learner", "learner", thin, "(labels)", "(labels[::-1])"),
        ("strategies.py:split", "stream", points, "budget=0.2", "budget=0.001"),
        ("with_linucb.py:linucb", "policy", rounds, ")], context)", ")], [list(arms.context)])"),
    ]
    met = []
    with tempfile.TemporaryDirectory() as folder:
        for spec, role, options, old, new in (one for one in cases if arguments.name in one[0]):
            file, name = spec.split(":")
            source = re.search(rf'title="{file}"\n(.*?)```', page, re.DOTALL)[1]
            good, bad = (f"{variant(folder, source, *edit)}:{name}" for edit in ((), (old, new)))
            run = partial(gated, role=role, jobs=arguments.jobs, **options)
            contract = ["no-error", "reproducible", "stateless"]
            contract += {"learner": ["unlabelled-only", "no-repeats"]}.get(role, [])
            contract += ["independent"] * (role != "policy")
            met.append(run(spec, "passed", good, checks=contract))
            spoilt = f"{spec}, spoilt"
            met.append(run(spoilt, "failed", bad, against=good, checks=["learning-curve"]))
    return met


def cluster(arguments):
    """A fault of each role gets the same figures on a Dask cluster as it does here."""
    from distributed import LocalCluster

    local = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    met = []
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as workers:
        for subject, twin, role, options in {one[2]: one for one in FAULTS.values()}.values():
            options = options | {"against": twin, "checks": ["learning-curve"]}
            here, there = (
                gate_learner(subject, role, scheduler=address, **options)
                for address in (None, workers.scheduler_address)
            )
            print(f"| {role} | {there.status} | {'the same' if here == there else 'OTHER'} figures")
            met.append(here == there)
    return met


def main():
    parts = {part.__name__: part for part in (faults, twins, data, libraries, cluster)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, help="run one part")
    parser.add_argument("--name", default="", help="run only the rows whose name has this text")
    parser.add_argument("--seeds", type=int, default=20, help="for the twins (default: 20)")
    parser.add_argument("--jobs", type=int, default=2, help="workers (default: 2)")
    parser.add_argument("--sms", type=Path, help="the SMS Spam Collection: label, tab, text")
    parser.add_argument("--titanic", type=Path, help="Kaggle's table of the Titanic's passengers")
    arguments = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    chosen = [part for name, part in parts.items() if arguments.only in (None, name)]
    met = [row for part in chosen for row in part(arguments)]
    if not met:
        parser.error(f"no row has {arguments.name!r} in its name")
    print("all targets met" if all(met) else "MISSED a target")
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
