"""What a mathematician could well read otherwise gets no verdict, and never a wrong one."""

import pytest

from labelproof.verify import InputError, for_all, prove
from labelproof.verify.language.reading import Reader


def rows(table):
    return [line.split("  ::  ") for line in table.strip().splitlines()]


def ask(texts, **options):
    statement, *given = texts.split("  ;;  ")
    return prove(statement, given=given, timeout=120, **options)


REFUSED = r"""
\theta(\epsilon/2) \le \theta(2\epsilon)  ;;  \theta \ge 1  ::  theta*(ε/2) or an unknown function
\theta(x + y) \le \theta(x) + 1  ;;  \theta \ge 1  ::  or an unknown function theta
\frac{err}{2} \ge 0  ::  e r r or one name, \mathrm{err}
\frac{loss}{2} \ge l + o + s  ::  l o s s or one name
$OPT \ge O + P + T$  ::  O P T or one name
$xyz \ge 0$  ::  x y z or one name
$E X^2 \ge (E X)^2$  ::  E*X or an unknown function E
\frac{\Delta y}{\Delta x} = y/x  ::  Delta*y or an unknown function Delta
\mathbb{E}(X - \mu)^2 \ge 0  ::  all that follows, E[...] or one of its first part
w^T x \le 1  ;;  w, x \in (0,1)  ;;  T \ge 1  ::  or a transpose
(u - v)^T (u + v) \ge 0  ::  or a transpose
\log (1+x)(1+y) \ge 0  ::  log((1 + x)*(1 + y)) or
x - {a + b} \le x  ::  a sum in brackets or what is printed
a \le b, c \le d  ::  bounds on both names or two relations
x^{(n+1)} = x \cdot x^n  ::  the power x^(n + 1) or an upper index
\max_{x \in [0, 1]} x(1 - x) \le \frac14  ::  \max over such a range is not read
\lim_{x \to 0^+} x \ln x = 0  ::  \lim over such a range is not read
δ ≤ 10−3  ::  10^(-...) or 10 - ...
δ ≤ 10-3  ::  10^(-...) or 10 - ...
e−x ≥ 1  ::  e^(-...) or e - ...
(1 − x)n−1 ≤ 1  ::  n^(-...) or n - ...
ex ≥ 1 + x  ::  e^x or
x2 ≥ x  ::  x^2 or x_2
√n − 1 ≤ n  ::  sqrt(n - ...) or sqrt(n) - ...
μ* − μ ≤ 0  ::  or a star
mu* - mu <= 0  ::  or a star
x \le 5%  ::  '%' has no meaning
\sum_{t=1}^T \eta \le 2\sqrt{T}  ;;  \eta = 1/\sqrt{t}  ::  ties eta to t
sum(eta, t, 1, T) = T*eta  ;;  eta = 2*c  ;;  c = 1/t  ::  ties eta to t
\int_0^1 y \, dx = y  ;;  y = x^2  ::  ties y to x
\epsilon_k \le \epsilon_1  ;;  \epsilon_k = 2^{-k}  ::  about epsilon_k alone, or about epsilon_1
x_1 + x_2 \ge 0  ;;  x_i \ge 0  ::  about x_i alone, or about x_1
x^2 \ge x \quad \forall x  ;;  x > 1  ::  the statement is for all x
"""


@pytest.mark.parametrize(("texts", "readings"), rows(REFUSED))
def test_is_refused_with_its_readings(texts, readings):
    with pytest.raises(InputError) as caught:
        ask(texts)
    assert readings in str(caught.value)


def test_a_claim_is_refused_likewise():
    with pytest.raises(InputError, match="ties eta to t"):
        for_all(r"\sum_{t=1}^T \eta = T\eta", given=r"\eta = 1/t")


KEPT = r"""
p(1-p) \le \frac14  ::  p*(1 - p) <= 1/4
8\theta(\nu+\epsilon) \le 1  ;;  \theta \ge 1  ::  8*theta*(nu + epsilon) <= 1
abc \le a + b + c  ::  a*b*c <= a + b + c
(1 - \eta)^T n \le \gamma^T  ::  (1 - eta)^T*n <= gamma^T
\Delta T \ge 0  ;;  \Delta > 0  ::  Delta*T >= 0
δ ≤ 10 − 3  ::  δ <= 10 - 3
\ln x \le x \text{ for } x > 0  ::  x > 0 implies log(x) <= x
\mu_* \ge \mu^* \stackrel{(a)}{\ge} [x]_+ % why  ::  mu_ast >= mu_star >= max(x, 0)
\Gamma{(1/2)} \le 1{,}000  ::  Gamma(1/2) <= 1000
0 < ε, δ < 1  ::  0 < ε < 1 and 0 < δ < 1
"""


@pytest.mark.parametrize(("texts", "plain"), rows(KEPT))
def test_is_still_read(texts, plain):
    texts = texts.split("  ;;  ")
    assert str(Reader(texts).read(texts[0])) == plain


TRUE = r"""
\mathrm{E} X^2 \ge (\mathrm{E} X)^2
\sum_{k=1}^n 1 = n
|x| = \begin{cases} x, & \text{if } x > 0, \\ -x & \text{otherwise.} \end{cases}
\sqrt[3]{x} \le 0  ;;  x < 0
x_i + x_j > 0  ;;  x_i > 0  ;;  x_j > 0
"""


@pytest.mark.parametrize("texts", TRUE.strip().splitlines())
def test_is_not_refuted_by_what_nobody_meant(texts):
    assert ask(texts).verdict == "proved"


def test_the_echo_says_what_letters_were_taken_for():
    result = ask(r"\Phi(0) + \Gamma(2) < \pi + e")
    assert [note[0] for note in result.notes] == ["Φ", "Γ", "π", "e"]
    assert "reading    Φ is taken for the normal distribution function" in str(result)
    assert ask("pi > 3").notes == ()


def test_phi_with_a_subscript_beside_it_is_not_the_normal_distribution():
    assert ask(r"\Phi(x) \le 1 + \Phi_0^2").opaque == {"Phi_x": "Φ(x)"}
