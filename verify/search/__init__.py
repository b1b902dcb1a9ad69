"""Looks for proofs and counterexamples. None of it is trusted: the kernel checks what it finds.

Z3 sees each logarithm, exponential and the like as an unknown. When it finds a model that is no
real counterexample, the search adds instances of facts that the model violates, and asks again.
If that fails, it makes the goal plainer and tries the `tactics`, each of which says when it helps.
At the end it drops the facts that the proof can do without.

Counterexamples are sought at the ends of ranges, at scales from 1e-100 to 1e100, and further out
where logarithms nest. From those points the search descends to where the goal is closer to failing.
"""
