"""The cost of rendering the committed results, against the cost of only reading them."""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

RESULTS = Path(__file__).parents[1] / "reports" / "results.json"
SECONDS, MEGABYTES = 10, 3


def cpu_seconds(*options: object) -> float:
    """The CPU time of ``labelproof report --from`` the results, in a fresh process."""
    command = [sys.executable, "-P", "-m", "labelproof.verify.cli", "report", "--from", RESULTS]
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run([*map(str, (*command, *options))], check=True, stdout=subprocess.DEVNULL)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        reading = cpu_seconds("--diff", RESULTS)
        rendering = cpu_seconds("--out", folder)
        megabytes = Path(folder, "index.html").stat().st_size / 1e6
    print(f"rendering: {rendering:.1f} CPU-seconds (target: under {SECONDS})")
    print(f"           {rendering / reading:.1f} times a --diff, which only reads the results")
    print(f"page:      {megabytes:.2f} MB (target: under {MEGABYTES})")
    return int(rendering >= SECONDS or megabytes >= MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
