"""The search for statements with unknown functions: families, random variables and vectors.

``reduction`` gathers lemmas on a ``workspace``, and ``closing`` hands what is left to the search
for statements about numbers. The lemmas come from ``instances`` of a forall, from ``linearity``
and the ``ranges`` of sums, and from ``inequalities`` that hold point by point. ``witnesses`` looks
for a finite model, in the statements about numbers that ``unrolling`` makes. Such models are
also the ``examples`` that rule out a wrong guess.
"""
