"""Each case is a statement, its proof, and the statuses that the proof's steps must get."""

import pytest

PROVED_FROM_CONTEXT = {
    "hypothesis": (r"If $x \in [0, 1]$, then all is well.", r"\[ x^2 \le x \]", "proved"),
    "in words": (r"Let $x$ be a positive real number.", r"\[ x + 1/x \ge 2 \]", "proved"),
    "displayed hypothesis": (
        r"Suppose that \[ a \le b. \] Then it is so.",
        r"\[ 2a \le 2b \]",
        "proved",
    ),
    "listed hypotheses": (
        r"Assume the following. \begin{enumerate}\item $a \le b$, \item $b \le c$.\end{enumerate}",
        r"\[ a \le c \]",
        "proved",
    ),
    "definition after it": ("", r"We get \[ 2u = x + y, \] where $u = (x + y)/2$.", "proved"),
    "remark in its row": ("", r"\[ x^2 \le x \quad \text{since $0 \le x \le 1$} \]", "proved"),
    "closing quantifier": ("", r"\[ x^3 \ge 0, \quad \forall x \ge 0 \]", "proved"),
    "earlier steps": ("", r"\[ a \le b \le c \] Hence \[ a \le c \]", "assumed assumed proved"),
    "chain goes on": (
        r"Let $b \le c$.",
        r"\[ a \le b \] and in turn \[ \le c \]",
        "assumed proved",
    ),
    "function": ("", r"Let $g(x) = x^2 + 1$. Then \[ g(a + b) \ge 1 + (a + b)^2 \]", "proved"),
    "for all": (
        r"Let $|\hat\mu_a - \mu_a| \le \epsilon$ for all $a$, and $\hat\mu_I \ge \hat\mu_J$.",
        r"\[ \mu_I \ge \hat\mu_I - \epsilon \ge \hat\mu_J - \epsilon \ge \mu_J - 2\epsilon \]",
        "proved proved proved",
    ),
    "supremum": (r"Let $g \in H$.", r"\[ R(g) \le \sup_{h \in H} |R(h)| \]", "proved"),
    "arg min": (
        r"Let $h^* \in H$.",
        r"Let $g = \arg\min_{h \in H} R(h)$. Then \[ R(g) \le R(h^*) \]",
        "proved",
    ),
    "parameters in a mean": (
        r"Let $s > 0$.",
        r"\[ \Pr(X \ge u) \le e^{-su} \mathbb{E}[e^{sX}] \]",
        "proved",
    ),
    "otherwise": ("", r"If $x < 1$, it is trivial. Otherwise \[ x^2 \ge x \]", "proved"),
    "after a trivial case": (
        "",
        r"If $x < 1$, there is nothing to show. So \[ x^2 \ge x \]",
        "proved",
    ),
    "range of a probability": ("", r"\[ 2 \Pr(A) \le 2 \]", "proved"),
    "sum": (
        r"Let $0 \le x_t \le 1$ for all $t$.",
        r"\[ \sum_{t=1}^T x_t^2 \le \sum_{t=1}^T x_t \le T \]",
        "proved proved",
    ),
    "positive": (r"Let $f(x) \ge 0$ for all positive $x$.", r"\[ f(2) \ge 0 \]", "proved"),
    "each in its range": (
        r"Let $y_t \le 1$ for all $t \ge 1$. Let $x_t \le 1$ for all $t \ge 5$.",
        r"\[ \sum_{t=1}^T y_t \le T \]",
        "proved",
    ),
    "in its domain": ("", r"Define $g(x) = x$ for $x > 0$. Then \[ g(2) = 2 \]", "proved"),
    "own range": ("", r"Let $x = 1$. For all $x \ge 2$ we have \[ x^2 \ge 2x \]", "proved"),
    "sure premise": (r"If $X \le 1$ a.s., all is well.", r"\[ \Pr(X \le 1) = 1 \]", "proved"),
    "listed family": (r"Let $a_1, \dots, a_n \ge 0$.", r"\[ a_1 \le \sum_{k=1}^n a_k \]", "proved"),
    "Markov": (r"Let $X \ge 0$ and $a > 0$.", r"\[ \Pr(X \ge a) \le \mathbb{E}[X]/a \]", "proved"),
    "vectors": ("", r"\[ \langle u, v \rangle \le \|u\| \|v\| \]", "proved"),
}

FALSE_AND_FOUND = {
    "algebra": ("", r"\[ (a + b)^2 \le a^2 + b^2 \]", "suspect"),
    "numbers": ("", r"\[ e^{-4} \le 0.01 \]", "suspect"),
    "constant": (
        r"Let $n \ge 4/\epsilon^2$.",
        r"\[ \frac{1}{\sqrt n} \le \frac{\epsilon}{4} \]",
        "suspect",
    ),
    "sign": ("", r"\[ a + \|w\| \le a \]", "suspect"),
    "added and taken": ("", r"\[ R(f) = R(f) - R(g) + 2R(g) \]", "suspect"),
    "wrong sign": ("", r"\[ ab \le \frac{a^2}{2\eta} - \frac{\eta b^2}{2} \]", "suspect"),
    "linearity": ("", r"\[ \mathbb{E}[2X + Y] = \mathbb{E}[X] + \mathbb{E}[Y] \]", "suspect"),
    "Markov": (
        r"Let $X \ge 0$ and $a > 0$.",
        r"\[ \Pr(X \ge a) \le \frac{\mathbb{E}[X]}{2a} \]",
        "suspect",
    ),
    "no comma": (r"Let $a \le b$.", r"For the first term \[ a + 1 \le b \]", "suspect"),
    "real": (r"Let $x \in \mathbb{R}$.", r"\[ \sqrt{x^2} = x \]", "suspect"),
    "definition": ("", r"Let $g(x) = 2x$. Then \[ g(a + 1) = 2a + 1 \]", "suspect"),
    "next case": (
        "",
        r"If $x \ge 1$, then \[ x \le x^2. \] If $0 < x < 1$, then \[ x \le x^2. \]",
        "proved suspect",
    ),
    "new value": (
        "",
        r"Let $c = 1$. So \[ c^2 = 1. \] Now let $c = 2$. So \[ c^2 = 1. \]",
        "proved suspect",
    ),
    "sum": ("", r"\[ \left(\sum_{i=1}^n x_i\right)^2 \le \sum_{i=1}^n x_i^2 \]", "suspect"),
    "vectors": ("", r"\[ \|u + v\|^2 = \|u\|^2 + \langle u, v \rangle + \|v\|^2 \]", "suspect"),
}

NEITHER_PROVED_NOR_SUSPECT = {
    "conclusion": (r"For any $x > 0$, $f(x) \le 1$.", r"\[ f(x) \le 1 \]", "assumed"),
    "displayed conclusion": (
        r"Let $x > 0$. With probability $1 - \delta$, \[ f(x) \le 1. \label{aim} \]",
        r"For \eqref{aim}, note that \[ f(x) \le 1 \]",
        "assumed",
    ),
    "existence": (r"There is a $c$ such that $c \le y$.", r"\[ c \le y \]", "assumed"),
    "aim": ("", r"We will show that $a \le b$. Indeed \[ a \le b \]", "assumed"),
    "event": ("", r"Let $F$ be the event that $a > b$. Then \[ a \ge b \]", "assumed"),
    "one of two": ("", r"Then $a \le b$ or $a \le c$. So \[ a \le b \]", "assumed"),
    "another part": (
        r"If $a \le b$, then $u = 1$. If $a \le c$, then $u = 2$.",
        r"\[ a \le c \]",
        "assumed",
    ),
    "both cases": (
        "",
        r"If $a \le b$, then \[ u = 1. \] In both cases \[ a \le b \]",
        "assumed assumed",
    ),
    "premise": (
        "",
        r"\[ x \ge 2 \implies x^2 \ge 4 \] and \[ x \ge 1 \]",
        "assumed proved assumed",
    ),
    "likely only": (
        "",
        r"With high probability, \[ X \le 1. \] So \[ \mathbb{E}[X] \le 1 \]",
        "assumed assumed",
    ),
    "some index": (
        "",
        r"There is an $i$ such that $x_i \le 1$. So \[ \sum_{i=1}^n x_i \le n \]",
        "assumed",
    ),
    "another distribution": (
        r"Let $\mathbb{E}_P[X] \le 1$.",
        r"\[ \mathbb{E}_Q[2X] \le 2 \]",
        "assumed",
    ),
    "contradiction": (r"Let $x > 1$ and $x < 0$.", r"\[ x \ge 5 \]", "unknown"),
    "on the way to a contradiction": (
        "",
        r"Suppose that $x > 2$. By Lemma 1, \[ x \le 1, \] a contradiction.",
        "assumed",
    ),
    "after a contradiction": (
        "",
        r"Suppose that $a > b$. This contradicts the choice of $a$. So \[ a \ge b \]",
        "assumed",
    ),
    "base case": ("", r"For $n = 1$ it holds. In the inductive step, \[ n a \le a \]", "assumed"),
    "next supposition": (
        "",
        r"First suppose $a \le b$. Now suppose $u \le v$. Then \[ a \le b \]",
        "assumed",
    ),
    "a long list": ("", "For all $x$, " + "$u$ " * 60 + r"are fine. So \[ a \le b \]", "assumed"),
    "cited": ("", r"By Hoeffding's inequality, \[ \Pr(B) \le 2e^{-2n\epsilon^2} \]", "assumed"),
    "second bound": ("", r"\[ R \le a \] and also \[ R \le b \]", "assumed assumed"),
    "independence": ("", r"\[ \mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y] \]", "assumed"),
    "orthogonal": (
        r"Let $u, v$ be orthogonal.",
        r"\[ \|u + v\|^2 = \|u\|^2 + \|v\|^2 \]",
        "assumed",
    ),
    "binary": (r"Let $x_i$ be binary.", r"\[ \sum_{i=1}^n x_i^2 = \sum_{i=1}^n x_i \]", "assumed"),
    "unsaid size": ("", r"\[ x^2 \le x \]", "assumed"),
    "unsaid sign": ("", r"\[ x \le 2x \]", "assumed"),
    "unsaid choice": ("", r"\[ \frac{1}{\eta} + \eta T \le 2\sqrt{T} \]", "assumed"),
    "large enough": (r"Let $n \ge 1$.", r"For $n$ large enough, \[ 10 n \le n^2 \]", "assumed"),
    "a range is no convention": ("", r"\[ \delta < 1 \]", "assumed"),
    "defined": ("", r"\[ u := 2u' \]", "assumed"),
    "one bad formula": (
        "",
        r"\[ a \le O(b) \] \[ \frac{ \le \] \[ 1 \le 2 \]",
        "unread unread proved",
    ),
}

TOTAL = r"\[ \sum_{t=1}^T x_t \le T \]"
MEAN = r"\[ \mathbb{E}[X] \le 1 \]"
WEAKER = r"So \[ a \le b + 1 \]"

# The last step of each is false, and would follow if the context said a little more than it does.
SAID_OF_LESS = {
    "a set": (r"Let $x_t \le 1$ for all $t \in S$.", TOTAL),
    "a set before": ("", r"For $t \in S$ we have \[ x_t \le 1. \] So " + TOTAL),
    "a set beside": ("", r"\[ x_t \le 1 \quad \text{for } t \in S. \] So " + TOTAL),
    "some": (r"Let $x_t \le 1$ for some $t$.", TOTAL),
    "some beside": ("", r"\[ x_t \le 1 \quad \text{for some } t. \] So " + TOTAL),
    "even": (r"Let $x_t \le 1$ for all even $t$.", TOTAL),
    "there is": ("", r"There is a $t$ with $x_t \le 1$. So " + TOTAL),
    "the last": ("", r"Let $t$ be the last round. Then $x_t \le 1$. So " + TOTAL),
    "two ranges": (r"Let $x_t \le 1$ for $t \ge 5$, and $y_t \le 1$ for $t \ge 1$.", TOTAL),
    "standing range": ("", TOTAL, r"Throughout, we assume $x_t \le 1$ for all $t \ge 2$."),
    "standing proviso": ("", WEAKER, r"Throughout, we assume $a \le b$ for $n \ge 5$."),
    "positive": (r"Let $f(x) \ge 0$ for all positive $x$.", r"\[ f(-1) \ge 0 \]"),
    "with": (r"Let $f(x) \ge 0$ for all $x$ with $x > 0$.", r"\[ f(-1) \ge 0 \]"),
    "integers": (r"Let $f(n) \ge 0$ for all integers $n$.", r"\[ f(1/2) \ge 0 \]"),
    "likely": (r"Suppose that $X \le 1$ with probability at least $1/2$.", MEAN),
    "proviso in words": ("", r"We have $a \le b$ when $n$ is even. " + WEAKER),
    "unread proviso": ("", r"\[ a \le b \quad \text{if } h \in H. \] " + WEAKER),
    "refuted": ("", r"Suppose that $a \le b$. Then $0 = 1$, a contradiction. " + WEAKER),
    "absurd": ("", r"Suppose that $a \le b$. This is absurd. " + WEAKER),
    "converse": ("", r"Suppose $a \le b$. It follows. Conversely, suppose $c \le d$. " + WEAKER),
    "base case": ("", r"Base case: $n = 1$. It is easy. Inductive step: \[ n^2 \le n \]"),
    "until": ("", r"We repeat until $a \le b$. " + WEAKER),
    "on average": ("", r"We have $a \le b$ in expectation. " + WEAKER),
    "not known": ("", r"We do not know that $a \le b$. " + WEAKER),
    "matrices": (r"Let $A, B \in \mathbb{R}^{d \times d}$.", r"\[ (A + B)(A - B) = A^2 - B^2 \]"),
    "any norm": (
        r"Let $\|\cdot\|$ be any norm.",
        r"\[ \|u + v\|^2 + \|u - v\|^2 = 2\|u\|^2 + 2\|v\|^2 \]",
    ),
    "random in words": (
        r"Let $W$ and $V$ be random variables.",
        r"\[ \mathbb{E}[W V] = W \mathbb{E}[V] \]",
    ),
    "stopping time": (
        r"Let $N$ be a stopping time.",
        r"\[ \mathbb{E}[\sum_{i=1}^N X_i] = \sum_{i=1}^N \mathbb{E}[X_i] \]",
    ),
    "empty maximum": ("", r"\[ \sum_{i=1}^n \max_{1 \le j < i} x_j \le 0 \]"),
    "half an index": ("", r"\[ \sum_{i=1}^n \sum_{j=1}^{i/2} x_j \le 0 \]"),
    "a share": ("", r"\[ \sum_{k=1}^{\epsilon n} 1 \ge n \]"),
    "domain": ("", r"Define $g(x) = x$ for $x > 0$. Then \[ g(-1) = -1 \]"),
    "domain first": ("", r"For positive $x$, define $g(x) = x$. Then \[ g(-1) = -1 \]"),
    "one value": ("", r"Let $x = 1$. Then for all $x$ we have \[ x^2 \le x \]"),
    "attained": ("", r"It is attained at $x = 1$. So \[ x^2 \le x \quad \text{for all } x \]"),
    "attained, sign": ("", r"It is attained at $x = 1$. So \[ x^2 \le x \quad \forall x > 0 \]"),
    "fixed point": (r"Let $f(x) \le 1$.", r"\[ \mathbb{E}_{x \sim D} f(x) \le 1 \]"),
    "an event": (r"If $X \le 1$, then $Y \le 2$.", r"\[ \Pr(X \le 1) = 1 \]"),
    "example": ("", r"For example, $a = b$. " + WEAKER),
    "arg min": ("", r"Let $g = \arg\min_{h \in H} R(h)$. Then \[ R(g) \le R(h^*) \]"),
    "supremum": ("", r"\[ R(g) \le \sup_{h \in H} R(h) \]"),
    "no member": (r"Let $R(h) \le 1$ for all $h \in H$.", r"\[ R(g) \le 1 \]"),
    "whole n": (r"Let $f(n) \ge 0$ for all $n \ge 0$.", r"\[ f(1/2) \ge 0 \]"),
    "iterate": ("", r"\[ x^{k+1} x^{k-1} = x^k x^k \]"),
    "iterate in words": (r"Let $a^k$ be the iterates.", r"\[ a^{2k} = a^k a^k \]"),
    "matrices in words": (r"Let $A$ and $B$ be symmetric matrices.", r"\[ AB = BA \]"),
    "empirical mean": ("", r"\[ \mathbb{P}_n(f - g) \ge 0 \]"),
}


@pytest.mark.parametrize("texts", SAID_OF_LESS.values(), ids=SAID_OF_LESS)
def test_a_fact_is_not_stretched(steps, texts):
    assert steps(*texts)[-1].status != "proved"


def test_a_standing_assumption_holds_in_its_range(steps):
    before = r"Throughout, we assume $x_t \le 1$ for all $t \in [T]$."
    assert steps("", TOTAL, before)[0].status == "proved"


def cases(table):
    return pytest.mark.parametrize(("statement", "proof", "expected"), table.values(), ids=table)


@cases(PROVED_FROM_CONTEXT)
def test_context_proves(steps, statement, proof, expected):
    assert [step.status for step in steps(statement, proof)] == expected.split()


@cases(FALSE_AND_FOUND)
def test_errors_are_found(steps, statement, proof, expected):
    assert [step.status for step in steps(statement, proof)] == expected.split()


@cases(NEITHER_PROVED_NOR_SUSPECT)
def test_what_is_not_said_proves_nothing_and_raises_no_alarm(steps, statement, proof, expected):
    assert [step.status for step in steps(statement, proof)] == expected.split()


def test_a_proof_lists_the_facts_and_conventions_that_it_needs(steps):
    (step,) = steps(r"Let $a \le b$ and $c > 5$.", r"\[ \delta a \le \delta b \]")
    assert [(given.text, given.line) for given in step.given] == [("a ≤ b", 3)]
    assert step.verdict == "proved, if δ > 0"


def test_the_paper_overrules_a_convention(steps):
    (step,) = steps(r"Let $\delta > 2$.", r"\[ \delta^2 \le \delta \]")
    assert (step.status, step.needs) == ("suspect", ())


def test_a_witness_meets_all_the_context(steps):
    (step,) = steps(r"Let $x \ge y$, $y \ge z$ and $z \ge 50$.", r"\[ x^2 \le 60 x \]")
    assert float(eval(step.witness["x"])) > 60


def test_standing_assumptions_and_references(steps):
    before = r"Throughout, we assume $\gamma < 1$. \section{A} So \[ u \le v \label{far} \]"
    proof = r"\[ \gamma^2 \le \gamma \] \[ 2u \overset{\eqref{far}}{\le} 2v \] \[ w \le v \]"
    assert [step.status for step in steps("", proof, before)] == ["proved", "proved", "assumed"]


def test_what_follows_from_a_suspect_step_says_so(steps):
    proof = "\\[ a \\le b \\]\n\\[ a + 1 \\le b + 1 \\]\n\\[ a \\le b + 2 \\]"
    first, second, third = steps(r"Let $a \le b + 1$.", proof)
    assert first.status == "suspect"
    assert (second.status, second.reason) == ("proved", "it rests on the suspect step at line 5")
    assert (third.status, third.rests_on) == ("proved", ())


def test_a_step_that_contradicts_its_context_does_not_hide_the_next(steps):
    found = steps(r"Let $x > 2$.", "\\[ x \\le 1 \\]\n\\[ x \\ge 1 \\]\n\\[ x^2 \\le 2x \\]")
    assert [step.status for step in found] == ["suspect", "proved", "suspect"]


def test_the_author_answers_in_comments(steps):
    false = r"\[ x^2 \le x \]"
    proof = (
        f"{false} % labelproof: accept it is a typo\n% labelproof: given y < 1\n\\[ y^2 \\le y \\]"
    )
    accepted, given = steps("Let $x, y > 0$.", proof)
    assert (accepted.status, accepted.reason) == ("assumed", "the author accepts it: it is a typo")
    assert (given.status, [each.line for each in given.given]) == ("proved", [3, 6])


def test_a_comment_holds_from_its_line_to_the_end_of_its_proof(steps):
    proof = (
        "\\begin{align} y^2 &\\le y \\\\\n y^3 &\\le y % labelproof: given y < 1\n\\end{align}"
        "\\end{proof}\\begin{proof} \\[ y^4 \\le y \\]"
    )
    assert [s.status for s in steps("Let $y > 0$.", proof)] == ["suspect", "proved", "suspect"]


@pytest.mark.parametrize("condition", [r"\gamma < 1", "gamma < 1", "γ < 1", r"$\g \in (0,1)$"])
def test_conditions_for_the_whole_paper(steps, condition):
    texts = (r"Let $\gamma > 0$.", r"\[ \gamma^2 \le \gamma \]")
    macro = r"\newcommand{\g}{\gamma}"
    assert steps(*texts, macro, given=condition)[0].status == "proved"
    assert steps(*texts, f"{macro}\n% labelproof: given {condition}")[0].status == "proved"
