"""The eight roles, and the named checks that make up what each one promises."""

from dataclasses import dataclass

from ...algorithms.errors import bad

CHECKS = {
    "terminates": "returns within the limits",
    "valid-queries": "asks only about points of the table",
    "inputs-unchanged": "leaves its arguments as they were",
    "no-error": "does not raise, exit, crash or run out of memory",
    "valid-answer": "returns whole indices, in range, as many as asked",
    "finds-target": "returns the target, once the labels single it out",
    "finds-class": "returns a row of the target's class, once that is sure",
    "stops-when-done": "asks nothing once the answer is known",
    "best-split": "asks a most even split at each step",
    "best-cut": "asks a best cut per cost at each step",
    "disputed-only": "spends no label where all rows agree",
    "unlabelled-only": "picks no point that has a label",
    "no-repeats": "picks no point twice in a batch",
    "error-rate": "errs with probability at most δ",
    "label-bound": "stays within the role's bound on labels",
    "reproducible": "does the same for the same seed",
    "stateless": "does the same whatever ran before",
    "baseline": "uses no more labels than the baseline records",
}
"""What each check asks of a subject."""

BASIC = ("terminates", "valid-queries", "inputs-unchanged", "no-error", "valid-answer")
"""A run that fails one of these has no answer to judge. They apply to every run."""


@dataclass(frozen=True)
class Role:
    """A kind of problem, and the promises made about it."""

    name: str
    promises: tuple[str, ...]
    """Its own checks, the most fundamental first."""

    @property
    def is_strategy(self) -> bool:
        return self.name == "strategy"

    @property
    def probabilistic(self) -> bool:
        return "error-rate" in self.promises

    @property
    def basic(self) -> tuple[str, ...]:
        return tuple(name for name in BASIC if not (self.is_strategy and name == "valid-queries"))

    @property
    def checks(self) -> tuple[str, ...]:
        return (*self.basic, *self.promises, "reproducible", "stateless", "baseline")

    def causes(self, check: str) -> tuple[str, ...]:
        """The checks whose failure may well be why ``check`` fails, and is reported instead."""
        if check == "stateless":
            return ("reproducible",)
        if check == "reproducible":
            return ()
        earlier = self.checks[: self.checks.index(check)]
        if check != "baseline" and self.is_strategy:
            # Libraries raise on one kind of pool and repeat a point on another: two causes.
            earlier = tuple(name for name in earlier if name != "no-error")
        return ("stateless", *(name for name in earlier if name != "reproducible"))

    def require_check(self, argument: str, check: object) -> None:
        """Refuse a name that is no check of this role."""
        if check not in self.checks:
            raise bad(argument, check, f"a check of the role {self.name}: {', '.join(self.checks)}")


ROLES = {
    role.name: role
    for role in (
        Role("identify", ("finds-target",)),
        Role("gbs", ("finds-target", "stops-when-done", "best-split", "label-bound")),
        Role("ec2", ("finds-class", "stops-when-done", "best-cut")),
        Role("noisy", ("error-rate",)),
        Role("agnostic", ("error-rate",)),
        Role("a2", ("error-rate", "label-bound")),
        Role("bandit", ("disputed-only", "error-rate")),
        Role("strategy", ("unlabelled-only", "no-repeats")),
    )
}


def role_named(name: object) -> Role:
    """The role, or an error that lists them."""
    if not isinstance(name, str) or name not in ROLES:
        raise bad("role", name, f"one of {', '.join(ROLES)}")
    return ROLES[name]
