"""The gate: tests a learner or a strategy against what its role promises."""

from .gating import gate_learner
from .testing import gate_tests

__all__ = ["gate_learner", "gate_tests"]
