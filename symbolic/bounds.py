"""The label bounds of both works, as formulas with explicit constants."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import Any

import sympy as sp

from ..algorithms.errors import InputError, whole
from .arguments import bad, expression, within
from .enclosures import is_positive


@dataclass(frozen=True, repr=False)
class Bound:
    """A named formula, and where it comes from.

    >>> BOUNDS["gbs"]
    gbs: 4*opt*log(1/p_min)
    >>> BOUNDS["gbs"].at(p_min=0.125, opt=3)
    12*log(8)
    """

    name: str
    formula: sp.Expr
    source: str

    def at(self, **values: Any) -> sp.Expr:
        """The formula with some or all of its symbols replaced by exact values."""
        symbols = {symbol.name: symbol for symbol in self.formula.free_symbols}
        for name in sorted(values.keys() - symbols.keys()):
            known = ", ".join(sorted(symbols))
            raise InputError(f"the bound {self.name} has no symbol {name}, only {known}")
        return self.formula.xreplace({symbols[k]: expression(k, v) for k, v in values.items()})

    def __repr__(self) -> str:
        return f"{self.name}: {self.formula}"

    def _repr_latex_(self) -> str:
        return f"${sp.latex(self.formula, ln_notation=True)}$"


def _table() -> dict[str, Bound]:
    m, big_m, d, epsilon, delta, theta, nu = sp.symbols("m M d epsilon delta theta nu")
    p_min, opt, h1, h2 = sp.symbols("p_min opt H1 H2")
    ln = sp.log
    radius = 1 / m + sp.sqrt((ln(4 / delta) + d * ln(2 * sp.E * m / d)) / m)
    sample = 64 / epsilon**2 * (d * ln(8 / epsilon) + ln(8 / (epsilon * delta)))
    phases = ln(4 / epsilon, 2)
    arm = 64 * (h1 * (2 * ln(64 * h1) + ln(m * sp.pi**2 / delta)) + h2)
    hanneke, jamieson = "Hanneke (2007)", "Jamieson (2018)"
    bounds = (
        Bound("radius", radius, f"{hanneke}, Definition 5"),
        Bound("rounds", ln(sample, 2) * phases, f"{hanneke}, Figure 1"),
        Bound("a2-radius", epsilon / (16 * theta * (nu + epsilon)), f"{hanneke}, Theorem 2"),
        Bound("a2", 2 * big_m * (sp.ceiling(phases) - 1), f"{hanneke}, Theorem 2"),
        Bound(
            "passive",
            16 / epsilon**2 * (2 * d * ln(8 / epsilon) + ln(4 / delta)),
            f"{hanneke}, Lemma 2",
        ),
        Bound("gbs", 4 * ln(1 / p_min) * opt, f"{jamieson}, Lemma 2"),
        Bound("gbs-submodular", (ln(1 / p_min) + 1) * opt, f"{jamieson}, §4.2.3"),
        Bound("ec2", (2 * ln(1 / p_min) + 1) * opt, f"{jamieson}, §4.2.5"),
        Bound("bandit", arm, f"{jamieson}, Theorem 1, one term of the sum over arms"),
    )
    return {bound.name: bound for bound in bounds}


BOUNDS: Mapping[str, Bound] = MappingProxyType(_table())
"""Every formula by name."""

_OPEN_UNIT = sp.Interval.open(0, 1)
_NONNEGATIVE = sp.Interval(0, sp.oo)
_EXCESS = BOUNDS["radius"].formula - sp.Symbol("target")


def a2_label_bound(*, theta: Any, epsilon: Any, delta: Any, nu: Any = 0, dimension: int) -> int:
    """Theorem 2 with its constants: the most labels that A² asks, with probability 1 − δ.

    A phase ends by the sample size M, the least power of two of at least d whose radius
    G(M, δ/n̂) is at most ε/(16θ(ν + ε)). A θ below 1 counts as 1.

    >>> a2_label_bound(theta=2, epsilon=0.01, delta=0.05, dimension=1)
    524288
    """
    theta = sp.Max(1, within("theta", theta, _NONNEGATIVE))
    epsilon, delta, dimension = _checked(epsilon, delta, dimension)
    nu = within("nu", nu, sp.Interval(0, 1))
    if dimension == 0:
        return 0
    target = BOUNDS["a2-radius"].at(epsilon=epsilon, theta=theta, nu=nu)
    enough = _radius_within(target, _round_delta(epsilon, delta, dimension), dimension)
    size = 2 ** _least(lambda power: enough(2**power), (dimension - 1).bit_length())
    # ⌈log₂ x⌉ = ⌈log₂ ⌈x⌉⌉, and the second is exact where 4/ε is a power of two.
    phases = (int(sp.ceiling(4 / epsilon)) - 1).bit_length()
    return int(2 * size * (phases - 1))


def a2_label_floor(*, theta: Any, epsilon: Any, delta: Any, dimension: int) -> int:
    """Theorem 3: the least m ≥ d with G(m, δ/n̂) ≤ 1/θ. For θ ≤ 1 it gives nothing, so 0."""
    theta = within("theta", theta, _NONNEGATIVE)
    epsilon, delta, dimension = _checked(epsilon, delta, dimension)
    if dimension == 0 or theta <= 1:
        return 0
    enough = _radius_within(1 / theta, _round_delta(epsilon, delta, dimension), dimension)
    return _least(enough, dimension)


def passive_label_bound(*, epsilon: Any, delta: Any, dimension: int) -> int:
    """The least m ≥ d with 2G(m, δ) ≤ ε. The formula "passive" bounds it above in closed form.

    >>> passive_label_bound(epsilon=0.05, delta=0.05, dimension=1)
    26070
    """
    epsilon, delta, dimension = _checked(epsilon, delta, dimension)
    if dimension == 0:
        return 0
    return _least(_radius_within(epsilon / 2, delta, dimension), dimension)


def gbs_bound(*, p_min: Any, opt: Any) -> sp.Expr:
    """4 ln(1/p_min)·OPT, which bounds the expected queries of GBS."""
    return _multiple_of_optimum("gbs", p_min, opt)


def gbs_submodular_bound(*, p_min: Any, opt: Any) -> sp.Expr:
    """(ln(1/p_min) + 1)·OPT, a sharper bound on GBS with binary tests, which allows costs."""
    return _multiple_of_optimum("gbs-submodular", p_min, opt)


def ec2_bound(*, p_min: Any, opt: Any) -> sp.Expr:
    """(2 ln(1/p_min) + 1)·OPT, which bounds the expected cost of EC² with binary tests."""
    return _multiple_of_optimum("ec2", p_min, opt)


def bandit_label_bound(
    table: Sequence[Sequence[int]], means: Sequence[Any], *, delta: Any
) -> sp.Expr:
    """Theorem 1's count of samples, with each H1 raised to at least 1.

    ``table`` has a row of 0s and 1s for each policy, and ``means`` the mean label of each arm,
    from −1 to 1. The count is infinite when two policies tie for best.
    """
    delta = within("delta", delta, _OPEN_UNIT)
    mu = [within(f"means[{arm}]", mean, sp.Interval(-1, 1)) for arm, mean in enumerate(means)]
    if len(table) == 0 or any(len(row) != len(mu) or {*row} - {0, 1} for row in table):
        raise bad("table", table, f"rows of {len(mu)} zeros and ones, one for each mean")
    policies = {frozenset(arm for arm, cell in enumerate(row) if cell) for row in table}
    value = {policy: sum(mu[arm] for arm in policy) for policy in policies}
    best = max(policies, key=value.__getitem__)
    h1, h2 = [sp.S.One] * len(mu), [sp.S.Zero] * len(mu)
    for rival in policies - {best}:
        gap, disputed = value[best] - value[rival], best ^ rival
        if gap == 0:
            return sp.oo
        ball = max(
            sum(len(centre ^ other) <= len(disputed) for other in policies)
            for centre in (best, rival)
        )
        hardness = len(disputed) / gap**2
        for arm in disputed:
            h1[arm] = max(h1[arm], hardness)
            h2[arm] = max(h2[arm], hardness * sp.log(ball), key=sp.N)
    count = BOUNDS["bandit"].at
    return sp.Add(*(count(H1=a, H2=b, m=len(mu), delta=delta) for a, b in zip(h1, h2, strict=True)))


def _checked(epsilon: Any, delta: Any, dimension: int) -> tuple[sp.Expr, sp.Expr, int]:
    return (
        within("epsilon", epsilon, _OPEN_UNIT),
        within("delta", delta, _OPEN_UNIT),
        whole("dimension", dimension, least=0),
    )


def _multiple_of_optimum(name: str, p_min: Any, opt: Any) -> sp.Expr:
    p_min = within("p_min", p_min, sp.Interval.Lopen(0, 1))
    return BOUNDS[name].at(p_min=p_min, opt=within("opt", opt, _NONNEGATIVE))


@lru_cache(maxsize=256)
def _round_delta(epsilon: sp.Expr, delta: sp.Expr, dimension: int) -> sp.Expr:
    """δ′ = δ/n̂, the share of one round."""
    return delta / BOUNDS["rounds"].at(epsilon=epsilon, delta=delta, d=dimension)


def _radius_within(target: sp.Expr, delta: sp.Expr, dimension: int) -> Callable[[int], bool]:
    """The test G(m, δ) ≤ target. G falls as m grows from d, so the test is monotone."""
    return lambda m: not is_positive(_EXCESS, m=m, delta=delta, d=dimension, target=target)


def _least(holds: Callable[[int], bool], start: int) -> int:
    """The least integer from ``start`` on that passes a monotone test."""
    fails, passes = start - 1, start
    while not holds(passes):
        fails, passes = passes, 2 * passes + 1
    while passes - fails > 1:
        middle = (fails + passes) // 2
        fails, passes = (fails, middle) if holds(middle) else (middle, passes)
    return passes
