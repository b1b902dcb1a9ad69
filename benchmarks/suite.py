"""The everyday loop: the whole suite, a second worker, one algebraic claim, and Coq.

Given a folder or a git ref, it instead holds the suite against that other version, side by side.
Run it on an idle machine, since it measures wall-clock time.
"""

import argparse
import compileall
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("algorithms", "symbolic", "verify")
PROGRAM = [sys.executable, "-P", "-m", "labelproof.verify.cli", "verify"]


def measure(command):
    """Seconds, and the megabytes of the largest process."""
    start = time.perf_counter()
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        sys.exit(f"{' '.join(command)} exited with {child.returncode}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def show(work, figure, target, met):
    print(f"{work:48} {figure:>8}   target {target:8} {'met' if met else 'MISSED'}", flush=True)


def install(source, site):
    """Copy a folder's or a git ref's packages to ``site``, with bytecode as pip would."""
    home = site / "labelproof"
    home.mkdir(parents=True)
    if Path(source).is_dir():
        for package in PACKAGES:
            shutil.copytree(Path(source, package), home / package)
    else:
        archive = ["git", "archive", "--output", site / "source.tar", source, *PACKAGES]
        if subprocess.run(archive, cwd=ROOT).returncode:
            sys.exit(f"{source} is neither a folder nor a commit")
        shutil.unpack_archive(site / "source.tar", home)
    compileall.compile_dir(home, quiet=1, force=True)
    return site


def run_from(site, claims):
    """Wall-clock seconds, processor seconds and the verdicts of one run on two workers."""
    start, before = time.perf_counter(), os.times()
    done = subprocess.run(
        [*PROGRAM, *claims, "--jobs", "2", "--format", "json"],
        env={**os.environ, "PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    seconds, after = time.perf_counter() - start, os.times()
    if done.returncode:
        sys.exit(f"{site.name} exited with {done.returncode}\n{done.stderr}")
    verdicts = {claim["id"]: claim["verdict"] for claim in json.loads(done.stdout)["claims"]}
    return seconds, sum(after[2:4]) - sum(before[2:4]), verdicts


def side_by_side(other, claims, repeats):
    with TemporaryDirectory() as folder:
        sites = [install(other, Path(folder, "other")), install(ROOT, Path(folder, "today"))]
        turns = [[run_from(site, claims) for site in sites] for _ in range(repeats)]
    old, new = (min(runs, key=lambda run: run[0]) for runs in zip(*turns, strict=True))
    for name, (seconds, processor, verdicts) in (other, old), ("today", new):
        print(f"{name}: {len(verdicts)} claims in {seconds:.1f} s, {processor:.1f} s of processor")
    for id, verdict in old[2].items():
        if new[2].get(id) != verdict:
            print(f"{id} was {verdict}, and is {new[2].get(id, 'gone')}")
    ratio = new[0] / old[0]
    show(f"today over {other}, best of {repeats}", f"{ratio:.2f}x", "<= 0.5x", ratio <= 0.5)


def everyday_loop():
    pairs = [
        (
            measure([*PROGRAM, "gbs.shrinkage"])[0],
            measure([sys.executable, "-c", "import sympy, z3"])[0],
        )
        for _ in range(7)
    ]
    claim, imports = map(min, zip(*pairs, strict=True))
    work = f"one claim ({claim:.2f} s) over importing SymPy and Z3"
    show(work, f"{claim / imports:.2f}x", "<= 2x", claim <= 2 * imports)

    two, memory = measure([*PROGRAM, "--jobs", "2"])
    show("the suite on two workers", f"{two:.0f} s", "< 180 s", two < 180)
    show("its largest process, times three", f"{3 * memory:.0f} MB", "< 1 GB", 3 * memory < 1024)
    one, _ = measure([*PROGRAM, "--jobs", "1"])
    show(f"one worker ({one:.0f} s) over two", f"{one / two:.2f}x", ">= 1.7x", one >= 1.7 * two)
    if shutil.which("coqc"):
        whole, _ = measure([*PROGRAM, "--jobs", "2", "--coq"])
        show("what --coq adds", f"{whole - two:.0f} s", "< 300 s", whole - two < 300)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", nargs="?", help="a checkout's folder, or a git ref")
    parser.add_argument("--claims", nargs="+", default=[], help="compare on these ids or globs")
    parser.add_argument("--repeats", type=int, default=2, help="turns that each side takes")
    options = parser.parse_args()
    if options.other:
        side_by_side(options.other, options.claims, options.repeats)
    else:
        everyday_loop()


if __name__ == "__main__":
    main()
