"""The proof check as one HTML file."""

from collections.abc import Sequence

from markupsafe import Markup

from ...evidence.verdicts import HOLDING
from ...suite.glossary import GRADES, KINDS, STANDINGS, STATUS_MEANINGS
from ...suite.results import SuiteResult, conditions, label
from ...suite.theorems import by_standing
from ...suite.witness_tables import grids
from ..figures import Figure
from ..figures.canvas import themed
from ..mathml import formulas_in, typeset
from ..pages import render
from ..prose import prose
from . import coq_key, details, outline, summary
from .coq_listing import listing
from .graph import dependency_graph
from .symbols import symbols_of


def proof_page(result: SuiteResult, figures: Sequence[Figure]) -> str:
    """The page, with its styles, script and figures inside it."""
    assumptions, theorems = outline.assumptions(result), result.theorems
    return render(
        "proof_check.html",
        result=result,
        known={claim.id: claim for claim in result.claims},
        surprises=[claim for claim in result.claims if not claim.ok],
        chapters=outline.chapters(result),
        errata=outline.errata(result),
        assumptions=assumptions,
        assumption_anchors=outline.assumption_anchors(assumptions),
        used_by=outline.used_by(result),
        figures=figures,
        inline=lambda svg: Markup(themed(svg)),
        claim_anchor=outline.claim_anchor,
        leading_step=outline.leading_step,
        dependency_graph=dependency_graph,
        formulas_in=formulas_in,
        prose=prose,
        label=label,
        typeset=typeset,
        details=details,
        summary=summary,
        GRADES=GRADES,
        KINDS=KINDS,
        STANDINGS=STANDINGS,
        theorems=theorems,
        standings=by_standing(theorems),
        coq_key=coq_key,
        coq_listings={claim.id: entries for claim in result.claims if (entries := listing(claim))},
        STATUS_MEANINGS=STATUS_MEANINGS,
        outline=outline,
        grids=grids,
        symbols_of=symbols_of,
        conditions=conditions,
        HOLDING=HOLDING,
    )
