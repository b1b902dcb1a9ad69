"""A paper's families, expectations and vectors become those of the plain syntax."""

import pytest

from labelproof.verify import InputError, prove
from labelproof.verify.evidence.vocabulary import for_all
from labelproof.verify.language.paper.formulas import Formulas
from labelproof.verify.language.reading import Reader


def rows(table):
    return [line.split("  ::  ") for line in table.strip().splitlines()]


def read(texts):
    goal, *given = texts = texts.split("  ;;  ")
    reader = Reader(texts, opaque=True)
    return reader, [reader.read(goal), *(reader.read(text, condition=True) for text in given)]


TERMS = r"""
\sum_{i=1}^n x_{it} + x_{1,t+1}  ;;  \sum_{t=1}^T t  ::  sum(x[i, t], i, 1, n) + x[1, t + 1]
\sum_{i,j=1}^n a_i a_j  ::  sum(sum(a[i]*a[j], j, 1, n), i, 1, n)
\max_{i \in [n]} x_i  ::  maximum(x[i], i, 1, n)
\min_{1 \le i < n} x_i  ::  minimum(x[i], i, 1, n - 1)
$x_1 + x_2 + \dots + x_t$  ::  sum(x[i], i, 1, t)
\sum_{t=1}^T f_t(w_t) + f_1(w_1)\cdot 2  ::  sum(f_w[t], t, 1, T) + f_w[1]*2
\sum_{k=1}^n f(k) + f(0)  ::  sum(f(k), k, 1, n) + f(0)
\sum_{i \in A} x_i - \sum_{i \in B} x_i  ::  sum(x[i], i, 1, size_A) - sum(x_[i], i, 1, size_B)
\sum_i x_i - \sum_j x_j  ::  sum(x[i], i, 1, size_range_of_i) - sum(x[j], j, 1, size_range_of_i)
\sum_i x_i - \sum_j y_j  ::  sum(x[i], i, 1, size_range_of_i) - sum(y[j], j, 1, size_range_of_j)
\sum_{i=1}^n \max_{1 \le j \le i} x_j  ::  sum(maximum(x[j], j, 1, i), i, 1, n)
\mathbb{E}[X]^2 + \mathbb{E} X^2  ::  E(X)^2 + E(X^2)
\mathbb{E}[X \mid Y] + \mathbb{E}_Q[X]  ::  E_X_Y + E_Q_X
\mathrm{Var}[X]  ::  E((X - E(X))^2)
\Pr(X > 0 \mid B)  ::  P(X > 0 and ind_B = 1)/P(ind_B = 1)
\Pr(X > 0 \mid Y)  ::  P_X_0_Y
\min_{h \in \mathcal H} R(h)  ::  minimum(R[h], h, 1, size_H_cal)
\Pr(X > 0, Y < 1)  ::  P(X > 0 and Y < 1)
\Pr(A \cup B^c)  ::  P(ind_A = 1 or not (ind_B = 1))
\Pr(\bigcup_{i=1}^n A_i)  ::  P(sum(ite(ind_A[i] = 1, 1, 0), i, 1, n) >= 1)
\Pr(\forall i \in [n]: X_i > 0)  ::  P(sum(ite(X[i] > 0, 0, 1), i, 1, n) < 1)
\mathbb{1}\{x > 0\}  ::  ite(x > 0, 1, 0)
\|w - \eta g\|_2^2 + u^\top w  ::  norm(w - eta*g)^2 + dot(u, w)
\langle \nabla f(w), \tfrac12 (u - w) \rangle  ::  dot(grad_f_w, 1/2*(u - w))
\|\sum_{i=1}^n a_i v_i\| + \|v_1\|  ::  norm(sum(a[i]*v[i], i, 1, n)) + norm(v[1])
\|Ax\| + \|A\|  ::  norm_A_x + norm_A
\|u\| + \|u\|_* + \|u\|_2  ::  norm_u + norm_u_ + norm(u)
\langle u, v \rangle_K  ::  dot_u_v_K
"""


@pytest.mark.parametrize(("texts", "plain"), rows(TERMS))
def test_a_term_reads_as_its_plain_twin(texts, plain):
    assert str(read(texts)[1][0]) == plain


CONDITIONS = r"""
\sum_{i=1}^n x_i > 0  ;;  x_i > 0  ::  forall(x[i] > 0, i, 1, n)
\sum_{i=1}^n x_i > 0  ;;  x_i > 0 \text{ for } i = 2, \dots, n  ::  forall(x[i] > 0, i, 2, n)
x_1 + \dots + x_t \ge 0  ;;  x_i \ge 0  ::  forall(x[i] >= 0, i, -oo, oo)
\sum_{i=1}^n x_i > 0  ;;  x_i > 0, \quad i \in [m]  ::  forall(x[i] > 0, i, 1, m)
\sum_{t=1}^T x_{t+1} > 0  ;;  x_t > 0 \ \forall t  ::  forall(x[t] > 0, t, 1, T + 1)
$x_1 > 0$  ;;  x_k > 0 \ \forall k \ge 1  ::  forall(x[k] > 0, k, 1, oo)
$f(a) > 0$  ;;  \forall x > 0: f(x) > 0  ::  forall(x > 0 implies f(x) > 0, x)
\|w\| > 0  ;;  w = u - \eta g  ;;  \|u\| > 0  ::  w = u - eta*g
"""


@pytest.mark.parametrize(("texts", "plain"), rows(CONDITIONS))
def test_a_condition_is_for_all_that_it_names(texts, plain):
    assert str(read(texts)[1][1]) == plain


@pytest.mark.parametrize(
    ("text", "random"),
    [
        (r"\mathbb{E}[aX + b] = a\mathbb{E}[X] + b", {"X"}),
        (r"\mathbb{E}[uv] \le 1", {"u", "v"}),
        (r"\mathbb{E}[XY] = Y\mathbb{E}[X]", {"X", "Y"}),
        (r"\mathbb{E}[w] = w", {"w"}),
        (r"\mathbb{E}[f(h) X] \le f(g) + R(h)", {"f_h", "X"}),
    ],
)
def test_what_is_under_an_expectation_is_random_unless_it_also_stands_outside(text, random):
    assert set(read(text)[0].found.random) == random


def test_a_term_over_two_sets_keeps_them_apart():
    both = r"\sum_{a \in A} \sum_{b \in B} (g(a, b) - g(b, a))"
    assert str(read(both)[1][0]).startswith("sum(sum(g[a, b] - g_[b, a], b")


UNEQUAL = r"""
\hat{\mathbb{E}}_n[X] = \mathbb{E}_n[X]
\hat{\mathbb{E}}[X] = \mathbb{E}[X]
\widehat{\Pr}(A) = \Pr(A)
\widehat{\mathrm{err}}(h) = \mathrm{err}(h)
\widehat{\mathrm{Var}}(X) = \mathrm{Var}(X)
\|\tilde\nabla f(x)\| = \|\nabla f(x)\|
\overline{\log}(x) = \log(x)
\sum_{i=1}^n x_{i1} = \sum_{i=1}^n x_{1i}
\sum_{i,j=1}^n x_{1,ij} y_i = \sum_{i,j=1}^n x_{1,ji} y_i
\mathbb{E}[V \bar X] = \bar X \mathbb{E}[V]
x_n + \dots + x_1 = 0  ;;  n > 1
x_2 + \dots + x_{2n} = \sum_{i=2}^{2n} x_i
"""


@pytest.mark.parametrize("texts", UNEQUAL.strip().splitlines())
def test_what_is_written_differently_is_not_taken_for_the_same(texts):
    statement, *given = texts.split("  ;;  ")
    assert prove(statement, given=given, timeout=120).verdict == "refuted"


GUESSES = r"""
\mathbb{E}[(X-c)^2] \ge \mathrm{Var}(X)  ::  X  ::  proved
\mathbb{E}[WV] = W\mathbb{E}[V]  ::  W V  ::  refuted
\mathbb{E}[X] \le Y  ;;  X \le Y  ::  X Y  ::  refuted
\Pr[X \ge a] \le \mathbb{E}[X]/a  ;;  X \ge 0  ;;  a > 0  ::  X  ::  proved
\mathbb{E}[\sum_{i=1}^n X_i] = \sum_{i=1}^n \mathbb{E}[X_i]  ::  X  ::  proved
"""


@pytest.mark.parametrize(("texts", "random", "verdict"), rows(GUESSES))
def test_no_verdict_rests_on_a_guess_of_what_is_random(texts, random, verdict):
    statement, *given = texts.split("  ;;  ")
    with pytest.raises(InputError, match=r"random or constant.*--random"):
        prove(statement, given=given, timeout=120)
    assert prove(statement, given=given, random=random.split(), timeout=120).verdict == verdict


def test_a_claim_says_what_is_random():
    with pytest.raises(InputError, match="W could be random or constant"):
        for_all(r"\mathbb{E}[WV] = W\mathbb{E}[V]")


def test_a_condition_for_all_n_says_whether_n_is_whole():
    with pytest.raises(InputError, match=r"could mean all n .*Z.* or all n .*R"):
        read(r"f(1/2) \ge 0  ;;  f(n) \ge 0 \quad \forall n \ge 0")


def test_a_condition_on_some_pairs_is_not_taken_for_all():
    with pytest.raises(InputError, match="pairs of a set"):
        read(r"\sum_{i,j=1}^n a_{ij} \ge 0  ;;  a_{ij} \ge 0 \quad \forall (i,j) \in E")


def test_a_subscript_that_may_be_real_is_not_made_whole():
    reader, _ = read(r"\theta_r r^2 \ge \theta_r r \quad \forall r > 0")
    assert reader.implied() == []


VERDICTS = r"""
(\sum_{i=1}^n x_i)^2 \le n \sum_{i=1}^n x_i^2  ::  proved
\sum_i x_i^2 \le (\sum_i x_i)^2  ::  refuted
\sum_{t=1}^T (\Phi_t - \Phi_{t+1}) \le \Phi_1  ;;  \Phi_t \ge 0  ::  proved
\mathbb{E}[W + V] = \mathbb{E}[W] + \mathbb{E}[V]  ::  proved
\mathbb{E}[(X - c)^2] \ge 0  ::  proved
\mathbb{E}[X + c] \le \mathbb{E}[X]  ::  refuted
\exp(\mathbb{E}[X]) \le \mathbb{E}[\exp(X)]  ::  proved
|\mathcal{I}| \le |\mathcal{I}|^2  ::  refuted
\|u + v\|_p \le \|u\|_p + \|v\|_p  ;;  0 < p < 1  ::  refuted
\|u + v\|_p \le \|u\|_p + \|v\|_p  ;;  p \ge 1  ::  proved
\|u \times v\|^2 = u^2 \|v\|^2  ::  refuted
f(2) \ge 0  ;;  f(n) \ge 0 \quad \forall n \in \mathbb{Z}  ::  proved
X > 0 \implies \mathbb{E}[X] > 0  ::  proved
\mathbb{E}[X] \ge 1 \text{ if } X \ge 0  ::  refuted
P(A \cap B) = P(A) P(B)  ::  refuted
\mathbb{E}[X \mid Y] = \mathbb{E}[X]  ::  refuted
\|w - \eta g\|^2 = \|w\|^2 - 2\eta \langle g, w \rangle + \eta^2 \|g\|^2  ::  proved
\|x - z\|_1 \le \|x - y\|_1 + \|z - y\|_1  ::  proved
\|2u\|_\infty = 2\|u\|_\infty  ::  proved
\|u + v\|_{1/2} \le \|u\|_{1/2} + \|v\|_{1/2}  ::  refuted
\|u+v\|_1^2 + \|u-v\|_1^2 = 2\|u\|_1^2 + 2\|v\|_1^2  ::  refuted
f(a) \le f(b) + L|a-b|  ;;  f(x) \le f(y) + L|x - y| \quad \forall x, y  ::  proved
"""


@pytest.mark.parametrize(("texts", "verdict"), rows(VERDICTS))
def test_a_pasted_step_gets_its_verdict(texts, verdict):
    statement, *given = texts.split("  ;;  ")
    assert prove(statement, given=given, timeout=120).verdict == verdict


@pytest.mark.parametrize(
    ("step", "plain", "measure"),
    [
        (r"\mathbb{E}_Q[X] \le \Pr_Q[X > 0]", "E(X) <= P(X > 0)", "Q"),
        (r"\mathbb{E}_Q[X] \le \mathbb{E}[X]", "E_Q_X <= E(X)", ""),
        (r"\sum_{a=1}^n \mathbb{E}_a[X] \le 1", "sum(E_X[a], a, 1, n) <= 1", ""),
    ],
)
def test_in_a_paper_one_measure_may_have_a_subscript(step, plain, measure):
    reading = Formulas([step]).read(step, interpreted=True)
    assert (reading.plain, reading.measure) == (plain, measure)


def test_in_a_paper_a_step_and_its_sum_share_their_families():
    step, total = r"\|g_t\|_1 \le 1", r"\sum_{t=1}^T \|g_t\|_1 \le T"
    formulas = Formulas([step, total])
    one, whole = (formulas.read(text, interpreted=True) for text in (step, total))
    assert (one.plain, whole.plain) == ("norm_g_1[t] <= 1", "sum(norm_g_1[t], t, 1, T) <= T")
    assert "forall(norm_g_1[t] >= 0, t, 1, T)" in whole.conditions
    assert formulas.show("norm_g_1[12]") == "‖g_(12)‖_1"
    assert one.shown == "‖g_t‖_1 ≤ 1"
