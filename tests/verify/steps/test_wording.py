"""How a paper's words and notation bear on its last step.

Each case is a statement, its proof, and perhaps what stands before them.
"""

import pytest

WEAKER = r"So \[ a \le b + 1 \]"
SQUARE = r"So \[ x^2 \le x \]"
TOTAL = r"\[ \sum_{t=1}^T x_t \le T \]"
BOUNDED = r"Let $R(h) \le 1$ for all $h \in H$."
OF_G = r"\[ R(g) \le 1 \]"

# The last step of each is false, or does not follow from what was said.
NOT_PROVED = {
    "real t": (r"Let $t \in \mathbb{R}$.", r"\[ t \le t^2 \]", "We play $x_t$."),
    "positive k": (r"Let $k$ be a positive constant.", r"\[ \sqrt{k} \le k \]"),
    "t counts nothing": ("", r"\[ e^{-t^2} \le e^{-t} \]"),
    "ends of a sum": ("", r"Sum from $s=1$ to $s=t$: \[ t a \le a \]"),
    "substitution": (
        "",
        r"Apply it with $\epsilon = \epsilon/2$. Then \[ 3\epsilon \le \epsilon \]",
    ),
    "premise": ("", r"Note that $a \le b$ implies $y \le 1$. " + WEAKER),
    "consequence": ("", r"Note that $x \le 1$ implies $a \le b$. " + WEAKER),
    "equivalent": ("", r"The condition $x \le 1$ is equivalent to $a \le b$. " + WEAKER),
    "trailing condition": ("", r"We have $y \le 1$ if $a \le b$. " + WEAKER),
    "two cases": ("", r"We distinguish two cases: $a \le b$ and $y > 1$. " + WEAKER),
    "a test": ("", r"The algorithm checks that $a \le b$. " + WEAKER),
    "some terms": ("", r"It remains to bound the terms with $a \le b$. " + WEAKER),
    "a name": ("", r"Call a round good if $a \le b$. " + WEAKER),
    "attained": ("", r"The minimum is attained at $x = 1$. " + SQUARE),
    "equality": ("", r"Equality holds for $x = 1$. " + SQUARE),
    "question": ("", r"Is it true that $a \le b$? " + WEAKER),
    "hope": ("", r"One might hope that $a \le b$. " + WEAKER),
    "items": (
        "",
        r"\begin{itemize}\item $a \le b$: easy. \item $y > 1$: \[ a \le b \]\end{itemize}",
    ),
    "first case": ("", r"We first treat $a \le b$. It is easy. In the general case \[ a \le b \]"),
    "for now": (
        "",
        r"Assume for now that $b - a = 1$. For general $a, b$ we get \[ b \le a + 1 \]",
    ),
    "removed": ("", r"Suppose $a = b$. It is easy. We now remove this assumption. " + WEAKER),
    "our aim": ("", r"Our aim is $a \le b$. " + WEAKER),
    "to see": ("", r"To see that $a \le b$, note that \[ a \le b \]"),
    "aim restated": (
        "",
        r"We need \[ a \le b. \] This is equivalent to \[ 2a \le 2b. \] " + WEAKER,
    ),
    "what it returns": (r"The algorithm returns $g$ with $R(g) \le 1$.", OF_G),
    "conclusion and more": (
        r"For all $n$, $a_n \le 1$, and the bound is tight.",
        r"\[ a_n \le 2 \]",
    ),
    "whole k": (r"Let $f(k) \le 1$ for all $k \ge 1$.", r"\[ f(3/2) \le 1 \]"),
    "set in words": (r"Let $R(h) \le 1$ for all $h$ in the support of $P$.", OF_G),
    "adjective": (r"Let $R(h) \le 1$ for all consistent $h$.", OF_G),
    "clause": (r"Let $R(h) \le 1$ for every $h$ that is consistent.", OF_G),
    "all but one": (r"Let $x_t \le 1$ for all but one $t$.", TOTAL),
    "member in another case": (BOUNDED, r"If $g \in H$, we are done. Otherwise " + OF_G),
    "no member": (BOUNDED + r" Let $g \notin H$.", OF_G, r"Earlier we had $g \in H$."),
    "sets in words": (r"Let $A$, $B$ be sets.", r"\[ |A - B| = |B - A| \]"),
    "finite sets": (r"Let $S$ and $T$ be two finite sets.", r"\[ |S + T| \le |S| + |T| \]"),
    "a claimed constant": (r"We have $R \le C T$, where $C \le 5$.", r"\[ C \le 6 \]"),
    "complex": (r"Let $z \in \mathbb{C}$.", r"\[ |z|^2 = z^2 \]"),
    "complex in words": (r"Let $z$ be a complex number.", r"\[ |z|^2 = z^2 \]"),
    "operators": (r"Let $A, B$ be linear operators.", r"\[ (AB)^2 = A^2 B^2 \]"),
    "determinant": (r"Let $A \in \mathbb{R}^{n \times n}$.", r"\[ |2A| = 2|A| \]"),
    "base 2": ("", r"\[ \log(2n) \le 0.7 + \log n \]", "All logarithms are to base 2."),
    "another norm": (
        r"Here $\|\cdot\|$ denotes the supremum norm.",
        r"\[ \langle u, v \rangle \le \|u\| \|v\| \]",
    ),
    "is random": (
        r"The step $\eta_t$ is random.",
        r"\[ \mathbb{E}[\eta_t g] = \eta_t \mathbb{E}[g] \]",
    ),
    "drawn": ("", r"Draw $a \sim \pi$. Then \[ \mathbb{E}[a r] = a \mathbb{E}[r] \]"),
    "listed points": (r"Let $x^1, x^2, \ldots, x^n$ be points.", r"\[ x^2 \ge 0 \]"),
    "at time t": (r"Let $p_i^t$ be the weight at time $t$.", r"\[ p_i^{t+1} = p_i^t p_i \]"),
    "first iterate": (r"Start from $Q^0 = 0$.", r"\[ Q^{k+1} - Q^k = Q^k (Q - 1) \]"),
    "another set": ("", r"\[ \sup_{t \ge 0} f(t) \le \sup_{t \ge 1} f(t) \]"),
    "another condition": ("", r"\[ \sum_{t: a_t = a} x_t = \sum_{t: a_t = b} x_t \]"),
    "one point": (r"Let $f(x) \le 1$.", r"\[ \sup_{x \ge 0} f(x) \le 1 \]"),
    "wider range": (r"Let $x_t \le 1$ for all $t \ge 1$.", r"\[ \sup_{t \ge 0} x_t \le 1 \]"),
    "no counter": ("", r"\[ \inf_{t > 0} t \ge 1 \]"),
    "mean of a supremum": (
        "",
        r"\[ \mathbb{E}[\sup_{h \in H} \hat R(h)] \le \sup_{h \in H} \mathbb{E}[\hat R(h)] \]",
    ),
    "minimax": (
        "",
        r"\[ \inf_{x \in A} \sup_{y \in B} f(x, y) \le \sup_{y \in B} \inf_{x \in A} f(x, y) \]",
    ),
}

PROVED = {
    "set as a verb": (r"We set $A = 2$ and $B = 3$.", r"\[ |A - B| = |B - A| \]"),
    "a range after where": (r"We have $R \le x T$, where $x \le 5$.", r"\[ x \le 6 \]"),
    "t counts": ("", r"\[ t \le t^2 \]", "We play $x_t$."),
    "known premise": (r"Let $x \le 1$.", r"Note that $x \le 1$ implies $a \le b$. " + WEAKER),
    "within its sentence": ("", r"Note that $0 \le x \le 1$ implies \[ x^2 \le x \]"),
    "member in its case": (BOUNDED, r"If $g \in H$, then " + OF_G),
    "base 2": ("", r"\[ \log(2n) = 1 + \log n \]", "All logarithms are to base 2."),
    "opening quantifier": (
        r"Let $b \in A$.",
        r"\[ (\forall a \in A) \qquad |u_a - v_a| \le \epsilon \] So \[ u_b \le v_b + \epsilon \]",
    ),
    "supremum": (
        "",
        r"\[ \sup_{h \in H} (f(h) + g(h)) \le \sup_{h \in H} f(h) + \sup_{h \in H} g(h) \]",
    ),
    "infimum": ("", r"\[ \inf_{w \in W} 2 f(w) = 2 \inf_{w \in W} f(w) \]"),
    "a ball": (
        "",
        r"\[ \sup_{\|w\| \le B} \langle w, u \rangle \le \sup_{\|w\| \le B} \|w\| \|u\| \]",
    ),
    "supremum of a mean": (
        "",
        r"\[ \sup_{h \in H} \mathbb{E}[f(h, X)] \le \mathbb{E}[\sup_{h \in H} f(h, X)] \]",
    ),
    "sum under a condition": (
        "",
        r"\[ \sum_{t: a_t = a} (x_t + y_t) = \sum_{t: a_t = a} x_t + \sum_{t: a_t = a} y_t \]",
    ),
    "a reason after it": (
        "",
        r"\[ a + c = b + c. \label{e} \] We used the fact that $a = b$ to get \eqref{e}.",
    ),
    "parameters": ("", r"\[ \Pr(X \ge \epsilon) = \Pr(e^{\lambda X} \ge e^{\lambda \epsilon}) \]"),
    "complement": ("", r"\[ \Pr(A) = \Pr(A \cap B) + \Pr(A \cap \bar B) \]"),
    "an event called Y": ("", r"\[ \Pr(Z \cap Y) = \Pr(Y) \Pr(Z \mid Y) \]"),
    "a square as a factor": (r"Let $D(x)$ be it.", r"\[ D^2 (a + b) = a D^2 + b D^2 \]"),
}

# The last step of each is true, as its author means it.
NO_ALARM = {
    "bits": ("", r"\[ 2^{\log n} = n \]"),
    "rounded": ("", r"\[ e^{-4} = 0.018 \]"),
    "finite field": (r"Let $x, y \in \mathbb{F}_2$.", r"\[ (x + y)^2 = x^2 + y^2 \]"),
    "changing constant": ("", r"\[ C a + C a \le C a \] where $C$ may change from line to line."),
    "a rate": ("", r"\[ (1 - \alpha/\beta)^t \le \exp(-t \alpha/\beta) \]"),
    "its own chain": ("", r"\[ \|x - y\| = \eta \|g\| \le \eta \beta \|x - y\| \]"),
    "symmetric set": (
        "",
        r"\[ \sup_{\|w\| \le 1} \langle w, u \rangle = \sup_{\|w\| \le 1} \langle w, -u \rangle \]",
    ),
    "on an event": (
        r"Let $a \le b + 1$.",
        r"Let $E$ be the event that $a \le b$. Conditional on $E$, we have \[ a \le b \]",
    ),
    "implied": ("", r"\[ M \succ 0 \implies \|x\|^2 + \langle x, z \rangle^2 \ge 1 \]"),
    "two norms compared": ("", r"\[ \|u + v\|_H = \|u - v\|_H \]"),
    "two rounds": ("", r"\[ \|x_{t+1}\|_H \le 2 \|x_{t-1}\|_H \]"),
    "an interval": ("", r"\[ \sup_{x \in [0,1]} x^2 \le \sup_{x \in [0,1]} x \]"),
    "a condition": ("", r"\[ \sum_{t: x_t \ge 1} x_t \le \sum_{t: x_t \ge 1} x_t^2 \]"),
}

SUSPECT = {
    "badly rounded": ("", r"\[ e^{-4} = 0.028 \]"),
    "in no base": ("", r"\[ \log(4n) = 1 + \log n \]"),
    "supremum": ("", r"\[ \sup_{h \in H} 2 f(h) = \sup_{h \in H} f(h) \]"),
    "gradient": (
        "",
        r"\[ \langle \nabla f(x), u - v \rangle"
        r" = \langle \nabla f(x), u \rangle + \langle \nabla f(x), v \rangle \]",
    ),
    "known equation": ("", r"We have $\mathbb{E}[I] = \Pr(A)$. So \[ \Pr(A) = 2 \mathbb{E}[I] \]"),
    "after a special case": (
        "",
        r"First, suppose $b - a = 0$. Now suppose $b - a = 1$. Then \[ 2b - 2a = 3 \]",
    ),
    "a sign in a term": ("", r"\[ 2 c \|u + v\|_H \le c^2 + \|u - v\|_H^2 \]"),
    "Jensen": ("", r"\[ \mathbb{E}[e^{tZ}] \ge 2 e^{t \mathbb{E}[Z]} \]"),
}


def cases(table):
    return pytest.mark.parametrize("texts", table.values(), ids=table)


@cases(NOT_PROVED)
def test_a_false_step_is_not_proved(steps, texts):
    assert steps(*texts)[-1].status != "proved"


@cases(PROVED)
def test_a_true_step_is_proved(steps, texts):
    assert steps(*texts)[-1].status == "proved"


@cases(NO_ALARM)
def test_a_true_step_is_not_suspect(steps, texts):
    assert steps(*texts)[-1].status != "suspect"


@cases(SUSPECT)
def test_a_slip_is_suspect(steps, texts):
    assert steps(*texts)[-1].status == "suspect"


def test_a_proof_says_what_it_takes_for_granted(steps):
    mean, supremum, total = steps(
        "",
        r"\[ \mathbb{E}[w X] = w \mathbb{E}[X] \] \[ \sup_{h \in H} f(h)^2 \ge 0 \]"
        r"\[ \sum_{a \in A} 2 y_a = 2 \sum_{a \in A} y_a \]",
    )
    assert "w is not random" in mean.reason
    assert "taken to be attained" in supremum.reason
    assert "taken to be finite" in total.reason


def test_a_definition_that_was_not_read_is_named(steps):
    (step,) = steps(r"Let $\eta = \sqrt{8\ln N/T}$.", r"\[ \eta T \le \sqrt{T} \]")
    assert step.status == "assumed"
    assert step.reason.endswith("what line 3 says of it could not be read")
