"""The registry of textbook facts: all that a proof may assume about the functions of analysis."""

from collections.abc import Mapping
from types import MappingProxyType

from . import calculus, functionals, sums
from .instances import Fact

__all__ = ["FACTS", "Fact"]


def _law(name: str, *clauses: str, text: str = "", derived: bool = False) -> Fact:
    return Fact(name, text or "; ".join(clauses), clauses, derived=derived)


def _theorem(name: str, *clauses: str, text: str = "") -> Fact:
    return _law(name, *clauses, text=text, derived=True)


def _rule(name: str, rule: calculus.Rule, text: str) -> Fact:
    return Fact(name, text, rule=rule)


_POSITIVE = "x > 0 and y > 0 implies "
_WHOLE = "integer(n) and n >= 0 implies "
_TAIL = (
    "integer(a) and integer(n) and n >= 1 and 0 < p < 1 implies"
    " sum(binomial(n, k)*p^k*(1 - p)^(n - k), k, {}) <= exp(-n*kl(a/n, p))"
)
_CHORD = "(b - a)*{0}(x) {1} (b - x)*{0}(a) + (x - a)*{0}(b)"

_REGISTRY = (
    _rule(
        "mean-value",
        calculus.mean_value,
        "if f is continuous on [a, b] and f' >= 0 inside it, then f(a) <= f(b)",
    ),
    _rule(
        "mean-value-strict",
        calculus.strict_mean_value,
        "if a < b, f is continuous on [a, b] and f' > 0 inside it, then f(a) < f(b)",
    ),
    _rule(
        "constant",
        calculus.constant,
        "if f is continuous from a to b and f' = 0 between them, then f(a) = f(b)",
    ),
    _rule(
        "fundamental-theorem",
        calculus.fundamental_theorem,
        "if f and F are continuous and F' = f, the integral of f from a to b is F(b) - F(a)",
    ),
    _rule(
        "integral-monotone",
        calculus.monotone,
        "if f <= g on [a, b] and both are continuous, their integrals are in the same order",
    ),
    _rule(
        "integral-linear",
        calculus.linear,
        "the integral of p*f + q*g is p times that of f plus q times that of g",
    ),
    _rule(
        "integral-additive",
        calculus.additive,
        "the integrals of f from a to b and from b to c add up to that from a to c",
    ),
    _rule(
        "integral-substitution",
        calculus.substitution,
        "the integral of f(g)*g' from a to b is that of f from g(a) to g(b)",
    ),
    _rule(
        "mean-value-limit",
        calculus.falling,
        "if f' <= 0 from a on, then f(a) is at least the limit of f",
    ),
    _rule(
        "improper-integral",
        calculus.improper,
        "if F' = f is continuous between a and b, f's integral is the difference of F's limits",
    ),
    _rule(
        "improper-monotone",
        calculus.improper_monotone,
        "if p*f <= q*g between a and b, the same holds of their integrals, where these converge",
    ),
    _rule(
        "sum-step", sums.sum_step, "an empty sum is 0, and any other is its last term plus the rest"
    ),
    _rule(
        "product-step",
        sums.product_step,
        "an empty product is 1, and any other is its last factor times the rest",
    ),
    _rule(
        "sum-split",
        sums.split,
        "the sums from a to b and from b + 1 to c add up to that from a to c",
    ),
    _rule(
        "sum-monotone", sums.monotone, "if p*f <= q*g term by term, the same holds of their sums"
    ),
    _rule(
        "sum-shift",
        sums.shift,
        "the sum of f(k) from a to b is that of f(k - c) from a + c to b + c",
    ),
    _rule(
        "sum-reverse",
        sums.reverse,
        "the sum of f(k) from a to b is that of f(c - k) from c - b to c - a",
    ),
    _rule("sum-additive", sums.additive, "the sum of f + g is that of f plus that of g"),
    _rule(
        "sum-telescope",
        sums.telescope,
        "if p*f(k) <= F(k + 1) - F(k) from a to b, p times the sum of f is at most F(b + 1) - F(a)",
    ),
    _rule(
        "product-log",
        sums.logarithm,
        "a product of positive factors is exp of the sum of their logarithms",
    ),
    _rule(
        "linear",
        functionals.linear,
        "a finite sum, an expectation and an inner product keep sums and constant factors",
    ),
    _rule(
        "positive",
        functionals.positive,
        "a finite sum, an expectation or an inner product of terms >= 0 is >= 0",
    ),
    _rule(
        "strictly-positive",
        functionals.strictly_positive,
        "an expectation, or a sum that is not empty, of terms > 0 is > 0",
    ),
    _rule("mass", functionals.mass, "E(1) = 1, and a sum of ones counts its terms"),
    _rule(
        "cauchy-schwarz",
        functionals.cauchy_schwarz,
        "L(f*g)^2 <= L(f^2)*L(g^2), for a finite sum, an expectation or an inner product L",
    ),
    _rule(
        "exchange",
        functionals.exchange,
        "a finite sum, an expectation or an inner product may be taken inside a finite sum",
    ),
    _rule("maximum-bounds", functionals.maximum_bounds, "no term exceeds the maximum"),
    _rule("maximum-attained", functionals.maximum_attained, "some term reaches the maximum"),
    _law("exp-positive", "exp(x) > 0"),
    _law(
        "log-exp",
        "log(exp(x)) = x",
        "x > 0 implies exp(log(x)) = x",
        text="log and exp are inverse to each other",
    ),
    _law("exp-sum", "exp(x + y) = exp(x)*exp(y)"),
    _law("log2", "x > 0 implies log2(x)*log(2) = log(x)"),
    _law("power-exp", "x > 0 implies x^y = exp(y*log(x))"),
    _law(
        "power-edges",
        "y = 0 implies x^y = 1",
        "y = 1 implies x^y = x",
        "x = 0 and y > 0 implies x^y = 0",
        "x < 0 and integer(y) implies x^y = ite(integer(y/2), 1, -1)*(-x)^y",
        text="x^0 = 1; x^1 = x; 0^y = 0 for y > 0; (-x)^n is x^n or -x^n as n is even or odd",
    ),
    _theorem("exp-increasing", "x < y implies exp(x) < exp(y)"),
    _theorem("log-increasing", "0 < x < y implies log(x) < log(y)"),
    _theorem(
        "log-product",
        _POSITIVE + "log(x*y) = log(x) + log(y)",
        _POSITIVE + "log(x/y) = log(x) - log(y)",
        text="log(x*y) = log(x) + log(y) and log(x/y) = log(x) - log(y), for x, y > 0",
    ),
    _theorem("log-power", "x > 0 implies log(x^y) = y*log(x)"),
    _theorem(
        "exp-tangent",
        "exp(x) >= exp(y)*(1 + x - y)",
        "x != y implies exp(x) > exp(y)*(1 + x - y)",
        text="exp(x) >= exp(y)*(1 + x - y), strictly unless x = y",
    ),
    _theorem(
        "log-tangent",
        _POSITIVE + "y*(log(x) - log(y)) <= x - y",
        "x != y and " + _POSITIVE + "y*(log(x) - log(y)) < x - y",
        text="log(x) <= log(y) + (x - y)/y for x, y > 0, strictly unless x = y",
    ),
    _theorem(
        "exp-convex",
        "a <= x <= b implies " + _CHORD.format("exp", "<="),
        text="exp lies below its chords",
    ),
    _theorem(
        "log-concave",
        "0 < a <= x <= b implies " + _CHORD.format("log", ">="),
        text="log lies above its chords",
    ),
    _theorem(
        "exp-taylor",
        "x >= 0 implies exp(x) >= 1 + x + x^2/2",
        "x <= 0 implies exp(x) <= 1 + x + x^2/2",
        "exp(x) >= 1 + x + x^2/2 + x^3/6",
        text="exp(x) - (1 + x + x^2/2) has the sign of x, and is at least x^3/6",
    ),
    _theorem(
        "log-pade",
        "x >= 1 implies (x + 1)*log(x) >= 2*(x - 1)",
        "x >= 1 implies 2*x*log(x) <= x^2 - 1",
        "0 < x <= 1 implies (x + 1)*log(x) <= 2*(x - 1)",
        "0 < x <= 1 implies 2*x*log(x) >= x^2 - 1",
        text="log(x) lies between 2*(x - 1)/(x + 1) and (x^2 - 1)/(2*x), for x > 0",
    ),
    _theorem("power-positive", "x > 0 implies x^y > 0"),
    _law(
        "power-sum",
        "x > 0 implies x^(y + z) = x^y*x^z",
        "x <= 0 and integer(y) and integer(z) and y >= 0 and z >= 0 implies x^(y + z) = x^y*x^z",
        text="x^(y + z) = x^y*x^z, for x > 0 or for whole y, z >= 0",
    ),
    _theorem("power-increasing", "0 <= x <= y and z >= 0 implies x^z <= y^z"),
    _theorem(
        "bernoulli",
        "x >= 0 and y >= 1 implies x^y >= 1 + y*(x - 1)",
        "x >= 0 and 0 <= y <= 1 implies x^y <= 1 + y*(x - 1)",
        text="for x >= 0, x^y >= 1 + y*(x - 1) if y >= 1, and the reverse if 0 <= y <= 1",
    ),
    _law(
        "sin-cos",
        "-1 <= sin(x) <= 1",
        "-1 <= cos(x) <= 1",
        "sin(x)^2 + cos(x)^2 = 1",
        text="sin(x)^2 + cos(x)^2 = 1, so both lie in [-1, 1]",
    ),
    _theorem(
        "sin-cos-signs",
        "0 < x < pi implies sin(x) > 0",
        "0 <= x <= pi implies sin(x) >= 0",
        "-pi/2 < x < pi/2 implies cos(x) > 0",
        "-pi/2 <= x <= pi/2 implies cos(x) >= 0",
        text="sin > 0 on (0, pi) and cos > 0 on (-pi/2, pi/2); both are >= 0 at the ends",
    ),
    _law("sin-cos-parity", "sin(-x) = -sin(x)", "cos(-x) = cos(x)"),
    _law(
        "angle-sum",
        "sin(x + y) = sin(x)*cos(y) + cos(x)*sin(y)",
        "cos(x + y) = cos(x)*cos(y) - sin(x)*sin(y)",
    ),
    _theorem("sin-increasing", "-pi/2 <= x < y <= pi/2 implies sin(x) < sin(y)"),
    _theorem("cos-decreasing", "0 <= x < y <= pi implies cos(x) > cos(y)"),
    _theorem(
        "sin-concave",
        "0 <= a <= x <= b <= pi implies " + _CHORD.format("sin", ">="),
        text="on [0, pi], sin lies above its chords",
    ),
    _theorem(
        "sin-cos-lipschitz",
        "abs(sin(x) - sin(y)) <= abs(x - y)",
        "abs(cos(x) - cos(y)) <= abs(x - y)",
        text="sin and cos change by no more than their argument does",
    ),
    _theorem(
        "sin-taylor",
        "x >= 0 implies sin(x) <= x",
        "x <= 0 implies sin(x) >= x",
        "x >= 0 implies sin(x) >= x - x^3/6",
        "x <= 0 implies sin(x) <= x - x^3/6",
        text="sin(x) lies between x - x^3/6 and x",
    ),
    _theorem(
        "cos-taylor",
        "cos(x) >= 1 - x^2/2",
        "cos(x) <= 1 - x^2/2 + x^4/24",
        text="1 - x^2/2 <= cos(x) <= 1 - x^2/2 + x^4/24",
    ),
    _law(
        "arcs",
        "-1 <= x <= 1 implies sin(asin(x)) = x and -pi/2 <= asin(x) <= pi/2",
        "-1 <= x <= 1 implies cos(acos(x)) = x and 0 <= acos(x) <= pi",
        text="asin inverts sin on [-pi/2, pi/2], and acos inverts cos on [0, pi]",
    ),
    _law("erf-range", "-1 < erf(x) < 1", "erf(-x) = -erf(x)"),
    _theorem("erf-increasing", "x < y implies erf(x) < erf(y)"),
    _theorem(
        "erf-concave",
        "0 <= a <= x <= b implies " + _CHORD.format("erf", ">="),
        text="from 0 on, erf lies above its chords",
    ),
    _theorem(
        "erf-tail",
        "x >= 0 implies 1 - erf(x) <= exp(-x^2)",
        "x > 0 implies 1 - erf(x) <= exp(-x^2)/(x*sqrt(pi))",
        "x >= 0 implies 1 - erf(x) >= 2*x*exp(-x^2)/((1 + 2*x^2)*sqrt(pi))",
        text="for x > 0, (1 - erf(x))*exp(x^2) is at most 1, and Mills's two bounds hold",
    ),
    _law("gamma-positive", "x > 0 implies Gamma(x) > 0"),
    _law("gamma-recurrence", "x > 0 implies Gamma(x + 1) = x*Gamma(x)"),
    _law("gamma-log-convex", _POSITIVE + "Gamma((x + y)/2)^2 <= Gamma(x)*Gamma(y)"),
    _law(
        "gamma-stirling",
        "x > 0 implies Gamma(x) > sqrt(2*pi/x)*(x/e)^x",
        "x > 0 implies Gamma(x) < sqrt(2*pi/x)*(x/e)^x*exp(1/(12*x))",
        text="for x > 0, Gamma(x) exceeds sqrt(2*pi/x)*(x/e)^x by a factor below exp(1/(12*x))",
    ),
    _law(
        "atan",
        "-pi/2 < atan(x) < pi/2",
        "sin(atan(x)) = x*cos(atan(x))",
        text="atan inverts tan on (-pi/2, pi/2)",
    ),
    _law("power-whole", "integer(x) and integer(y) and y >= 0 implies integer(x^y)"),
    _law(
        "factorial",
        _WHOLE + "n! >= 1 and integer(n!)",
        _WHOLE + "(n + 1)! = (n + 1)*n!",
        _WHOLE + "n! = Gamma(n + 1)",
        text="for whole n >= 0, n! = Gamma(n + 1) is whole and positive, and (n + 1)! = (n + 1)*n!",
    ),
    _law(
        "binomial",
        "integer(k) and k >= 0 and " + _WHOLE + "binomial(n, k) >= 0 and integer(binomial(n, k))",
        "integer(k) and k > n and " + _WHOLE + "binomial(n, k) = 0",
        "integer(k) and 0 <= k <= n and " + _WHOLE + "binomial(n, k)*k!*(n - k)! = n!",
        text="binomial(n, k) is the whole number n!/(k!*(n - k)!), and 0 if k > n",
    ),
    _law(
        "binomial-step",
        "integer(k) and k >= 0 and "
        + _WHOLE
        + "binomial(n + 1, k + 1) = binomial(n, k) + binomial(n, k + 1)",
        "integer(k) and k >= 0 and "
        + _WHOLE
        + "(k + 1)*binomial(n, k + 1) = (n - k)*binomial(n, k)",
        "k = 0 and " + _WHOLE + "binomial(n, k) = 1",
        text="Pascal's rule; binomial(n, 0) = 1; from k to k + 1 it gains a factor (n - k)/(k + 1)",
    ),
    _law("binomial-theorem", _WHOLE + "sum(binomial(n, k)*x^k*y^(n - k), k, 0, n) = (x + y)^n"),
    _law(
        "binomial-bounds",
        "integer(k) and 1 <= k <= n and " + _WHOLE + "binomial(n, k) >= (n/k)^k",
        "integer(k) and k >= 0 and " + _WHOLE + "binomial(n, k) <= n^k/k!",
        text="(n/k)^k <= binomial(n, k) <= n^k/k!, for whole 1 <= k <= n",
    ),
    _law(
        "binomial-tail",
        "n*p <= a <= n and " + _TAIL.format("a, n"),
        "0 <= a <= n*p and " + _TAIL.format("0, a"),
        text="the chance that n tosses of a p-coin give a heads, or a count still further from n*p,"
        " is at most exp(-n*kl(a/n, p))",
    ),
    _law(
        "stirling",
        "integer(n) and n >= 1 implies n! > sqrt(2*pi*n)*(n/e)^n",
        "integer(n) and n >= 1 implies n! < sqrt(2*pi*n)*(n/e)^n*exp(1/(12*n))",
        text="for whole n >= 1, n! exceeds sqrt(2*pi*n)*(n/e)^n by a factor below exp(1/(12*n))",
    ),
    _law("exp-series", "sum(x^k/k!, k, 0, oo) = exp(x)"),
    _law("basel", "sum(1/k^2, k, 1, oo) = pi^2/6"),
    Fact(
        "hoeffding",
        "a sum of independent variables with ranges of lengths c_i exceeds its mean by t with"
        " probability at most exp(-2*t^2/sum(c_i^2))",
    ),
    Fact(
        "bernstein",
        "a sum of independent variables, each at most b above its mean, with total variance v,"
        " exceeds its mean by sqrt(2*v*L) + b*L/3 with probability at most exp(-L)",
    ),
    Fact("union-bound", "a union of events is at most as likely as the sum of their probabilities"),
)

FACTS: Mapping[str, Fact] = MappingProxyType({fact.name: fact for fact in _REGISTRY})
