"""Jamieson (2018), item by item in its own order."""

from ..evidence.claim import Source
from .items import FINITE_POOLS, Item, Part, Repair

WORK = "Jamieson (2018)"
TITLE = "Binary Classification: Pool-based, Greedy Methods (CSE599i, lecture 15)"

_NOISY = f"{FINITE_POOLS}, a known flip rate below ½, and a target drawn from the prior"
_BANDIT_CORRECT = Part(
    "the error bound",
    "bandit.correct bandit.correct.whole",
    f"{FINITE_POOLS} with a uniform marginal, and a width and a stopping rule of ours",
)
_BINARY = "finite tables of distinct rows with positive priors, whose tests have two outcomes"
_POSITIVE = "positive priors"
_OTHER_PROOF = "The cover theorem cited for the bound is false. The proof in Coq does without it."
_WIDTH = Repair("The width, which the notes leave undefined, is ours.", "bandit.width.as-printed")

ITEMS = (
    Item(
        Source(WORK, "Sauer's lemma", "§2.1"),
        "The size of the effective class",
        "A class of VC dimension d gives m points N ≤ C(m,0) + … + C(m,d) labellings, so",
        "N <= (1 + m)^d",
        (
            Part("the binomial bound", "sauer.lemma sauer.whole"),
            Part("the polynomial bound", "sauer.polynomial sauer.whole"),
        ),
        "The notes cite the general lemma without proof.",
    ),
    Item(
        Source(WORK, "Hardness", "§2.2"),
        "Optimal trees are NP-hard",
        "Finding the query tree of least expected depth is NP-hard.",
        unchecked="A cited result of complexity theory, which no finite check bears on. §4 cites "
        "hardness of approximation likewise.",
    ),
    Item(
        Source(WORK, "Binary search", "§3.1"),
        "Thresholds",
        "On the m + 1 equally likely thresholds of m points, greedy search has the worst case",
        "queries = ceil(log2(m + 1))",
        (Part("the depth", "gbs.thresholds gbs.thresholds.whole"),),
    ),
    Item(
        Source(WORK, "Proposition 1", "§3.2"),
        "Half-planes need every label",
        "On any m distinct points of the unit circle, every query tree identifies some labelling "
        "by a half-plane only after",
        "queries >= m",
        (Part("the bound", "halfspace.worst-case halfspace.worst-case.whole"),),
    ),
    Item(
        Source(WORK, "Proposition 2", "§3.4"),
        "Average depth m/8",
        "For d ≥ 2 and m ≥ 2d there is a class of VC dimension d on m points for which, under a "
        "uniform prior, every query tree has expected depth",
        "Q >= m/8",
        (Part("the bound", "gbs.proposition-2 gbs.proposition-2.whole"),),
    ),
    Item(
        Source(WORK, "Algorithm 1", "§3.4"),
        "Generalized binary search",
        "GBS asks the point that splits the mass of the surviving hypotheses most evenly, and so "
        "finds every target.",
        "",
        (Part("its correctness", "gbs.correct gbs.correct.whole", _BINARY),),
        repairs=(
            Repair(
                "Its factor over the optimum is Lemma 2's 4 ln(1/p_min).",
                "gbs.log-bound.as-printed",
            ),
        ),
    ),
    Item(
        Source(WORK, "Proposition 3", "§3.4.1"),
        "Greedy under a uniform prior",
        "Some classes of n equally likely hypotheses have a tree of expected depth q = O(log n), "
        "while for some c > 0 the greedy tree has",
        "Q >= c*q*log(n)/log(log(n))",
        (
            Part(
                "the gap",
                "gbs.proposition-3 gbs.proposition-3.whole",
                "n ≥ 16, with q = 3 log₂ n and c = 1/120 in base 2, so that the bounds part only "
                "for huge n",
            ),
        ),
    ),
    Item(
        Source(WORK, "Proposition 4", "§3.4.1"),
        "Greedy under a skewed prior",
        "For each n ≥ 2, some 2n + 1 hypotheses with priors from ½ down to 1/2^(n + 1) have",
        "OPT < 3; Q_greedy >= n/2",
        (Part("the gap", "gbs.proposition-4 gbs.proposition-4.whole"),),
    ),
    Item(
        Source(WORK, "Shrinkage", "§3.4.2"),
        "The mass that a query eliminates",
        "A query that splits the survivors into masses a and b eliminates 2ab/(a + b) on average. "
        "From a larger set, with sides A ≥ a and B ≥ b, it eliminates no less:",
        "2*a*b/(a + b) <= 2*A*B/(A + B)",
        (Part("the inequality", "gbs.shrinkage gbs.shrinkage.whole"),),
    ),
    Item(
        Source(WORK, "Lemma 1", "§3.4.2"),
        "Depth against shrinkage",
        "Let no query shrink the class by more than Δ. For a set S of mass P_S, in which two draws "
        "coincide with chance CP, every tree that identifies S has expected depth",
        "Q >= P_S*(1 - CP)/Delta",
        (Part("the lemma", "gbs.lemma-1.small gbs.lemma-1.whole", _POSITIVE),),
    ),
    Item(
        Source(WORK, "Corollary 1", "§3.4.2"),
        "A good query exists",
        "If a tree of expected depth Q identifies a set of two hypotheses or more, in which two "
        "draws coincide with chance CP, then some query shrinks that set, with its mass scaled to "
        "1, by",
        "Delta >= (1 - CP)/Q",
        (
            Part(
                "the corollary",
                "gbs.lemma-1.small gbs.corollary-1.whole",
                f"{_POSITIVE}, and two hypotheses or more",
            ),
        ),
    ),
    Item(
        Source(WORK, "Lemma 2", "§3.4.2"),
        "GBS's label bound",
        "Take a subtree of the greedy tree, whose hypotheses have mass P_S in all and at least "
        "p_min each. Against the expected depth OPT of the best tree for them, it has",
        "Q <= 4*OPT*log(P_S/p_min)",
        (Part("the bound", "gbs.label-bound gbs.lemma-2.whole gbs.log-bound.whole"),),
    ),
    Item(
        Source(WORK, "Algorithm 2", "§4.1"),
        "Noisy GBS",
        "Under flipped labels, and with a target drawn from the prior, GBS on the posterior stops "
        "with probability 1, when a row reaches 1 − δ. The notes take δ = ½. That row is wrong "
        "with probability at most δ.",
        "",
        (
            Part("its halting", "noisy-gbs.halts noisy-gbs.halts.whole", _NOISY),
            Part("the error bound", "noisy-gbs.correct noisy-gbs.correct.whole", _NOISY),
        ),
    ),
    Item(
        Source(WORK, "Submodularity", "§4.2.2"),
        "Definitions, and the greedy guarantee",
        "For an adaptive monotone and adaptive submodular f ≥ 0, the expected value of k greedy "
        "queries of unit cost, against that of the best policy with k queries, is",
        "f_greedy >= (1 - 1/e)*f_best",
        (
            Part(
                "the guarantee",
                "submodular.greedy submodular.greedy.whole",
                f"{_BINARY}; unit costs, f ≥ 0, and deterministic policies",
            ),
        ),
        "The notes cite it from Golovin and Krause, without proof.",
    ),
    Item(
        Source(WORK, "GBS cost bound", "§4.2.3"),
        "GBS as adaptive submodular cover",
        "With p_min the least prior and OPT the least expected depth, GBS has expected depth",
        "Q <= (log(1/p_min) + 1)*OPT",
        (Part("the bound", "submodular.gbs-bound submodular.gbs-bound.whole", _BINARY),),
        _OTHER_PROOF,
    ),
    Item(
        Source(WORK, "Noisy copies", "§4.2.4"),
        "The reduction to noiseless search",
        "Search under flipped labels is noiseless search among the noisy copies of the hypotheses: "
        "finding a copy's class errs no more than the best rule that sees every label.",
        "",
        (
            Part(
                "the reduction",
                "ec2.noisy-copies ec2.noisy-copies.whole",
                f"{_BINARY}; each copy is classed by its likeliest row",
            ),
        ),
    ),
    Item(
        Source(WORK, "EC²", "§4.2.5"),
        "Equivalence class edge cutting",
        "EC² asks the test that cuts the most weight of edges between classes, per cost. It ends "
        "in the target's class, and with p_min the least prior of a row, its expected cost is",
        "cost <= (2*log(1/p_min) + 1)*OPT",
        (
            Part("its correctness", "ec2.correct ec2.label-bound.whole", _BINARY),
            Part("the bound", "ec2.label-bound ec2.label-bound.whole", _BINARY),
        ),
        _OTHER_PROOF,
        repairs=(
            Repair(
                "The objective counts the edges that the tests asked have cut.",
                "ec2.objective.as-printed",
            ),
        ),
    ),
    Item(
        Source(WORK, "Equation 8", "§5"),
        "Risk as a bandit objective",
        "Under a uniform marginal, a hypothesis has the least risk exactly when the mean labels μᵢ "
        "of its positive points have the greatest sum.",
        "",
        (Part("the equivalence", "bandit.risk bandit.risk.whole"),),
    ),
    Item(
        Source(WORK, "Confidence interval", "§5"),
        "The width of a difference",
        "Let two policies differ on k arms, each pulled t times. With probability 1 − δ, the "
        "estimate of the difference D of their values has",
        "abs(D_hat - D) <= sqrt(2*k*log(2/delta)/t)",
        (Part("the interval", "bandit.hoeffding bandit.interval.whole"),),
        other_topics="probability",
    ),
    Item(
        Source(WORK, "Algorithm 3", "§5"),
        "Agnostic bandit classification",
        "Algorithm 3 asks only for labels that its surviving policies dispute. Give it a width "
        "from Bernstein's inequality, and stop it once no survivor can be ε better than the "
        "leader. Under a uniform marginal, with probability 1 − δ, that leader has",
        "er <= nu + epsilon",
        (_BANDIT_CORRECT,),
        repairs=(_WIDTH,),
    ),
    Item(
        Source(WORK, "Theorem 1", "§5"),
        "The bandit's sample bound",
        "With probability 1 − δ Algorithm 3 finds the best policy, if ε is below its lead in error "
        "over the next. Each of the m arms, of hardness H₁ ≥ 1 and H₂, adds to the bound on its "
        "labels",
        "64*(H1*(2*log(64*H1) + log(m*pi^2/delta)) + H2)",
        (
            _BANDIT_CORRECT,
            Part(
                "the count",
                "bandit.label-bound bandit.label-bound.whole",
                "the count is for problems with one best policy",
            ),
        ),
        "The polynomial running time is cited without proof.",
        repairs=(_WIDTH, Repair("Each arm's H₁ is at least 1.", "bandit.sample-bound.as-printed")),
    ),
)
