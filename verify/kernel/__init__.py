"""The kernel checks proofs and witnesses, and nothing else. It searches for neither.

Its whole signature::

    prover.decide(goal, given, search=, hints=)   proved, refuted, vacuous or unknown
    prover.find_example(formula, search=)         whether some values make it true
    induction.induct(statement, n, ...)           decide, from bases and a step that it derives
    constants.prove_constants(goal, given, ...)   true for these positive constants
    constants.refute_constants(goal, given, ...)  false for all, far out on a path
    evaluate.judge(formula, point)                true, false, undefined or undecided, exactly
    facts.FACTS[name].at(...)                     an instance of a textbook fact, as a hint

Read it in this order, after ``terms``, ``functions`` and ``unknowns`` of the package ``language``:

1. ``decisions``, ``prover``, ``induction``: what is asked, and how an answer is reached.
2. ``domain``: where a term is defined.
3. ``proofs``: the rules of a proof.
4. ``facts``, ``instances``, ``calculus``, ``sums``, ``functionals``, ``derivative``: what a
   proof may assume.
5. ``normal``, ``polynomials``, then the folder ``smt``: what Z3 is asked.
6. ``evaluate``, ``finite_models``, then the folder ``values``: how a witness is replayed.
7. The folder ``asymptotics``, then ``existence`` and ``constants``: limits and convergence.
"""
