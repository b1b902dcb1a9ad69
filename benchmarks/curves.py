"""The gate's learning curves: its verdicts on edits and bugs, its error rates, and its own cost."""

import argparse
import functools
import os
import sys
import tempfile
import time
import warnings
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")

import _edits
import numpy as np
from _cpu import children_cpu
from sklearn.datasets import load_digits

from labelproof.verify.gate import gate_learner
from labelproof.verify.gate.cases.trace import Trace
from labelproof.verify.gate.checks.paired import LOOKS, PairedTest
from labelproof.verify.gate.curves import model
from labelproof.verify.gate.roles import ROLES
from labelproof.verify.gate.settings import Settings

DIGITS = load_digits(return_X_y=True)
SEEDS, RESAMPLES = 64, 10_000


def timed(function, log):
    """The function, noting its CPU time in whichever process it runs."""

    def wrapper(*arguments, **keywords):
        start = time.process_time()
        value = function(*arguments, **keywords)
        seconds = time.process_time() - start
        with open(log, "a", encoding="utf-8") as file:  # by name, for a new interpreter too
            print(seconds, file=file)
        return value

    wrapper.__wrapped__ = function
    return wrapper


def edits(arguments):
    """Each edit through the whole gate. Own work is all CPU time outside strategies and model."""
    print("| Edit | Target | Verdict | Extra labels | CPU s | Wall s | Own work (target 10%) |")
    predict = model.predict
    for name, edit in (_edits.HARMLESS | _edits.HARMFUL).items():
        if arguments.edit not in name:
            continue
        with tempfile.NamedTemporaryFile("a+") as log:
            subject, reference, model.predict = (
                timed(one, log.name) for one in (edit, _edits.margin, predict)
            )
            cpu, wall = children_cpu(), time.monotonic()
            options = {"task": "multiclass", "data": DIGITS, "against": reference, "jobs": 2}
            result = gate_learner(subject, "strategy", **options)
            cpu, wall = children_cpu() - cpu, time.monotonic() - wall
            theirs = sum(map(float, Path(log.name).read_text().split()))
        target, own = "passed" if name in _edits.HARMLESS else "failed", cpu / theirs - 1
        cells = name, target, result.status, figures(result.curves[0]), f"{cpu:.0f}", f"{wall:.0f}"
        print(f"| {' | '.join(cells)} | {own:.1%} |", flush=True)
    model.predict = predict


def figures(comparison):
    extra = comparison.extra_labels
    upper = "no limit" if extra.upper is None else f"{extra.upper:.0%}"
    return f"{extra.estimate:.0%} ({extra.lower:.0%} to {upper}, {comparison.seeds} seeds)"


def bugs(_):
    """Each bug of real libraries against its twin, on all the built-in pools."""
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests/verify/gate"))
    from subjects.library_bugs import TWINS

    for bug, (twin, _) in TWINS.items():
        result = gate_learner(bug, "strategy", task="multiclass", against=twin)
        failed = [f"{one.data}: {figures(one)}" for one in result.curves if one.status == "failed"]
        print(f"{bug.__name__} (target: failed): {result.status}; {'; '.join(failed)}", flush=True)


def real_curves(curve, cache):
    """The curves of margin sampling and three edits, on the same seeds."""
    if cache and cache.exists():
        return dict(np.load(cache))
    strategies = {"margin": _edits.margin, **_edits.HARMLESS, **_edits.HARMFUL}
    del strategies["the score doubled"], strategies["one right pick a batch"]

    def scores(select, seed):
        def run(case):
            rng = np.random.default_rng(case.seed)
            return Trace(answer=tuple(select(case.X, case.y, batch_size=case.batch_size, rng=rng)))

        return curve.measure(run, ["batch_size"], seed)

    warnings.simplefilter("ignore")
    found = {n: np.array([scores(one, s) for s in range(SEEDS)]) for n, one in strategies.items()}
    if cache:
        np.savez(cache, **found)
    return found


def rate(wrong, tolerance, margin, chances=None):
    """How often the whole sequential test says ``wrong``, on seeds drawn with replacement."""
    test, rng, count = PairedTest(tolerance, 5e-7), np.random.default_rng(0), 0
    margins = functools.cache(margin)
    for drawn in rng.choice(len(margins(1)), (RESAMPLES, LOOKS[-1]), p=chances):
        looks = (test.decide(lambda r, seeds=drawn[:look]: margins(r)[seeds]) for look in LOOKS)
        count += next(filter(None, looks), None) == wrong
    return f"{count} of {RESAMPLES:,}"


def rates(arguments):
    """Populations of real paired curves whose cost is just the tolerance, or three times it."""
    from scipy.optimize import brentq

    (curve,) = ROLES["strategy"].for_task("multiclass").contests(Settings(data=(DIGITS,)), Path())
    found = real_curves(curve, arguments.cache)
    print(
        "| Population | Fails at the tolerance (target 0.1%) | Passes at three times (target 1%) |"
    )
    for name in ("a quarter of the features", "two classes only"):

        def harmful(ratio, name=name):
            return curve.margin(found[name], found["margin"], ratio)

        def both(ratio):
            harmless = curve.margin(found["the score rounded"], found["margin"], ratio)
            return np.r_[harmless, harmful(ratio)]

        def mixed(ratio):
            """Chances of each seed, under which the mean margin at this ratio is 0."""
            good, bad = both(ratio).reshape(2, -1).mean(axis=1)
            return np.repeat([-bad, good], SEEDS) / (good - bad) / SEEDS

        cost = brentq(lambda ratio: harmful(ratio).mean(), 1, curve.widest) - 1
        cells = rate("failed", cost, harmful), rate("passed", cost / 3, harmful)
        print(f"| {name}, which costs {cost:.0%} | {' | '.join(cells)} |", flush=True)
        cells = rate("failed", 0.1, both, mixed(1.1)), rate("passed", 0.1, both, mixed(1.3))
        shares = " and ".join(f"{mixed(ratio)[SEEDS:].sum():.0%}" for ratio in (1.1, 1.3))
        print(f"| that on {shares} of the seeds, else harmless | {' | '.join(cells)} |", flush=True)


def main():
    parts = {"edits": edits, "bugs": bugs, "rates": rates}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--cache", type=Path, help="an .npz file that keeps the curves of rates")
    parser.add_argument("--edit", default="", help="only the edits with this in their name")
    arguments = parser.parse_args()
    for name in [arguments.only] if arguments.only else parts:
        parts[name](arguments)


if __name__ == "__main__":
    main()
