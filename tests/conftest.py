import gc
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "labelproof",
    deadline=None,
    derandomize=True,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("labelproof")

# Each core has a worker of xdist already, and the idle threads of BLAS would spin beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Importing the libraries makes a million objects that all stay, and tests make few cycles.
gc.set_threshold(50_000)


def pytest_collection_finish():
    """Spare each later run of the garbage collector its walk over all the imported libraries."""
    gc.freeze()


def pytest_runtest_setup(item):
    """Coq is optional, except where LABELPROOF_REQUIRE_COQ is set, as in CI."""
    if item.get_closest_marker("coq") and not shutil.which("coqc"):
        (pytest.fail if os.environ.get("LABELPROOF_REQUIRE_COQ") else pytest.skip)("it needs Coq")


@dataclass(frozen=True)
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def cli(capfd):
    """Runs a command line in this process, which saves the imports."""
    from labelproof.verify.cli.app import run

    def invoke(*arguments):
        capfd.readouterr()
        code = run([str(argument) for argument in arguments])
        return Run(code, *capfd.readouterr())

    return invoke


@pytest.fixture
def program(tmp_path):
    """Runs the program in a process of its own, in ``tmp_path`` unless ``cwd`` is given."""

    def invoke(*arguments, cwd=tmp_path, env=None):
        done = subprocess.run(
            [sys.executable, "-P", "-m", "labelproof.verify.cli", *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            timeout=300,
        )
        return Run(done.returncode, done.stdout, done.stderr)

    return invoke
