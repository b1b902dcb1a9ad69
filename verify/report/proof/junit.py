"""A run of the suite as JUnit XML."""

from ...suite.results import ClaimResult, SuiteResult
from ...suite.terminal import explanation, trouble
from ..junit import Case, junit_xml


def junit(result: SuiteResult) -> str:
    """The run as JUnit XML, with a test for each claim."""
    return junit_xml("labelproof verify", [_case(claim) for claim in result.claims])


def _case(claim: ClaimResult) -> Case:
    group = claim.file or claim.id.partition(".")[0]
    if claim.ok:
        return Case(group, claim.id, "passed", claim.label, seconds=claim.seconds)
    message = f"{claim.verdict}: {trouble(claim)}"
    broke, details = claim.verdict in ("unknown", "error"), explanation(claim)
    return Case(group, claim.id, "error" if broke else "failure", message, details, claim.seconds)
