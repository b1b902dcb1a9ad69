"""The work behind ``check``: the steps of a paper's proofs, their context, and their statuses.

1. ``sentences``: what the words around a formula make of it.
2. ``facts``, ``scope``, ``context``: what the paper has said when it comes to each step.
3. ``conventions``, ``bearing``: what it leaves unsaid, and which facts bear on a step.
4. ``sampling``, ``models``: a quick look for a counterexample, before the prover is asked.
5. ``deciding``: one step's status. ``checking`` runs them all, and is the way in.
6. ``result``, ``terminal``: what the user gets.
"""
