"""What the prover does not interpret is an unknown, and a paper's use of a letter decides."""

import contextlib
import json
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from labelproof.verify import Claim, InputError, for_all, for_each, prove, run_suite, there_is
from labelproof.verify.language.paper.formulas import Formulas
from labelproof.verify.language.parsing import parse


def rows(table):
    return [line.split("  ::  ") for line in table.strip().splitlines()]


def read(texts, **options):
    """The first of the formulas, in a paper that has them all."""
    paper = texts.split("  ;;  ")
    return Formulas(paper).read(paper[0], **options)


SHOWN = r"""
\operatorname{err}_S(h^*) \le err(h^\star) + \varepsilon.  ::  err_S(h*) ≤ err(h*) + ε
a &\stackrel{(i)}{\le} \underbrace{b + c}_{\ge 0} \label{x} % why  ::  a ≤ b + c
a \overset{\eqref{e:1}}{=} \textcolor{red}{b} \tag{by $x$} \nonumber  ::  a = b
a \le b \quad \text{(by Jensen)}  ::  a ≤ b
a \le b && \text{Lemma 2}  ::  a ≤ b
L := \ln\frac1\delta  ::  L = log(1/δ)
0 < \epsilon, \delta < 1  ::  0 < ε < 1 and 0 < δ < 1
n \ge 1, \delta < 1  ::  n ≥ 1 and δ < 1
t = 1, \dots, T  ::  integer(t) and 1 ≤ t ≤ T
i \in [n]  ::  integer(i) and 1 ≤ i ≤ n
n \in \mathbb{N}  ::  integer(n) and n ≥ 0
y \in \{-1, 1\}  ::  y = -1 or y = 1
\sqrt{ab} \le a + b, \forall a, b \ge 0.  ::  a ≥ 0 and b ≥ 0 implies sqrt(a·b) ≤ a + b
(\forall h \in \mathcal H) \quad R(h) \le 1  ::  R(h) ≤ 1
{\mathcal{P}}{\left(x\right)} \le |{\cal H}|  ::  𝒫(x) ≤ |ℋ|
x^2_i \le x_{t+1}  ::  x_i^2 ≤ x_(t + 1)
\theta(1 - x) \le 1  ;;  \theta > 0  ::  θ·(1 - x) ≤ 1
\theta(1 - x)^2 \le 1  ;;  \theta(x) > 0  ::  θ(1 - x)^2 ≤ 1
\gamma^2 (\|w\|)^2 \le \gamma  ::  γ^2·‖w‖^2 ≤ γ
y = \begin{cases} 1 & x > 0 \\ 0 & x < 0 \end{cases}  ::  y = ite(x > 0, 1, 0)
p(1 - p) \le p(x)  ::  p·(1 - p) ≤ p(x)
\log C(\epsilon) \|w\| \le 1  ::  log(C(ε))·‖w‖ ≤ 1
\sum_{t=1}^T f_t - g_t \le 1  ::  (Σ_(t = 1)^T f_t - g_t) ≤ 1
\sum_{t=1}^T f_t - g \le 1  ::  (Σ_(t = 1)^T f_t) - g ≤ 1
\sum_{t=1}^T \frac{R(h)}{t} \le 1  ::  sum(R(h)/t, t, 1, T) ≤ 1
\mathbb{E} X \mathbb{E} Y \le \mathbb{E}(X - 1)^2  ::  (E X)·(E Y) ≤ (E(X - 1)^2)
w^T x \le \gamma^T  ;;  \|w\| \le 1  ::  w^T x ≤ γ^T
\log 1/\delta \le \log 2T  ::  log(1/δ) ≤ log(2·T)
(a \wedge b) \le (1 \vee xy)  ::  min(a, b) ≤ max(1, x·y)
a \le b \text{ with probability } 1 - \delta  ::  a ≤ b
x = 2t + 1  ;;  \|x\| \le 1  ::  x = 2·t + 1
"""


@pytest.mark.parametrize(("texts", "shown"), rows(SHOWN))
def test_a_step_is_read_as_its_paper_means_it(texts, shown):
    assert read(texts).shown == shown


KINDS = r"""
\Pr[X > a]  ::  probability  ::  0 <= T <= 1
P(X > a)  ::  probability  ::  0 <= T <= 1
\mathbb{E}_Q[X \mid Y]  ::  expectation  ::  -
\mathbb{E}[X^2]  ::  expectation  ::  T >= 0
\mathbb{E}[a - X^2]  ::  expectation  ::  -
\left\lVert w - u \right\rVert_1  ::  norm  ::  T >= 0
||w||  ::  norm  ::  T >= 0
\langle g, w \rangle  ::  product  ::  -
w \cdot x  ;;  \|w\| \le 1  ::  product  ::  -
(f - g)(x)  ::  value  ::  -
\#\{i : x_i > 0\}  ::  size  ::  T >= 0; integer(T)
E_{x \sim D} f(x)  ::  expectation  ::  -
\underset{a}{\max}\, Q(s, a)  ::  operator  ::  -
x^\top A x  ::  product  ::  -
|S|  ;;  i \in S  ::  size  ::  T >= 0; integer(T)
\mathbb{1}\{x > 0\}  ::  indicator  ::  T = 0 or T = 1
\mathrm{KL}(P \| Q)  ::  value  ::  T >= 0
\Phi(t)  ::  value  ::  -
\pi(a \mid s)  ::  value  ::  -
V^\pi  ::  value  ::  -
r^-  ::  value  ::  -
\theta^{(t)}  ::  value  ::  -
\sum_{i=1}^n x_{ij}  ::  operator  ::  -
\int_0^1 x_t \, dt  ::  operator  ::  -
\sup_{t > 0} t x - \psi(t)  ::  operator  ::  -
a_1 + \dots + a_n  ::  operator  ::  -
\begin{cases} 1 & x \text{ is odd} \\ 0 & \text{else} \end{cases}  ::  other  ::  -
"""


@pytest.mark.parametrize(("texts", "kind", "ranges"), rows(KINDS))
def test_an_opaque_term_is_one_unknown_with_its_obvious_range(texts, kind, ranges):
    reading = read(texts)
    (term,) = reading.opaque.values()
    assert (reading.plain, term.kind) == (term.name, kind)
    assert ("; ".join(term.range).replace(term.name, "T") or "-") == ranges
    assert reading.conditions == term.range


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        (r"\Pr[A]", r"\mathbb{P}\left( A \right)", True),
        (r"R(\hat f)", r"R\big({\hat{f}}\big)", True),
        (r"\|w\|_2", r"\lVert w \rVert_{2}", True),
        (r"\|w\|_1", r"\|w\|_\infty", False),
        (r"\mathbb{E}[X]", r"\mathbb{E}_Q[X]", False),
        ("x_{i_t}", "x_{i,t}", False),
        ("x_{a^*}", "x_a^*", False),
        (r"\mu_*", r"\mu^*", False),
        ("f(x)", "f_x", False),
        ("H", r"\mathcal H", False),
        (r"\epsilon", r"\varepsilon", False),
    ],
)
def test_only_what_is_written_alike_is_the_same_unknown(first, second, alike):
    formulas = Formulas([first, second])
    assert (formulas.read(first).plain == formulas.read(second).plain) is alike


@pytest.mark.parametrize(
    ("texts", "constant"),
    [
        (r"\pi \le 4", False),
        (r"1 \le \pi", True),
        (r"x\pi \le 4  ;;  0 < \pi < 1", False),
        (r"x\pi \le 4  ;;  V(\pi) > 0", False),
        (r"\sqrt{2\pi} \le 4  ;;  V(\pi) > 0", True),
        (r"x\pi \le 4  ;;  \sin(\pi) = 0  ;;  x \in (0, \pi)", True),
        (r"1/e \le 1  ;;  e \in E", True),
        (r"1/e \le 1  ;;  e > 0", False),
    ],
)
def test_pi_and_e_are_constants_unless_the_paper_uses_them_otherwise(texts, constant):
    reading = read(texts)
    assert any(part.op in ("pi", "e") for part in _parts(reading.term)) is constant
    assert bool(reading.notes) is constant


def _parts(term):
    return [term, *(part for argument in term.args for part in _parts(argument))]


UNREAD = r"""
a = O(n)  ::  O(·)
a \approx b  ::  \approx has no meaning
X \sim D  ::  \sim has no meaning
a \le b, \quad a > 0  ::  expected an operator
a \le b \text{ for some } b  ::  words are not read
\theta(1 - x)^2 \le 1  ::  or an unknown function
\Delta_a = \max_a \mu_a - \mu_a  ::  could mean
\sum_{i=1}^n a_i - b_i + c \le 1  ::  could mean
\mathbf{w} \le 1  ::  is a vector
(a \le b  ::  expected ')'
"""


@pytest.mark.parametrize(("texts", "cause"), rows(UNREAD))
def test_a_step_that_is_not_read_says_why(texts, cause):
    with pytest.raises(InputError) as caught:
        read(texts)
    assert cause in str(caught.value)


def test_an_equation_between_matrices_is_not_one_between_numbers():
    reading = read(r"\mathbf A \mathbf B = \mathbf B \mathbf A")
    assert [term.kind for term in reading.opaque.values()] == ["other", "other"]


def test_an_inclusion_is_only_an_order_between_opaque_terms():
    reading = read(r"A \cap B \subseteq A")
    assert (reading.plain, len(reading.opaque)) == ("A_B <= A_", 2)


def test_cases_with_no_otherwise_imply_that_one_applies():
    reading = read(r"y = \begin{cases} 1 & x > 0 \\ 0 & x < 0 \end{cases}")
    assert reading.conditions == ("(x > 0) or (x < 0)",)


def test_a_reading_lists_what_its_terms_hold():
    reading = pickle.loads(pickle.dumps(read(r"\mathrm{err}_S(h^*) \le \epsilon")))
    (term,) = reading.opaque.values()
    assert (term.latex, term.head) == (r"\mathrm{err}_S(h^*)", "err_S")
    assert reading.symbols - term.symbols == {"epsilon"}
    assert {"h_star", "S"} < term.symbols


def test_a_long_remark_is_passed_over():
    assert read("x %" + "why " * 1000 + "\n \\le y").plain == "x <= y"


def test_a_counterexample_holds_only_if_the_term_can_take_its_value(program):
    step = r"\|w\|_1 \le 1 + \Pr_S[A]"
    printed = json.loads(program("prove", step, "--timeout", "120", "--format", "json").out)
    assert printed["verdict"] == "refuted"
    assert printed["opaque"] == {"norm_w_1": "‖w‖_1", "P_S_A": "P_S(A)"}
    assert printed["given"] == ["norm_w_1 >= 0", "0 <= P_S_A <= 1"]
    assert printed["reason"].endswith("only if ‖w‖_1 and P_S(A) can take those values")


def test_claims_take_opaque_terms_only_for_all_their_values():
    evidence = {"true": for_all(r"\|w\|_1 + 1 > 0"), "false": for_all(r"R(\hat f) \ge 0")}
    true, false = run_suite([Claim(id, "", each) for id, each in evidence.items()]).claims
    assert (true.verdict, false.verdict) == ("proved", "refuted")
    assert "only if R(f̂) can take that value" in false.reason
    with pytest.raises(InputError, match="not interpreted"):
        there_is(r"R(\hat f) < 0")
    with pytest.raises(InputError, match="not interpreted"):
        for_each(r"T(n) \ge n", {"n": range(3)})


def test_an_opaque_term_cannot_vary_with_a_parameter():
    with pytest.raises(InputError, match="cannot vary with n"):
        prove("G(1) = 2*G(2)", define=r"G(n) = \frac{T(n)}{n}")


SCRAPS = r"""\frac \sqrt \sum \int \lim \log \hat \in \to \\ { } ( ) [ ] | \| ^ _ , = < ! ' x 12 - +
    \forall \dots \mathbb{E} \Pr \langle \rangle \top \nabla \text{if} \cup \mathbb{1} () \exists :
    \Phi \stackrel \underbrace % \bigcup \rm \quad \mathbf T \mid e \min_i x_i""".split()  # noqa: SIM905


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(st.lists(st.sampled_from(SCRAPS), max_size=8).map(" ".join), st.booleans())
def test_any_scrap_is_read_or_refused(text, interpreted):
    with contextlib.suppress(InputError):
        reading = read(text, interpreted=interpreted)
        assert str(parse(reading.plain)) == reading.plain
