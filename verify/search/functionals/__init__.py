"""The search for statements with unknown functions: families, random variables and vectors.

``reduction`` gathers lemmas on a ``workspace``, and ``closing`` hands what is left to the search
for statements about numbers. The lemmas come from ``instances`` of a forall, from ``linearity``
and the ``ranges`` of sums, and from ``inequalities`` that hold point by point. ``witnesses`` looks
for a finite model, in the statements about numbers that ``unrolling`` makes. Such models are
also the ``examples`` that rule out a wrong guess.

Finite sums, expectations and inner products are positive linear functionals, so one set of rules
serves all three. The search takes each apart into its values at monomials, and then:

- with one functional on both sides, compares the terms, once the goal is made linear;
- for a function of a mean, tries the tangent at that mean, which gives Jensen's inequality;
- for squares, products or norms, tries the inequality of Cauchy and Schwarz;
- for probabilities, compares indicators, which gives Markov's inequality and the union bound;
- for sums of one family over different ranges, shifts and cuts them so that they telescope;
- for a maximum, names an index at which it is reached;
- for a recurrence, or a sum inside a sum, tries induction.
"""
