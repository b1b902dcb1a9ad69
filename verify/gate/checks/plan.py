"""Which instances a subject meets. They depend on the role and the seed alone."""

import random
from dataclasses import dataclass
from typing import Generic, TypeVar

from ..cases.case import Case, Instance

InstanceT = TypeVar("InstanceT", bound=Instance)


@dataclass(frozen=True)
class Plan(Generic[InstanceT]):
    """The instances of one role."""

    seed: int
    swept: tuple[InstanceT, ...] = ()
    """Each is run a few times, or once for each target."""
    edges: tuple[InstanceT, ...] = ()
    """At the edge of a probabilistic promise. Each gets the full statistical test."""
    counted: tuple[InstanceT, ...] = ()
    """Their label counts are reported, and kept in a baseline."""
    cases: tuple[Case, ...] = ()
    """Each is run once."""
    scale: int = 1
    """Multiplies the cases that are cut from a user's data."""

    def seed_of(self, *purpose: object) -> int:
        """A seed for one purpose, with room below 2**31 for those that follow it."""
        return int(random.Random(repr((self.seed, *purpose))).random() * 2**30)
