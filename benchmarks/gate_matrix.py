"""The gate on its own test subjects: the full matrix, false alarms, and time and memory."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from labelproof.verify.gate import gate_learner

SUBJECTS = Path(__file__).parents[1] / "tests/verify/gate"
sys.path.insert(0, str(SUBJECTS))

from subjects import BROKEN, CORRECT  # noqa: E402

PROBABILISTIC = ("noisy", "agnostic", "a2", "bandit")


def matrix():
    """Each broken subject meets every check of its role."""
    caught = alone = 0
    for name, (function, role, check, was) in BROKEN.items():
        with tempfile.TemporaryDirectory() as folder:
            options = {"name": name, "baseline": Path(folder) / "baseline.json"} if was else {}
            if was:
                gate_learner(was, role, update_baseline=True, **options)
            result = gate_learner(function, role, **options)
        failed = [one.name for one in result.checks if one.status == "failed"]
        caught += bool(failed)
        alone += failed == [check]
        if failed != [check]:
            own = result.check(check)
            print(f"  {name}: fails {', '.join(failed) or 'nothing'}; {check} is {own.status}")
    print(f"broken subjects caught: {caught} of {len(BROKEN)} (target: all)")
    print(f"  with their own check as the one failure: {alone}")
    return caught == len(BROKEN)


def false_alarms(seeds):
    """Each correct subject meets every check, under each seed."""
    alarms = runs = 0
    for seed in seeds:
        for name, (function, role) in CORRECT.items():
            result = gate_learner(function, role, seed=seed)
            alarms, runs = alarms + (not result.ok), runs + result.runs
            for check in result.checks:
                if check.status != "passed":
                    print(f"  {name}, seed {seed}: {check.name} {check.status}: {check.message}")
    gated = f"{len(CORRECT)} correct subjects by {len(seeds)} seeds, {runs:,} runs"
    print(f"false alarms: {alarms} in {gated} (target: 0)")
    return alarms == 0


def cost():
    """The whole command, on the first correct subject of each role."""
    print("role      runs  CPU s  wall s  target s  largest process MB (target: 500 in all)")
    first = {}
    for function, role in CORRECT.values():
        first.setdefault(role, f"{function.__module__}:{function.__name__}")
    for role, spec in first.items():
        command = [sys.executable, "-m", "labelproof.verify.cli", "gate", spec, "--as", role]
        start = time.perf_counter()
        with subprocess.Popen(
            [*command, "--format", "json"],
            cwd=SUBJECTS,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            runs = json.load(process.stdout)["runs"]
            usage = os.wait4(process.pid, 0)[2]
        cpu, wall = usage.ru_utime + usage.ru_stime, time.perf_counter() - start
        megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        target = 45 if role in PROBABILISTIC else 15
        print(f"{role:<8} {runs:>5} {cpu:>6.1f} {wall:>7.1f} {target:>9} {megabytes:>19.0f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["cost", "matrix", "seeds"], help="run one part")
    parser.add_argument("--seeds", type=int, default=20, help="how many seeds (default: 20)")
    parser.add_argument("--first-seed", type=int, default=0)
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    met = True
    if options.only in (None, "cost"):
        cost()
    if options.only in (None, "matrix"):
        met &= matrix()
    if options.only in (None, "seeds"):
        met &= false_alarms(range(options.first_seed, options.first_seed + options.seeds))
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
