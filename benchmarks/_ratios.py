"""CPU times as ratios, for solver.py and scoring.py."""

import statistics
import sys
import time


def cpu(work, repeats=1):
    """The result of ``work()``, and its median CPU seconds."""
    times = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return result, statistics.median(times)


def ratio(peer, ours, target):
    """Both times, their ratio, and whether it reaches the target."""
    verdict = "met" if peer >= target * ours else "MISSED"
    return f"{peer:8.3f} s /{ours:8.4f} s ={peer / ours:7,.1f}×  (target {target:,}×: {verdict})"


def run(cases):
    """Run the cases whose names contain one of the command line's words, or all of them."""
    chosen = [name for name in cases if any(word in name for word in sys.argv[1:] or [""])]
    if not chosen:
        sys.exit(f"no benchmark matches; they are {', '.join(cases)}")
    for name in chosen:
        print(f"{name:26}", cases[name](), flush=True)
