"""Reads LaTeX, and Unicode from a PDF, by translating them into the plain syntax.

``notation`` is the way in for the texts of one question, and ``formulas`` for those of a paper.
A text becomes ``pieces`` in ``layout``, ``scanner`` and ``pairing``. ``usage`` notes what all the
texts use each letter for. The translator is built up in this order: ``cursor``, ``scope``,
``arithmetic``, ``letters``, ``vectors``, ``operators``, ``chance``, ``relations`` and ``grammar``.

SymPy's LaTeX parsers cannot serve: they build SymPy expressions, in which ``u/u`` has lost its
domain, and they choose one reading of what is ambiguous.
"""
