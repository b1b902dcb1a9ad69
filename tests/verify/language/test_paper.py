"""LaTeX and Unicode are read as their plain twins are, or refused with both readings."""

import contextlib

import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from labelproof.verify import InputError, prove
from labelproof.verify.language.parsing import parse
from labelproof.verify.language.reading import Reader


def read(text, *others):
    return Reader([text, *others]).read(text)


def rows(table):
    return [line.split("  ::  ") for line in table.strip().splitlines()]


LATEX = r"""
$\ln(1-x) \leq -x$  ::  log(1 - x) <= -x
\[ 2\exp(-2n\epsilon^2) \le \delta. \]  ::  2*exp(-2*n*epsilon^2) <= delta
\sqrt{\frac{2 \log(1/\delta)}{n}} \geqslant 0  ::  sqrt(2*log(1/delta)/n) >= 0
\log\log n < \log^2 n \cdot \log_2 n  ::  log(log(n)) < log(n)^2*log2(n)
d \log \frac{1}{\varepsilon} \log n > 0  ::  d*log(1/epsilon)*log(n) > 0
\left(1 - \frac 1 n\right)^{n-1} \frac1n \ge \frac{1}{en}  ::  (1 - 1/n)^(n - 1)*(1/n) >= 1/(e*n)
\left\lceil x \right\rceil - \lfloor x\rfloor \ne 2  ::  ceil(x) - floor(x) != 2
\bigl| |a| - |b| \bigr| \le \lvert a-b \rvert  ::  abs(abs(a) - abs(b)) <= abs(a - b)
\left| 2\left|x\right| - 1 \right| \ge 0  ::  abs(2*abs(x) - 1) >= 0
\begin{array}{rcl} x &\le& y \end{array}  ::  x <= y
\begin{alignat*}{2} x &\le y \end{alignat*}  ::  x <= y
\begin{equation}\begin{split} x &\le y \end{split}\end{equation}  ::  x <= y
\prod_{k=1}^n 2k \ge \prod_{k=1}^n x/k  ::  product(2*k, k, 1, n) >= product(x/k, k, 1, n)
x^2(1-x) \le \pi(1+x)  ::  x^2*(1 - x) <= pi*(1 + x)
2|x||y| \le x^2y^2 + 1  ::  2*abs(x)*abs(y) <= x^2*y^2 + 1
\min\{p, 1-p\} \ge p(1-p)  ::  min(p, 1 - p) >= p*(1 - p)
\exp\left\{-\frac{t^2}{2\sigma^2}\right\} \le 1  ::  exp(-(t^2/(2*sigma^2))) <= 1
\hat\mu_i - \mu^* < \Delta_{\min} + x'  ::  mu_hat_i - mu_star < Delta_min + x′
\sqrt[3]{x} < \frac12 \sqrt 2  ::  ite(x >= 0, x^(1/3), -(-x)^(1/3)) < (1/2)*sqrt(2)
a &\le b \\ &\le c \label{eq:1}  ::  a <= b <= c
x > 0 \quad\text{and}\quad y > 0 \implies xy > 0  ::  x > 0 and y > 0 implies x*y > 0
n \ge log(1/delta)  ::  n >= log(1/delta)
\delta \in (0, 1]  ::  0 < delta <= 1
p, q \in [0, \infty)  ::  0 <= p and 0 <= q
n, m \in \mathbb{Z}  ::  integer(n) and integer(m)
x, y \in \R  ::  x = x and y = y
\mathrm{OPT} \le 2\pi \Gamma(x)  ::  OPT <= 2*pi*Gamma(x)
\int_0^1 x^2 \,\mathrm{d}x < \int_{-1}^{d} du  ::  integral(x^2, x, 0, 1) < integral(1, u, -1, d)
\int_0^\infty e^{-u}\,du = 1  ::  integral(e^(-u), u, 0, oo) = 1
\sum_{t=1}^n \frac{1}{\sqrt t} \le 2\sqrt{n} - 1  ::  sum(1/sqrt(t), t, 1, n) <= 2*sqrt(n) - 1
\sum_{t \ge 1} 2^{-t} = \prod_{1 \le k \le n} k  ::  sum(2^(-t), t, 1, oo) = product(k, k, 1, n)
\sum\limits_{i=0}^d \binom{m}{i} \ge {m \choose 2}  ::  sum(binomial(m,i), i, 0, d) >= binomial(m,2)
(2k)! \ge 2^k k!  ::  (2*k)! >= 2^k*k!
\lim_{k \to \infty} (1-1/k)^k = 1/e  ::  limit((1 - 1/k)^k, k, oo) = 1/e
\mathrm{KL}(p \| q) \ge 2(p-q)^2  ::  kl(p, q) >= 2*(p - q)^2
\ln (n-1)! \le \log n!  ::  log((n - 1)!) <= log(n!)
x > 0 \wedge y > 0 \lor 0 \le x \land y \le 1  ::  x > 0 and y > 0 or 0 <= x and y <= 1
x \le 0 \vee x \ge 1  ::  x <= 0 or x >= 1
a &\le b \\ &\quad + c \\ &\le d  ::  a <= b + c <= d
\max\{1,100\} \le \mathrm{OPT} \log n  ::  max(1, 100) <= OPT*log(n)
\sum_{i=1}^n p_{\min} n_{\text{limit}} > 0  ::  sum(p_min*n_limit, i, 1, n) > 0
\log\sum_{k=1}^n 2e^k > 0  ::  log(sum(2*e^k, k, 1, n)) > 0
x \in (-\infty, \infty)  ::  x = x
1 - \Phi(x) \le \log_{10} \cosh x  ::  1 - Phi(x) <= log(cosh(x), 10)
"""

UNICODE = """
1 − erf x ≤ e^{−x²}  ::  1 - erf(x) <= e^(-x^2)
10^{-3} < 1  ::  10^(-3) < 1
eˣ >= 1 + x  ::  e^x >= 1 + x
(1 − x)ⁿ⁺¹ ≤ x⁻²  ::  (1 - x)^(n + 1) <= x^(-2)
√(1+(xy)²) ≤ 2√(1+x²)√(1+y²)  ::  sqrt(1 + (x*y)^2) <= 2*sqrt(1 + x^2)*sqrt(1 + y^2)
2√(n) − 1 ≥ 1/√n  ::  2*sqrt(n) - 1 >= 1/sqrt(n)
exp(−2𝑛𝜀²) ≤ 𝑛 + 𝜀  ::  exp(-2*n*ε^2) <= n + ε
exp(-nε) <= n + ε  ::  exp(-n*ε) <= n + ε
½ log₂ n ≤ ⌈log log n⌉ ⋅ eps  ::  (1/2)*log2(n) <= ceil(log(log(n)))*eps
(em/d)^d ≥ 2πm − m  ::  (e*m/d)^d >= 2*pi*m - m
Σ_{t≥1} d/(2t²) ≤ d  ::  sum(d/(2*t^2), t, 1, oo) <= d
∑ₖ₌₁ⁿ k ≤ n²  ::  sum(k, k, 1, n) <= n^2
∫₀^∞ e^{−u} du = 1  ::  integral(e^(-u), u, 0, oo) = 1
log₃ x ≤ log₁₀(x) + log₂(x)  ::  log(x, 3) <= log(x, 10) + log2(x)
µ∗ − µ ≤ V⋆ + a ∗ b  ::  μ_star - μ <= V_star + a*b
log₂n ≤ n  ::  log2(n) <= n
√(2πn)(n/e)ⁿ ≤ n!  ::  sqrt(2*pi*n)*(n/e)^n <= n!
log cosh x ≤ x²/2  ::  log(cosh(x)) <= x^2/2
"""


@pytest.mark.parametrize(("text", "plain"), rows(LATEX) + rows(UNICODE))
def test_reads_as_its_plain_twin(text, plain):
    assert str(read(text)) == str(parse(plain))


@pytest.mark.parametrize(
    "text",
    [
        "Δx*Δx >= 0",
        "θmax ≥ θ + εmin",
        "ab ≤ a·b",
        "r₀ + x′ ≥ 1e-3 + 1_000",
        "max_x ≥ log_2 + μ_i",
    ],
)
def test_plain_text_keeps_its_meaning(text):
    assert read(text) == parse(text)


AMBIGUOUS = r"""
$1/2n > 0$  ::  (1/2)*n or 1/(2*n)
\log 2n > 0  ::  log(2*n) or log(2)*n
\log n/2 > 0  ::  log(n/2) or log(n)/2
\log(n)^2 > 0  ::  (log(n))^2 or log((n)^2)
√2x > 0  ::  sqrt(2*x) or sqrt(2)*x
e^2x ≥ 0  ::  e^(2*x) or e^2*x
$x^10 > 0$  ::  {10} or {1}0
2\frac{1}{2} > 0  ::  2*(1/2) or 2 + (1/2)
x 2 ≥ 0  ::  x*2 or x^2
$1e-3 > 0$  ::  1 \cdot 10^{-3} or 1 \cdot e -3
\sin^{-1} x > 0  ::  1/sin(...) or the inverse of sin
T(n/2) \le 1  ::  T*(n/2) or an unknown function T
G(m) \le G  ::  G*(m) or an unknown function G
exp(-nε) <= n  ::  n*ε or one name, n_ε
nε^2 >= 0  ::  n*ε or one name, n_ε
n \in \mathbb{N}  ::  'integer(n) and n >= 0' or 'integer(n) and n >= 1'
\sum_{t \le n} t > 0  ::  t from 0 to n or t from 1 to n
\sum_{k=1}^n k + k^2 > 0  ::  sum(k ± ...) or sum(k) ± ...
cot x ≤ x²  ::  cot*x or an unknown function cot
log10 x ≤ x²  ::  log10*x or an unknown function log10
$|2|x|-1| = 2x$  ::  a bar that opens or one that closes
x² + 2 ≤ x² + 1 (3)  ::  1*3 or the number of an equation
√n log n ≥ 0  ::  sqrt(n*log(n)) or sqrt(n)*log(n)
\prod_{k=1}^3 k / 2 = 3  ::  product(k/2) or product(k)/2
\prod_{k=1}^2 k \prod_{k=1}^2 k = 4  ::  product(k*product(k, k, 1, 2)) or product(k)*product(
\sum_{k=1}^2 1 + \max(1, k) = 5  ::  sum(1 ± ...) or sum(1) ± ...
\log^{(2)} 2 > 0  ::  log^2 or an upper index
\{x\} < 1  ::  x or its fractional part
[x] \le x  ::  x or its floor
0 \le a \vee b \le 1  ::  'or' (\lor) or max(
a + b ≥ a ∨ b ≥ a  ::  'or' (\lor) or max(
x > 0 ∨ ¬ x > 0  ::  'or' (\lor) or max(
x ≤ 1 ∧ y ≤ 1  ::  'and' (\land) or min(
a ∧ b ≤ a  ::  'and' (\land) or min(
µ∗T ≥ 0  ::  μ ⋅ ... or μ^*
µ ∗ − µ ≤ 0  ::  μ*(-...) or a star
√1 − x ≤ 1  ::  sqrt(1 - ...) or sqrt(1) - ...
√x² + y² ≥ 0  ::  sqrt(x^2 + ...) or sqrt(x^2) + ...
√(1 − p)p ≤ 1  ::  sqrt((1 - p)*p) or
√(log T)/T ≤ 1  ::  sqrt((log(T))/T) or
log(1 − δ)⁻¹ ≤ 0  ::  (log(1 - δ))^(-1) or log((1 - δ)^(-1))
ln 2√n ≤ n  ::  log(2*sqrt(n)) or log(2)*sqrt(n)
log2 T ≤ T  ::  log2(T) or log(T)^2
ln2 ≤ x²  ::  log(2) or one name
2ε2 ≤ ε  ::  ε^2 or ε_2
n½ ≤ n  ::  n*(1/2) or n^(1/2)
2e−2n ≤ 1  ::  e^(-...) or e - ...
2e-2n ≤ 1  ::  2 \cdot 10^{-2} or
\operatorname{erfc}\sqrt{x} \le 1  ::  erfc*... or an unknown function erfc
\operatorname{sech}^2 x \le 1  ::  sech^2*x or an unknown function sech
Q^{-1}(\delta/2) \le 1  ::  Q^(-1)*(δ/2) or an unknown function Q
\max\{n, 10,000\} \ge 1  ::  10000 or 10, 000
\max\{n, 1,500\} \ge 1  ::  1500 or 1, 500
$x_12 > 0$  ::  _{12} or _{1} 2
x \le 1 \\ -y \le 2  ::  a second formula, after 'and' or a term of the first
y ≤ y² (3a)  ::  y^2*(3*a) or the number of an equation
x ≤ (x + 1)² (1) ≤ 2  ::  (x + 1)^2*1 or the number of an equation
\log\sum_{k=1}^n e^k/\eta > 0  ::  sum(e^k/eta) or sum(e^k)/eta
\sum_{t=1}^T \eta + \ell_t > 0  ::  sum(η ± ...) or sum(η) ± ...
$n!=3$  ::  \ne or a factorial
"""


@pytest.mark.parametrize(("text", "readings"), rows(AMBIGUOUS))
def test_what_could_mean_two_things_is_refused_with_both(text, readings):
    with pytest.raises(InputError) as caught:
        read(text)
    assert f"could mean {readings}" in str(caught.value)


REFUSED = r"""
ϵ < ε  ::  both ϵ
\epsilon < \varepsilon  ::  both ϵ
δ² < delta  ::  both δ and delta
x₁² ≥ x_1  ::  both x_1 and x₁ occur
x² ≥ 0 always  ::  words are not read
n \le O(n \log n)  ::  --constant
a \lesssim b  ::  --constant
a \le b \quad a > 0  ::  expected an operator
\frac{1}{2 > 0  ::  expected '}'
\int_0^1 x > 0  ::  such as dx
$x \le 1$ if $x < 0$  ::  words are not read
x² ≤ x for x ≤ 1  ::  words are not read
$a < b$ $c < d$  ::  expected an operator
1 \le 2 \text{ always}  ::  words are not read
$3!! = 3$  ::  no double factorial
\frac{d}{dx} x^2 = 2x  ::  derivatives are not read
\frac{\mathrm{d}^2 y}{\mathrm{d}x^2} > 0  ::  derivatives are not read
\begin{vmatrix} x \end{vmatrix} \ge 0  ::  \begin has no meaning
x < infinity  ::  infinity is written oo
sum(x_i, i, 1, n) > 0  ::  x_i is one unknown
2x > 1  ::  expected an operator, such as *
"""


@pytest.mark.parametrize(("text", "cause"), [*rows(REFUSED), (r"\sqrt{" * 500, "limit of 40")])
def test_refusal_names_the_cause(text, cause):
    with pytest.raises(InputError) as caught:
        read(text)
    assert cause in str(caught.value)


def test_the_conditions_say_how_a_letter_is_spelt():
    assert str(read(r"\epsilon\delta < 1", "eps > 0", "δ > 0")) == "eps*δ < 1"
    with pytest.raises(InputError, match="both ϵ"):
        prove("ϵ > 0", given="ε > 0")


def test_a_plain_condition_may_list_its_names_beside_a_pasted_statement():
    assert str(read("a, b > 0", r"\sqrt{ab} > 0")) == "a > 0 and b > 0"


def test_a_condition_on_pi_is_not_taken_to_make_it_an_unknown():
    with pytest.raises(InputError, match="pi is the constant"):
        prove(r"\pi^2 \ge \pi", given=r"\pi > 0")


def test_a_pasted_step_is_proved_and_echoed():
    given = [r"\delta \in (0,1)", r"\epsilon > 0", r"n \ge \frac{\ln(2/\delta)}{2\epsilon^2}"]
    result = prove(r"$2e^{-2n\epsilon^2} \leq \delta$", given=given, timeout=120)
    assert (result.verdict, result.statement) == ("proved", "2*e^(-2*n*epsilon^2) <= delta")
    assert result.given[0] == "0 < delta < 1"


X, Y = sympy.symbols("x y", positive=True)
EXPRESSIONS = st.recursive(
    st.sampled_from([X, Y, sympy.pi, *map(sympy.S, ("2", "3", "1/2", "12"))]),
    lambda parts: (
        st.builds(lambda a, b: a + b, parts, parts)
        | st.builds(lambda a, b: a * b, parts, parts)
        | st.builds(lambda a, b: a / b, parts, parts)
        | st.builds(lambda a, k: a**k, parts, st.sampled_from([2, -1, sympy.S.Half, Y]))
        | st.builds(lambda a: sympy.log(1 + a), parts)
        | st.builds(lambda a: sympy.exp(-a), parts)
    ),
    max_leaves=6,
)


@settings(derandomize=True, deadline=None, database=None)
@given(EXPRESSIONS)
def test_latex_that_sympy_prints_keeps_its_value(expression):
    try:
        plain = str(read(f"${sympy.latex(expression)}$", "x > y"))
    except InputError as error:
        assert "could mean" in str(error)  # noqa: PT017
        return
    at = {X: sympy.Rational(3, 2), Y: sympy.Rational(5, 7)}
    back = sympy.sympify(plain, {"x": X, "y": Y, "e": sympy.E})
    assert float(back.subs(at)) == pytest.approx(float(expression.subs(at)))


SCRAPS = r"""\frac \sqrt \sum \int \lim \log \hat \left \in \to \\ \ $ { } ( ) [ | ^ _ , = <
    ! ' . ² ₁ √ ½ x d nε 12 \infty \alpha \max \mathrm \choose - / ∫ ™ and""".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=500, database=None, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=9).map("".join))
def test_any_scrap_is_read_or_refused_in_one_line(text):
    with contextlib.suppress(InputError):
        assert parse(str(read(text))) is not None
