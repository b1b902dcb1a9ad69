"""Claims, the prover, the gate, reports and table analysis.

Each name is imported when it is first used, so that the command line starts quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..algorithms.errors import InputError as InputError
    from .coefficients.computing import theta as theta
    from .evidence.vocabulary import Claim as Claim
    from .evidence.vocabulary import Control as Control
    from .evidence.vocabulary import all_of as all_of
    from .evidence.vocabulary import assume as assume
    from .evidence.vocabulary import by_induction as by_induction
    from .evidence.vocabulary import coq_theorem as coq_theorem
    from .evidence.vocabulary import fact as fact
    from .evidence.vocabulary import for_all as for_all
    from .evidence.vocabulary import for_each as for_each
    from .evidence.vocabulary import for_examples as for_examples
    from .evidence.vocabulary import there_is as there_is
    from .evidence.vocabulary import with_probability as with_probability
    from .gate import gate_learner as gate_learner
    from .gate import gate_tests as gate_tests
    from .proving.question import prove as prove
    from .report.writing import write_report as write_report
    from .steps.checking import check_paper as check_paper
    from .suite.catalogue import claim as claim
    from .suite.pytest_claims import claim_tests as claim_tests
    from .suite.running import run_suite as run_suite
    from .suite.storage import load_results as load_results
    from .tables.analysis import analyze as analyze

_HOMES = {
    "InputError": "..algorithms.errors",
    "claim": ".suite.catalogue",
    "theta": ".coefficients.computing",
    **dict.fromkeys(
        (
            *("Claim", "Control", "all_of", "assume", "by_induction", "fact", "for_all"),
            *("for_each", "for_examples", "there_is", "with_probability", "coq_theorem"),
        ),
        ".evidence.vocabulary",
    ),
    "prove": ".proving.question",
    "check_paper": ".steps.checking",
    "claim_tests": ".suite.pytest_claims",
    "load_results": ".suite.storage",
    "run_suite": ".suite.running",
    "gate_learner": ".gate",
    "gate_tests": ".gate",
    "analyze": ".tables.analysis",
    "write_report": ".report.writing",
}

__all__ = sorted(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name], __name__), name)

    def __dir__() -> list[str]:
        return __all__
