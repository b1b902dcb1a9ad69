"""Reads a LaTeX document as LaTeX does, and knows no mathematics. `outline.read_document` is the
way in. It runs nothing, and needs no TeX.

1. ``sources``, ``tokens``: the paper's files, as tokens that know their line.
2. ``macros``, ``definitions``, ``conditionals``, ``packages``, ``expansion``: what LaTeX expands.
3. ``pieces``, ``prose``, ``displays``, ``outline``: the statements and proofs that are left.
"""
