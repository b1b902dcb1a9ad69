"""How many of Cosmic Ray's mutants of the learners the tests and the gate kill."""

import argparse
import gc
import importlib
import os
import re
import signal
import sys
import warnings
from collections import Counter
from functools import partial

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # an idle thread that spins would count as CPU time

from _mutant_runs import PACKAGE, run_gate, run_tests
from _mutants import ROOT, all_mutants, modules, original, shuffled
from scipy.stats import binomtest

from labelproof.verify.base import workers

TARGET = 0.95
PAGE = ROOT / "docs/benchmarks/mutation.md"
SHARED = ("hypothesis.extra.numpy", "sympy")
"""Slow imports that no mutant changes, made once for all the workers."""


def users_of(module):
    """The module, and the learner modules that import it, directly or not."""
    imports = re.compile(rf"from \.+(\w+\.)?{module.rpartition('.')[2]} import")
    direct = [other for other in modules() if other != module and imports.search(original(other))]
    return {module}.union(*map(users_of, direct))


def tests_of(module):
    """The test files that import a user of the module, or the whole package."""
    pattern = rf"from {PACKAGE}\.({'|'.join(users_of(module))}) import|import learners\n"
    files = sorted((ROOT / "tests/algorithms/learners").glob("test_*.py"))
    return [file for file in files if re.search(pattern, file.read_text(encoding="utf-8"))]


def in_worker(work, *arguments):
    # Limits on CPU time end a hang. This one is for a worker that is stuck and idle.
    return workers.run_one(partial(work, *arguments), seconds=3600)


def value_of(outcome):
    """A fault of the harness is never counted as a kill."""
    if isinstance(outcome, workers.Stopped):
        sys.exit(f"the harness failed: {outcome.reason}")
    return outcome.value


def check_unmutated(gate):
    """The CPU seconds of each test, once the code is known to pass as it is."""
    files = sorted({file for module in modules() for file in tests_of(module)})
    unchanged = "gbs", original("gbs")
    killer, usual = value_of(in_worker(run_tests, *unchanged, files, {}))
    # Once more, in the order and under the limits that a mutant meets.
    killer = killer or value_of(in_worker(run_tests, *unchanged, files, usual))[0]
    if gate and not killer:
        killer = value_of(in_worker(run_gate, *unchanged, modules()))
    if killer:
        sys.exit(f"the unmutated code fails: {killer[1]}")
    print(f"unmutated: {len(usual)} tests pass" + (", and so does the gate" if gate else ""))
    return usual


def killer_of(module, source, usual, gate):
    """The stage that kills a mutant and a detail, or None."""
    outcome = in_worker(run_tests, module, source, tests_of(module), usual)
    if isinstance(outcome, workers.Stopped) and outcome.reason.endswith(f" -{signal.SIGPROF:d}"):
        return "hang", "a test ran out of CPU time"
    killer = value_of(outcome)[0]
    if gate and not killer:
        return value_of(in_worker(run_gate, module, source, users_of(module)))
    return killer


def explanations():
    """The kind of each survivor in the page's table."""
    rows = re.findall(
        r"^\| `(\w+-\w{6})` \|.*?\| (equivalent|speed|gap) \|", PAGE.read_text("utf-8"), re.M
    )
    return dict(rows)


def share(killed, total):
    """A share, with its exact 95% interval."""
    low, high = binomtest(killed, total).proportion_ci()
    verdict = "met" if killed >= TARGET * total else "MISSED"
    figure = f"{killed} of {total} = {killed / total:.1%}, interval {low:.1%} to {high:.1%}"
    return f"{figure} (target {TARGET:.0%}: {verdict})"


def summarize(kills, survivors):
    """Print the figures. True if all is explained, and the target is met but for equivalents."""
    killed, explained = kills.total(), explanations()
    kinds = Counter(explained.get(name, "unexplained") for name in survivors)
    total = killed + len(survivors)
    print("killed by:", ", ".join(f"{stage} {count}" for stage, count in kills.most_common()))
    print("survivors:", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()) or 0)
    if unexplained := [name for name in survivors if name not in explained]:
        print(f"not in {PAGE.relative_to(ROOT)}:", *unexplained)
    print("all mutants:", share(killed, total))
    if real := total - kinds["equivalent"]:
        print("without equivalent ones:", share(killed, real))
    return killed >= TARGET * real and not unexplained


def arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="run only these mutants or modules")
    parser.add_argument("--sample", type=int, default=400, help="how many, or 0 for all")
    parser.add_argument("--seed", type=int, default=5, help="which sample")
    parser.add_argument("--no-gate", dest="gate", action="store_false", help="run only the tests")
    parser.add_argument("--verbose", action="store_true", help="say what killed each mutant")
    options = parser.parse_args()
    if options.sample < 0:
        parser.error("--sample must be at least 0")
    if sys.platform != "linux":
        parser.error("this benchmark needs Linux")
    return options


def main():
    options = arguments()
    sys.stdout.reconfigure(line_buffering=True)
    warnings.simplefilter("ignore", SyntaxWarning)  # of mutants such as `x is 0`
    mutants = all_mutants()
    print(f"{len(mutants):,} mutants of {len(modules())} modules")
    if names := set(options.names):
        if unknown := names - {mutant.name for mutant in mutants} - set(modules()):
            sys.exit(f"no such mutant or module: {', '.join(sorted(unknown))}")
        mutants = [mutant for mutant in mutants if names & {mutant.name, mutant.module}]
    for name in SHARED:
        importlib.import_module(name)
    gc.freeze()  # or each worker would copy the memory that its collector walks
    usual = check_unmutated(options.gate)

    kills, survivors = Counter(), []
    for mutant in shuffled(mutants, options.seed)[: options.sample or None]:
        source = mutant.source()
        try:
            compile(source, mutant.name, "exec")
        except SyntaxError:
            print(f"{mutant.name} is not Python, and is left out")
            continue
        if killer := killer_of(mutant.module, source, usual, options.gate):
            kills[killer[0]] += 1
            if options.verbose:
                print(f"{mutant.name} killed by {killer[0]}: {killer[1]}")
        else:
            survivors.append(mutant.name)
            print(f"{mutant.name} survives, line {mutant.line}")
            print(*(f"  {line}" for line in mutant.change(source)), sep="\n")
    return 0 if summarize(kills, survivors) else 1


if __name__ == "__main__":
    sys.exit(main())
