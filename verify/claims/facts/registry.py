"""The facts, proved in Coq. Each statement is printed from the registry when the claim runs."""

from collections.abc import Callable
from functools import partial

from ...evidence.coq.facts import statement
from ...evidence.coq.kinds import THEORIES, CoqTheorem
from ...evidence.vocabulary import Claim, Control
from ...kernel import calculus, functionals
from ...kernel.facts import FACTS, Fact
from ...language.terms import Term, eq
from ..common.coq import proved_statement, refuted_variant

_GROUPS = {
    "elementary": """
        exp-positive log-exp exp-sum log2 power-exp power-edges exp-increasing log-increasing
        log-product log-power exp-tangent log-tangent exp-convex log-concave exp-taylor log-pade
        power-positive power-sum power-increasing power-whole bernoulli sin-cos sin-cos-signs
        sin-cos-parity angle-sum sin-increasing cos-decreasing sin-concave sin-cos-lipschitz
        sin-taylor cos-taylor arcs atan
    """,
    "special": """
        erf-range erf-increasing erf-concave erf-tail gamma-positive gamma-recurrence
        gamma-log-convex gamma-stirling factorial binomial binomial-step binomial-theorem
        binomial-bounds binomial-tail stirling exp-series basel
    """,
    "rules": """
        mean-value mean-value-strict mean-value-limit constant fundamental-theorem
        integral-monotone integral-linear integral-additive integral-substitution
        improper-integral improper-monotone sum-step product-step sum-split sum-monotone sum-shift
        sum-reverse sum-additive sum-telescope product-log
    """,
    "functionals": """
        linear positive strictly-positive mass cauchy-schwarz exchange maximum-bounds
        maximum-attained
    """,
}
"""Proofs/Facts/Elementary.v proves exp-sum as ``exp_sum_fact``, and so on."""

PROVED_BY = {
    **{name: f"facts.{group}" for group, names in _GROUPS.items() for name in names.split()},
    "hoeffding": "probability.hoeffding.whole",
    "bernstein": "probability.bernstein.whole",
    "union-bound": "facts.union-bound",
}
"""The claim that proves each fact. A fact that is not here stays assumed."""


def _in_file(
    group: str, name: str, printed: Callable[[], dict[str, str]], *, negated: bool = False
) -> CoqTheorem:
    file = THEORIES / "Proofs" / "Facts" / f"{group.capitalize()}.v"
    title = "" if negated else "each fact, as this run prints it from the registry"
    return CoqTheorem(file, title, name, negated=negated, printed=printed)


def _statements(group: str) -> dict[str, str]:
    names = _GROUPS[group].split()
    return {f"{name.replace('-', '_')}_fact": statement(FACTS[name]) for name in names}


def _proved(group: str) -> CoqTheorem:
    return _in_file(group, "a fact's proof", partial(_statements, group))


def _refuted(group: str, change: str, false: Fact) -> Control:
    name = f"{group}_control_refuted"
    return Control(change, _in_file(group, name, partial(_statement, name, false), negated=True))


def _statement(name: str, fact: Fact) -> dict[str, str]:
    return {name: statement(fact)}


def _rises_on_any_slope(t: Term, f: calculus.Function, a: Term, b: Term) -> calculus.Conclusion:
    return calculus.strict_mean_value(t, f, a, b)[0], calculus.mean_value(t, f, a, b)[1]


def _keeps_squares(t: Term, L: Term, f: calculus.Function) -> calculus.Conclusion:
    value, of_square = (functionals.applied(L, body, t) for body in (f(t), f(t) * f(t)))
    return eq(of_square, value * value), ()


ELEMENTARY = Claim(
    "facts.elementary",
    "The registry's facts about exp, log, powers, sin, cos and their inverses are true, and each "
    "of their terms is defined.",
    _proved("elementary"),
    control=_refuted(
        "elementary",
        "x ln x = 0 at x = 0, where only Coq's logarithm has a value",
        Fact("", "", ("x = 0 implies x*log(x) = 0",)),
    ),
)

SPECIAL = Claim(
    "facts.special",
    "The registry's facts about erf, Γ, factorials, binomial coefficients and series are true, "
    "and each of their terms is defined.",
    _proved("special"),
    control=_refuted(
        "special",
        "n! = Γ(n) for n! = Γ(n + 1)",
        Fact("", "", ("integer(n) and n > 0 implies n! = Gamma(n)",)),
    ),
    note="Γ is defined by Gauss's limit, and erf by its integral.",
)

RULES = Claim(
    "facts.rules",
    "The registry's rules for mean values, integrals, sums and products are sound for all "
    "functions, with finite and infinite ends.",
    _proved("rules"),
    control=_refuted(
        "rules", "a strict rise from a slope of at least 0", Fact("", "", rule=_rises_on_any_slope)
    ),
    note="That the kernel differentiates a term rightly, and knows where it is continuous, is "
    "still trusted: is_slope and regular say what that must mean.",
)

FUNCTIONALS = Claim(
    "facts.functionals",
    "The registry's rules for finite sums, expectations, inner products and maxima are sound for "
    "all functions, on every finite probability space and in every finite dimension.",
    _proved("functionals"),
    control=_refuted(
        "functionals", "a functional that keeps squares", Fact("", "", rule=_keeps_squares)
    ),
    note="The step from finite probability spaces to all is the Richter–Tchakaloff theorem, and "
    "is not proved in Coq.",
)

_UNION = "Inequalities.facts_union_bound", "Facts/Citations.v"

UNION_BOUND = Claim(
    "facts.union-bound",
    "With finitely many outcomes, a union of events is at most as likely as the sum of their "
    "probabilities.",
    proved_statement(*_UNION),
    control=refuted_variant("equality", *_UNION),
)
