"""The gate: tests a learner or a strategy against what its role promises.

A subject's way to its verdict goes down this list, and never back up:

    api, pytest_tests   the ways in
    run                 a worker for each subject; reads and writes the `store`
    examine             one subject through the stages of its role, to its `verdicts`
    comparing/          the subject against a reference, on paired seeds
    config              the project's subjects, each with its `settings`
    roles/              a file a role: its instances, checks, keywords and label bound
    curves/             the data, model and active-learning loop; a policy's environments
    checks/             how a promise is judged. Every run goes through `checks.trial`
    sandbox/            the subject's own process
    cases/              the input of one call, for each shape of subject, and its trace
"""

from .api import gate_learner
from .pytest_tests import gate_tests

__all__ = ["gate_learner", "gate_tests"]
