"""What is derived for a family: Δ_r as a function of r, and θ as a function of r0 = ν + ε."""

from dataclasses import dataclass

import sympy as sp

R = sp.Symbol("r", positive=True)
"""The radius of a ball of concepts."""

R0 = sp.Symbol("r0", positive=True)
"""ν + ε. Only the radii above it count towards θ."""


@dataclass(frozen=True)
class Derivation:
    """A family's disagreement rate and coefficient, as SymPy expressions."""

    rate: sp.Expr
    """Δ_r, in the symbol `R`."""
    theta: sp.Expr
    """θ, in the symbol `R0`."""
    vc_dimension: sp.Expr | int
    """The VC dimension, or for a family on the line a bound above it."""

    def _repr_latex_(self) -> str:
        return rf"$\Delta_r = {sp.latex(self.rate)}, \qquad \theta = {sp.latex(self.theta)}$"
