"""Ways to attack a goal that lemmas about its own terms do not settle, in the order tried."""

from functools import partial

from . import (
    cases,
    existence,
    induction,
    integrals,
    logarithms,
    matching,
    pieces,
    sides,
    slopes,
    standard,
)
from .sums import binomials, bounding, regrouping
from .task import OBSTACLES, REPEATED, Depth, Share, Tactic, restating

_anywhere = partial(Tactic, removes=OBSTACLES)
_on_sums = partial(Tactic, removes=REPEATED)
_on_integrals = partial(Tactic, removes=("integral",))

SIMPLIFICATIONS = (
    cases.by_definitions,
    cases.decided,
    logarithms.natural,
    logarithms.without_powers,
    logarithms.with_fewer,
    sides.much_shorter,
)
"""Restatements that leave a plainer goal. The first that applies goes before any long search."""

BEFORE_DEFINITIONS = Tactic(
    "divergences", "A kl stands inside another function.", standard.about_divergences
)
"""The one tactic that sees a goal before kl, cosh and the like are spelled out."""

ALGEBRAIC = (
    Tactic("roots", "Square roots cancel once it is multiplied out.",
           sides.by_roots, Depth.MIDDLING, Share.SHORT),
    Tactic("conjugates", "Several square roots add up.",
           sides.by_conjugates, Depth.MIDDLING, Share.LONG),
)  # fmt: skip
"""The tactics that also help where the solver sees the whole question, and stalls."""

TACTICS = (
    _on_sums("binomials", "A sum is part of a binomial expansion.", binomials.about_binomials),
    _on_sums("alignment", "Two sums have the same terms.",
             regrouping.by_alignment, share=Share.LONGEST),
    _anywhere("branches", "It is defined by cases, or has alternatives.",
              cases.by_branches, Depth.DEEPEST),
    Tactic("means", "A weighted sum faces a product of powers.",
           logarithms.by_means, Depth.MIDDLING, Share.GLANCE),
    _anywhere("equations", "A condition fixes an unknown.",
              restating(cases.by_equations), Depth.DEEPEST),
    _anywhere("matching", "The sides differ only in parts.",
              matching.by_matching, share=Share.LONGEST),
    Tactic("rounding", "There is room for a floor or ceiling.",
           standard.about_rounding, Depth.SHALLOW, Share.MEDIUM),
    Tactic("limits", "The kernel can expand the body of a limit.", existence.by_limits),
    _on_sums("sums", "A sum telescopes, is known or is near an integral.", bounding.about_sums),
    Tactic("box", "A few unknowns are bounded, and there is room to spare.",
           pieces.whole_box, Depth.DEEPEST, removes=("Gamma",)),
    _on_integrals("integrals", "An integrand is a polynomial, or bounded.", integrals.compared),
    _on_integrals("antiderivative", "SymPy finds an antiderivative.", integrals.by_antiderivative),
    _on_integrals("envelope", "A plainer integrand is near enough.",
                  integrals.by_envelope, Depth.SHALLOW),
    Tactic("shares", "There is room to bound each summand alone.",
           sides.by_shares, Depth.TOP, Share.LONG),
    Tactic("ratios", "Powers differ by plain factors.",
           logarithms.by_ratios, Depth.MIDDLING, Share.GLANCE),
    *ALGEBRAIC,
    _on_sums("factorials", "Their recurrence is enough.",
             induction.on_factorials, Depth.TOP, Share.MEDIUM),
    Tactic("counts", "A standard bound on n! or a binomial is enough.",
           standard.about_counts, Depth.MIDDLING),
    Tactic("gamma", "Stirling's bounds are enough.",
           standard.about_gamma, Depth.SHALLOW, Share.MEDIUM, removes=("Gamma",)),
    Tactic("zero-base", "The base of a power may be 0.",
           cases.by_zero_base, Depth.SHALLOW, Share.MEDIUM),
    Tactic("logarithms", "Both sides are products of powers.",
           restating(logarithms.of_products), share=Share.MEDIUM),
    _on_sums("induction", "A whole number counts terms or factors.",
             induction.on_others, Depth.TOP, Share.MEDIUM),
    Tactic("moments", "A mean of exponentials faces one.",
           restating(logarithms.of_means), Depth.TOP, Share.SHORT),
    _on_integrals("infinity", "The sides meet in the limit.", slopes.from_infinity, Depth.MIDDLING),
    Tactic("tails", "A standard bound on the normal tail is enough.",
           standard.about_tails, Depth.SHALLOW, Share.SHORT),
    _on_integrals("slope", "The sides meet at a point, and part from there on.", slopes.by_slope),
    Tactic("divisors", "The sides meet where a divisor is 0.",
           restating(sides.without_divisors), Depth.TOP, Share.LONG),
    Tactic("apart", "Logarithms are plainer taken apart.",
           restating(logarithms.apart), Depth.MIDDLING, Share.SHORT),
    _on_sums("integers", "It fails between an integer's first values.",
             pieces.by_integers, splits=True),
    Tactic("pieces", "Each range needs its own argument.",
           pieces.by_pieces, Depth.SHALLOW, splits=True),
)  # fmt: skip
