"""How many labels A² asks for: Hanneke (2007), Theorems 2 and 3, with explicit constants."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ....algorithms import Problem, law_oracle
from ....algorithms.families import intervals, singletons, thresholds
from ....algorithms.learners.a2 import a2, a2_steps
from ....algorithms.measures.disagreement import disagreement_coefficient
from ...evidence.vocabulary import Claim, Control, Evidence, all_of, with_probability
from ..common import Values
from ..common.label_laws import (
    COIN,
    Law,
    coins_at_threshold,
    drawn_instances,
    flips,
    instance,
    run_of,
)
from ..works import hanneke

TENTH = Fraction(1, 10)


def setting(values: Values) -> Values:
    """The arguments that every label bound takes."""
    dimension = values["problem"].vc_dimension
    return {"epsilon": values["epsilon"], "delta": values["delta"], "dimension": dimension}


def with_bound(values: Values) -> Values:
    from ....symbolic.bounds import a2_label_bound

    theta = disagreement_coefficient(values["problem"], values["nu"] + values["epsilon"]).theta
    bound = a2_label_bound(theta=theta, nu=values["nu"], **setting(values))
    return {**values, "theta": theta, "bound": bound}


def label_bound(learn: Callable[..., int] = a2, bound: str = "bound") -> Evidence:
    def noiseless() -> list[Values]:
        cases = [(thresholds(128), 64, 1000), (thresholds(128), 64, 20), (intervals(8), 0, 20)]
        return [with_bound(instance(p, flips(p, t), Fraction(1, n))) for p, t, n in cases]

    def noisy() -> list[Values]:
        chain = thresholds(40)
        laws = flips(chain, 20, TENTH), coins_at_threshold(40, TENTH)
        return [with_bound(instance(chain, law, Fraction(1, 100))) for law in laws]

    return all_of(
        with_probability(
            f"labels <= {bound}",
            noiseless,
            run=run_of(learn),
            delta="delta",
            over="thresholds and intervals, for ε from 0.001 to 0.05",
            title="without noise",
        ),
        with_probability(
            f"labels <= {bound}",
            noisy,
            examples=lambda: drawn_instances().map(with_bound),
            count=3,
            run=run_of(learn),
            delta="delta",
            over="flips, coins at the boundary, and drawn tables, marginals and laws",
            title="under any label law",
        ),
    )


LABEL_BOUND = Claim(
    "a2.label-bound",
    "Theorem 2 with its constants. Take θ ≥ 1, and let M be the least power of two of at least d "
    "with G(M, δ′) ≤ ε/(16θ(ν + ε)). With probability 1 − δ, A² asks for at most "
    "2M(⌈log₂(4/ε)⌉ − 1) labels.",
    label_bound(),
    source=hanneke("Theorem 2"),
    control=Control("a hundredth of the bound", label_bound(bound="bound/100")),
    note="The bound is loose: these runs spend under 2% of it, so a bound 50 times smaller would "
    "pass too. a2.label-bound.steps tests the steps of its proof, which are tight.",
)


def with_sizes(values: Values) -> Values:
    """The sample sizes that end a phase: M, and the least power of two with 2G ≤ ε."""
    from ....symbolic.bounds import a2_label_floor

    values = with_bound(values)
    allowed = (math.ceil(4 / values["epsilon"]) - 1).bit_length() - 1
    enough = a2_label_floor(theta=2 / values["epsilon"], **setting(values))
    return {
        **values,
        "M": values["bound"] // (2 * allowed),
        "m_stop": 2 ** (enough - 1).bit_length(),
    }


def trace(problem: Problem, law: Any, epsilon: float, delta: float, rng: Any) -> Values:
    """One run's phases and samples, counted from the labels that the oracle was asked for."""
    oracle, sizes = law_oracle(law, rng=rng), [0]
    for step in a2_steps(problem, oracle, rng=rng, epsilon=epsilon, delta=delta):
        sizes.append(oracle.labels - sum(sizes))
        phases = step.phase
    return {"kappa": phases, "m_max": max(sizes), "labels": oracle.labels}


def traced_instances() -> list[Values]:
    one_point, halving = Problem([[0], [1]]), uniform_flips(Fraction(0))
    return [
        with_sizes(instance(one_point, (COIN,), Fraction(1, 20))),  # one phase, of the full size
        with_sizes(instance(*halving, Fraction(1, 1000))),  # many phases
        with_sizes(instance(*fair_coins(TENTH), Fraction(1, 100))),
    ]


def proof_steps(
    phases: str = "log2(4/epsilon)", size: str = "m_stop", each: str = "2*m_max"
) -> Evidence:
    return with_probability(
        f"kappa < {phases} and m_max <= {size} and m_max <= M and labels < {each}*kappa",
        traced_instances,
        run=trace,
        delta="delta",
        over="a fair coin on one point, noiseless thresholds, and coins at their boundary",
    )


LABEL_BOUND_STEPS = Claim(
    "a2.label-bound.steps",
    "The steps of Theorem 2's count hold on A²'s runs, with probability 1 − δ. There are "
    "κ < log₂(4/ε) phases. The largest sample, m_max, is at most M, and at most m_stop, the least "
    "power of two with 2G ≤ ε. The labels are fewer than 2·m_max for each phase.",
    proof_steps(),
    source=hanneke("Theorem 2"),
    control=Control("half of m_stop", proof_steps(size="m_stop/2")),
    note="The bound's slack is in M, whose radius ε/(16θ(ν + ε)) is smaller than these runs need.",
)


def beats_passive(family: Callable[[], Problem], target: int) -> Evidence:
    def instances() -> Any:
        from ....symbolic.bounds import a2_label_bound, passive_label_bound

        problem = family()
        for epsilon in Fraction(1, 20), Fraction(1, 100), Fraction(1, 1000):
            values = instance(problem, flips(problem, target), epsilon, Fraction(1, 20))
            # On an even grid of thresholds a ball of radius r disagrees on at most 2r.
            bound = a2_label_bound(theta=2, **setting(values))
            yield {**values, "passive": passive_label_bound(**setting(values)), "bound": bound}

    return with_probability(
        "error <= epsilon and labels <= bound and labels <= 1500*log2(1/epsilon) "
        "and 4*labels <= passive",
        instances,
        run=run_of(a2),
        delta="delta",
        over="ε = 0.05, 0.01 and 0.001, at δ = 0.05",
        record=True,
    )


BEATS_PASSIVE = Claim(
    "a2.beats-passive",
    "On noiseless thresholds over 1,024 points, at δ = 0.05 and at ε = 0.05, 0.01 and 0.001, with "
    "probability 1 − δ A² reaches error ε within the explicit bound of a2.label-bound at θ = 2. "
    "There it asks for at most 1,500 log₂(1/ε) labels, and at most a quarter of the passive bound, "
    "which is the least sample with 2G(m, δ) ≤ ε.",
    beats_passive(lambda: thresholds(1024), 512),
    source=hanneke("Theorem 2"),
    control=Control("16 singletons for the thresholds", beats_passive(lambda: singletons(16), 0)),
    note="We fitted the 1,500 and the quarter to these three settings, and the paper states "
    "neither. They are not general: the statement fails at ε = 0.1, and at ε = δ = 0.001.",
)


def fair_coins(nu: Fraction) -> tuple[Problem, Law]:
    return thresholds(20), coins_at_threshold(20, nu)


def uniform_flips(nu: Fraction) -> tuple[Problem, Law]:
    """Points halve in mass towards the target, so that no ε here exhausts the pool."""
    masses = [2**k for k in range(12)]
    problem = thresholds(24).replace(marginal=masses[::-1] + masses)
    return problem, flips(problem, 12, nu)


def growth(
    statement: str, noise: Callable[[Fraction], tuple[Problem, Law]], *settings: tuple[str, str]
) -> Evidence:
    return with_probability(
        statement,
        lambda: [instance(*noise(Fraction(nu)), Fraction(epsilon)) for nu, epsilon in settings],
        run=run_of(a2),
        delta="delta",
        over="(ν, ε) = " + ", ".join(f"({nu}, {epsilon})" for nu, epsilon in settings),
        title=noise.__name__.replace("_", " "),
        record=True,
    )


QUADRATIC = "1000*nu^2/epsilon^2 <= labels <= 2000*nu^2/epsilon^2"
LOGARITHMIC = "labels <= 1500*log2(1/epsilon)/(1 - 2*nu)^2"
SETTINGS = ("0.1", "0.01"), ("0.1", "0.001")

NOISE_TERM = Claim(
    "a2.noise-term",
    "At δ = 0.1 and (ν, ε) = (0.1, 0.01), (0.1, 0.001) and (0.2, 0.001), fair coins on a mass of "
    "2ν around a threshold cost A² 1,000 to 2,000 times ν²/ε² labels, with probability 1 − δ. At "
    "the first two, uniform flips with the same ν cost at most 1,500 log₂(1/ε)/(1 − 2ν)².",
    all_of(
        growth(QUADRATIC, fair_coins, *SETTINGS, ("0.2", "0.001")),
        growth(LOGARITHMIC, uniform_flips, *SETTINGS),
    ),
    source=hanneke("Kääriäinen's lower bound"),
    control=Control("uniform flips for the coins", growth(QUADRATIC, uniform_flips, *SETTINGS)),
    note="We fitted these constants to these settings, and the paper states none. They are not "
    "general, since A²'s samples double: at ν = 0.1 and ε = 0.002 the factor is 840.",
)


def at_the_centre(problem: Problem, epsilon: Fraction) -> Values:
    """Noiseless labels from the centre of a ball that attains θ, and Theorem 3's count."""
    from ....symbolic.bounds import a2_label_floor

    ball = disagreement_coefficient(problem, epsilon)
    values = instance(problem, flips(problem, ball.centre), epsilon)
    least = a2_label_floor(theta=ball.theta, **setting(values))
    return {**values, "theta": ball.theta, "least": least}


def drawn_centres() -> Any:
    centred = drawn_instances().map(lambda v: at_the_centre(v["problem"], v["epsilon"]))
    return centred.filter(lambda values: values["theta"] > 1)


def label_floor(learn: Callable[..., int] = a2, least: str = "least") -> Evidence:
    return with_probability(
        f"labels >= {least}",
        lambda: [at_the_centre(singletons(m), Fraction(1, 2 * m)) for m in (16, 64, 256)],
        examples=drawn_centres,
        count=2,
        run=run_of(learn),
        delta="delta",
        over="singletons with θ = 16, 64 and 256, and drawn tables and marginals with θ > 1",
        record=True,
    )


THEOREM_3 = Claim(
    "a2.theorem-3",
    "Theorem 3 with its constants. Let θ > 1, and let the labels be those of the centre of a ball "
    "that attains θ. With probability 1 − δ, A² asks for at least as many labels as the least "
    "m ≥ d with G(m, δ′) ≤ 1/θ.",
    label_floor(),
    source=hanneke("Theorem 3"),
    control=Control("16 times that many", label_floor(least="16*least")),
    note="A² needs about half that radius, and its samples double. So these runs spend about ten "
    "times the bound, and a bound a few times larger would pass too.",
)
