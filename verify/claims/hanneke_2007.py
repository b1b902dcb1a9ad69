"""Hanneke (2007), item by item in its own order."""

from ..evidence.claim import Source
from .items import FINITE_POOLS, Item, Part, Repair

WORK = "Hanneke (2007)"
TITLE = "A Bound on the Label Complexity of Agnostic Active Learning"

_BRACKET = "min(pi*sqrt(d), 1/(nu + epsilon))"
_SEPARABLE = "pointwise separable classes"
REPAIRED_A2 = f"{_SEPARABLE}, d ≥ 1, and A² with two repairs"
_SMALL_SAMPLES = Repair("G is 1 for samples of fewer than d.", "confidence.lemma-2.as-printed")
_NO_DISPUTE = Repair(
    "A² returns a survivor once the survivors dispute no mass.", "a2.terminates.as-printed"
)
_A2_REPAIRS = _NO_DISPUTE, _SMALL_SAMPLES

ITEMS = (
    Item(
        Source(WORK, "Splitting index", "§2"),
        "Realizable label complexity",
        "Without noise, Dasgupta's splitting index bounds the labels needed from both sides.",
        unchecked="Dasgupta's general bounds are cited without a full statement. Appendix A's "
        "instance is checked.",
        other_topics="appendix-a",
    ),
    Item(
        Source(WORK, "Kulkarni's lower bound", "§2"),
        "Queries against the size of a cover",
        "Let N be the size of the least 2ε-cover. For a learner that always gets within ε of a "
        "noiseless target, even by any yes-or-no questions, in the worst case",
        "queries >= log2(N)",
        (Part("the bound", "cover.query-lower-bound cover.query-lower-bound.whole"),),
        "The paper cites the general theorem without proof.",
    ),
    Item(
        Source(WORK, "Kääriäinen's lower bound", "§2"),
        "Labels grow as ν²/ε²",
        "Let two concepts differ on just one point, of mass 2(ν + ε). Under some oracle with the "
        "noise rate ν, a learner that reaches error ν + ε with probability 1 − δ needs",
        "labels >= nu^2/epsilon^2*log(1/(4*delta))",
        (
            Part(
                "the bound",
                "noise.lower-bound noise.lower-bound.whole",
                f"{FINITE_POOLS}, two concepts that differ on just one point, and learners that "
                "draw one of finitely many finite query trees",
            ),
        ),
        "The paper cites its order, without its conditions and without proof.",
        other_topics="a2",
    ),
    Item(
        Source(WORK, "Haussler's bound", "§3"),
        "The size of a cover",
        "A class of VC dimension d has an ε-cover of size",
        "N < 2*(2*e/epsilon*log(2*e/epsilon))^d",
        (Part("the bound", "cover.haussler cover.haussler.whole", f"{FINITE_POOLS}, and ε ≤ 1"),),
        "The paper cites the general theorem without proof.",
    ),
    Item(
        Source(WORK, "Definition 4", "§3"),
        "The disagreement coefficient",
        "Δ_r is the greatest mass that the concepts within r of one concept dispute, and θ is the "
        "least slope with Δ_r ≤ θr for every r > ν + ε. Always",
        "theta <= 1/(nu + epsilon)",
        (
            Part(
                "the bound on θ", "theta.at-most-inverse-radius theta.at-most-inverse-radius.whole"
            ),
        ),
    ),
    Item(
        Source(WORK, "Examples", "§4"),
        "Thresholds, intervals and p-intervals",
        "On [0, 1], with r₀ = ν + ε, thresholds, intervals, and intervals at least p long "
        "(r₀/2 < p < 1/8) have, in that order,",
        "theta = min(2, 1/r0); theta = 1/r0; theta = 1/(2*p)",
        (
            Part(
                "the θ of thresholds",
                "theta.thresholds.whole theta.thresholds",
                "thresholds have θ = min(2, 1/r₀), so the paper's θ = 2 only for r₀ ≤ ½",
            ),
            Part("the θ of intervals", "theta.intervals.whole theta.intervals"),
            Part("the θ of p-intervals", "theta.p-intervals.whole theta.p-intervals"),
        ),
    ),
    Item(
        Source(WORK, "Theorem 1", "§4"),
        "θ on the sphere",
        "Half-spaces through the origin, on the uniform sphere in d ≥ 3 dimensions, have",
        f"1/4*{_BRACKET} <= theta <= {_BRACKET}",
        (
            Part("the upper bound", "sphere.theorem-1.upper sphere.theorem-1.whole"),
            Part("the lower bound", "sphere.theorem-1.lower sphere.theorem-1.whole"),
        ),
        "With --coq, sphere.theorem-1.whole proves both bounds with no such assumption.",
    ),
    Item(
        Source(WORK, "Lemma 1", "§4"),
        "θ under close distributions",
        "If two distributions give each set masses within a factor λ, then their rates have "
        "λΔ_{λr} ≤ Δ′_r ≤ Δ_{r/λ}/λ, and their coefficients have",
        "lambda^2*theta <= theta_prime <= theta/lambda^2",
        (
            Part(
                "the lemma",
                "theta.close-distributions theta.close-distributions.whole",
                "the two values of ν + ε are within a factor λ, as under one law of labels",
            ),
        ),
    ),
    Item(
        Source(WORK, "Definition 5", "§5"),
        "The confidence radius G",
        "The confidence radius of m ≥ d ≥ 1 samples is a positive real number:",
        "G = 1/m + sqrt((log(4/delta) + d*log(2*e*m/d))/m)",
        (
            Part(
                "that G is real",
                "confidence.radius confidence.radius.whole",
                "m ≥ d ≥ 1, where the paper has any m",
            ),
        ),
        repairs=(
            Repair("The formula for G is used only for m ≥ d.", "confidence.radius.as-printed"),
        ),
    ),
    Item(
        Source(WORK, "Lemma 2", "§5"),
        "Uniform convergence",
        "Take G = 1 for m < d. Then m ≥ (4/γ²)(2d ln(4/γ) + ln(4/δ)) gives G < γ. As Vapnik "
        "showed, with probability 1 − δ over a sample S of m, every concept of a pointwise "
        "separable class has",
        "abs(er_S - er) <= G",
        (
            Part(
                "the inequality",
                "confidence.lemma-2 confidence.lemma-2.general",
                f"{_SEPARABLE}, d ≥ 1, and G = 1 for m < d",
            ),
            Part("the sample size", "confidence.sample-size confidence.sample-size.whole"),
        ),
        "The paper cites it from Vapnik, without proof.",
        repairs=(_SMALL_SAMPLES,),
    ),
    Item(
        Source(WORK, "Figure 1", "§5"),
        "The A² algorithm",
        "A² samples where the surviving concepts disagree, and drops those that are surely worse "
        "than another. It needs two repairs: it returns a survivor once they dispute no mass, and "
        "takes G = 1 below d examples. Then it halts on every run.",
        "",
        (Part("its halting", "a2.invariants a2.correct.general", REPAIRED_A2),),
        other_topics="cal",
        repairs=_A2_REPAIRS,
    ),
    Item(
        Source(WORK, "Theorem 2", "§5"),
        "A²'s label bound",
        "Let ν be the least error in a class of VC dimension d and disagreement coefficient θ. "
        "With probability 1 − δ, A² returns a concept of error at most ν + ε and, if ε ≤ ½, with "
        "one constant C for all problems, asks for",
        "labels <= C*theta^2*(nu^2/epsilon^2 + 1)*(d*log(1/epsilon) + log(1/delta))*log(1/epsilon)",
        (
            Part("the error bound", "a2.correct a2.correct.general", REPAIRED_A2),
            Part(
                "the label bound",
                "a2.label-bound a2.theorem-2.general",
                "the label bound is for ε ≤ ½, with C = 400,000",
            ),
        ),
        repairs=_A2_REPAIRS,
    ),
    Item(
        Source(WORK, "Cover variant", "§5"),
        "A² on an ε/2-cover",
        "Run A² at accuracy ε/2 on an ε/2-cover of N concepts, with the confidence bound of a "
        "finite class. With probability 1 − δ it asks for "
        "O(θ²(ν²/ε² + 1) log(N log(1/ε)/δ) log(1/ε)) labels, and returns a concept with",
        "er <= nu + epsilon",
        (
            Part(
                "the error bound",
                "a2.cover-variant a2.cover-variant.whole",
                "Hoeffding's radius and a number of rounds of ours, and A² repaired at Δ(V) = 0; "
                "the label bound is for ε ≤ ½, with the constant 2,000,000",
            ),
        ),
        "The label bound is checked only in Coq.",
        repairs=(_NO_DISPUTE,),
    ),
    Item(
        Source(WORK, "Theorem 3", "§6"),
        "A²'s lower bound",
        "Take θ at ν = 0. For each t with 1 < t < θ there is a noiseless target on which, with "
        "probability 1 − δ, A² asks for",
        "labels >= t^2*(log(4/delta) + 2*d*log(t))",
        (Part("the lower bound", "a2.theorem-3 a2.theorem-3.general", f"{REPAIRED_A2}; θ > 1"),),
        repairs=_A2_REPAIRS,
    ),
    Item(
        Source(WORK, "Theorem 4", "§6"),
        "Axis-aligned rectangles",
        "Rectangles in the uniform cube [0, 1]ⁿ have an agnostic learner that, when ν = 0, with "
        "probability 1 − δ and for one constant C, asks for",
        "labels <= C*(n*log(n/(epsilon*delta)) + 1/epsilon*log(1/delta))",
        (
            Part(
                "the learner's guarantee",
                "rectangles.learner rectangles.learner.whole",
                "δ ≤ ½ for the order, with a variant of the sketched learner that searches a grid",
            ),
        ),
        "The paper only sketches a proof. With --coq, rectangles.learner.whole proves the theorem "
        "with C = 30.",
        other_topics="theta",
    ),
    Item(
        Source(WORK, "Construction", "Appendix A"),
        "Rare informative points",
        "For ε < ¼, N = ⌊1/(2ε)⌋ light points and as many heavy ones have masses that sum to 1, "
        "with",
        "epsilon^2/2 <= p_light <= epsilon^2; 3*epsilon/2 < p_heavy <= 4*epsilon",
        (Part("the bounds on the masses", "appendix-a.masses appendix-a.masses.whole"),),
    ),
    Item(
        Source(WORK, "Theorem 5", "Appendix A"),
        "Realizable learning is cheap",
        "On that construction, a learner that may assume that the labels are those of a concept "
        "reaches error 0 with",
        "labels <= 1 + ceil(log2(N))",
        (
            Part(
                "the bound",
                "appendix-a.realizable appendix-a.realizable.whole",
                "the pool holds every light point, as a large one does with probability 1 − δ",
            ),
        ),
    ),
    Item(
        Source(WORK, "Theorem 6", "Appendix A"),
        "Agnostic learning is not",
        "On that construction, for δ < ½, take any agnostic learner. If on every noiseless target "
        "it succeeds within a budget of labels, with probability 1 − δ, then that budget is",
        "labels >= (1 - 2*delta)*N >= (1 - 2*delta)/(4*epsilon)",
        (
            Part(
                "the bound",
                "appendix-a.agnostic appendix-a.agnostic.whole",
                "δ < ½, and learners that draw one of finitely many finite query trees",
            ),
        ),
    ),
    Item(
        Source(WORK, "Closing remark", "Appendix A"),
        "The restricted class",
        "Without its all-negative concept, the class has θ between 1/(8ε) and 1/ε. Yet it has an "
        "agnostic learner that on a noiseless target asks for",
        "labels <= ceil(log2(N)) + ceil(log(2/delta)/log(8/7))",
        (
            Part("the order of θ", "appendix-a.theta appendix-a.restricted-class.whole"),
            Part(
                "the learner's guarantee",
                "appendix-a.restricted-class.learner appendix-a.restricted-class.whole",
                "it falls back on A² with two repairs",
            ),
        ),
        repairs=_A2_REPAIRS,
    ),
    Item(
        Source(WORK, "Lemma 3", "Appendix B"),
        "Separated rectangles",
        "For ε < 1/(en), every ε/2-cover of the rectangles in the uniform cube [0, 1]ⁿ has size",
        "N >= 2^n",
        (Part("the bound", "rectangles.separated rectangles.separated.whole"),),
    ),
)
