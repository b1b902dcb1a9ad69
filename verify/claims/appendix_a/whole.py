"""Appendix A of Hanneke (2007), proved whole in Coq, and the tie to the Python's search."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from ....algorithms import Oracle, Problem, target_oracle
from ....algorithms.appendix_a import rare_points
from ....algorithms.learners.appendix_a import SearchStep, rare_point_search_steps
from ...evidence.coq.kinds import coq_tie
from ...evidence.coq.literals import literal
from ...evidence.vocabulary import Claim, Control, Evidence
from ..common.coq import proved_whole, refuted_variant
from ..works import hanneke

_MASSES = "AppendixA.appendix_a_masses", "AppendixA/Masses.v"
_REALIZABLE = "AppendixA.appendix_a_realizable", "AppendixA/Theorems.v"
_AGNOSTIC = "AppendixA.appendix_a_agnostic", "AppendixA/Theorems.v"
_RESTRICTED = "RestrictedClass.appendix_a_restricted_class", "AppendixA/RestrictedLearner.v"

MASSES = Claim(
    "appendix-a.masses.whole",
    "For every ε < ¼ and N = ⌊1/(2ε)⌋ the masses are a distribution, a heavy point has more than "
    "3ε/2 and at most 4ε, and a light one has from ε²/2 to ε².",
    proved_whole(*_MASSES),
    source=hanneke("Construction"),
    control=refuted_variant("2ε for 3ε/2", *_MASSES),
)

REALIZABLE = Claim(
    "appendix-a.realizable.whole",
    "For every ε < ¼ and every target in the class, Theorem 5's learner has error 0 after at most "
    "1 + ⌈log₂ N⌉ labels, all of points among 1, …, N. With probability 1 − δ, a pool of "
    "(4N/ε) ln(N/δ) unlabelled examples holds all of those points.",
    proved_whole(*_REALIZABLE),
    source=hanneke("Theorem 5"),
    control=refuted_variant("one label fewer", *_REALIZABLE),
)

AGNOSTIC = Claim(
    "appendix-a.agnostic.whole",
    "Let ε < ¼ and δ < ½, and let a randomised learner be ε-good with probability 1 − δ under each "
    "of the N oracles f′. If under h_{N+1} it is ε-good within q labels with probability 1 − δ, "
    "then q ≥ (1 − 2δ)N ≥ (1 − 2δ)/(4ε).",
    proved_whole(*_AGNOSTIC),
    source=hanneke("Theorem 6"),
    control=refuted_variant("1 − δ for 1 − 2δ", *_AGNOSTIC),
    note="A randomised learner is a distribution over finitely many finite query trees. A tree may "
    "ask for any integer's label, and give any classifier, in the class or not.",
)

RESTRICTED = Claim(
    "appendix-a.restricted-class.whole",
    "On C_ε, for every ε < ¼ and any noise, searching and then checking one heavy point "
    "k ≥ ln(2/δ)/ln(8/7) times, with A² as the fall-back, is ε-good with probability 1 − δ. When "
    "ν = 0 it surely has error 0 after at most ⌈log₂ N⌉ + k labels, although 1/(8ε) ≤ θ ≤ 1/ε.",
    proved_whole(*_RESTRICTED),
    source=hanneke("Closing remark"),
    control=refuted_variant("no check", *_RESTRICTED),
    note="The paper gives orders, and the constants are ours. The fall-back is A² at δ/2, with its "
    "two repairs.",
)


def drawn_targets() -> Any:
    from hypothesis import strategies as st

    def with_target(pairs: int) -> Any:
        return st.fixed_dictionaries({"pairs": st.just(pairs), "target": st.integers(0, pairs)})

    return st.integers(2, 60).flatmap(with_target)


def same_search(search: Callable[[Problem, Oracle], Iterator[SearchStep]]) -> Evidence:
    def term(pairs: int, target: int) -> str:
        problem = rare_points(Fraction(1, 2 * pairs + 1))
        steps = list(search(problem, target_oracle(problem, target)))
        # Coq counts concepts and points from 1, as the paper does.
        asked = [step.point + 1 for step in steps]
        values = pairs, target + 1, asked, problem.table[steps[-1].best] == 1
        return " ".join(["same_search", *map(literal, values)])

    over = "N up to 60, and any target"
    return coq_tie("Proofs/AppendixA/Replay.v", term, drawn_targets, over=over, count=40)


def without_the_first_query(problem: Problem, oracle: Oracle) -> Iterator[SearchStep]:
    """Plain binary search over all the rows, which does not begin at the point N."""
    first, last = 0, len(problem.table) - 1
    while first < last:
        point = (first + last) // 2
        label = oracle(point)
        first, last = (first, point) if label == 1 else (point + 1, last)
        yield SearchStep(point, label, first, last)


TIE = Claim(
    "appendix-a.realizable.tie",
    "The function rare_point_search asks for the same points as Theorem 5's learner in Coq, in the "
    "same order, and its answer gives every point of the pool the same label.",
    same_search(rare_point_search_steps),
    source=hanneke("Theorem 5"),
    control=Control("a search that does not begin at N", same_search(without_the_first_query)),
)
