"""The gate's time and memory on large data, against the same run on a tenth of it."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import psutil
from _cpu import children_cpu
from _pool_strategies import embeddings

SIZES = {"embeddings": (100_000, 1024), "rows": (1_000_000, 20)}


def megabytes(process):
    """Of all the gate's processes. A page that several share is counted once."""
    total = 0
    for one in [process, *process.children(recursive=True)]:
        with suppress(psutil.Error):
            total += one.memory_full_info().pss
    return total / 2**20


def measure(rows, width, jobs):
    """Print a row for a run that fails. Returns its CPU seconds and its peak megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        X, y = embeddings(rows, width)
        np.savez(Path(folder) / "data.npz", X=X, y=y)
        size = X.nbytes / 2**20
        del X
        strategies = Path(__file__).with_name("_pool_strategies.py")
        command = [sys.executable, "-m", "labelproof.verify.cli", "gate", f"{strategies}:surest"]
        command += ["--as=strategy", f"--against={strategies}:least_sure", "--data=data.npz"]
        command += ["--check=learning-curve", "--budget=60", f"--jobs={jobs}"]
        start, own, seen = children_cpu(), time.process_time(), []
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        gate = psutil.Popen(command, cwd=folder, env=os.environ | {"OMP_NUM_THREADS": "1"}, **quiet)
        while gate.poll() is None:
            with suppress(psutil.Error):
                seen.append(megabytes(gate))
            time.sleep(0.25)
        printed = " ".join(gate.stdout.read().split())
        assert gate.returncode == 1, printed
        seconds, seeds = children_cpu() - start, re.search(r"\d+ seeds", printed)[0]
        seconds, peak = seconds - (time.process_time() - own), max(seen)
        print(
            f"| {rows:,} by {width:,} | {size:.0f} MB | {seeds} | {seconds:.0f} s | {peak:.0f} MB"
        )
        return seconds, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SIZES, help="run one shape of data")
    parser.add_argument("--jobs", type=int, default=2, help="workers (default: 2)")
    arguments = parser.parse_args()
    met = True
    for name, (rows, width) in SIZES.items():
        if arguments.only in (None, name):
            small, large = (measure(count, width, arguments.jobs) for count in (rows // 10, rows))
            slower, larger = large[0] / small[0], large[1] / small[1]
            print(f"{name}: {slower:.1f}× the time, {larger:.1f}× the memory (target: 10× or less)")
            met &= max(slower, larger) <= 10
    sys.exit(not met)


if __name__ == "__main__":
    main()
