"""A disagreement coefficient with the label bounds that follow."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from . import terminal
from .profiles import Profile


@dataclass(frozen=True, kw_only=True, repr=False)
class Theta:
    """What `theta` returns."""

    family: str
    epsilon: Fraction
    nu: Fraction
    delta: Fraction
    theta: float | None
    """None if a grid brackets it too widely for an estimate."""
    exact: str
    """θ as a fraction, or as a closed form in SymPy's notation. It is empty on a grid."""
    lower: float
    upper: float
    """Bounds on θ: those of Theorem 1 on the sphere, or of the grid. Elsewhere both are θ."""
    rate: str
    """Δ_r as a function of r, or for a finite class at the radius that decides θ."""
    vc_dimension: int | None
    """The VC dimension that the label bounds use. It may be a bound above the true one."""
    a2_labels: int | None
    """Theorem 2: A² asks no more, with probability 1 − δ."""
    passive_labels: int | None
    """Lemma 2: this many random labels suffice, with probability 1 − δ."""
    method: Literal["exact", "grid"] = "exact"
    """On a grid ``theta`` is an estimate, and the label bounds use ``upper``."""
    grid: int | None = None
    point: tuple[str, ...] = ()
    parameters: tuple[str, ...] = ()
    """How the names in a family's condition were read."""
    density: str = ""
    target: str = ""
    warnings: tuple[str, ...] = ()
    table: tuple["Theta", ...] = ()
    """The result for each ε, if there were several."""
    profile: Profile = field(compare=False)

    def as_dict(self) -> dict[str, Any]:
        """JSON values. Exact numbers are strings."""
        values = {"kind": "theta", **vars(self), "table": [row.as_dict() for row in self.table]}
        del values["profile"]
        return {
            name: str(v) if isinstance(v, Fraction) else list(v) if isinstance(v, tuple) else v
            for name, v in values.items()
        }

    def __repr__(self) -> str:
        return terminal.text(self)

    def _repr_html_(self) -> str:
        return terminal.notebook_table(self)
