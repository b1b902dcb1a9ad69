"""Subjects for the gate, written apart from the reference learners."""

from . import agnostic, arms, living, noiseless, noisy, policies, strategies
from .registry import BROKEN, CORRECT

__all__ = [
    "BROKEN",
    "CORRECT",
    "agnostic",
    "arms",
    "living",
    "noiseless",
    "noisy",
    "policies",
    "strategies",
]
